"""A track: its squares, spelled as in a track file, and where the robot starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from bbs.doors.kit import Refused

SMALLEST_SIDE = 3
MAX_COLUMNS = 24
MAX_ROWS = 18
MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 2000

FLOOR = "--"
WALL = "XX"
HOLE = "<>"
BOX = "BB"
GOAL = "FE"

Grid: TypeAlias = tuple[tuple[str, ...], ...]


class Kind(Enum):
    """What is on a square."""

    FLOOR = auto()
    WALL = auto()
    HOLE = auto()
    BOX = auto()
    FLAG = auto()
    GOAL = auto()
    STONE = auto()
    DOOR = auto()


KINDS = {
    FLOOR: Kind.FLOOR,
    WALL: Kind.WALL,
    HOLE: Kind.HOLE,
    BOX: Kind.BOX,
    GOAL: Kind.GOAL,
    **{f"F{digit}": Kind.FLAG for digit in range(1, 5)},
    **{f"A{digit}": Kind.STONE for digit in range(10)},
    **{f"D{digit}": Kind.DOOR for digit in range(10)},
}


class Heading(StrEnum):
    """The way that the robot faces."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"

    def turned(self, quarters_clockwise: int) -> "Heading":
        """The heading after a turn. A negative count turns left."""
        return _COMPASS[(_COMPASS.index(self) + quarters_clockwise) % 4]


_COMPASS = tuple(Heading)
_MOVES = {Heading.N: (0, -1), Heading.E: (1, 0), Heading.S: (0, 1), Heading.W: (-1, 0)}


class Place(NamedTuple):
    """A square's column and row."""

    column: int
    row: int

    def towards(self, heading: Heading) -> "Place":
        """The next square in a direction."""
        columns, rows = _MOVES[heading]
        return Place(self.column + columns, self.row + rows)


@dataclass(frozen=True)
class Track:
    """A grid and a start."""

    title: str
    description: str
    grid: Grid
    start: Place
    heading: Heading

    @property
    def width(self) -> int:
        """In squares."""
        return len(self.grid[0])

    @property
    def height(self) -> int:
        """In squares."""
        return len(self.grid)

    def squares(self) -> Iterator[tuple[Place, str]]:
        """Each square with its place, row by row."""
        for row, squares in enumerate(self.grid):
            for column, square in enumerate(squares):
                yield Place(column, row), square


def check_size(width: int, height: int, line: int | None = None) -> None:
    """Raises Refused if a track can't be this size."""
    if not (SMALLEST_SIDE <= width <= MAX_COLUMNS and SMALLEST_SIDE <= height <= MAX_ROWS):
        raise Refused(
            f"a track is {SMALLEST_SIDE}x{SMALLEST_SIDE} to {MAX_COLUMNS}x{MAX_ROWS} squares "
            f"(columns by rows), not {width}x{height}",
            line,
        )
