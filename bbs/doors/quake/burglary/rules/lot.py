"""The ground that every house stands on. Stored plans rest on these figures, so none may change."""

import re
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from bbs.doors.kit import Refused

COLUMNS, ROWS = 25, 19
_PITCH = 6
"""From one room's corner to the next: five tiles of floor, and a wall."""

ROOMS = (
    *((1, 2), (1, 1), (2, 2), (2, 1), (0, 2), (0, 1)),
    *((1, 0), (2, 0), (3, 2), (3, 1), (0, 0), (3, 0)),
)
"""Each room's column and row, in the order that they are built."""
HALL = 0
FIRST_ROOMS = 3


class Place(NamedTuple):
    """A tile of the lot, from its top left corner."""

    x: int
    y: int

    @property
    def name(self) -> str:
        """Such as "J18"."""
        return f"{ascii_uppercase[self.x]}{self.y + 1}"

    @property
    def tile(self) -> int:
        """Its number in a house's level."""
        return self.y * COLUMNS + self.x

    def neighbours(self) -> list["Place"]:
        """To the north, east, south and west."""
        x, y = self
        return [Place(x, y - 1), Place(x + 1, y), Place(x, y + 1), Place(x - 1, y)]

    def steps_to(self, other: "Place") -> int:
        """As if nothing were in the way."""
        return abs(self.x - other.x) + abs(self.y - other.y)


FRONT_DOOR = Place(9, 18)
DOORMAT = Place(9, 17)


def place_of(tile: int) -> Place:
    """Where a tile of a house's level is."""
    return Place(tile % COLUMNS, tile // COLUMNS)


def place_named(name: str) -> Place:
    """Raises Refused unless it is a letter and a number on the lot."""
    if parts := re.fullmatch(r"([A-Z])([0-9]{1,2})", name.upper()):
        place = Place(ascii_uppercase.index(parts[1]), int(parts[2]) - 1)
        if place.x < COLUMNS and 0 <= place.y < ROWS:
            return place
    last = Place(COLUMNS - 1, ROWS - 1).name
    raise Refused(f"{name[:12]!r} is no place. They run from A1 to {last}.")


@cache
def floor_of_room(room: int) -> tuple[Place, ...]:
    """In reading order."""
    column, row = ROOMS[room]
    inside = range(1, _PITCH)
    return tuple(Place(column * _PITCH + x, row * _PITCH + y) for y in inside for x in inside)


def middle_of(room: int) -> Place:
    """The tile at a room's centre."""
    tiles = floor_of_room(room)
    return tiles[len(tiles) // 2]


def room_at(place: Place) -> int:
    """A doorway belongs to the room below it, or to its right."""
    return ROOMS.index((place.x // _PITCH, min(place.y, ROWS - 2) // _PITCH))


@cache
def doorways(rooms: int) -> tuple[Place, ...]:
    """One joins each pair of neighbours. They are staggered, so that no view runs right through."""
    built = ROOMS[:rooms]
    found = []
    for column, row in built:
        along = 4 if (column + row) % 2 else 2
        if (column - 1, row) in built:
            found.append(Place(column * _PITCH, row * _PITCH + along))
        if (column, row - 1) in built:
            found.append(Place(column * _PITCH + along, row * _PITCH))
    return tuple(found)


@cache
def floor(rooms: int) -> frozenset[Place]:
    """Where pieces can go in a house of so many rooms."""
    inside = {place for room in range(rooms) for place in floor_of_room(room)}
    return frozenset(inside.union(doorways(rooms)) - {DOORMAT})


@cache
def with_walls(rooms: int) -> frozenset[Place]:
    """All that a house of so many rooms covers."""
    span = range(_PITCH + 1)
    corners = [(column * _PITCH, row * _PITCH) for column, row in ROOMS[:rooms]]
    return frozenset(Place(x + dx, y + dy) for x, y in corners for dx in span for dy in span)
