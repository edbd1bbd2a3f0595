"""The one-liner wall."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.features.wall import page, sysop
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board, needs: page.Needs) -> Additions:
    return Additions(
        entries=[MenuEntry("o", "One-liners", partial(page.Wall, board, needs=needs))],
        activity=[partial(page.activity_feed, board)],
    )


FEATURE = Feature(
    name="wall",
    needs=page.Needs,
    start=_start,
    cached_queries=[page.newest],
    console=[ConsolePage(100, "o", "One-liners", "Delete one-liners", sysop.WALL.open)],
    commands=[sysop.WALL.group()],
)
