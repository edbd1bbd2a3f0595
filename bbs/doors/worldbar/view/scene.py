"""All that one caller's screen is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Game, Turn


class Staff(NamedTuple):
    """A waiter, as the screen names them."""

    name: str
    away: bool = False


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that one screen shows."""

    game: Game
    turn: Turn
    """The serving waiter's turn so far."""
    staff: Sequence[Staff]
    viewer: int
    pointer: Pointer | None = None
    """Only while the viewer is choosing."""
    refusal: str = ""
    seconds_left: int | None = None
    standing_in: bool = False
    """The computer is playing a caller's turn."""
