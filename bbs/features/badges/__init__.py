"""Badges: doors declare and award them, and this keeps and shows them."""

from functools import partial

from bbs.board.pages.signup import SignedUp
from bbs.board.play.board import Board
from bbs.board.play.feats import BadgeEarned
from bbs.board.services.extensions import CardAction
from bbs.features.badges import awarding, page
from bbs.sysop.feature import Additions, Feature


def _start(board: Board) -> Additions:
    board.events.listen(BadgeEarned, partial(awarding.keep, board))
    board.events.listen(SignedUp, partial(awarding.keep_after_sign_up, board))
    on_cards = CardAction("b", "badges", partial(page.BadgesPage, board), on_own_card=True)
    return Additions(supplies=[on_cards])


FEATURE = Feature(name="badges", start=_start)
