"""Other boards: their callers' accounts, the league table, and the sysop's list of them."""

from functools import partial

from bbs.board.call.arrival import VisitorHost
from bbs.board.pages import Board
from bbs.board.services.events import Reloaded
from bbs.board.services.league import LeaguePage
from bbs.features.boards import commands, console, tags
from bbs.features.boards.page import LeagueTable
from bbs.features.boards.reception import Reception
from bbs.features.boards.story import league_table
from bbs.sysop.feature import ConsolePage, Feature


def _start(board: Board) -> None:
    board.parts[VisitorHost] = Reception(board)
    board.parts[LeaguePage] = partial(LeagueTable, board)
    board.tasks.spawn(tags.follow_settings(board))
    board.events.listen(Reloaded, partial(_reloaded, board))


async def _reloaded(board: Board, event: Reloaded) -> None:
    board.tasks.spawn(tags.follow_settings(board))


FEATURE = Feature(
    console=[ConsolePage(45, "v", "Other boards", "Their visitors and calls", console.manage)],
    commands=[commands.boards],
    stories=[league_table],
    problems=tags.doubts,
    start=_start,
)
