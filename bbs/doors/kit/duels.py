"""Beat my game: a member sends a finished game to another, who has one try on the same seed."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_TRACE_STEPS = 2000


@dataclass(frozen=True)
class Trace:
    """What it takes to race a finished game."""

    seed: int
    running: Sequence[int] = ()
    """The score at each step of the door's choosing. Only the first 2,000 are kept."""


@dataclass(frozen=True)
class Rival:
    """The game to beat."""

    handle: str
    variant: str
    score: int
    second: int = 0
    running: Sequence[int] = ()

    def score_at(self, step: int) -> int:
        """Their score at that step, or their final one if their game was over by then."""
        return self.running[step] if 0 <= step < len(self.running) else self.score
