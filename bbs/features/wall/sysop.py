"""Deleting one-liners, from the console or with `bbs wall`."""

import click

from bbs.ansi import clip
from bbs.board.pages import confirm
from bbs.store import Db
from bbs.store import wall as wall_store
from bbs.store.community.wall import OneLiner
from bbs.sysop.actor import Actor
from bbs.sysop.commands import (
    NUMBER,
    CommandContext,
    Group,
    print_rows,
    timestamp,
    with_format,
)
from bbs.sysop.console.listing import Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused

_number = click.argument("number", metavar="ID", type=NUMBER)


def delete_one_liner(db: Db, actor: Actor, one_liner_id: int) -> None:
    if not wall_store.delete(db, one_liner_id):
        raise Refused(f"there is no one-liner number {one_liner_id}")
    actor.did(db, "delete one-liner", str(one_liner_id))


async def weed_wall(session: ConsoleSession) -> None:
    async def delete(line: OneLiner) -> None:
        if await confirm(session.node, "Delete", f"Delete {line.handle}'s line?\n\n{line.text}"):
            await session.act(delete_one_liner, line.id)

    await Listing(
        session,
        session.node,
        title="One-liners",
        columns=f"{'From':<17}Line",
        fetch=lambda: session.read(wall_store.latest),
        describe=lambda line: f"{clip(line.handle, 16):<17}{line.text}",
        actions=[RowAction("d", "delete", delete)],
        empty="The wall is clean.",
    )


wall = Group("wall", "List and delete one-liners.")


@wall.command("list")
@with_format
def list_wall(context: CommandContext, form: str | None) -> None:
    """List the one-liners, newest first."""
    found = context.database.read(wall_store.latest)
    rows = ((line.id, line.handle, timestamp(line.at), line.text) for line in found)
    print_rows(form, ("id", "handle", "at", "text"), rows)


@wall.command("delete")
@_number
def delete_line(context: CommandContext, number: int) -> None:
    """Delete a one-liner."""
    context.act(delete_one_liner, number)
    click.echo(f"Deleted one-liner {number}.")
