"""The kit's `PostGame`."""

from collections.abc import Sequence

from bbs.board.pages import Node
from bbs.board.play.board import Board
from bbs.board.play.ratings import rated_address
from bbs.board.services.chatter import MAX_LINE_LENGTH
from bbs.doors.kit import Position, Visit
from bbs.features.correspondence import ledger
from bbs.features.correspondence.game_service import GameService, OpenGame
from bbs.store.database import as_refusal
from bbs.store.games.correspondence import Game, PostMove
from bbs.text import Refused, time_left
from bbs.ui import ask, choose

MAX_MOVE_LENGTH = 200
MAX_MOVES = 2000


async def sit(board: Board, games: GameService, node: Node, game: Game, visit: Visit) -> None:
    """Run the door's side of `game`."""
    opened = await games.open(game)
    opened = games.on_screen.setdefault(game.id, opened)
    opened.nodes.add(node)
    try:
        # A move may have been made while the game was being read.
        await games.catch_up(opened)
        assert opened.door.post
        await opened.door.post.play(visit, PlayerSession(board, games, node, opened))
    finally:
        opened.nodes.remove(node)
        if not opened.nodes:
            del games.on_screen[game.id]


class PlayerSession:
    """One player with one game on their screen."""

    def __init__(self, board: Board, games: GameService, node: Node, opened: OpenGame) -> None:
        self._games = games
        self._board = board
        self._node = node
        self._opened = opened
        self.me = opened.game.seat_of(node.caller.member_id)
        own = [number for number, move in enumerate(opened.moves, 1) if move.seat == self.me]
        self.seen = max(own, default=0)

    @property
    def handles(self) -> Sequence[str]:
        """The players' handles, in the order of their seats."""
        return [seat.handle for seat in self._opened.game.seats]

    @property
    def positions(self) -> Sequence[Position]:
        """Every position so far, from the deal."""
        return self._opened.positions

    @property
    def my_turn(self) -> bool:
        """Whether the caller may send a move now."""
        return self._opened.game.to_move == self.me == self.positions[-1].to_move

    @property
    def status(self) -> str:
        """A line on whom the game waits for, or how it ended."""
        game = self._opened.game
        if game.to_move is None:
            return ledger.describe_end(game)
        awaited = game.seats[game.to_move]
        if any(node.caller.member_id == awaited.user_id for node in self._present):
            return f"{awaited.handle} is here, and thinking..."
        left = time_left(game.due_at - self._board.calendar.now())
        return f"{awaited.handle} has {left} to move. You will be told."

    @property
    def _present(self) -> set[Node]:
        """Those who have the game open, and have not lost their line."""
        return {node for node in self._opened.nodes if node.terminal}

    async def send(self, move: str) -> None:
        """Stores the caller's move. Refused if it is not their turn or can't be stored."""
        if len(move) > MAX_MOVE_LENGTH or len(self.positions) > MAX_MOVES:
            raise ValueError(
                f"a game has at most {MAX_MOVES} moves of {MAX_MOVE_LENGTH} characters"
            )
        if not self.my_turn:
            raise Refused("It is not your turn.")
        board = self._board
        group = rated_address(board.config, self._node)
        with as_refusal("Your move wasn't stored"):
            await self._games.record(self._opened, PostMove(self.me, move), group)

    async def talk(self) -> None:
        """Asks for a line for the other players, or for a letter if none is here."""
        if self._present == {self._node}:
            await self._write_instead()
        elif text := await ask(self._node, "Talk", "Your line:", MAX_LINE_LENGTH):
            self._board.chatter.say(self._node, self._opened.nodes, text)

    async def _write_instead(self) -> None:
        node = self._node
        rivals = self._opened.game.rivals_of(self._node.caller.member_id)
        at = await choose(node, "Write to", rivals) if len(rivals) > 1 else 0
        try:
            if at is not None:
                await self._games.needs.messages.write(node, rivals[at])
        except Refused as refused:
            # A refusal must not end the game.
            node.notice(str(refused))
