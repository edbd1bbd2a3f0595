"""Draws the console's front page."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Screen, Theme, clip, panel
from bbs.board.pages import Board, Node, draw_heading
from bbs.sysop import logbook, nightly
from bbs.sysop.feature import ConsolePage
from bbs.sysop.health import Health
from bbs.text import ago

_NODES, _LOG, _PAGES = Box(0, 3, 60, 9), Box(0, 17, 60, 6), Box(60, 3, 20, 20)
_HEALTH, _CALLS = Box(0, 12, 26, 5), Box(26, 12, 34, 5)
NODE_ROWS = Box(2, 5, 56, 6)


@dataclass(frozen=True)
class Tally:
    """The front page's figures from the database."""

    health: Health
    waiting: Mapping[str, int]
    """By the key of the page where they wait."""


def draw(screen: Screen, board: Board, tally: Tally, pages: Sequence[ConsolePage]) -> None:
    draw_heading(screen, "Console", board.config.board.name)
    _draw_nodes(screen, board)
    _draw_log(screen, board, tally.health.problems)
    _draw_health(screen, board, tally.health)
    _draw_calls(screen, list(tally.health.calls.values()) or [0])
    inside = panel(screen, _PAGES, "Pages")
    for row, (_, key, label, *_) in enumerate(pages):
        screen.write(inside.x, inside.y + row, key.upper(), Theme.KEY)
        screen.write(inside.x + 2, inside.y + row, label, Theme.TEXT)
        if count := tally.waiting.get(key):
            badge = f" {count} "
            screen.write(inside.x + inside.width - len(badge), inside.y + row, badge, Theme.FIELD)


def _draw_health(screen: Screen, board: Board, health: Health) -> None:
    calendar, now = board.calendar, board.calendar.now()
    verdict = "Needs you" if health.problems else "All is well"
    x, y, width, _ = panel(screen, _HEALTH, f"{calendar.local(now):%H:%M} {verdict}")
    facts = {
        "Good backup": ago(now - health.backup_at) if health.backup_at else "none yet",
        "Last run": ago(now - health.nightly_at) if health.nightly_at else "none yet",
        "Next run": f"{calendar.local(nightly.next_run(board)):%H:%M}",
    }
    for row, (label, value) in enumerate(facts.items()):
        screen.write(x, y + row, value.rjust(width), Theme.STRONG)
        screen.write(x, y + row, label, Theme.LABEL)


def _draw_calls(screen: Screen, by_day: list[int]) -> None:
    """A column for each day, in half cells."""
    x, y, _, height = panel(screen, _CALLS, f"Calls {by_day[-1]:,} today")
    screen.write(x + 1, y + height, f" {len(by_day)} days, at most {max(by_day):,} ", Theme.LABEL)
    for day, count in enumerate(by_day):
        halves = -(-count * 2 * height // max(1, *by_day))
        style = Theme.HEADING if day == len(by_day) - 1 else Theme.GOOD
        screen.write(x + day, y + height - 1, "_", Theme.FAINT)
        for row in range((halves + 1) // 2):
            screen.write(
                x + day, y + height - 1 - row, "▄" if halves == 2 * row + 1 else "█", style
            )


def _draw_nodes(screen: Screen, board: Board) -> None:
    x, y, width, _ = panel(
        screen, _NODES, f"Nodes: {len(board.nodes)} of {board.config.limits.nodes}"
    )
    screen.write(x, y, f"  No. {'Handle':<13}{'Doing':<22}From", Theme.LABEL)
    if not board.nodes:
        screen.write(x, y + 3, "Waiting for a caller".center(width), Theme.GOOD)


def node_line(node: Node) -> str:
    handle, doing = clip(node.caller.handle, 12), clip(node.doing, 21)
    return f"{node.number:>3} {handle:<13}{doing:<22}{node.address}"


def _draw_log(screen: Screen, board: Board, problems: list[str]) -> None:
    inside = panel(screen, _LOG, "Log")
    for failure in problems[:2]:
        screen.write(inside.x, inside.y, clip(failure.capitalize(), inside.width), Theme.BAD)
        inside = inside._replace(y=inside.y + 1, height=inside.height - 1)
    for row, record in enumerate(list(logbook.recent)[-inside.height :]):
        worrying = record.levelno >= logging.WARNING
        at = f"{board.calendar.local(int(record.created)):%H:%M}{'!' if worrying else ' '}"
        after = screen.write(inside.x, inside.y + row, at, Theme.LABEL)
        text = clip(record.msg, inside.width - len(at))
        screen.write(after, inside.y + row, text, Theme.BAD if worrying else Theme.TEXT)
