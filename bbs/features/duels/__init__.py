"""Beat my game: a member sends a finished game to another, who has one try on the same seed."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.play.results import ScoreStored
from bbs.board.services.extensions import CardAction, GameSender, MenuEntry
from bbs.features.duels import answering, sending, sent
from bbs.sysop.feature import Additions, Feature


def _start(board: Board, needs: sent.Needs) -> Additions:
    board.events.listen(ScoreStored, partial(sending.keep_trace, board))
    sender = GameSender(
        partial(sending.send_latest, board), partial(sending.tables_with_games, board)
    )
    can_dare = partial(sending.has_a_game_for, board)
    dare = CardAction("s", "dare", partial(sending.send_to, board), offered=can_dare)
    own_dares = CardAction(
        "v", "your dares", lambda node, _: sent.SentDares(board, node, needs), own_only=True
    )
    return Additions(
        entries=[MenuEntry("v", "", partial(answering.answer, board, needs))],
        notices=[partial(answering.notices, board)],
        nightly=[sent.lapse_old_dares],
        supplies=[sender, dare, own_dares],
    )


FEATURE = Feature(name="duels", needs=sent.Needs, start=_start)
