"""Peak's streets: bright bunches, the dots that lead them to a light, and what each light did."""

from collections.abc import Sequence
from functools import lru_cache

from bbs.ansi import Colour, Screen, Sprite, sprite
from bbs.doors.kit import Goal
from bbs.doors.rush_hour.maps.plan import Heading
from bbs.doors.rush_hour.rules.bunches import Crossing, Sighting
from bbs.doors.rush_hour.rules.conditions import Improvement, Twist
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, QUEUE_WARNING
from bbs.doors.rush_hour.rules.jams import Cause, worst_jam
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.town import Junction, Town
from bbs.doors.rush_hour.rules.twists import FOG_SIGHT, TRAIN_WARNING_MOVES
from bbs.doors.rush_hour.view.scenery import TOP, tile_box
from bbs.doors.rush_hour.view.signals import Signal
from bbs.doors.rush_hour.view.signs import draw_incidents, draw_sign
from bbs.doors.rush_hour.view.status import draw_status
from bbs.doors.rush_hour.view.streets import District, draw_cars, draw_ground, draw_truck
from bbs.doors.rush_hour.view.vehicles import FLOATS, TRAIN, small_car
from bbs.ui import Styled, Tone, Words

_Tag = tuple[str, int]
"""The words over a light's sign, and their style."""
_Trail = tuple[int, Sequence[int], Sprite]
"""A light, the cells that lead a bunch to it, and their dots."""

CLEAR_DOTS = sprite("■ ", Colour.BRIGHT_GREEN)
DOUBTFUL_DOTS = sprite("o ", Colour.YELLOW)
RED_DOTS = sprite("x ", Colour.BRIGHT_RED)
HELD = Colour.BLACK.on(Colour.GREY)

_DOTS_OVER_A_SIGN = (
    (RED_DOTS, ("x x", Colour.WHITE.on(Colour.RED))),
    (DOUBTFUL_DOTS, ("o o", Colour.YELLOW)),
)
"""The most urgent first."""
_DOTS_IN_WORDS = (
    (CLEAR_DOTS, "■", Tone.GOOD),
    (DOUBTFUL_DOTS, "o", Tone.HEADING),
    (RED_DOTS, "x", Tone.BAD),
)
_FOG = sprite("▒▒", Colour.GREY)
_RAILS = sprite("╪╪", Colour.GREY)
_RAILS_RINGING = sprite("╪╪", Colour.YELLOW.on(Colour.RED))
_ALARM = Colour.YELLOW.on(Colour.RED)
_NOTE = Colour.WHITE.on(Colour.MAGENTA)
_MOVES_A_CALL_IS_SHOWN = 5
_MOVES_A_FLASH = 2


def draw_peak(screen: Screen, game: Peak, speed: int = 1, goal: Goal | None = None) -> None:
    """Draws the game as it is now."""
    district = draw_ground(screen, game)
    is_foggy = game.conditions.twist is Twist.FOG
    sightings = game.sightings()
    jam = worst_jam(game)
    if jam and jam.junction and game.moves // _MOVES_A_FLASH % 2:
        _flash(screen, jam.junction)
    for _, cells, dots in _trails(game, sightings):
        for cell in cells:
            district.put(screen, cell, dots)
    _draw_railway(screen, game, district)
    _draw_traffic(screen, game, district)
    if is_foggy:
        for cell in _fogbound(game.town):
            district.put(screen, cell, _FOG)
    else:
        _announce_bunches(screen, game, sightings)
    draw_truck(screen, game, district)
    draw_incidents(screen, game)
    alarms = _alarms(game, sightings, jam)
    for signal in district.signals:
        _draw_hold(screen, game, signal)
        _draw_tag(screen, signal, alarms.get(signal.index) or _news_of(game, signal.index))
    draw_status(screen, game, speed, goal)


def words_at_lights(game: Peak) -> dict[int, Words]:
    """By light, what the screen shows there: the nearest bunch's dots and their number, or news."""
    sightings = game.sightings()
    words: dict[int, Words] = {}
    for index, light in enumerate(game.lights):
        words[index] = _news_of(game, index)[0] or (_seconds_of(light.hold) if light.hold else "")
    for index, cells, dots in _trails(game, sightings):
        mark, tone = next((mark, tone) for kind, mark, tone in _DOTS_IN_WORDS if kind is dots)
        words[index] = Styled(f"{mark} {len(cells)}", tone)
    for index, (text, style) in _alarms(game, sightings, worst_jam(game)).items():
        words[index] = Styled(text, Tone.HEADING if style == Colour.YELLOW else Tone.BAD)
    return words


def _alarms(game: Peak, sightings: Sequence[Sighting], jam: Cause | None) -> dict[int, _Tag]:
    alarms = _dots_at_lights(game, sightings)
    if jam and jam.junction and jam.junction.light is not None:
        alarms[jam.junction.light] = "JAM!", _ALARM
    return alarms


def _trails(game: Peak, sightings: Sequence[Sighting]) -> list[_Trail]:
    """From each bunch to its next light. The shortest come last."""
    is_foggy = game.conditions.twist is Twist.FOG
    trails: list[_Trail] = []
    for sighting in sightings:
        crossing = _next_light(game, sighting)
        if crossing and not (is_foggy and crossing.step - sighting.head >= FOG_SIGHT):
            dots = _dots_for(game, sighting, crossing)
            trails.append((crossing.light, _street_to(crossing, sighting), dots))
    return sorted(trails, key=lambda trail: -len(trail[1]))


def _street_to(crossing: Crossing, sighting: Sighting) -> Sequence[int]:
    """The cells between a bunch's first car and a light's line."""
    return sighting.way.cells[max(0, sighting.head + 1) : crossing.step + 1]


def _next_light(game: Peak, sighting: Sighting) -> Crossing | None:
    """None while a red light holds its first car, since dots beyond would say that it may go."""
    open_to_it = sighting.crossings()
    for crossing in sighting.way.crossings:
        if crossing.step > sighting.head and crossing in open_to_it:
            return crossing
        is_red = game.lights[crossing.light].green is not crossing.axis
        if crossing.step >= sighting.head and is_red:
            break
    return None


def _dots_at_lights(game: Peak, sightings: Sequence[Sighting]) -> dict[int, _Tag]:
    """By light. A bunch at one, or in its queue, leaves no street for dots: they go on its sign."""
    taken = {car.cell for car in game.cars}
    reached = [
        (crossing.light, _dots_for(game, sighting, crossing))
        for sighting in sightings
        for crossing in sighting.crossings()
        if sighting.tail <= crossing.step and taken.issuperset(_street_to(crossing, sighting))
    ]
    tags: dict[int, _Tag] = {}
    for kind, tag in _DOTS_OVER_A_SIGN:
        for light, dots in reached:
            if dots is kind:
                tags.setdefault(light, tag)
    return tags


def _dots_for(game: Peak, sighting: Sighting, crossing: Crossing) -> Sprite:
    if game.lights[crossing.light].green is not crossing.axis:
        return RED_DOTS
    left = game.moves_to_change(crossing.light)
    lasts = left is None or left > crossing.step - sighting.tail
    return CLEAR_DOTS if lasts else DOUBTFUL_DOTS


def _draw_railway(screen: Screen, game: Peak, district: District) -> None:
    wait = game.faults.moves_to_train(game.moves)
    rails = _RAILS_RINGING if wait <= TRAIN_WARNING_MOVES else _RAILS
    for cell in game.faults.tracks:
        district.put(screen, cell, rails if wait else TRAIN)


def _draw_traffic(screen: Screen, game: Peak, district: District) -> None:
    draw_cars(screen, game, district, [car for car in game.cars if car.bunch])
    routes = game.town.routes
    small_cars = _small_cars(game.town.width)
    for car in game.cars:
        if car.bunch in game.parades:
            district.put(screen, car.cell, FLOATS[car.number % len(FLOATS)])
        elif not car.bunch:
            stride = routes[car.route][car.cell] - car.cell
            # One that has arrived has no way to face, and has left the street.
            if stride:
                moving, waiting = small_cars[stride]
                district.put(screen, car.cell, waiting if car.stopped else moving)


@lru_cache(maxsize=1)
def _small_cars(width: int) -> dict[int, tuple[Sprite, Sprite]]:
    """By how far along the town's cells the car's next one is."""
    return {way.dy * width + way.dx: small_car(way) for way in Heading}


@lru_cache(maxsize=8)
def _fogbound(town: Town) -> set[int]:
    near = {cell for line in town.stop_lines for cell in town.lane_before(line)[:FOG_SIGHT]}
    return set(town.ahead) - near - town.junction_cells


def _announce_bunches(screen: Screen, game: Peak, sightings: Sequence[Sighting]) -> None:
    for sighting in sightings:
        bunch = sighting.bunch
        if not bunch.entered and game.queues[bunch.port].posted <= QUEUE_WARNING:
            port = game.town.ports[bunch.port]
            what = "PARADE" if bunch.number in game.parades else f"{bunch.size} cars"
            draw_sign(screen, game.town, port, f" {port.name} {what} ", Colour.YELLOW)


def _draw_hold(screen: Screen, game: Peak, signal: Signal) -> None:
    """The real seconds that a held green has left, beside the light's sign."""
    if hold := game.lights[signal.index].hold:
        x, y = signal.sign_at
        screen.write(x - 2, TOP + y, _seconds_of(hold), HELD)


def _seconds_of(moves: int) -> str:
    return f"{max(1, round(moves / MOVES_A_REAL_SECOND))}s"


def _draw_tag(screen: Screen, signal: Signal, tag: _Tag) -> None:
    """The one thing that matters most about a light, over its sign."""
    x, y = signal.sign_at
    text, style = tag
    screen.write(x + 3 - len(text), TOP + y - 1, text, style)


def _news_of(game: Peak, index: int) -> _Tag:
    for call in reversed(game.calls):
        if game.moves - call.move > _MOVES_A_CALL_IS_SHOWN:
            break
        if call.light == index:
            return (f"+{call.points}", Colour.YELLOW) if call.points else ("STOP", _ALARM)
    if Improvement.OFFICER in game.improvements and index == game.officers_light:
        return "☻ on", _NOTE
    if index in game.faults.stuck:
        return "stuck", _NOTE
    if index in game.faults.wired:
        return "=".join(str(game.town.lights[each].number) for each in game.faults.wired), _NOTE
    return "", _NOTE


def _flash(screen: Screen, junction: Junction) -> None:
    """The four corners of a junction. Its cars stay in view."""
    x, y, width, height = tile_box(junction.place.spot)
    for column in (x - 2, x + width):
        for row in (y - 1, y + height):
            screen.write(column, TOP + row, "**", Colour.RED.on(Colour.GREY))
