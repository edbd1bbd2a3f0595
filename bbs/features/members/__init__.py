"""A card for every member and bot, and one rank, by trophies and medals."""

from functools import partial

from bbs.board.pages.routes import Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import MemberCards, MenuEntry
from bbs.features.members import card, member_list, routes
from bbs.sysop.feature import Additions, Feature


def _start(board: Board, needs: card.Needs) -> Additions:
    return Additions(
        entries=[MenuEntry("m", "Members", partial(member_list.MemberList, board, needs=needs))],
        routes=[
            Route("/members", partial(routes.members, board, needs), "Members"),
            Route("/members/{handle}", partial(routes.card, board)),
            Route("/members/{handle}/face.png", routes.face),
            Route("/members/{handle}/card.png", partial(routes.card_poster, board)),
        ],
        supplies=[MemberCards(partial(card.open_card, board, needs))],
    )


FEATURE = Feature(name="members", needs=card.Needs, start=_start)
