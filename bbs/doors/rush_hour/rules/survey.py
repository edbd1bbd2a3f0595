"""Finds what would stop a map from being driven, and says where."""

from collections.abc import Iterator
from typing import NamedTuple

from bbs.doors.kit import Refused, Work
from bbs.doors.rush_hour.maps.plan import (
    BUILDINGS,
    JUNCTIONS,
    LIGHTS,
    PORTS,
    Heading,
    Layout,
    edge_at,
)
from bbs.doors.rush_hour.rules.town import Place, Town, spread


class Fault(NamedTuple):
    """Something wrong with a map, and where."""

    cause: str
    district: int = 0
    spot: tuple[int, int] | None = None

    def refusal(self, layout: Layout) -> Refused:
        """The error to raise, naming the map, the spot and the line of the file."""
        plan = layout.plans[self.district]
        within = f"{plan.title}, " if layout.is_city else ""
        if not self.spot:
            return Refused(within + self.cause)
        x, y = self.spot
        line = plan.row_lines[y] if plan.row_lines else None
        return Refused(f"{within}column {x + 1}, row {y + 1}: {self.cause}", line)


def survey(town: Town) -> Work[Fault | None]:
    """The plainest fault, since a broken street also explains whatever it cuts off."""
    for check in (_buildings, _ports, _junctions, _dead_ends, _lights, _trips, _extras):
        yield
        if fault := next(check(town), None):
            return fault
    return None


def _buildings(town: Town) -> Iterator[Fault]:
    for district, plan in enumerate(town.layout.plans):
        names = dict(plan.businesses)
        for spot, tile in plan.tiles():
            if tile in BUILDINGS and tile not in names:
                yield Fault(f"building {tile} has no line: business {tile} NAME", district, spot)
        for letter, name in names.items():
            spots = plan.spots_of(letter)
            if not spots:
                yield Fault(f"{name} has no building: put {letter} on the grid", district)
            elif len(spots) != len({x for x, _ in spots}) * len({y for _, y in spots}) or any(
                max(axis) - min(axis) + 1 != len(set(axis)) for axis in zip(*spots, strict=True)
            ):
                yield Fault(f"{name} has to be one rectangle", district, spots[0])


def _ports(town: Town) -> Iterator[Fault]:
    for district, plan in enumerate(town.layout.plans):
        for spot, tile in plan.tiles():
            if tile not in PORTS:
                continue
            if not (edge := edge_at(spot)):
                yield Fault("a port belongs on an edge, away from the corners", district, spot)
            elif edge.opposite not in plan.lanes(edge.opposite.beyond(spot)):
                yield Fault("this port leads nowhere: no street runs in from it", district, spot)


def _junctions(town: Town) -> Iterator[Fault]:
    for junction in town.junctions:
        sides = {way: town.beyond(junction.place, way) for way in Heading}
        arms = [way for way, at in sides.items() if at and {way, way.opposite} & {*town.lanes(at)}]
        ways_out = [way for way, at in sides.items() if at and way in town.lanes(at)]
        if any(at and town.tile(at) in JUNCTIONS for at in sides.values()):
            yield Fault("two junctions need a street between them", *junction.place)
        elif not all(sides.values()):
            yield Fault("a junction can't be on the edge", *junction.place)
        elif len(arms) < 2 or not ways_out:
            yield Fault("dead end: no street leads on from this junction", *junction.place)


def _dead_ends(town: Town) -> Iterator[Fault]:
    for place, tile in town.streets():
        if tile not in JUNCTIONS:
            for heading in town.lanes(place):
                onward = town.beyond(place, heading)
                if (
                    onward
                    and heading not in town.lanes(onward)
                    and not _is_door(town, place, onward)
                ):
                    why = "needs a junction here" if town.lanes(onward) else "stops here"
                    yield Fault(f"dead end: the lane going {heading.name.lower()} {why}", *place)


def _is_door(town: Town, street: Place, onward: Place) -> bool:
    return onward.district == street.district and town.tile(onward) in BUILDINGS


def _lights(town: Town) -> Iterator[Fault]:
    for district, plan in enumerate(town.layout.plans):
        places = [plan.spots_of(number) for number in LIGHTS]
        if not any(places):
            yield Fault("a map needs a traffic light on at least one junction", district)
        for number, spots in zip(LIGHTS, places, strict=True):
            if len(spots) > 1:
                yield Fault(f"light {number} is on the map twice", district, spots[1])


def _trips(town: Town) -> Iterator[Fault]:
    if not town.ports:
        yield Fault("a map needs an entry port on its edge")
    reached = spread((port.cell for port in town.ports), town.ahead)
    for goal in town.goals:
        if not goal.is_exit and not any(cell in reached for cell in goal.cells):
            why = "no port leads to it" if goal.cells else "no street runs beside it"
            yield Fault(f"{goal.name} is unreachable: {why}", *goal.place)
    for number, entry in enumerate(town.entries):
        if entry.edge and not town.trips(number):
            yield Fault("this port leads nowhere: to no business, and no other side", *entry.place)
        elif not town.trips(number):
            yield Fault(f"the crowd from {entry.name} has no way out of town", *entry.place)


def _extras(town: Town) -> Iterator[Fault]:
    for district, plan in enumerate(town.layout.plans):
        gates = {gate.name for gate in town.gates if gate.place.district == district}
        for crowd in plan.crowds:
            if crowd.letter not in gates:
                cause = f"a crowd needs a business {crowd.letter} with a street out of it"
                yield Fault(cause, district)
        if town.depot(district) is None:
            yield Fault("the tow truck needs a tile of grass or trees to start on", district)
    if not any(any(spell.vectors) for plan in town.layout.plans for spell in plan.schedule):
        yield Fault("the schedule brings no cars: every vector is 0")
