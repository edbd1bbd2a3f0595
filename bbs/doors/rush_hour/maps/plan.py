"""A map as a grid of tiles and a schedule. Nothing here says that it can be driven."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

COLUMNS, ROWS = 20, 11
VECTORS = 10
LIGHTS = "12345"
# N, S, E and W are cars passing through, T is the tow truck, and V is a one-way street.
BUSINESS_LETTERS = "ABCDFGHIJKLMOPQRUXYZ"
FIRST_MINUTE = 7 * 60
LAST_MINUTE = 9 * 60 + 1

Spot: TypeAlias = tuple[int, int]


def time_of_day(minute: int) -> str:
    """A minute of the day as h:mm."""
    return f"{minute // 60}:{minute % 60:02}"


class Heading(Enum):
    """The four ways to drive."""

    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy

    @property
    def opposite(self) -> "Heading":
        """The heading that points the other way."""
        return _HEADINGS[-self.dx, -self.dy]

    @property
    def letter(self) -> str:
        """N, S, E or W."""
        return self.name[0]

    def beyond(self, spot: Spot) -> Spot:
        """The next spot in this direction."""
        return spot[0] + self.dx, spot[1] + self.dy


_HEADINGS = {(heading.dx, heading.dy): heading for heading in Heading}


class Tile(StrEnum):
    """A tile is one of these, a light's digit or a business's letter."""

    GRASS = "."
    TREES = "%"
    HOUSES = "&"
    WATER = "~"
    ACROSS = "-"
    UP_AND_DOWN = "|"
    NORTHBOUND = "^"
    EASTBOUND = ">"
    SOUTHBOUND = "v"
    WESTBOUND = "<"
    JUNCTION = "+"
    PORT = "@"
    BUSY_PORT = "*"


ONE_WAY = {
    Heading.NORTH: Tile.NORTHBOUND,
    Heading.EAST: Tile.EASTBOUND,
    Heading.SOUTH: Tile.SOUTHBOUND,
    Heading.WEST: Tile.WESTBOUND,
}
JUNCTIONS = frozenset(Tile.JUNCTION + LIGHTS)
PORTS = frozenset(Tile.PORT + Tile.BUSY_PORT)
BUILDINGS = frozenset(BUSINESS_LETTERS)

_LANES: dict[str, tuple[Heading, ...]] = {
    Tile.ACROSS: (Heading.EAST, Heading.WEST),
    Tile.UP_AND_DOWN: (Heading.NORTH, Heading.SOUTH),
    **{tile: (heading,) for heading, tile in ONE_WAY.items()},
    **dict.fromkeys(JUNCTIONS, tuple(Heading)),
}


def on_map(spot: Spot) -> bool:
    """Whether a spot is inside the grid."""
    return 0 <= spot[0] < COLUMNS and 0 <= spot[1] < ROWS


@lru_cache(maxsize=COLUMNS * ROWS)
def edge_at(spot: Spot) -> Heading | None:
    """The edge of the map that a tile lies on. A corner is on no one edge."""
    edges = [heading for heading in Heading if not on_map(heading.beyond(spot))]
    return edges[0] if len(edges) == 1 else None


class Business(NamedTuple):
    """A place that cars drive to."""

    letter: str
    name: str


class Spell(NamedTuple):
    """The probability vectors from `minute` until the next spell."""

    minute: int
    vectors: tuple[int, ...]


class Crowd(NamedTuple):
    """Cars that all set out from one business at once."""

    minute: int
    letter: str
    cars: int


class Surge(NamedTuple):
    """A while in which one port, picked anew for each game, takes a share of the new cars."""

    minute: int
    minutes: int
    percent: int


class Label(NamedTuple):
    """Words written on the map."""

    spot: Spot
    text: str


@dataclass(frozen=True, kw_only=True)
class Plan:
    """One screen of streets, and its traffic."""

    title: str
    about: str = ""
    grid: tuple[str, ...]
    schedule: tuple[Spell, ...]
    businesses: tuple[Business, ...] = ()
    crowds: tuple[Crowd, ...] = ()
    surges: tuple[Surge, ...] = ()
    walkers: int | None = None
    """The minute from which people on foot stop the traffic at working lights."""
    labels: tuple[Label, ...] = ()
    row_lines: tuple[int, ...] = field(default=(), compare=False)
    """Where each row of the grid stood in its file."""

    def tile(self, spot: Spot) -> str:
        """Empty beyond the edge."""
        return self.grid[spot[1]][spot[0]] if on_map(spot) else ""

    def tiles(self) -> Iterator[tuple[Spot, str]]:
        """Each tile with its spot, row by row."""
        for y, row in enumerate(self.grid):
            for x, tile in enumerate(row):
                yield (x, y), tile

    def spots_of(self, tile: str) -> list[Spot]:
        """The spots that have this tile."""
        return [(x, y) for y, row in enumerate(self.grid) for x in range(COLUMNS) if row[x] == tile]

    def lanes(self, spot: Spot) -> tuple[Heading, ...]:
        """The ways that cars cross a tile. A port is one-way when its street is."""
        tile = self.tile(spot)
        if tile not in PORTS or not (edge := edge_at(spot)):
            return _LANES.get(tile, ())
        inward = edge.opposite
        return (inward,) if self.tile(inward.beyond(spot)) == ONE_WAY[inward] else (inward, edge)

    def doors(self, letter: str) -> list[tuple[Spot, Heading]]:
        """The street tiles that serve a business, each with the way from it to the building.

        Those are the streets that end at it and, if none leads in, the one nearest its middle.
        """
        body = self.spots_of(letter)
        around = [
            (street, heading.opposite)
            for spot in body
            for heading in Heading
            if self.lanes(street := heading.beyond(spot)) and self.tile(street) not in JUNCTIONS
        ]
        drives = [(at, way) for at, way in around if {way, way.opposite} & set(self.lanes(at))]
        beside = [door for door in around if door not in drives]
        if not beside or any(way in self.lanes(at) for at, way in drives):
            return drives
        x, y = (sum(axis) / len(body) for axis in zip(*body, strict=True))
        return [*drives, min(beside, key=lambda door: abs(door[0][0] - x) + abs(door[0][1] - y))]

    def vectors_at(self, minute: int) -> tuple[int, ...]:
        """The probability vectors that the schedule gives for a minute."""
        for spell in reversed(self.schedule):
            if spell.minute <= minute:
                break
        return spell.vectors


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What a map file holds: one map, or a city of them in rows of `across`."""

    title: str
    about: str
    plans: tuple[Plan, ...]
    across: int = 1

    @staticmethod
    def of(plan: Plan) -> "Layout":
        """The layout of a single map."""
        return Layout(title=plan.title, about=plan.about, plans=(plan,))

    @property
    def down(self) -> int:
        """How many rows of maps there are."""
        return len(self.plans) // self.across

    @property
    def is_city(self) -> bool:
        """Whether there is more than one map."""
        return len(self.plans) > 1

    def neighbour(self, district: int, heading: Heading) -> int | None:
        """The district next to this one, or None at the city's edge."""
        y, x = divmod(district, self.across)
        x, y = heading.beyond((x, y))
        return y * self.across + x if 0 <= x < self.across and 0 <= y < self.down else None
