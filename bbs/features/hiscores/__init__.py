"""Score tables, and the replays of the best games."""

from functools import partial

from bbs.board.pages import Node
from bbs.board.pages.routes import Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry, ReplayPlayer, ScorePages
from bbs.features.hiscores import page, replay, routes, sysop
from bbs.store.games.scores import TableKey
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board, needs: page.Needs) -> Additions:
    async def open_table(node: Node, key: TableKey | None = None) -> None:
        await page.Hiscores(board, node, needs, key)

    return Additions(
        entries=[
            MenuEntry("h", "Hiscores", open_table),
            MenuEntry("r", "", partial(page.open_rivals_table, board, needs)),
        ],
        notices=[page.notices],
        routes=[
            Route("/scores", partial(routes.overview, board), "Scores"),
            Route("/scores/{door}", partial(routes.table, board)),
        ],
        supplies=[
            ScorePages(open_table, partial(replay.play_replay, board)),
            ReplayPlayer(partial(replay.play_tape, board)),
        ],
    )


FEATURE = Feature(
    name="hiscores",
    needs=page.Needs,
    start=_start,
    console=[ConsolePage(30, "s", "Scores", "Strike and restore scores", sysop.SCORES.open)],
    commands=[sysop.SCORES.group(sysop.replay)],
)
