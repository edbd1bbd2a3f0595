"""Beat my game: a member sends a finished game to another, who has one try on the same seed."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import CardAction, CardActions, GameSender, SendableGames
from bbs.board.play.results import ScoreStored
from bbs.features.duels import answering, sending, sent
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.events.listen(ScoreStored, partial(sending.keep_trace, board))
    board.parts[GameSender] = partial(sending.send_latest, board)
    board.parts[SendableGames] = partial(sending.tables_with_games, board)
    dare = partial(sending.send_to, board)
    can_dare = partial(sending.has_a_game_for, board)
    board.parts[CardActions] += [
        CardAction("s", "dare", dare, offered=can_dare),
        CardAction("v", "your dares", lambda node, _: sent.SentDares(board, node), own_only=True),
    ]


FEATURE = Feature(
    entries=[MenuEntry("v", "", answering.answer)],
    notices=[answering.notices],
    nightly=[sent.lapse_old_dares],
    start=_start,
)
