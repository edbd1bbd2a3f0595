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

    def note(self, title: str, score: Score) -> None:
        self.best[title] = min(score, self.best.get(title, score))

    def next_unsolved(self, after: int = 0) -> Puzzle | None:
        """The first from the track numbered `after` onwards, and then round from the start."""
        puzzles = campaign()[after:] + campaign()[:after]
        return next((each for each in puzzles if each.track.title not in self.best), None)


@dataclass
class SavedProgram:
    """What a caller last typed for a track."""

    text: str = ""


async def load_progress(visit: Visit) -> Progress:
    return await visit.remember(Progress, Progress, slot="progress")


async def load_program(visit: Visit, title: str) -> SavedProgram:
    return await visit.remember(SavedProgram, SavedProgram, slot=f"program:{title}")
