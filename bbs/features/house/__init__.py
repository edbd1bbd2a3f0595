"""The house: the doors' bots play while the board is quiet, so there is always someone to beat."""

from functools import partial

from bbs.board.pages.routes import LiveRoute
from bbs.board.play.board import Board
from bbs.board.services.door_access import house_bots
from bbs.board.services.extensions import MenuEntry
from bbs.features.house import exhibition
from bbs.features.house.scheduler import BotScheduler
from bbs.features.house.show import Shows
from bbs.sysop.feature import Additions, Feature


def _start(board: Board) -> Additions:
    keeper = BotScheduler(board)
    watch = partial(exhibition.watch, board, Shows())
    on_the_site = LiveRoute(
        "/watch/house",
        name="The house",
        about="A bot plays as you watch",
        invitation="Watch the house's bots play",
        is_on=lambda: bool(house_bots(board.config, board.catalog)),
        run=watch,
    )
    return Additions(
        entries=[MenuEntry("x", "", watch)],
        activity=[partial(exhibition.activity_feed, board)],
        routes=[on_the_site],
        supplies=[keeper],
    )


FEATURE = Feature(name="house", start=_start)
