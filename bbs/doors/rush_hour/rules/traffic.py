"""One move of every car."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bbs.doors.rush_hour.rules.town import Axis, Junction, StopLine, Town

# A fourth car can close the ring, and then none can move. A working light keeps it out.
_ROOM_IN_A_LIT_JUNCTION = 3


@dataclass(slots=True)
class Car:
    number: int
    cell: int
    route: int
    stopped: int = 0
    """For how many moves it has stood still."""


@dataclass(slots=True)
class Light:
    green: Axis | None = None
    """None while it is off."""
    timer: int = 0
    """The game seconds between automatic changes, or 0 for none."""
    held: int = 0
    """The game seconds since it last changed."""

    def change(self) -> None:
        self.green = Axis.ACROSS if self.green is None else self.green.other
        self.held = 0


def move_cars(
    town: Town, cars: Sequence[Car], lights: Sequence[Light], trucks: Iterable[int]
) -> list[Car]:
    """Move each car one cell if it can, and return those that are still on the streets.

    A car may take a cell that another leaves in the same move, so a queue pulls away as one.
    A closed ring of cars has no first to go, and that is gridlock.
    """
    routes, stop_lines = town.routes, town.stop_lines
    staying = [car for car in cars if routes[car.route][car.cell] != car.cell]
    taken = {car.cell for car in staying}.union(trucks)
    next_in_line: dict[int, Car] = {}
    car: Car | None
    # Those at a stop line go last: they give way to cars that are already in the junction.
    for car in sorted(staying, key=lambda car: car.cell in stop_lines):
        car.stopped += 1
        while car:
            here = car.cell
            ahead = routes[car.route][here]
            if ahead in taken:
                next_in_line.setdefault(ahead, car)
                break
            if here in stop_lines and _must_stop(stop_lines[here], lights, taken):
                break
            taken.remove(here)
            taken.add(ahead)
            car.cell, car.stopped = ahead, 0
            car = next_in_line.pop(here, None)
    return staying


def _must_stop(line: StopLine, lights: Sequence[Light], taken: set[int]) -> bool:
    junction, axis = line
    if junction.light is None or (green := lights[junction.light].green) is None:
        return False
    return green != axis or len(junction.cells & taken) >= _ROOM_IN_A_LIT_JUNCTION


def gridlocked(town: Town, cars: Iterable[Car]) -> list[Junction]:
    """The junctions whose four cars each wait for the next."""
    wanted = {car.cell: town.routes[car.route][car.cell] for car in cars if car.stopped}
    return [
        junction
        for junction in town.junctions
        if all(wanted.get(cell) in junction.cells for cell in junction.cells)
    ]
