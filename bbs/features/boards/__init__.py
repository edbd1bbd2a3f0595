"""Other boards: their callers' accounts, the league table, and the sysop's list of them."""

from functools import partial

from bbs.board.pages.routes import Route
from bbs.board.play.board import Board
from bbs.board.services.events import Reloaded
from bbs.board.services.extensions import LeaguePage
from bbs.features.boards import commands, holders, page, sysop, tags
from bbs.features.boards.page import LeagueTable
from bbs.features.boards.story import league_table
from bbs.features.boards.visitor_accounts import VisitorAccounts
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board) -> Additions:
    board.tasks.spawn(tags.follow_settings(board))
    board.events.listen(Reloaded, partial(_reloaded, board))
    on_the_site = partial(page.league_document, board)
    return Additions(
        routes=[Route("/league", on_the_site, "League", lambda: bool(board.config.boards))],
        nightly=[tags.follow_settings],
        supplies=[VisitorAccounts(board), LeaguePage(partial(LeagueTable, board))],
    )


async def _reloaded(board: Board, event: Reloaded) -> None:
    board.tasks.spawn(tags.follow_settings(board))


FEATURE = Feature(
    name="boards",
    console=[ConsolePage(45, "v", "Other boards", "Their visitors and calls", sysop.BOARDS.open)],
    commands=[sysop.BOARDS.group(*commands.COMMANDS)],
    stories=[league_table],
    start=_start,
    examine=holders.doubts,
)
