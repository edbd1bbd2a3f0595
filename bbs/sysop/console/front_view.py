"""What the console's front page holds, and the parts of it that are drawn by hand."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Screen, Theme
from bbs.board.play.board import Board
from bbs.sysop import logbook, nightly
from bbs.sysop.feature import ConsolePage
from bbs.sysop.health import Health
from bbs.text import ago
from bbs.ui import (
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Heading,
    Incidental,
    Picture,
    Section,
    Styled,
    TableRow,
    Tone,
)

_NODES = Box(0, 3, 60, 9)
_LOG = Box(0, 17, 60, 6)
_PAGES = Box(60, 3, 20, 20)
_HEALTH = Box(0, 12, 26, 5)
_CALLS = Box(26, 12, 34, 5)


@dataclass(frozen=True)
class Tally:
    """The front page's figures from the database."""

    health: Health
    waiting: Mapping[str, int]
    """By the key of the page where they wait."""


def content(board: Board, nodes: DataTable, tally: Tally, pages: Sequence[ConsolePage]) -> Content:
    """`nodes` is the table of who is on."""
    by_day = _calls_by_day(tally)
    chart = Picture(f"In {len(by_day)} days, the most in one was {max(by_day):,}.")
    choices = [
        Choice(page.label, page.key, str(tally.waiting.get(page.key) or "")) for page in pages
    ]
    return [
        Heading("Console", board.config.board.name),
        Section(f"Nodes: {len(board.nodes)} of {board.config.limits.nodes}", [nodes], box=_NODES),
        _health(board, tally.health),
        Section(Incidental(f"Calls {by_day[-1]:,} today"), [chart], box=_CALLS, on_request=True),
        _log(board, tally.health.problems),
        Section("Pages", [Choices(choices, look="menu")], box=_PAGES),
    ]


def draw_chart_and_counts(screen: Screen, tally: Tally, pages: Sequence[ConsolePage]) -> None:
    """Over the content: the chart of calls, and beside each page how much waits there."""
    _draw_calls(screen, _calls_by_day(tally))
    inside = _PAGES.inset(2, 1)
    for y, page in enumerate(pages, inside.y):
        if count := tally.waiting.get(page.key):
            badge = f" {count} "
            screen.write(inside.x + inside.width - len(badge), y, badge, Theme.FIELD)


def _calls_by_day(tally: Tally) -> list[int]:
    return list(tally.health.calls.values()) or [0]


def _summary(by_day: list[int]) -> str:
    return f"{len(by_day)} days, at most {max(by_day):,}"


def _health(board: Board, health: Health) -> Section:
    calendar = board.calendar
    now = calendar.now()
    verdict = "Needs you" if health.problems else "All is well"
    facts = [
        ("Good backup", ago(now - health.backup_at) if health.backup_at else "none yet"),
        ("Last run", ago(now - health.nightly_at) if health.nightly_at else "none yet"),
        ("Next run", f"{calendar.local(nightly.next_run(board)):%H:%M}"),
    ]
    time = Incidental(f"{calendar.local(now):%H:%M}")
    return Section((time, f" {verdict}"), [Details(facts)], box=_HEALTH)


def _draw_calls(screen: Screen, by_day: list[int]) -> None:
    """A column for each day, in half cells."""
    x, y, _, height = _CALLS.inset(2, 1)
    screen.write(x + 1, y + height, f" {_summary(by_day)} ", Theme.LABEL)
    for day, count in enumerate(by_day):
        halves = -(-count * 2 * height // max(1, *by_day))
        style = Theme.HEADING if day == len(by_day) - 1 else Theme.GOOD
        screen.write(x + day, y + height - 1, "_", Theme.FAINT)
        for row in range((halves + 1) // 2):
            screen.write(
                x + day, y + height - 1 - row, "▄" if halves == 2 * row + 1 else "█", style
            )


def _log(board: Board, problems: list[str]) -> Section:
    rows = [TableRow([problem.capitalize()], Tone.BAD) for problem in problems[:2]]
    room = _LOG.height - 2 - len(rows)
    for record in list(logbook.recent)[-room:]:
        is_worrying = record.levelno >= logging.WARNING
        at = f"{board.calendar.local(int(record.created)):%H:%M}{'!' if is_worrying else ' '}"
        words = Styled(at, Tone.LABEL), record.msg
        rows.append(TableRow([words], Tone.BAD if is_worrying else Tone.PLAIN))
    return Section("Log", [DataTable([Column()], rows)], box=_LOG, on_request=True)
