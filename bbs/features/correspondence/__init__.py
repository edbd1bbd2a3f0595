"""Games by post: challenges, turns that wait for a member, forfeits and ratings."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.services.events import LoggedIn
from bbs.board.services.extensions import CardAction, MenuEntry, PostPages
from bbs.features.correspondence import ledger, page
from bbs.features.correspondence.game_service import GameService, Needs
from bbs.store.games import correspondence
from bbs.sysop.feature import Additions, Feature


def _start(board: Board, needs: Needs) -> Additions:
    games = GameService(board, needs)
    board.uptime.on_outage.append(ledger.make_up_for_outage)
    board.events.listen(LoggedIn, lambda event: games.games_of(event.node))
    supplies: list[object] = [PostPages(partial(page.open_games, board, games))]
    if any(door.post for door in board.catalog.doors.values()):
        supplies.append(CardAction("p", "by post", partial(page.challenge_from_card, board, games)))

    async def settle_overdue_games(board: Board) -> None:
        now = await board.uptime.now()
        for game in await board.store.read(correspondence.overdue, now):
            await games.expire(game)
        await board.store.write(correspondence.forget_old, now)

    return Additions(
        entries=[MenuEntry("y", "", partial(page.take_a_turn, board, games))],
        notices=[partial(page.notices, games)],
        nightly=[settle_overdue_games],
        supplies=supplies,
    )


FEATURE = Feature(name="correspondence", needs=Needs, start=_start)
