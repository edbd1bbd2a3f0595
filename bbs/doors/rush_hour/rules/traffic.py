"""One move of every car."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from bbs.doors.rush_hour.rules.town import Axis, Junction, StopLine, Town

# A fourth car can close the ring, and then none can move. A working light keeps it out.
_ROOM_IN_A_LIT_JUNCTION = 3
_MOVES_TO_CALL_IT_GRIDLOCK = 10


@dataclass(slots=True)
class Car:
    """A car on the streets."""

    number: int
    cell: int
    route: int
    stopped: int = 0
    """For how many moves it has stood still."""


@dataclass(slots=True)
class Light:
    """A traffic light and its timer."""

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
    staying: list[Car] = []
    under_way: list[tuple[Car, int]] = []
    at_lines: list[tuple[Car, int]] = []
    taken = set(trucks)
    car: Car | None
    for car in cars:
        here = car.cell
        if (ahead := routes[car.route][here]) != here:
            staying.append(car)
            taken.add(here)
            (at_lines if here in stop_lines else under_way).append((car, ahead))
    next_in_line: dict[int, Car] = {}
    # Those at a stop line go last: they give way to cars that are already in the junction.
    for car, ahead in under_way + at_lines:
        car.stopped += 1
        if ahead in taken:
            next_in_line.setdefault(ahead, car)
            continue
        while car:
            here = car.cell
            if here in stop_lines and _must_stop(stop_lines[here], lights, taken):
                break
            taken.remove(here)
            taken.add(ahead)
            car.cell, car.stopped = ahead, 0
            car, ahead = next_in_line.pop(here, None), here
    return staying


def _green(junction: Junction, lights: Sequence[Light]) -> Axis | None:
    return None if junction.light is None else lights[junction.light].green


def _is_full(junction: Junction, taken: Set[int]) -> bool:
    return len(junction.cells & taken) >= _ROOM_IN_A_LIT_JUNCTION


def _must_stop(line: StopLine, lights: Sequence[Light], taken: Set[int]) -> bool:
    green = _green(line.junction, lights)
    return green is not None and (green != line.axis or _is_full(line.junction, taken))


def gridlocked(town: Town, cars: Iterable[Car], lights: Sequence[Light]) -> list[Junction]:
    """The junctions that no change of lights can clear: each car there waits on the others.

    That is a ring of four, or full streets between junctions, all the way round a block.
    """
    stuck = {car.cell: car.route for car in cars if car.stopped >= _MOVES_TO_CALL_IT_GRIDLOCK}

    def is_held(cell: int) -> bool:
        line = town.stop_lines.get(cell)
        return town.routes[stuck[cell]][cell] in stuck or bool(
            line
            and _green(line.junction, lights) is not None
            and _is_full(line.junction, stuck.keys())
        )

    while free := [cell for cell in stuck if not is_held(cell)]:
        for cell in free:
            del stuck[cell]
    held = [junction for junction in town.junctions if junction.cells & stuck.keys()]
    return sorted(held, key=lambda junction: -len(junction.cells & stuck.keys()))
