"""Other boards: their callers' accounts, the league table, and the sysop's list of them."""

from functools import partial

from bbs.board.call.arrival import VisitorHost
from bbs.board.pages import Board
from bbs.board.services.league import LeaguePage
from bbs.features.boards import commands, console
from bbs.features.boards.page import LeagueTable
from bbs.features.boards.reception import Reception
from bbs.features.boards.story import league_table
from bbs.sysop.feature import ConsolePage, Feature


def _start(board: Board) -> None:
    board.parts[VisitorHost] = Reception(board)
    board.parts[LeaguePage] = partial(LeagueTable, board)


FEATURE = Feature(
    console=[ConsolePage(45, "v", "Other boards", "Their visitors and calls", console.manage)],
    commands=[commands.boards],
    stories=[league_table],
    start=_start,
)
