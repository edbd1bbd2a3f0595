"""Beat my game: a member sends a finished game to another, who has one try on the same seed."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import CardAction, CardActions, GameSender
from bbs.board.play.results import ScoreStored
from bbs.features.duels import answering, sending
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.events.listen(ScoreStored, partial(sending.keep_trace, board))
    board.parts[GameSender] = partial(sending.send_latest, board)
    board.parts[CardActions].append(CardAction("s", "dare", partial(sending.send_to, board)))


FEATURE = Feature(
    entries=[MenuEntry("v", "", answering.answer)], notices=[answering.notices], start=_start
)
