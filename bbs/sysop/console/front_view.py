"""Draws the console's front page."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Screen, Theme, clip, panel
from bbs.board.pages import Board, Node, draw_heading
from bbs.sysop import logbook, nightly
from bbs.sysop.backup import backup_failure
from bbs.sysop.feature import ConsolePage

_NODES, _LOG = Box(0, 3, 60, 12), Box(0, 15, 60, 8)
_PAGES, _TODAY = Box(60, 3, 20, 15), Box(60, 18, 20, 5)
NODE_ROWS = Box(2, 5, 56, 9)


@dataclass(frozen=True)
class Tally:
    """The front page's figures from the database."""

    calls_today: int
    waiting: Mapping[str, int]
    """By the key of the page where they wait."""


def draw(screen: Screen, board: Board, tally: Tally, pages: Sequence[ConsolePage]) -> None:
    draw_heading(screen, "Console", board.config.board.name)
    _draw_nodes(screen, board)
    _draw_log(screen, board)
    inside = panel(screen, _PAGES, "Pages")
    for row, (_, key, label, *_) in enumerate(pages):
        screen.write(inside.x, inside.y + row, key.upper(), Theme.KEY)
        screen.write(inside.x + 2, inside.y + row, label, Theme.TEXT)
        if count := tally.waiting.get(key):
            badge = f" {count} "
            screen.write(inside.x + inside.width - len(badge), inside.y + row, badge, Theme.FIELD)
    inside = panel(screen, _TODAY, "Today")
    facts = {
        "Time": f"{board.calendar.local(board.calendar.now()):%H:%M}",
        "Calls": f"{tally.calls_today:,}",
        "Nightly": f"{board.calendar.local(nightly.next_run(board)):%H:%M}",
    }
    for row, (label, value) in enumerate(facts.items()):
        screen.write(inside.x, inside.y + row, value.rjust(inside.width), Theme.STRONG)
        screen.write(inside.x, inside.y + row, label, Theme.LABEL)


def _draw_nodes(screen: Screen, board: Board) -> None:
    x, y, width, _ = panel(
        screen, _NODES, f"Nodes: {len(board.nodes)} of {board.config.limits.nodes}"
    )
    screen.write(x, y, f"  No. {'Handle':<13}{'Doing':<22}From", Theme.LABEL)
    if not board.nodes:
        screen.write(x, y + 4, "Waiting for a caller".center(width), Theme.GOOD)


def node_line(node: Node) -> str:
    handle, doing = clip(node.caller.handle, 12), clip(node.doing, 21)
    return f"{node.number:>3} {handle:<13}{doing:<22}{node.address}"


def _draw_log(screen: Screen, board: Board) -> None:
    inside = panel(screen, _LOG, "Log")
    for failure in backup_failure(board.data):
        screen.write(inside.x, inside.y, clip(failure.capitalize(), inside.width), Theme.BAD)
        inside = inside._replace(y=inside.y + 1, height=inside.height - 1)
    for row, record in enumerate(list(logbook.recent)[-inside.height :]):
        worrying = record.levelno >= logging.WARNING
        at = f"{board.calendar.local(int(record.created)):%H:%M}{'!' if worrying else ' '}"
        after = screen.write(inside.x, inside.y + row, at, Theme.LABEL)
        text = clip(record.msg, inside.width - len(at))
        screen.write(after, inside.y + row, text, Theme.BAD if worrying else Theme.TEXT)
