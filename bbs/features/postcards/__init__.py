"""Postcards: where callers are, how far that is from the board, and the wall they hang on."""

from functools import partial

from bbs.board.pages.routes import NUMBER, Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.features.postcards import page, routes, story, sysop
from bbs.features.postcards.atlas.places import home_of
from bbs.features.postcards.content import MAP_ADDRESS
from bbs.store.community.postcards import count_waiting
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board) -> Additions:
    return Additions(
        entries=[MenuEntry("p", "Postcards", partial(page.Wall, board))],
        routes=[
            Route("/postcards", partial(routes.wall, board), "Postcards"),
            Route(MAP_ADDRESS, partial(routes.chart, board)),
            Route(f"/postcards/{NUMBER}.png", partial(routes.scene, board)),
        ],
    )


FEATURE = Feature(
    name="postcards",
    start=_start,
    console=[
        ConsolePage(
            60,
            "p",
            "Postcards",
            "Review postcards",
            sysop.POSTCARDS.open,
            count_waiting,
            "postcard",
        )
    ],
    commands=[sysop.POSTCARDS.group(sysop.show)],
    stories=[story.farthest_cards],
    check=home_of,
)
