"""What a daily and a dare have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from bbs.board.play.results import Result
from bbs.board.play.save_slots import SaveSlots
from bbs.doors.kit import Marks, Play, Rival, Table


@dataclass(frozen=True)
class Challenge:
    """A single try on a given seed: a day's challenge, or a game that a member has sent."""

    table: Table
    play: Play
    seed: int
    slot_prefix: str
    day: date | None = None
    rival: Rival | None = None
    settle: Callable[[Result, SaveSlots], Awaitable[None]] | None = None
    """Takes the result, in place of the score tables."""
    marks: Marks | None = None
