"""The nightly bulletin: it settles the daily challenges, and is published as files too."""

from functools import partial

from bbs.board.pages.routes import Document, Request, Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import HappeningsPanel, MenuEntry, NewsPanel
from bbs.features.bulletins import commands, console, job, page, routes
from bbs.store.community.bulletins import newest_day
from bbs.sysop.feature import Additions, ConsolePage, Feature, Features


class _Needs:
    """Every feature may have a story. The site shows the last two beside the bulletin."""

    features: Features
    news: NewsPanel | None
    happenings: HappeningsPanel | None


def _start(board: Board, needs: _Needs) -> Additions:
    async def catch_up(board: Board) -> None:
        await job.catch_up(board, needs.features.stories)

    async def on_the_site(request: Request) -> Document:
        return await routes.nightly(board, needs.news, needs.happenings, request)

    return Additions(
        entries=[MenuEntry("b", "Bulletins", partial(page.bulletins, board))],
        notices=[partial(page.notices, board)],
        routes=[
            Route("/bulletins", on_the_site, "Bulletins"),
            Route("/bulletins.atom", partial(routes.feed, board)),
            Route("/bulletins/{day:[0-9-]+}", on_the_site),
            Route("/bulletins/{day:[0-9-]+}.png", partial(routes.front_poster, board)),
            Route("/bulletins/art/{name}.png", partial(routes.art, board)),
            Route("/bulletins/own/{slug}", partial(routes.posting, board)),
            Route("/bulletins/own/{slug}/art.png", partial(routes.posting_art, board)),
        ],
        nightly=[catch_up],
    )


FEATURE = Feature(
    name="bulletins",
    needs=_Needs,
    start=_start,
    cached_queries=[newest_day],
    console=[ConsolePage(120, "l", "Bulletin", "Run a bulletin", console.run_now)],
    commands=[commands.bulletin],
)
