"""A card for every member and bot, and one overall rank across the doors."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import MemberCards
from bbs.board.play.results import ScoreStored
from bbs.features.members import card, roll
from bbs.features.members.ranker import Ranker
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[MemberCards] = partial(card.open_card, board)
    board.events.listen(ScoreStored, Ranker(board).score_stored)


FEATURE = Feature(entries=[MenuEntry("m", "Members", roll.Roll)], start=_start)
