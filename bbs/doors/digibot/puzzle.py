"""A track as it is offered to a caller, and the campaign of our own."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bbs.doors.digibot.rules.language import count_statements
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.track_file import read_track
from bbs.doors.kit import Upload, Work, at_once

_FOLDER = Path(__file__).parent / "tracks"


@dataclass(frozen=True)
class Lesson:
    """What a campaign track teaches."""

    topic: str
    text: str
    example: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Puzzle:
    """A track, with its lesson and a known solution."""

    track: Track
    lesson: Lesson
    solution: str = ""
    number: int | None = None
    """Its place in the campaign, from 1."""
    author: str = ""

    @property
    def par(self) -> int:
        """The statements in the solution that came with it, or 0 if none did."""
        return count_statements(self.solution)

    @property
    def caption(self) -> str:
        if self.number:
            return f"{self.number}. {self.track.title}"
        return f"{self.track.title}, by {self.author}" if self.author else self.track.title


@cache
def campaign() -> tuple[Puzzle, ...]:
    """Each table of lessons.toml names a track in a folder beside it, in the order of play."""
    lessons = tomllib.loads((_FOLDER / "lessons.toml").read_text("utf-8"))
    puzzles = []
    for number, (name, lesson) in enumerate(lessons.items(), 1):
        file = at_once(read_track(next(_FOLDER.glob(f"*/{name}.txt")).read_bytes()))
        puzzles.append(Puzzle(file.track, Lesson(**lesson), file.solution, number))
    return tuple(puzzles)


def members_puzzle(upload: Upload) -> Work[Puzzle]:
    file = yield from read_track(upload.text.encode())
    lesson = Lesson("Challenge", file.track.description)
    return Puzzle(file.track, lesson, file.solution, author=upload.author)
