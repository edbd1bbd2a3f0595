"""Games by post: challenges, turns that wait for a member, forfeits and ratings."""

from functools import partial

from bbs.board.pages import Board
from bbs.board.play.extensions import CardAction, CardActions, PostPages
from bbs.board.services.events import LoggedIn
from bbs.features.post import ledger, page
from bbs.features.post.office import Office
from bbs.store.games import post
from bbs.sysop.feature import Feature, MenuEntry


def _start(board: Board) -> None:
    board.parts[Office] = office = Office(board)
    board.parts[PostPages] = partial(page.GamesByPost, board)
    board.uptime.on_outage.append(ledger.make_up_for_outage)
    board.events.listen(LoggedIn, lambda event: office.games_of(event.node))
    if any(door.post for door in board.catalog.doors.values()):
        challenge = partial(page.challenge_from_card, board)
        board.parts[CardActions].append(CardAction("p", "by post", challenge))


async def _settle_overdue_games(board: Board) -> None:
    now = await board.uptime.now()
    for game in await board.store.read(post.overdue, now):
        await board.parts[Office].expire(game)
    await board.store.write(post.forget_old, now)


FEATURE = Feature(
    entries=[MenuEntry("y", "", page.take_a_turn)],
    notices=[page.notices],
    nightly=[_settle_overdue_games],
    start=_start,
)
