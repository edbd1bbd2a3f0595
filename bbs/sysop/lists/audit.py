"""The audit log."""

from bbs.board.play.board import Board
from bbs.store import audit
from bbs.store.people.audit import AuditEntry
from bbs.sysop.admin import AdminList, Report
from bbs.sysop.commands import timestamp
from bbs.ui import Column, Handle, Words, mentioning


def _what(board: Board, entry: AuditEntry) -> Words:
    return mentioning(
        " ".join(filter(None, (entry.action, entry.handle, entry.detail))), entry.handle
    )


def _cells(board: Board, entry: AuditEntry) -> list[Words]:
    # Whoever is no member, such as a command, is in brackets.
    actor = entry.actor if entry.actor.startswith("(") else Handle(entry.actor)
    return [f"{board.calendar.local(entry.at):%Y-%m-%d %H:%M}", actor, _what(board, entry)]


AUDIT = AdminList(
    name="audit",
    about="Read what sysops have done.",
    reports=[
        Report[AuditEntry](
            about="List the audit log, newest first.",
            rows=lambda db, setup, limit=-1: audit.each_entry(db, limit),
            fields=("at", "actor", "action", "handle", "detail"),
            values=lambda setup, entry: (
                timestamp(entry.at),
                entry.actor,
                entry.action,
                entry.handle or None,
                entry.detail,
            ),
        )
    ],
    title="Audit log",
    columns=(
        Column("When", 17, spoken=""),
        Column("Who", 13, spoken=""),
        Column("What", spoken=""),
    ),
    cells=_cells,
    detail=_what,
    detail_rows=2,
    empty="Nothing has been done yet.",
)
audit_commands = AUDIT.group()
