"""Keeps games by post moving, and tells the players who are on.

Deadlines need no timer. A game's is looked at whenever one of its players calls or lists their
games, and each night, so nobody can see a game that should have ended.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bbs.board.node.caller import PerCaller
from bbs.board.pages import Caller, Node
from bbs.board.play.board import Board
from bbs.board.play.feats import Happened, Party, announce
from bbs.board.services.extensions import MessageWriter
from bbs.doors.kit import Door, Position, Work, in_slices
from bbs.features.correspondence import ledger
from bbs.store import StoreError
from bbs.store.games import correspondence
from bbs.store.games.correspondence import Game, Outcome, PostMove, SeatState
from bbs.text import Refused

log = logging.getLogger(__name__)


WAITING = PerCaller[list[Game]](list)
"""The games in which it is a caller's turn, the most urgent first."""


class Needs:
    """Of other features."""

    messages: MessageWriter


@dataclass(eq=False)
class OpenGame:
    """A game with its moves played through. Those who have it on screen share one."""

    door: Door
    game: Game
    positions: list[Position]
    moves: list[PostMove] = field(default_factory=list)
    nodes: set[Node] = field(default_factory=set)

    def after(self, move: PostMove) -> Position:
        """The position after one more move. A move without text is a forfeit."""
        last = self.positions[-1]
        return last.without(move.seat) if move.text is None else last.after(move.text)

    def replaying(self, first: int, moves: Sequence[PostMove]) -> Work[None]:
        """Applies those of the stored moves that have not been applied yet."""
        for number, move in enumerate(moves, first):
            # Another catch-up may have got there between two slices.
            if number == len(self.moves):
                self.positions.append(self.after(move))
                self.moves.append(move)
            yield


class GameService:
    """Every change to a game goes through `record`."""

    def __init__(self, board: Board, needs: Needs) -> None:
        self.needs = needs
        self._board = board
        self.on_screen: dict[int, OpenGame] = {}

    def door_of(self, game: Game) -> Door | None:
        """A game's door, if the board still has it and it still plays by post."""
        door = self._board.catalog.doors.get(game.door)
        return door if door and door.post else None

    async def games_of(self, node: Node) -> list[Game]:
        """A member's games, once those that are overdue have been settled."""
        board = self._board
        member_id = node.caller.member_id
        if member_id is None:
            return []
        games = await board.store.read(correspondence.of_member, member_id)
        if overdue := [game for game in games if is_overdue(game, board.calendar.now())]:
            # With a full disk they stay as they are, and their player can still log in.
            with suppress(StoreError):
                for game in overdue:
                    await self.expire(game)
            games = await board.store.read(correspondence.of_member, member_id)
        games = [game for game in games if self.door_of(game) and not is_muted(game, node.caller)]
        waiting = sorted((game for game in games if game.awaits(member_id)), key=lambda g: g.due_at)
        WAITING[node.caller] = waiting
        return [*waiting, *(game for game in games if game not in waiting)]

    async def open(self, game: Game) -> OpenGame:
        """A game with all its positions, shared with anybody who has it open."""
        door = self.door_of(game)
        assert door
        assert door.post
        start = door.post.start(game.seed, len(game.seats))
        opened = self.on_screen.get(game.id) or OpenGame(door, game, [start])
        await self.catch_up(opened)
        return opened

    async def catch_up(self, opened: OpenGame) -> None:
        """Reads and applies the moves that were stored since the game was opened."""
        first = len(opened.moves)
        game_id = opened.game.id
        game, moves = await self._board.store.read(
            lambda db: (correspondence.by_id(db, game_id), correspondence.moves(db, game_id, first))
        )
        await in_slices(opened.replaying(first, moves))
        if game and first + len(moves) == len(opened.moves):
            opened.game = game

    async def expire(self, game: Game) -> None:
        """Make whoever is awaited forfeit, if their time really has run out."""
        board = self._board
        door = self.door_of(game)
        now = await board.uptime.now()
        if not door or board.doors.is_closed(door):
            # Nobody forfeits a turn that they could not have taken.
            await board.store.write(correspondence.postpone, game.id, now + ledger.TURN_SECONDS)
            return
        try:
            opened = await self.open(game)
        except Exception:
            # The door's own rules run here, and must not keep a member from logging in.
            log.exception("the game by post %d can't be read, and is called off", game.id)
            await board.store.write(correspondence.end, game.id, Outcome.CALLED_OFF, now)
            return
        if is_overdue(opened.game, now) and (seat := opened.game.to_move) is not None:
            with suppress(Refused):
                await self.record(opened, PostMove(seat, None))

    async def record(self, opened: OpenGame, move: PostMove, address_group: str = "") -> None:
        """Raises Refused for an illegal move, or one that comes too late."""
        board = self._board
        before = opened.game
        step = ledger.Step(len(opened.moves), move, opened.after(move), address_group)
        now = await board.uptime.now()
        game = await board.store.write(ledger.record, opened.door, before.id, step, now)
        for copy in {opened, self.on_screen.get(game.id, opened)}:
            await self.catch_up(copy)
        for node in board.nodes:
            if node.caller.member and node.caller.member.id in (s.user_id for s in game.seats):
                self._tell(node, opened.door, game, is_news=game.to_move != before.to_move)
        if game.outcome is Outcome.PLAYED:
            self._tell_the_board(opened.door, game)

    def _tell(self, node: Node, door: Door, game: Game, *, is_news: bool) -> None:
        member_id = node.caller.member_id or 0
        waiting = [each for each in WAITING[node.caller] if each.id != game.id]
        news = ""
        if game.awaits(member_id) and not is_muted(game, node.caller):
            waiting.append(game)
            shown = self.on_screen.get(game.id)
            if is_news and not (shown and node in shown.nodes):
                news = f"{summons(door, game, member_id)} Y on the main menu."
        WAITING[node.caller] = waiting
        self._board.messenger.tell(member_id, news)

    def _tell_the_board(self, door: Door, game: Game) -> None:
        winner, *tied = game.winners
        others = sorted((s for s in game.seats if s is not winner), key=lambda s: -s.points)
        if not tied and winner.user_id and (loser := others[0]).user_id:
            forfeit = loser.state is SeatState.FORFEITED
            how = "by forfeit" if forfeit else f"{winner.points} to {loser.points}"
            text = f"{{who}} beat {{whom}} at {door.title} by post, {how}."
            parties = Party(winner.user_id), Party(loser.user_id)
            announce(self._board, Happened(door.name, text, *parties, weight=1 if forfeit else 2))


def is_overdue(game: Game, now: int) -> bool:
    """A deleted member's turn is overdue at once."""
    if game.to_move is None:
        return False
    return game.due_at <= now or not game.seats[game.to_move].user_id


def is_muted(game: Game, caller: Caller) -> bool:
    """A challenge from a muted member is not shown, and runs out like any that is not answered."""
    return game.challenger_of(caller.member_id) in caller.inbox.muted


def summons(door: Door, game: Game, member_id: int | None) -> str:
    """What a member is told when a game waits for them."""
    seat = game.seat_of(member_id)
    if seat and game.seats[seat].state is SeatState.INVITED:
        return f"{game.seats[0].handle} challenges you to {door.title} by post."
    return f"Your turn at {door.title}, against {', '.join(game.rivals_of(member_id))}."
