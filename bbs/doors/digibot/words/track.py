"""A track in words. They tell what its picture shows, and so no unmarked stone's digit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bbs.doors.digibot.rules.dailies.route import Chalk
from bbs.doors.digibot.rules.track import GOAL, KINDS, Heading, Kind, Place
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.tiles import COLOURED_DIGITS
from bbs.doors.kit import Refused

COMPASS = {Heading.N: "north", Heading.E: "east", Heading.S: "south", Heading.W: "west"}
_SQUARE = re.compile(r"([0-9]{1,3})[ ,]+([0-9]{1,3})")
_TURNS = {0: "straight on", -1: "left", 1: "right", 2: "about"}
_FLOOR = "floor"


def spoken(at: Place) -> str:
    """As a track file and a run's failure have it."""
    return f"{at.column},{at.row}"


@dataclass(frozen=True)
class Survey:
    """Answers questions about a track, as a run has left it."""

    world: World
    chalk: Chalk = field(default_factory=dict)
    reveal: bool = False
    """Whether stones and doors 5 to 9 give their digits, as they do to their maker."""

    def summary(self) -> str:
        """Its size, and where the robot has to go."""
        track = self.world.track
        goals = [(square, at) for at, square in track.squares() if _is_a_flag(square)]
        flags = [f"{self.name(at).capitalize()} at {spoken(at)}." for _, at in sorted(goals)]
        size = f"{track.width} columns by {track.height} rows, from 0,0 in the north-west."
        return " ".join([size, *flags])

    def robot(self) -> str:
        """Where it is, and what it could sense."""
        world = self.world
        place = f"I am at {spoken(world.robot)}, facing {COMPASS[world.heading]}."
        return f"{place} {self._surroundings(world.robot, world.heading).capitalize()}."

    def whole(self) -> str:
        """Every row, with like neighbours together, and any chalk line."""
        lines = []
        for squares, alike in groupby(range(self.world.track.height), self._across):
            first, *rest = alike
            rows = f"Rows {first} to {rest[-1]}" if rest else f"Row {first}"
            lines.append(f"{rows}: {squares}.")
        return "\n".join([*lines, *self._chalk_line()])

    def row(self, number: str) -> str:
        """From west to east."""
        row = _index(number, self.world.track.height, "row")
        return f"Row {row}: {self._across(row)}."

    def column(self, number: str) -> str:
        """From north to south."""
        track = self.world.track
        column = _index(number, track.width, "column")
        return f"Column {column}: {self._runs(Place(column, row) for row in range(track.height))}."

    def square(self, typed: str) -> str:
        """What is on it, and on each side of it."""
        at = self.place(typed)
        sides = (f"{side} {self.name(at.towards(way))}" for way, side in COMPASS.items())
        return f"{spoken(at)}: {self._occupant(at)}. To the {', '.join(sides)}."

    def route(self) -> str:
        """The chalk line alone."""
        return "\n".join(self._chalk_line()) or "This track has no chalk line."

    def place(self, typed: str) -> Place:
        """Raises Refused unless `typed` is a square of the track."""
        found = _SQUARE.fullmatch(typed)
        at = Place(int(found[1]), int(found[2])) if found else None
        if at is None or at not in self.world.ground:
            last = spoken(max(self.world.ground))
            raise Refused(f"A square is a column and a row, from 0,0 to {last}.")
        return at

    def name(self, at: Place) -> str:
        """Of what is on a square, but for the robot."""
        world = self.world
        if at not in world.ground:
            return "edge"
        if at in world.boxes:
            return "box"
        square = world.ground[at]
        digit = square[1]
        kind = KINDS[square]
        name = kind.name.lower()
        if kind is Kind.GOAL:
            return "end flag"
        if kind is Kind.FLAG:
            return f"flag {digit}" if at in world.flags_left else f"taken flag {digit}"
        if kind not in (Kind.STONE, Kind.DOOR):
            return name
        name = f"{name} {digit}" if self.reveal or digit in COLOURED_DIGITS else f"unmarked {name}"
        return f"open {name}" if kind is Kind.DOOR and digit in world.open_digits else name

    def _occupant(self, at: Place) -> str:
        name = self.name(at)
        if at != self.world.robot:
            return name
        return "robot" if name == _FLOOR else f"robot on {name}"

    def _across(self, row: int) -> str:
        return self._runs(Place(column, row) for column in range(self.world.track.width))

    def _runs(self, places: Iterable[Place]) -> str:
        """Like squares go together, by their place in the line."""
        runs = []
        for name, alike in groupby(enumerate(places), lambda each: self._occupant(each[1])):
            first, *rest = (index for index, _ in alike)
            runs.append(f"{name} {first} to {rest[-1]}" if rest else f"{name} at {first}")
        return ", ".join(runs) if len(runs) > 1 else f"all {name}"

    def _surroundings(self, at: Place, heading: Heading) -> str:
        ahead = f"{self.name(at.towards(heading))} ahead"
        return ahead if self.name(at) == _FLOOR else f"on {self.name(at)}, {ahead}"

    def _chalk_line(self) -> Iterator[str]:
        track = self.world.track
        if self.chalk:
            yield f"The chalk line, from {spoken(track.start)} facing {COMPASS[track.heading]}:"
            yield from self._legs(track.start, track.heading, self.chalk[track.start])

    def _legs(self, at: Place, heading: Heading, ways: Iterable[Heading]) -> Iterator[str]:
        """A line for each straight run. Where the line forks, the dead ends come first."""
        *spurs, onward = sorted(ways, key=lambda way: (self._leads_home(at, way), way))
        for way in spurs:
            end, length, _ = self._leg(at, way)
            turn = _turn(heading, way)
            yield f"A dead end goes {turn} {length}, to {self.name(end)} at {spoken(end)}."
        end, length, ways = self._leg(at, onward)
        turn = _turn(heading, onward).capitalize()
        yield f"{turn} {length}, to {spoken(end)}: {self._surroundings(end, onward)}."
        if ways:
            yield from self._legs(end, onward, ways)

    def _leg(self, start: Place, way: Heading) -> tuple[Place, int, Sequence[Heading]]:
        """Where a straight run ends, its length, and the ways on from there."""
        at = start
        length = 0
        ways = [way]
        while ways == [way]:
            at = at.towards(way)
            length += 1
            ways = [*(self.chalk[at] - {way.turned(2)})]
        return at, length, ways

    def _leads_home(self, start: Place, way: Heading) -> bool:
        end, _, ways = self._leg(start, way)
        return self.world.ground[end] == GOAL or any(self._leads_home(end, on) for on in ways)


def _is_a_flag(square: str) -> bool:
    return KINDS[square] in (Kind.FLAG, Kind.GOAL)


def _turn(heading: Heading, way: Heading) -> str:
    return next(words for quarters, words in _TURNS.items() if heading.turned(quarters) is way)


def _index(typed: str, count: int, noun: str) -> int:
    if typed not in map(str, range(count)):
        raise Refused(f"A {noun} is a number from 0 to {count - 1}.")
    return int(typed)
