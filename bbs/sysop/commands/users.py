"""bbs users"""

import re
import sys
from collections.abc import Callable

import click

from bbs.board.replays.archive import Archive
from bbs.board.services.accounts import MAX_PASSWORD_LENGTH, check_handle, hash_password
from bbs.store import users as store
from bbs.store.people import door_names
from bbs.sysop import acts
from bbs.sysop.commands.context import CommandContext, Group
from bbs.sysop.commands.output import print_rows, timestamp, with_format
from bbs.text import Refused
from bbs.text.aliases import door_alias
from bbs.text.decoding import decode_exactly

_handle = click.argument("handle")
_password_stdin = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input, and don't ask."
)


users = Group("users", "List, add and change members.")


def _first_line(data: bytes) -> str:
    return re.split("[\r\n]", decode_exactly(data))[0]


def _new_password_hash(from_stdin: bool) -> str:
    if from_stdin:
        return hash_password(_first_line(sys.stdin.buffer.read(8 * MAX_PASSWORD_LENGTH)))
    try:
        return hash_password(click.prompt("Password", hide_input=True, confirmation_prompt=True))
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise Refused("no password was typed; a script can use --password-stdin") from None


@users.command("list")
@click.argument("part", default="")
@with_format
def list_users(context: CommandContext, part: str, form: str | None) -> None:
    """List the members, or those with PART in their handle."""
    rows = (
        (
            u.id,
            u.handle,
            u.sysop,
            u.locked,
            u.calls,
            timestamp(u.joined_at),
            timestamp(u.last_call_at),
        )
        for u in context.database.stream(store.each_member, part)
    )
    print_rows(form, ("id", "handle", "sysop", "locked", "calls", "joined", "last_call"), rows)


@users.command()
@_handle
@click.option("--sysop", is_flag=True, help="Give them the console.")
@_password_stdin
def add(context: CommandContext, handle: str, sysop: bool, password_stdin: bool) -> None:
    """Add a member."""
    check_handle(handle)
    if context.database.read(store.by_handle, handle):
        advice = f"; `bbs users promote {handle}` makes them a sysop" if sysop else ""
        raise Refused(f"the handle {handle} is taken{advice}")
    context.act(acts.add_member, handle, _new_password_hash(password_stdin), sysop)
    click.echo(f"Added {handle}{', a sysop' * sysop}.")


@users.command()
@_handle
@_password_stdin
def reset(context: CommandContext, handle: str, password_stdin: bool) -> None:
    """Give a member a new password, and remove their SSH keys."""
    context.database.read(acts.local_member, handle, "have a password")
    context.act(acts.reset_password, handle, _new_password_hash(password_stdin))
    click.echo(f"{handle} has a new password.")


@users.command()
@_handle
@click.argument("new_handle")
def rename(context: CommandContext, handle: str, new_handle: str) -> None:
    """Change a member's handle."""
    context.act(acts.rename_member, handle, new_handle)
    click.echo(f"{handle} is now {new_handle}.")


@users.command()
@_handle
@click.option("--yes", "-y", is_flag=True, help="Don't ask first.")
def delete(context: CommandContext, handle: str, yes: bool) -> None:
    """Delete a member and their personal data. On a terminal it asks first."""
    context.database.read(acts.member_called, handle)
    if not yes and sys.stdin.isatty():
        click.confirm(f"Delete {handle}, with their scores, saves and writings?", abort=True)
    context.act(acts.delete_member, handle, Archive(context.data.replays, 0))
    click.echo(f"Deleted {handle}.")


@users.command("door-name")
@_handle
@click.argument("name", required=False)
@click.option("--yes", "-y", is_flag=True, help="Don't ask before taking it from another member.")
def door_name(context: CommandContext, handle: str, name: str | None, yes: bool) -> None:
    """Show the name that outside and remote doors know a member by, or give them NAME.

    They then have whatever those doors keep under NAME, even if it was somebody else's.
    """
    member = context.database.read(acts.member_called, handle)
    if name:
        holder_id = context.database.read(door_names.holder, name)
        holder = context.database.read(store.by_id, holder_id or 0)
        if holder and holder != member and not yes:
            question = (
                f"{holder.handle} has that name, and would start afresh in every door. Go on?"
            )
            click.confirm(question, abort=True)
        context.act(acts.give_door_name, handle, name)
    known = context.database.read(door_names.of_member, member.id)
    if member.board:
        known = door_alias(member.handle, member.id)
    if known:
        click.echo(f"Doors know {member.handle} as {known}.")
    else:
        click.echo(f"No outside or remote door knows {member.handle} yet.")


def _switch(name: str, about: str, act: Callable[..., None], on: bool, outcome: str) -> None:
    @users.command(name, help=about)
    @_handle
    def command(context: CommandContext, handle: str) -> None:
        context.act(act, handle, on)
        click.echo(f"{handle} is {outcome}.")


_switch("lock", "Keep a member out, and end their call.", acts.set_locked, True, "locked")
_switch("unlock", "Let a locked member in again.", acts.set_locked, False, "unlocked")
_switch("promote", "Make a member a sysop.", acts.set_sysop, True, "a sysop")
_switch("demote", "Take a sysop's rights, at once.", acts.set_sysop, False, "no longer a sysop")
