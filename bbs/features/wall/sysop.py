"""The sysop's list of one-liners."""

from bbs.store import Db
from bbs.store.community import wall
from bbs.store.community.wall import OneLiner
from bbs.sysop.actor import Actor
from bbs.sysop.admin import Act, AdminList, Confirm, Report, numbered
from bbs.sysop.commands import timestamp
from bbs.text import Refused
from bbs.ui import Column, Handle


def delete_one_liner(db: Db, actor: Actor, one_liner_id: int) -> str:
    """Take it off the wall."""
    if not wall.delete(db, one_liner_id):
        raise Refused(f"there is no one-liner number {one_liner_id}")
    actor.did(db, "delete one-liner", str(one_liner_id))
    return f"Deleted one-liner {one_liner_id}."


WALL = AdminList[OneLiner](
    name="wall",
    about="List and delete one-liners.",
    reports=[
        Report[OneLiner](
            about="List the one-liners, newest first.",
            rows=lambda db, setup, limit=-1: wall.latest(db),
            fields=("id", "handle", "at", "text"),
            values=lambda setup, line: (line.id, line.handle, timestamp(line.at), line.text),
        )
    ],
    actions=[
        Act(
            name="delete",
            about="Delete a one-liner.",
            key="d",
            label="delete",
            run=delete_one_liner,
            subject=numbered(),
            questions=[Confirm("Delete {row.handle}'s line?\n\n{row.text}")],
        )
    ],
    title="One-liners",
    columns=(Column("From", 16), Column("Line", spoken="")),
    cells=lambda board, line: (Handle(line.handle), line.text),
    empty="The wall is clean.",
)
