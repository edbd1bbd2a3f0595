"""Who's on: watching, paging and muting other callers."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.events import LoggedIn
from bbs.board.services.extensions import MenuEntry
from bbs.features.who.page import WhoIsOn
from bbs.features.who.paging import Needs, take_up_kept_page
from bbs.sysop.feature import Additions, Feature


def _start(board: Board, needs: Needs) -> Additions:
    board.events.listen(LoggedIn, partial(take_up_kept_page, board, needs))
    return Additions(entries=[MenuEntry("w", "Who's on", partial(WhoIsOn, board, needs=needs))])


FEATURE = Feature(name="who", needs=Needs, start=_start)
