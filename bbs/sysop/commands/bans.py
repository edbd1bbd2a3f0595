"""bbs bans"""

import click

from bbs.store import bans as store
from bbs.sysop import acts
from bbs.sysop.commands.context import CommandContext, Group
from bbs.sysop.commands.output import print_rows, timestamp, with_format

bans = Group("bans", "Ban handles, addresses and networks.")


@bans.command("list")
@with_format
def list_bans(context: CommandContext, form: str | None) -> None:
    """List the bans in force."""
    found = context.database.read(store.in_force, context.now())
    rows = ((ban.target, timestamp(ban.at), timestamp(ban.until), ban.reason) for ban in found)
    print_rows(form, ("target", "at", "until", "reason"), rows)


@bans.command()
@click.argument("target")
@click.option("--for", "length", default="forever", help="Such as 30m, 12h, 7d or 4w.")
@click.option("--reason", default="", help="Shown to whoever is turned away.")
def add(context: CommandContext, target: str, length: str, reason: str) -> None:
    """Ban TARGET: a handle, a board (@XA), an address, or a network (203.0.113.0/24)."""
    click.echo(context.act(acts.ban, target, acts.read_length(length), reason))


@bans.command()
@click.argument("target")
def remove(context: CommandContext, target: str) -> None:
    """Lift a ban."""
    context.act(acts.lift_ban, target)
    click.echo(f"The ban on {target} is lifted.")
