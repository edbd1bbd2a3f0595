"""The main screen: one map, its lights and cars, and the status line."""

from array import array
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from bbs.ansi import BLINK, Box, Colour, Screen, cell
from bbs.ansi.sprite import Sprite
from bbs.doors.rush_hour.maps.plan import Heading, Plan, Spot, on_map, time_of_day
from bbs.doors.rush_hour.rules.game import QUEUE_WARNING, Game
from bbs.doors.rush_hour.rules.town import HABITS, MAP_HEIGHT, MAP_WIDTH, Axis, Entry, Goal, Town
from bbs.doors.rush_hour.view.palette import livery_of
from bbs.doors.rush_hour.view.scenery import ARROWS, TOP, paint, tile_box

"""Two cells. One slice goes into a row quicker than two numbers do."""

_BAR = Colour.BLUE
_STOP_LINE = Colour.BRIGHT_RED
_TRUCK = array(
    "H", (cell("T", Colour.YELLOW.on(Colour.RED)), cell("¬", Colour.WHITE.on(Colour.RED)))
)
_SPANS = [slice(2 * x, 2 * x + 2) for x in range(MAP_WIDTH)]
_SIGNS = {None: "   ", Axis.ACROSS: "◄ ►", Axis.UP_AND_DOWN: "▲ ▼"}


def _sprite(letter: str, heading: Heading, style: int) -> Sprite:
    arrow = ARROWS[heading]
    left, right = (arrow, letter) if heading is Heading.WEST else (letter, arrow)
    return array("H", (cell(left, style), cell(right, style)))


def _sprites(town: Town, goal: Goal) -> dict[int, tuple[Sprite, Sprite]]:
    """A car moving and a car waiting, by how far along the town's cells its next one is."""
    wall, ink = livery_of(town.layout.plans[goal.place.district], goal.letter)
    reverse = (Colour.WHITE if wall is Colour.BLUE else Colour.BLACK).on(wall)
    headings = {way.dy * town.width + way.dx: way for way in Heading} | {0: goal.heading}
    return {
        stride: (_sprite(goal.letter, way, ink), _sprite(goal.letter, way, reverse))
        for stride, way in headings.items()
    }


def light_sign_at(plan: Plan, spot: Spot) -> Spot:
    """Where a light's three-character sign stands: on a corner of its junction, off the street."""
    x, y, width, height = tile_box(spot)
    for dy, row in ((-1, y - 1), (1, y + height)):
        for dx, column in ((-1, x - 3), (1, x + width)):
            corner = spot[0] + dx, spot[1] + dy
            if on_map(corner) and not plan.lanes(corner) and not plan.tile(corner).isalpha():
                return column, row
    return x - 3, y - 1


def port_sign_at(spot: Spot, edge: Heading, length: int) -> Spot:
    """Beside the lane that comes in."""
    x, y, width, height = tile_box(spot)
    return {
        Heading.NORTH: (max(0, x - length), y),
        Heading.SOUTH: (min(x + width, 80 - length), y + 1),
        Heading.WEST: (x, y + height),
        Heading.EAST: (x + width - length, y - 1),
    }[edge]


@dataclass(frozen=True, slots=True)
class _Signal:
    """Where a light is drawn."""

    index: int
    number: int
    box: Box
    sign: Spot


class _District:
    """All that can be worked out ahead of time for one map of a town."""

    def __init__(self, town: Town, district: int) -> None:
        plan = town.layout.plans[district]
        self.scenery = paint(plan)
        self.fleet = [each for goal in town.goals for each in [_sprites(town, goal)] * HABITS]
        """Sprites by route."""
        left, top = town.origin(district)
        self.places = {
            (top + y) * town.width + left + x: (_SPANS[x], TOP + y)
            for y in range(MAP_HEIGHT)
            for x in range(MAP_WIDTH)
        }
        self.lights = [
            _Signal(n, at.number, tile_box(at.place.spot), light_sign_at(plan, at.place.spot))
            for n, at in enumerate(town.lights)
            if at.place.district == district
        ]
        self.entries = [
            (n, at) for n, at in enumerate(town.entries) if at.place.district == district
        ]
        for _, entry in self.entries:
            if entry.edge:
                x, y = port_sign_at(entry.place.spot, entry.edge, len(entry.name))
                self.scenery.write(x, y, entry.name, Colour.BLACK.on(Colour.GREY))


# Kept for as long as any game has the town, however many different towns are in play.
_PREPARED: WeakKeyDictionary[Town, dict[int, _District]] = WeakKeyDictionary()


def prepare_streets(town: Town, district: int) -> _District:
    prepared = _PREPARED.setdefault(town, {})
    if district not in prepared:
        prepared[district] = _District(town, district)
    return prepared[district]


@lru_cache(maxsize=32)
def _light_sign(number: int, green: Axis | None) -> Screen:
    sign = Screen(3, 1)
    sign.write(0, 0, _SIGNS[green], Colour.BRIGHT_GREEN.on(Colour.BLUE))
    sign.write(1, 0, str(number), Colour.YELLOW.on(Colour.BLUE))
    return sign


def _stop_lines(rows: tuple[str, str]) -> Screen:
    lines = Screen(4, 2)
    for y, row in enumerate(rows):
        lines.write(0, y, row, _STOP_LINE)
    return lines


_STOP_LINES = {
    Axis.ACROSS: _stop_lines(("════", "════")),
    Axis.UP_AND_DOWN: _stop_lines(("║  ║", "║  ║")),
}
_MARKINGS = [row[span] for each in _STOP_LINES.values() for row in each.rows for span in _SPANS[:2]]


def draw_streets(screen: Screen, game: Game, speed: int = 1) -> None:
    district = prepare_streets(game.town, game.district)
    screen.paste(district.scenery, 0, TOP)
    for signal in district.lights:
        _draw_light(screen, game, signal)
    for index, entry in district.entries:
        _draw_queue(screen, game, index, entry)
    _draw_cars(screen, game, district)
    draw_status(screen, game, speed)


def redraw_light(screen: Screen, game: Game, number: int) -> None:
    """All that changing one light changes. Most keys do that, so they skip the full drawing."""
    district = prepare_streets(game.town, game.district)
    for signal in district.lights:
        if signal.number == number:
            rows, junction = screen.rows, game.town.lights[signal.index]
            places = [district.places[cell] for cell in junction.cells]
            shown = [(y, span, rows[y][span]) for span, y in places]
            _draw_light(screen, game, signal)
            # Vehicles go back on top. Asking the screen is quicker than asking every car.
            for y, span, sprite in shown:
                if sprite not in _MARKINGS and sprite != district.scenery.rows[y - TOP][span]:
                    rows[y][span] = sprite


def _draw_light(screen: Screen, game: Game, signal: _Signal) -> None:
    green, (x, y) = game.lights[signal.index].green, signal.sign
    screen.paste(_light_sign(signal.number, green), x, TOP + y)
    if green is not None:
        screen.paste(_STOP_LINES[green], signal.box.x, TOP + signal.box.y)


def _draw_cars(screen: Screen, game: Game, district: _District) -> None:
    routes, fleet, rows, places = game.town.routes, district.fleet, screen.rows, district.places
    for car in game.cars:
        if place := places.get(here := car.cell):
            span, y = place
            moving, waiting = fleet[car.route][routes[car.route][here] - here]
            rows[y][span] = waiting if car.stopped else moving
    span, y = places[game.trucks[game.district]]
    rows[y][span] = _TRUCK


def _draw_queue(screen: Screen, game: Game, index: int, entry: Entry) -> None:
    queue = game.queues[index]
    if not entry.edge:
        _draw_crowd(screen, entry, queue.cars)
        return
    if queue.posted > QUEUE_WARNING:
        text, style = f"{entry.name}:{queue.posted}!", Colour.WHITE.on(Colour.RED) | BLINK
    elif game.practice and index in game.practice.closed_ports:
        text, style = f"{entry.name} shut", Colour.YELLOW.on(Colour.RED)
    elif queue.redirect is not None:
        detour = game.town.ports[queue.redirect].name
        text, style = f"{entry.name}»{detour}", Colour.BLACK.on(Colour.BROWN)
    else:
        return
    x, y = port_sign_at(entry.place.spot, entry.edge, len(text))
    screen.write(x, TOP + y, text, style)


def _draw_crowd(screen: Screen, gate: Entry, cars: int) -> None:
    """Unlike a port's sign, since a crowd can't end the game."""
    if cars:
        text, (x, y, width, _) = f" {cars} to go ", tile_box(gate.place.spot)
        x = x + width + 1 if x + width + len(text) < screen.width else x - len(text) - 1
        screen.write(x, TOP + y, text, Colour.BLACK.on(Colour.CYAN))


def draw_status(screen: Screen, game: Game, speed: int) -> None:
    layout = game.town.layout
    screen.paste(_status_frame(layout.plans[game.district].title, speed, bool(game.practice)))
    if layout.is_city:
        row, column = divmod(game.district, layout.across)
        screen.write(65, 0, " " * layout.across, Colour.YELLOW)
        screen.write(65 + column, 0, "▀▄"[row], Colour.YELLOW)
    figures = Colour.WHITE.on(_BAR)
    screen.write(29, 0, str(game.score), Colour.YELLOW.on(_BAR))
    screen.write(43, 0, str(game.waiting), figures)
    screen.write(58, 0, str(len(game.cars)), figures)
    screen.write(72, 0, time_of_day(game.minute), Colour.YELLOW)


@lru_cache(maxsize=128)
def _status_frame(title: str, speed: int, practice: bool) -> Screen:
    frame, label = Screen(80, 1), Colour.BRIGHT_CYAN.on(_BAR)
    frame.fill(Box(0, 0, 68, 1), " ", label)
    frame.write(1, 0, title.upper(), Colour.WHITE.on(_BAR))
    for x, words in ((23, "Score"), (35, "Waiting"), (48, "On screen")):
        frame.write(x, 0, words, label)
    frame.write(62, 0, f"{speed}x" * (speed > 1), Colour.BRIGHT_GREEN.on(_BAR))
    frame.write(68, 0, " P " if practice else " G ", Colour.BLACK.on(Colour.CYAN))
    frame.write(77, 0, "AM", Colour.BROWN)
    return frame
