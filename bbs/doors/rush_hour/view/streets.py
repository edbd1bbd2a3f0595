"""The main screen: one map, with its lights and cars."""

from collections.abc import Iterable
from functools import lru_cache
from weakref import WeakKeyDictionary

from bbs.ansi import Colour, Row, Screen, Sprite
from bbs.doors.kit import Goal
from bbs.doors.rush_hour.maps.plan import Heading
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.town import (
    HABITS,
    MAP_HEIGHT,
    MAP_WIDTH,
    Axis,
    Destination,
    Entry,
    Town,
)
from bbs.doors.rush_hour.rules.traffic import Car
from bbs.doors.rush_hour.view.palette import livery_of
from bbs.doors.rush_hour.view.scenery import TOP, paint
from bbs.doors.rush_hour.view.signals import LINES, Corner, Signal, draw_counts, draw_strokes
from bbs.doors.rush_hour.view.signs import draw_incidents, draw_queues, port_sign_at, sign_at
from bbs.doors.rush_hour.view.status import draw_status
from bbs.doors.rush_hour.view.vehicles import TRUCK, car

_SPANS = [slice(2 * x, 2 * x + 2) for x in range(MAP_WIDTH)]
_BACKDROPS_KEPT = 40
"""Five working lights have 32 states, which all the games on a map share."""


def _sprites(town: Town, goal: Destination) -> dict[int, tuple[Sprite, Sprite]]:
    """A car moving and a car waiting, by how far along the town's cells its next one is."""
    livery = livery_of(town.layout.plans[goal.place.district], goal.letter)
    headings = {way.dy * town.width + way.dx: way for way in Heading} | {0: goal.heading}
    return {stride: car(goal.letter, livery, way) for stride, way in headings.items()}


def _shares_a_row(town: Town, entry: Entry, signal: Signal) -> bool:
    row = TOP + sign_at(town, entry, 0)[1]
    return any(y == row for look in signal.looks.values() for y, _, _ in look.lamps + look.lines)


class District:
    """All that can be worked out ahead of time for one map of a town."""

    def __init__(self, town: Town, district: int) -> None:
        self.scenery = paint(town.layout.plans[district])
        self.fleet = [each for goal in town.goals for each in [_sprites(town, goal)] * HABITS]
        """Sprites by route."""
        left, top = town.origin(district)
        self.places: list[tuple[slice, int] | None] = [None] * (town.width * town.height)
        """The columns and the row of each of the town's cells that is on this map."""
        for y in range(MAP_HEIGHT):
            first = (top + y) * town.width + left
            self.places[first : first + MAP_WIDTH] = [(span, TOP + y) for span in _SPANS]
        self.signals = [Signal(town, at) for at in town.lights if at.place.district == district]
        self.entries = [
            (n, at) for n, at in enumerate(town.entries) if at.place.district == district
        ]
        for _, entry in self.entries:
            if entry.edge:
                x, y = port_sign_at(entry.place.spot, entry.edge, len(entry.name))
                self.scenery.write(x, y, entry.name, Colour.BLACK.on(Colour.GREY))
        self.entries_beside = {
            signal: [(n, at) for n, at in self.entries if _shares_a_row(town, at, signal)]
            for signal in self.signals
        }
        """Those whose signs could cover a part of each light."""
        self.backdrop = lru_cache(maxsize=_BACKDROPS_KEPT)(self._backdrop)

    def put(self, screen: Screen, cell: int, picture: Sprite) -> None:
        """Draws on one of the town's cells, if it is on this map."""
        if place := self.places[cell]:
            span, y = place
            screen.rows[y][span] = picture

    def _backdrop(self, walking: bool, *greens: Axis | None) -> tuple[list[Row], list[Corner]]:
        """The scenery with its lights drawn, and the corners that are red."""
        rows = [*Screen(80, TOP).rows, *self.scenery.copy().rows]
        corners = []
        for signal, green in zip(self.signals, greens, strict=True):
            look = signal.looks[green, walking]
            draw_strokes(rows, look.lamps + look.lines)
            corners += look.corners
        return rows, corners


# Kept for as long as any game has the town, however many different towns are in play.
_PREPARED: WeakKeyDictionary[Town, dict[int, District]] = WeakKeyDictionary()


def prepare_streets(town: Town, district: int) -> District:
    """A district's prepared pictures, which games on one town share."""
    prepared = _PREPARED.get(town) or _PREPARED.setdefault(town, {})
    if district not in prepared:
        prepared[district] = District(town, district)
    return prepared[district]


def draw_streets(screen: Screen, game: Game, speed: int = 1, goal: Goal | None = None) -> None:
    """Draws the district in view, as it is now."""
    district = draw_ground(screen, game)
    draw_cars(screen, game, district, game.cars)
    draw_truck(screen, game, district)
    draw_incidents(screen, game)
    draw_status(screen, game, speed, goal)


def draw_ground(screen: Screen, game: Game) -> District:
    """Draws all that is under the vehicles: the scenery, the lights and the ports' signs."""
    district = prepare_streets(game.town, game.district)
    rows = screen.rows
    lights = game.lights
    greens = [lights[signal.index].green for signal in district.signals]
    backdrop, corners = district.backdrop(game.walking, *greens)
    for row, behind in zip(rows, backdrop, strict=False):
        row[:] = behind
    stopped = {car.cell for car in game.cars if car.stopped}
    draw_counts(rows, corners, stopped)
    draw_queues(screen, game, district.entries)
    return district


def redraw_light(screen: Screen, game: Game, number: int) -> None:
    """All that changing a working light changes. Most keys do that, so they skip the rest."""
    district = prepare_streets(game.town, game.district)
    rows = screen.rows
    for signal in district.signals:
        if signal.number == number:
            look = signal.looks[game.lights[signal.index].green, game.walking]
            # A line that doesn't show has a vehicle on it.
            lines = [(y, span, line) for y, span, line in look.lines if rows[y][span] in LINES]
            draw_strokes(rows, look.lamps + lines)
            draw_counts(rows, look.corners, {car.cell for car in game.cars if car.stopped})
            if entries := district.entries_beside[signal]:
                draw_queues(screen, game, entries)


def mark_lights(screen: Screen, game: Game) -> None:
    """Make a click on a crossing the same as its key."""
    for signal in prepare_streets(game.town, game.district).signals:
        screen.target(signal.target, str(signal.number))


def draw_cars(screen: Screen, game: Game, district: District, cars: Iterable[Car]) -> None:
    """Draws those of `cars` that are in view, each with its letter."""
    routes = game.town.routes
    fleet = district.fleet
    rows = screen.rows
    places = district.places
    for each in cars:
        if place := places[here := each.cell]:
            span, y = place
            moving, waiting = fleet[each.route][routes[each.route][here] - here]
            rows[y][span] = waiting if each.stopped else moving


def draw_truck(screen: Screen, game: Game, district: District) -> None:
    """Draws the tow truck of the map in view."""
    district.put(screen, game.trucks[game.district], TRUCK)
