"""Draws the console's front page."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from bbs.ansi import Box, Picker, Screen, Theme, clip, panel
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.screens.page import draw_heading
from bbs.board.screens.who import describe
from bbs.sysop import logbook, nightly
from bbs.sysop.backup import backup_failure

_NODES, _LOG = Box(0, 3, 60, 12), Box(0, 15, 60, 8)
_PAGES, _TODAY = Box(60, 3, 20, 15), Box(60, 18, 20, 5)
NODE_ROWS = _NODES.height - 3


@dataclass(frozen=True)
class Tally:
    calls_today: int
    waiting: Mapping[str, int]
    """By the key of the page where they wait."""


def draw(
    screen: Screen,
    board: Board,
    nodes: list[Node],
    picker: Picker,
    tally: Tally,
    pages: Mapping[str, str],
) -> None:
    draw_heading(screen, "Console", board.config.board.name)
    _draw_nodes(screen, board, nodes, picker)
    _draw_log(screen, board)
    inside = panel(screen, _PAGES, "Pages")
    for row, (key, label) in enumerate(pages.items()):
        screen.write(inside.x, inside.y + row, key.upper(), Theme.KEY)
        screen.write(inside.x + 2, inside.y + row, label, Theme.TEXT)
        if count := tally.waiting.get(key):
            badge = f" {count} "
            screen.write(inside.x + inside.width - len(badge), inside.y + row, badge, Theme.FIELD)
    inside = panel(screen, _TODAY, "Today")
    facts = {
        "Time": f"{board.local(board.now()):%H:%M}",
        "Calls": f"{tally.calls_today:,}",
        "Nightly": f"{board.local(nightly.next_run(board)):%H:%M}",
    }
    for row, (label, value) in enumerate(facts.items()):
        screen.write(inside.x, inside.y + row, value.rjust(inside.width), Theme.STRONG)
        screen.write(inside.x, inside.y + row, label, Theme.LABEL)


def _draw_nodes(screen: Screen, board: Board, nodes: list[Node], picker: Picker) -> None:
    inside = panel(screen, _NODES, f"Nodes: {len(nodes)} of {board.config.limits.nodes}")
    screen.write(inside.x, inside.y, f"  No. {'Handle':<13}{'Doing':<22}From", Theme.LABEL)
    rows = Box(inside.x, inside.y + 1, inside.width, picker.height)
    if not nodes:
        screen.write(rows.x, rows.y + 3, "Waiting for a caller".center(rows.width), Theme.GOOD)
    for offset, index in picker.visible():
        node = nodes[index]
        handle, doing = clip(node.caller.handle, 12), clip(describe(node), 21)
        text = f"{node.number:>3} {handle:<13}{doing:<22}{node.address}"
        picker.draw_row(screen, rows, offset, index, text)


def _draw_log(screen: Screen, board: Board) -> None:
    inside = panel(screen, _LOG, "Log")
    for failure in backup_failure(board.home):
        screen.write(inside.x, inside.y, clip(failure.capitalize(), inside.width), Theme.BAD)
        inside = inside._replace(y=inside.y + 1, height=inside.height - 1)
    for row, record in enumerate(list(logbook.recent)[-inside.height :]):
        worrying = record.levelno >= logging.WARNING
        at = f"{board.local(int(record.created)):%H:%M}{'!' if worrying else ' '}"
        after = screen.write(inside.x, inside.y + row, at, Theme.LABEL)
        text = clip(record.msg, inside.width - len(at))
        screen.write(after, inside.y + row, text, Theme.BAD if worrying else Theme.TEXT)
