"""Who's on: watching, paging and muting other callers."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.services.events import LoggedIn
from bbs.features.who.page import WhoIsOn
from bbs.features.who.paging import take_up_kept_page
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.events.listen(LoggedIn, partial(take_up_kept_page, board))


FEATURE = Feature(entries=[MenuEntry("w", "Who's on", WhoIsOn)], start=_start)
