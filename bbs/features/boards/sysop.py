"""The sysop's list of other boards, and of each one's calls."""

from bbs.board.play.board import Board
from bbs.features.boards.overview import Overview, known_by, overviews
from bbs.store.people import visitors
from bbs.sysop.actor import Setup
from bbs.sysop.admin import MAX_ROWS, AdminList, ConsoleKey, Report
from bbs.sysop.commands import Value, timestamp
from bbs.sysop.lists.bans import BAN, LIFT
from bbs.sysop.session import ConsoleSession
from bbs.text import ago, counted, span
from bbs.ui import Column, Handle, Words


def _values(setup: Setup, row: Overview) -> list[Value]:
    listed = row.listed
    traffic = row.traffic
    figures = traffic.visitors, traffic.calls, traffic.calls_today, timestamp(traffic.last_call_at)
    return [listed.tag, listed.name, known_by(listed), row.banned, *figures]


def _cells(board: Board, row: Overview) -> list[Words]:
    listed = row.listed
    here = sum(node.caller.board == listed.tag for node in board.nodes)
    figures = f"{here}/{listed.nodes}", f"{row.traffic.calls_today:,}", f"{row.traffic.visitors:,}"
    return [listed.tag, listed.name, *figures, " banned" if row.banned else ""]


def _detail(board: Board, row: Overview) -> str:
    traffic = row.traffic
    last_at = traffic.last_call_at
    last = "never" if last_at is None else ago(board.calendar.now() - last_at)
    return (
        f"{counted(traffic.calls, 'call')} in 90 days. The last: {last}.\n"
        f"New visitors today: {traffic.new_today:,} of {row.listed.new_visitors:,}.\n"
        f"Known by: {known_by(row.listed)}."
    )


def _call_cells(board: Board, call: visitors.VisitorCall) -> list[Words]:
    length = span(call.seconds) if call.seconds else ""
    return [f"{board.calendar.local(call.at):%Y-%m-%d %H:%M}", Handle(call.handle), length]


async def _show_calls(session: ConsoleSession, row: Overview) -> None:
    listed = row.listed
    calls = AdminList[visitors.VisitorCall](
        title=f"{listed.tag} calls",
        columns=(Column("When", 17, spoken=""), Column("Who", 22, spoken=""), Column("For")),
        cells=_call_cells,
        fetch=lambda session: session.read(visitors.latest_calls, listed.tag, MAX_ROWS),
        actions=[ConsoleKey("b", "ban", lambda _, call: BAN.from_console(session, call.handle))],
        empty=f"Nobody has called from {listed.name} yet.",
    )
    await calls.open(session)


BOARDS = AdminList[Overview](
    name="boards",
    about="List the other boards whose callers may visit.",
    reports=[
        Report(
            about="List the boards, and their calls of the last 90 days.",
            rows=lambda db, setup, limit=-1: overviews(db, setup.config, setup.calendar),
            fields=(
                *("tag", "name", "known_by", "banned"),
                *("visitors", "calls", "calls_today", "last_call"),
            ),
            values=_values,
        )
    ],
    actions=[
        ConsoleKey("enter", "calls", _show_calls),
        ConsoleKey(
            "b", "ban", lambda session, row: BAN.from_console(session, f"@{row.listed.tag}")
        ),
        ConsoleKey(
            "l", "lift", lambda session, row: LIFT.from_console(session, f"@{row.listed.tag}")
        ),
    ],
    title="Boards",
    columns=(
        Column("Tag", 8),
        Column("Name", 21),
        Column("On now", 9, right=True),
        Column("Calls today", 12, right=True),
        Column("Visitors", 9, right=True),
        Column(),
    ),
    cells=_cells,
    detail=_detail,
    empty="No board is listed.\n`bbs boards add TAG` lists one.",
)
