"""A track as it is offered to a caller, and the campaign of our own."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from bbs.doors.digibot.rules.dailies.route import Chalk
from bbs.doors.digibot.rules.language import count_statements
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.track_file import read_track
from bbs.doors.kit import Marks, Upload, Work, at_once
from bbs.ui import Medium

TRACKS_FOLDER = Path(__file__).parent / "tracks"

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
    controls: Mapping[str, str] = field(default_factory=dict)
    """How to do what the text ends with, by the name of each medium that needs telling."""

    def text_in(self, medium: Medium) -> str:
        """The text, and then the controls that a caller has there."""
        controls = self.controls.get(medium.name.lower(), "")
        return f"{self.text.strip()} {controls}".strip()


@dataclass(frozen=True)
class Puzzle:
    """A track, with its lesson and a known solution."""

    track: Track
    lesson: Lesson
    solution: str = ""
    number: int | None = None
    """Its place in the campaign, from 1."""
    author: str = ""
    chalk: Chalk = field(default_factory=dict)
    """A daily's route, which is drawn on the floor. The robot can't sense it."""

    @property
    def is_ours(self) -> bool:
        """Whether its lesson is one of the door's own, and not a member's words."""
        return bool(self.number or self.chalk)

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
    """The campaign's, in the order of play."""
    return [*_pars()]


def campaign_marks(title: str) -> Marks | None:
    """None for a member's track, whose par is whatever its author chose."""
    return marks_from_par(_pars()[title]) if title in _pars() else None


def marks_from_par(par: int) -> Marks:
    """Gold is par, silver is a quarter longer, and bronze is twice as long."""
    silver = par + max(1, par // 4)
    return Marks(max(2 * par, silver + 1), silver, par)


@cache
def _pars() -> dict[str, int]:
    """By title, without the cost of reading the tracks' squares."""
    pars = {}
    for name in _lessons():
        heading, _, rest = _path(name).read_text("utf-8").partition("\n")
        pars[heading.removeprefix("Title: ")] = count_statements(rest.partition("\nSolution:")[2])
    return pars


@cache
def _lessons() -> dict[str, dict[str, Any]]:
    return tomllib.loads((TRACKS_FOLDER / "lessons.toml").read_text("utf-8"))


def _path(name: str) -> Path:
    return next(TRACKS_FOLDER.glob(f"*/{name}.txt"))


def members_puzzle(upload: Upload) -> Work[Puzzle]:
    """An approved upload as a puzzle. Its author's solution sets the par."""
    file = yield from read_track(upload.text.encode())
    lesson = Lesson("Challenge", file.track.description)
    return Puzzle(file.track, lesson, file.solution, author=upload.author)
