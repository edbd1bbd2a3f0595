"""Reads where the robot starts, however that is spelled."""

import re
import unicodedata

from bbs.doors.digibot.rules.track import FLOOR, Grid, Heading, Place
from bbs.doors.digibot.track_file.lines import Line
from bbs.doors.kit import Refused

_HEADINGS = {
    word: heading
    for heading, words in {
        Heading.N: "n north up",
        Heading.E: "e east right",
        Heading.S: "s south down",
        Heading.W: "w west left",
    }.items()
    for word in words.split()
}
_ROW_FIRST = re.compile(r"\b(?:row|r|y)\W*\d.*\b(?:column|col|c|x)\W*\d")
_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+")
_WORD = re.compile(r"[a-z]+(?:['’][a-z]+)?")
_LONGEST = 200


def has_heading(text: str) -> bool:
    """Whether the text names a compass direction."""
    return bool(_headings(_plain(text)))


def read_start(line: Line, grid: Grid) -> tuple[Place, Heading]:
    """The robot's square and heading. Refused if they are unclear or off the grid."""
    text = _plain(line.text)
    numbers = [int(number.replace("−", "-")) for number in _NUMBER.findall(text)]
    headings = _headings(text)
    if len(numbers) != 2 or len(headings) != 1:
        cause = 'the start is a column, a row and one of N, S, E or W, as in "Start: 1,1 E"'
        raise Refused(cause, line.number)
    column, row = reversed(numbers) if _ROW_FIRST.search(text) else numbers
    if not (0 <= row < len(grid) and 0 <= column < len(grid[0])):
        corner = f"{len(grid[0]) - 1},{len(grid) - 1}"
        cause = f"the start {column},{row} is outside the track, which runs from 0,0 to {corner}"
        raise Refused(cause, line.number)
    if grid[row][column] != FLOOR:
        cause = f"the start {column},{row} is on {grid[row][column]}, not on an empty square"
        raise Refused(f"{cause}. It is column, then row, from 0,0 at the top left", line.number)
    return Place(column, row), headings.pop()


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:_LONGEST]).lower()


def _headings(text: str) -> set[Heading]:
    return {_HEADINGS[word] for word in _WORD.findall(text) if word in _HEADINGS}
