"""The audit log."""

from bbs.board.play.board import Board
from bbs.store import audit
from bbs.store.people.audit import Deed
from bbs.sysop.admin import AdminList, Report
from bbs.sysop.commands import timestamp
from bbs.ui import Column, Words, mentioning


def _what(board: Board, deed: Deed) -> Words:
    return mentioning(" ".join(filter(None, (deed.action, deed.handle, deed.detail))), deed.handle)


def _cells(board: Board, deed: Deed) -> list[Words]:
    return [f"{board.calendar.local(deed.at):%Y-%m-%d %H:%M}", deed.actor, _what(board, deed)]


AUDIT = AdminList(
    name="audit",
    about="Read what sysops have done.",
    reports=[
        Report[Deed](
            about="List the audit log, newest first.",
            rows=lambda db, setup, limit=-1: audit.each_deed(db, limit),
            fields=("at", "actor", "action", "handle", "detail"),
            values=lambda setup, deed: (
                timestamp(deed.at),
                deed.actor,
                deed.action,
                deed.handle or None,
                deed.detail,
            ),
        )
    ],
    title="Audit log",
    columns=(Column("When", 17), Column("Who", 13), Column("What")),
    cells=_cells,
    detail=_what,
    detail_rows=2,
    empty="Nothing has been done yet.",
)
