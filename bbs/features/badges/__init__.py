"""Badges: doors declare and award them, and this keeps and shows them."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.pages.signup import SignedUp
from bbs.board.play.extensions import CardAction, CardActions
from bbs.board.play.feats import BadgeEarned
from bbs.features.badges import awarding, page
from bbs.sysop.feature import Feature


def _start(board: Board) -> None:
    board.events.listen(BadgeEarned, partial(awarding.keep, board))
    board.events.listen(SignedUp, partial(awarding.keep_a_guests, board))
    cabinet = CardAction("b", "badges", partial(page.Cabinet, board), on_own_card=True)
    board.parts[CardActions].append(cabinet)


FEATURE = Feature(start=_start)
