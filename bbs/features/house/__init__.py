"""The house: the doors' bots play while the board is quiet, so there is always someone to beat."""

from bbs.board.call.menu_extras import Gossip
from bbs.board.pages import Board
from bbs.features.house import exhibition
from bbs.features.house.keeper import Keeper
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[Keeper] = Keeper(board)
    board.parts[Gossip].append(exhibition.gossip)


FEATURE = Feature(entries=[MenuEntry("x", "", exhibition.watch)], start=_start)
