"""All that one caller's screen is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bbs.doors.kit import Goal, Medal
from bbs.doors.worldbar.coach.review import Lesson
from bbs.doors.worldbar.feats import credited_with_coach
from bbs.doors.worldbar.pointer import Pointer
from bbs.doors.worldbar.rules import Game, Guest, Turn
from bbs.ui import Binding


class Staff(NamedTuple):
    """A waiter, as the screen names them."""

    name: str
    away: bool = False
    computer: str | None = None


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
    status: str = ""
    """What the viewer is waiting for, when they aren't."""
    refusal: str = ""
    seconds_left: int | None = None
    coached: bool | None = None
    """None where there is no coach to be had."""
    bronze_at_most: bool = False
    """The coach has played too much of this game for it to earn more."""
    more_keys: Sequence[Binding] = ()
    goal: Goal | None = None
    title: str = ""
    """An endgame's."""
    is_example: bool = False
    """Whether `turn` is a better one, shown after the bill."""
    lessons: Sequence[Lesson] = ()
    """For the bill, as are the next three."""
    hint: str = ""
    best_score: int | None = None
    closing_keys: Sequence[Binding] = ()

    @property
    def rivals(self) -> list[int]:
        """The waiters other than the viewer."""
        return [number for number in range(len(self.staff)) if number != self.viewer]

    def hand(self, number: int) -> Sequence[Guest | None]:
        """A waiter's guests, with a gap for each that was played in the turn under way."""
        return self.turn.hand if number == self.game.serving else self.game.waiters[number].hand

    def points(self, number: int) -> int:
        """A waiter's, with those of the turn under way."""
        under_way = self.turn.points if number == self.game.serving else 0
        return self.game.waiters[number].points + under_way

    @property
    def total(self) -> int:
        """The viewer's points less what their hand would cost, so no medal shown is taken away."""
        return self.points(self.viewer) - self.game.penalty(self.game.waiters[self.viewer])

    @property
    def result(self) -> int:
        """What the viewer is credited with, if the game ends here."""
        total = self.game.totals[self.viewer]
        return credited_with_coach(self.goal, total) if self.goal and self.bronze_at_most else total

    @property
    def falls_short(self) -> bool:
        """Whether that is below bronze."""
        return self.goal is not None and self.goal.falls_short(self.result)

    @property
    def is_a_win(self) -> bool:
        """Whether the viewer has something to celebrate, which takes the lead and a medal."""
        return self.viewer in self.game.winners and not self.falls_short

    def target(self, total: int) -> str:
        """The next medal for a total of the viewer's, or the one in hand if there is no next."""
        if not self.goal:
            return ""
        if self.bronze_at_most and self.goal.medal(total):
            return Medal.BRONZE.word
        return self.goal.target(total)
