"""A track as it is offered to a caller, and the campaign of our own."""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path

from bbs.doors.digibot.rules.daily import daily_track
from bbs.doors.digibot.rules.language import count_statements
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.track_file import read_track
from bbs.doors.kit import Upload, Work, at_once

_FOLDER = Path(__file__).parent / "tracks"

SCHOOL_TRACKS = 25
"""The first pack, which teaches the language. The master tracks follow it."""
PAR_POINTS = 100
MAX_POINTS = 150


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

    @cached_property
    def par(self) -> int:
        """The statements in the solution that came with it, or 0 if none did."""
        return count_statements(self.solution)

    def points(self, statements: int) -> int:
        """What a solution of that length adds to the campaign total."""
        return min(MAX_POINTS, PAR_POINTS * self.par // statements)

    @property
    def caption(self) -> str:
        """The title, with its number in the campaign or its author."""
        if self.number:
            return f"{self.number}. {self.track.title}"
        return f"{self.track.title}, by {self.author}" if self.author else self.track.title


@cache
def campaign() -> tuple[Puzzle, ...]:
    """Each table of lessons.toml names a track in a folder beside it, in the order of play."""
    puzzles = []
    for number, (name, lesson) in enumerate(_lessons().items(), 1):
        file = at_once(read_track(_path(name).read_bytes()))
        puzzles.append(Puzzle(file.track, Lesson(**lesson), file.solution, number))
    return tuple(puzzles)


def titles() -> list[str]:
    """The campaign's, without the cost of reading its tracks, whose first lines they are."""
    firsts = (_path(name).read_text("utf-8").partition("\n")[0] for name in _lessons())
    return [line.removeprefix("Title: ") for line in firsts]


@cache
def _lessons() -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / "lessons.toml").read_text("utf-8"))


def _path(name: str) -> Path:
    return next(_FOLDER.glob(f"*/{name}.txt"))


def daily_puzzle(day: date, seed: int) -> Work[Puzzle]:
    """Generates a day's track, with the solution that sets its par."""
    track, solution = yield from daily_track(f"Track of {day}", seed)
    return Puzzle(track, Lesson("Daily", track.description), solution)


def members_puzzle(upload: Upload) -> Work[Puzzle]:
    """An approved upload as a puzzle. Its author's solution sets the par."""
    file = yield from read_track(upload.text.encode())
    lesson = Lesson("Challenge", file.track.description)
    return Puzzle(file.track, lesson, file.solution, author=upload.author)
