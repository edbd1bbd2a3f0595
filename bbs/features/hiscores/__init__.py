"""Score tables, and the replays of the best games."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import ReplayPlayer, ScorePages
from bbs.features.hiscores import commands, console, page, replay
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[ScorePages] = partial(page.Hiscores, board)
    board.parts[ReplayPlayer] = partial(replay.play_replay, board)


FEATURE = Feature(
    entries=[MenuEntry("h", "Hiscores", page.Hiscores), MenuEntry("r", "", page.open_rivals_table)],
    notices=[page.notices],
    console=[ConsolePage(30, "s", "Scores", "Strike and restore scores", console.manage)],
    commands=[commands.scores],
    start=_start,
)
