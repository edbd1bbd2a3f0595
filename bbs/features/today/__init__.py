"""Today: the day's challenges, the caller's streak, and whatever waits for them."""

from functools import partial

from bbs.board.call.menu_extras import GlanceAtToday
from bbs.board.pages import Board
from bbs.board.play.results import ScoreStored
from bbs.features.today import glance, page
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[GlanceAtToday] = partial(glance.glance, board)
    board.events.listen(ScoreStored, partial(glance.note_result, board))


FEATURE = Feature(entries=[MenuEntry("t", "", page.Today)], notices=[glance.notices], start=_start)
