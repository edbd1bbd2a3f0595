"""What the door remembers of a caller. These shapes and slot names are a stored format."""

from dataclasses import dataclass, field

from bbs.doors.digibot.editing.bench import USUAL_SPEED
from bbs.doors.digibot.puzzle import Puzzle, campaign
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.kit import Visit


@dataclass
class Progress:
    """A caller's best on each track, and their speed."""

    best: dict[str, Score] = field(default_factory=dict)
    """By the track's title."""
    speed: int = USUAL_SPEED
    hints: dict[str, int] = field(default_factory=dict)
    """How many have been taken in the try that is under way at each track."""
    helped: dict[str, Score] = field(default_factory=dict)
    """Like `best`, for tries with a hint."""
    posted: int = 0
    """The total that is on the table."""

    @property
    def total(self) -> int:
        """The points earned over the whole campaign."""
        solved = (each for each in campaign() if each.track.title in self.best)
        return sum(each.points(self.best[each.track.title].statements) for each in solved)

    def note(self, title: str, score: Score) -> bool:
        """Returns whether it is the best yet of its kind."""
        bests = self.helped if title in self.hints else self.best
        is_best = title not in bests or score < bests[title]
        if is_best:
            bests[title] = score
        return is_best

    def has_solved(self, puzzle: Puzzle) -> bool:
        """Whether the track has been solved, with help or without."""
        return puzzle.track.title in self.best or puzzle.track.title in self.helped

    def next_unsolved(self, after: int = 0) -> Puzzle | None:
        """The first from the track numbered `after` onwards, and then round from the start."""
        puzzles = campaign()[after:] + campaign()[:after]
        return next((each for each in puzzles if not self.has_solved(each)), None)


@dataclass
class SavedProgram:
    """What a caller last typed for a track."""

    text: str = ""


async def load_progress(visit: Visit) -> Progress:
    """The caller's saved progress through the tracks."""
    return await visit.remember(Progress, Progress, slot="progress")


async def load_program(visit: Visit, title: str) -> SavedProgram:
    """The caller's saved program for one track."""
    return await visit.remember(SavedProgram, SavedProgram, slot=f"program:{title}")
