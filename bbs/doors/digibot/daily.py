"""Which family of track each day brings, and the puzzle that the day's seed makes of it."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeAlias

from bbs.doors.digibot.puzzle import TRACKS_FOLDER, Lesson, Puzzle, marks_from_par
from bbs.doors.digibot.rules.dailies import patterns, procedures, signs
from bbs.doors.digibot.rules.dailies.first_edition import daily_track
from bbs.doors.digibot.rules.dailies.making import Family, make_track
from bbs.doors.digibot.rules.language import count_statements
from bbs.doors.kit import Marks, Work, keeping

WHAT_COUNTS = "Test runs are free. Your one try is the program that you hand in."

# Each tier has one family more than it has days, so its families take turns at each weekday,
# and none comes again in under eight days.
_TIERS: dict[range, tuple[Family, ...]] = {
    range(2): (patterns.stairway, signs.signposts, patterns.bumper_cars),
    range(2, 5): (patterns.wheels, patterns.bulldozer, signs.deliveries, patterns.milestones),
    range(5, 7): (procedures.chorus, procedures.as_far_again, signs.turncoat),
}
_WORDS = tomllib.loads((TRACKS_FOLDER / "dailies.toml").read_text("utf-8"))
_TASK = "Follow the chalk line. " + WHAT_COUNTS
_PUZZLES_KEPT = 4


class DailyPuzzle(NamedTuple):
    """What one seed gives."""

    puzzle: Puzzle
    marks: Marks
    advice: str
    """For a program that misses bronze."""


Maker: TypeAlias = Callable[[int], Work[DailyPuzzle]]
"""Makes a day's puzzle from its seed."""


@dataclass(frozen=True)
class Challenge:
    """A family of track, in its shorter or its longer form."""

    family: Family
    tough: bool

    @property
    def title(self) -> str:
        """The family's name, which is the same for both forms."""
        return self._words["title"]

    @property
    def brief(self) -> str:
        """The idea, in one line."""
        return self._words["brief"]

    @property
    def _words(self) -> dict[str, str]:
        words: dict[str, str] = _WORDS[self.family.__name__]
        return words

    @keeping(_PUZZLES_KEPT)
    def make(self, seed: int) -> Work[DailyPuzzle]:
        """The latest are kept, since the marks, the house and every caller ask for the same."""
        words = self._words
        made = yield from make_track(
            self.family, seed, tough=self.tough, title=self.title, description=_TASK
        )
        lesson = Lesson(words["topic"], f"{words['text']}\n\n{WHAT_COUNTS}", words["example"])
        puzzle = Puzzle(made.track, lesson, made.solution, chalk=made.chalk)
        return DailyPuzzle(puzzle, made.marks, words["hint"])


def challenge_on(day: date) -> Challenge:
    """The last day of each tier has its family's longer form."""
    week, weekday = divmod(day.toordinal() - 1, 7)
    days = next(days for days in _TIERS if weekday in days)
    families = _TIERS[days]
    turn = week * len(days) + days.index(weekday)
    return Challenge(families[turn % len(families)], tough=weekday == days[-1])


def make_first_edition(seed: int) -> Work[DailyPuzzle]:
    """The one kind of daily track that release 1.1 had."""
    track, solution = yield from daily_track("Track of the day", seed)
    puzzle = Puzzle(track, Lesson("Daily", track.description), solution)
    return DailyPuzzle(puzzle, marks_from_par(count_statements(solution)), _WORDS["wheels"]["hint"])
