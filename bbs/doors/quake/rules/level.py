"""A map's geometry. A tile is one number: its row times the map's width, plus its column."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from bbs.doors.quake.rules.numbers import SIGHT, Item


class Direction(Enum):
    """The four ways to face."""

    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy

    def covers(self, dx: int, dy: int) -> bool:
        """Whether that offset is on this side. A diagonal is on two sides."""
        return dx * self.dx + dy * self.dy >= abs(dx * self.dy + dy * self.dx)

    @staticmethod
    def towards(dx: int, dy: int) -> "Direction":
        """The direction that is nearest to an offset."""
        if abs(dx) >= abs(dy):
            return Direction.EAST if dx >= 0 else Direction.WEST
        return Direction.SOUTH if dy > 0 else Direction.NORTH


DIRECTIONS = tuple(Direction)


class Style(StrEnum):
    """What the walls are made of. It changes only the look."""

    BRICK = "brick"
    STEEL = "steel"
    MOSS = "moss"


@dataclass(frozen=True, eq=False, kw_only=True)
class Level:
    """Walls enclose every other tile, so no step or shot can leave the map."""

    name: str
    title: str
    style: Style
    width: int
    height: int
    walls: frozenset[int]
    footing: frozenset[int]
    """Where a player can stand, dark alcoves included."""
    dark: frozenset[int]
    lava: frozenset[int]
    chasm: frozenset[int]
    starts: tuple[int, ...]
    items: Mapping[int, Item]
    _sight: dict[int, int] = field(default_factory=dict, repr=False)

    def tile(self, x: int, y: int) -> int:
        """The tile at a column and row."""
        return y * self.width + x

    def place(self, tile: int) -> tuple[int, int]:
        """A tile's column and row."""
        return tile % self.width, tile // self.width

    def beside(self, tile: int, direction: Direction) -> int:
        """The next tile in a direction."""
        return tile + direction.dx + direction.dy * self.width

    def offset(self, start: int, end: int) -> tuple[int, int]:
        """The columns and rows from one tile to another."""
        width = self.width
        return end % width - start % width, end // width - start // width

    def distance(self, start: int, end: int) -> float:
        """The straight distance between two tiles, in tiles."""
        return math.hypot(*self.offset(start, end))

    def touching(self, start: int, end: int) -> bool:
        """Whether the two are one tile or neighbours, diagonals included."""
        return self.distance(start, end) < 2

    def last_before_wall(self, tile: int, direction: Direction) -> int:
        """The farthest tile that can be reached in a straight line."""
        while (ahead := self.beside(tile, direction)) not in self.walls:
            tile = ahead
        return tile

    def spread(self, start: int, *, on_foot: bool = False) -> Iterator[int]:
        """Every tile that is joined to `start`, nearest first."""
        queue = [start]
        found = {start}
        for tile in queue:
            yield tile
            for near in (tile - 1, tile + 1, tile - self.width, tile + self.width):
                is_open = near in self.footing if on_foot else near not in self.walls
                if is_open and near not in found:
                    found.add(near)
                    queue.append(near)

    def in_sight(self, start: int, end: int) -> bool:
        """Whether no wall hides one tile from the other."""
        return bool(self.sight(start) >> end & 1)

    def sight(self, tile: int) -> int:
        """The tiles in line of sight, one bit each. Whoever can see you, you can see."""
        if tile not in self._sight:
            seen = 1 << tile
            for ahead, aside in ((1, self.width), (self.width, 1)):
                seen |= self._scan(tile, ahead, aside, 1, -1.0, 1.0)
                seen |= self._scan(tile, -ahead, aside, 1, -1.0, 1.0)
            self._sight[tile] = seen
        return self._sight[tile]

    def _scan(self, eye: int, ahead: int, aside: int, depth: int, low: float, high: float) -> int:
        """Symmetric shadowcasting: one row of a quarter, between two slopes, and all behind it."""
        if depth > SIGHT:
            return 0
        seen = 0
        after_wall = None
        slack = 1e-9
        first = math.floor(depth * low + 0.5 + slack)
        last = math.ceil(depth * high - 0.5 - slack)
        for column in range(first, last + 1):
            tile = eye + depth * ahead + column * aside
            is_wall = tile in self.walls
            edge = (column - 0.5) / depth
            centre_shows = depth * low - slack <= column <= depth * high + slack
            if (is_wall or centre_shows) and math.hypot(depth, column) < SIGHT + 0.5:
                seen |= 1 << tile
            if after_wall and not is_wall:
                low = edge
            elif after_wall is False and is_wall:
                seen |= self._scan(eye, ahead, aside, depth + 1, low, edge)
            after_wall = is_wall
        if after_wall is False:
            seen |= self._scan(eye, ahead, aside, depth + 1, low, high)
        return seen

    def around(self, centre: int, radius: float) -> list[int]:
        """The open tiles within `radius` that no wall shields from `centre`."""
        span = int(radius)
        (x, y) = self.place(centre)
        seen = self.sight(centre)
        square = (
            self.tile(column, row)
            for row in range(max(0, y - span), min(self.height, y + span + 1))
            for column in range(max(0, x - span), min(self.width, x + span + 1))
            if math.hypot(column - x, row - y) <= radius
        )
        return [tile for tile in square if seen >> tile & 1 and tile not in self.walls]
