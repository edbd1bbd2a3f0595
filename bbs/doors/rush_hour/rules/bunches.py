"""Peak's bunches: cars that come nose to tail, all bound for one place, and the ways they take."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bbs.doors.kit import Dice, Work
from bbs.doors.rush_hour.rules.game import move_at
from bbs.doors.rush_hour.rules.surges import PortSurge
from bbs.doors.rush_hour.rules.town import HABITS, Axis, Town
from bbs.doors.rush_hour.rules.traffic import Car, Light

SIZES = (5, 8)
"""The fewest and the most cars."""
PARADE_SIZE = 24

_LIGHTS_ON_A_WAY = (2, 3)
_WAYS_WEIGHED = 2
_GENTLE_START = 1.3
_BUSY_END = 0.8
"""What the pace is multiplied by at each end of the game."""


class Crossing(NamedTuple):
    """A light on a way."""

    light: int
    axis: Axis
    line: int
    """The cell of its stop line."""
    step: int
    """How far along the way that is."""


@dataclass(frozen=True)
class Way:
    """The cells from a port to a goal."""

    cells: tuple[int, ...]
    crossings: tuple[Crossing, ...]
    steps: dict[int, int]
    """How far along each cell is."""
    approaches: dict[int, int]
    """For each cell in a lane that ends at a light, the index of that crossing."""


@lru_cache(maxsize=1024)
def way_of(town: Town, port: int, route: int) -> Way:
    """The way that a car takes from a port."""
    following = town.routes[route]
    cells = [town.ports[port].cell]
    while following[cells[-1]] != cells[-1]:
        cells.append(following[cells[-1]])
    crossings: list[Crossing] = []
    approaches: dict[int, int] = {}
    for step, cell in enumerate(cells[:-1]):
        line = town.stop_lines.get(cell)
        if line and line.junction.light is not None:
            approaches |= dict.fromkeys(town.lane_before(cell), len(crossings))
            crossings.append(Crossing(line.junction.light, line.axis, cell, step))
    steps = {cell: step for step, cell in enumerate(cells)}
    return Way(tuple(cells), tuple(crossings), steps, approaches)


@dataclass(slots=True)
class Bunch:
    """One bunch of one game. It is a stored format."""

    number: int
    """From 1."""
    due: int
    """The move at which it reaches its port."""
    port: int
    route: int
    size: int
    entered: int = 0
    passed: int = 0
    """How many of its lights its last car has passed."""
    waits: list[int] = field(default_factory=list)
    """For each light on its way, the game seconds that it has stood there at red."""
    broken: list[int] = field(default_factory=list)
    """The crossings, by index, at which it ran out of patience."""

    def wait(self, index: int, patience: int) -> bool:
        """Counts a game second at a red light. Returns whether that was the one too many."""
        self.waits[index] += 1
        if self.waits[index] <= patience or index in self.broken:
            return False
        self.broken.append(index)
        return True

    def pass_on(self, way: Way, cars: Sequence[Car]) -> Crossing | None:
        """Notes a light that its last car has passed. Returns it, unless it was stopped there."""
        if self.entered < self.size:
            return None
        crossing = way.crossings[self.passed]
        # Cars are listed in the order in which they came in, and none overtakes.
        if cars and way.steps[cars[-1].cell] <= crossing.step:
            return None
        was_stopped = self.passed in self.broken
        self.passed += 1
        return None if was_stopped else crossing


def cars_by_bunch(cars: Iterable[Car]) -> defaultdict[int, list[Car]]:
    """The cars that each bunch has on the streets, by its number."""
    found = defaultdict(list)
    for car in cars:
        if car.bunch:
            found[car.bunch].append(car)
    return found


def held_at_red(
    way: Way, cars: Iterable[Car], lights: Sequence[Light], standing: Set[int]
) -> Iterator[int]:
    """The crossings, by index, where some of a bunch's cars are in the queue at a red light.

    Other holdups don't count, since no key can end them at once.
    """
    queued = [car.cell for car in cars if car.stopped and car.cell in way.approaches]
    for index in sorted({way.approaches[cell] for cell in queued}):
        crossing = way.crossings[index]
        if lights[crossing.light].green is not crossing.axis and crossing.line in standing:
            yield index


class Sighting(NamedTuple):
    """A bunch, and the lights at which it can still be waved through."""

    bunch: Bunch
    way: Way
    head: int
    tail: int
    """How far along the way its first and last cars are. Outside the port is below 0."""

    def crossings(self) -> list[Crossing]:
        """Those that its last car has yet to pass, less any where it has been stopped."""
        ahead = list(enumerate(self.way.crossings))[self.bunch.passed :]
        return [crossing for index, crossing in ahead if index not in self.bunch.broken]


@lru_cache(maxsize=64)
def _routes_from(town: Town, port: int) -> list[int]:
    fewest, most = _LIGHTS_ON_A_WAY
    goals = sorted(set(town.trips(port)))
    routes = [goal * HABITS + habit for goal in goals for habit in range(HABITS)]
    lights = {route: len(way_of(town, port, route).crossings) for route in routes}
    return [route for route in routes if fewest <= lights[route] <= most]


def prepare_ways(town: Town) -> Work[None]:
    """Works out, a port at a time, what the first deal on a map would have to."""
    for port in range(len(town.ports)):
        _routes_from(town, port)
        yield


def deal_bunches(
    town: Town, dice: Dice, moves: range, pace: float, surges: Sequence[PortSurge]
) -> list[Bunch]:
    """The timetable of a game, in order.

    The gap after a bunch grows with the lights on its way, so every map is as much work. Of two
    ways, a bunch takes that whose streets have had fewer, so no light can be left on one green.
    """
    ports = [port for port in range(len(town.ports)) if _routes_from(town, port)]
    bunches: list[Bunch] = []
    uses: Counter[tuple[int, Axis]] = Counter()

    def lopsidedness(choice: tuple[int, int]) -> int:
        crossings = way_of(town, *choice).crossings
        return sum(uses[at.light, at.axis] - uses[at.light, at.axis.other] for at in crossings)

    due = moves.start
    while due in moves:
        choices = []
        for _ in range(_WAYS_WEIGHED):
            port = _port_at(due, ports, surges, dice)
            choices.append((port, dice.choice(_routes_from(town, port))))
        port, route = min(choices, key=lopsidedness)
        crossings = way_of(town, port, route).crossings
        uses.update((crossing.light, crossing.axis) for crossing in crossings)
        lights = len(crossings)
        size = dice.between(*SIZES)
        bunches.append(Bunch(len(bunches) + 1, due, port, route, size, waits=[0] * lights))
        elapsed = (due - moves.start) / len(moves)
        ease = _GENTLE_START + (_BUSY_END - _GENTLE_START) * elapsed
        due += round(pace * lights * ease * (0.7 + 0.6 * dice.fraction()))
    return bunches


def _port_at(move: int, ports: Sequence[int], surges: Sequence[PortSurge], dice: Dice) -> int:
    for surge in surges:
        is_on = move_at(surge.starts) <= move < move_at(surge.ends)
        if is_on and surge.port in ports and dice.below(100) < surge.percent:
            return surge.port
    return dice.choice(ports)
