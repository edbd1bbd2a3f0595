"""Turns by post: a game between members that lasts days, and is live whenever they are on together.

The board keeps a seed and a list of moves, and knows the game only through `Position`. It runs the
challenges, the deadlines and the ladder.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from bbs.doors.kit.scores import Table
from bbs.doors.kit.visit import Visit


class Position(Protocol):
    """A game after some moves. It never changes. Players are numbered from 0, the challenger."""

    @property
    def to_move(self) -> int | None:
        """None once the game is over."""

    @property
    def points(self) -> Sequence[int]:
        """Each player's. At the end the most points win, but whoever has forfeited has lost."""

    def after(self, move: str) -> Self:
        """Raises Refused for an illegal move. Moves are stored, so never change what one means."""

    def without(self, player: int) -> Self:
        """The game once `player` has forfeited, in their turn or out of it."""


P = TypeVar("P", bound=Position)
P_co = TypeVar("P_co", bound=Position, covariant=True)


class PostGame(Protocol[P_co]):
    """One game, as one of its players has it open."""

    @property
    def handles(self) -> Sequence[str]:
        """The players' handles, in the order of their seats."""

    @property
    def me(self) -> int:
        """The caller's own seat, counted from 0."""

    @property
    def positions(self) -> Sequence[P_co]:
        """The start, and the position after each move. It grows as anyone moves."""

    @property
    def seen(self) -> int:
        """The index of the position that this player's last move left."""

    @property
    def status(self) -> str:
        """A sentence on who is awaited, and for how long, or on how the game ended."""

    @property
    def my_turn(self) -> bool:
        """Whether the caller may send a move now."""

    async def send(self, move: str) -> None:
        """Store a move of at most 200 characters, and tell the next player. Raises Refused."""

    async def talk(self) -> None:
        """Let the caller say a line to the players who have this game open."""


@dataclass(frozen=True, kw_only=True)
class PostRules(Generic[P]):
    """How a door is played by post. The board takes the title screen's key P for it."""

    start: Callable[[int, int], P]
    """Takes a seed, and the number of players."""
    play: Callable[[Visit, PostGame[P]], Awaitable[None]]
    """Shows the game until the caller leaves it. Look at `positions` on each tick."""
    ladder: Table
    most_players: int = 2
