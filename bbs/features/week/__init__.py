"""The week's race: its standings, and the crowning of its champion."""

from functools import partial

from bbs.board.pages.routes import Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import ReigningChampion, WeekPage
from bbs.features.week import content, crowning, page
from bbs.sysop.feature import Additions, Feature


def _start(board: Board, needs: page.Needs) -> Additions:
    return Additions(
        routes=[
            Route("/week", partial(content.document, board), "Week"),
            Route("/week.png", partial(content.standings_poster, board)),
        ],
        nightly=[crowning.crown_champions],
        supplies=[
            WeekPage(partial(page.Week, board, needs=needs)),
            ReigningChampion(partial(content.reigning, board)),
        ],
    )


FEATURE = Feature(
    name="week", needs=page.Needs, start=_start, cached_queries=[content.past_champions]
)
