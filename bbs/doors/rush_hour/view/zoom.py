"""The whole city on one screen, at one half-block pixel a cell."""

from functools import lru_cache

from bbs.ansi import BLINK, Box, Colour, Screen, Theme, half_blocks
from bbs.doors.kit import Goal
from bbs.doors.rush_hour.maps.plan import BUILDINGS, Tile
from bbs.doors.rush_hour.rules.game import QUEUE_WARNING, Game
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES
from bbs.doors.rush_hour.rules.town import MAP_HEIGHT, MAP_WIDTH, Place, Town
from bbs.doors.rush_hour.view.palette import ASPHALT, GRASS, livery_of
from bbs.doors.rush_hour.view.scenery import TOP
from bbs.doors.rush_hour.view.signs import SURGE
from bbs.doors.rush_hour.view.status import draw_status

_MOVING = Colour.GREY
_WAITING = Colour.BRIGHT_RED
_FRAME = Colour.YELLOW
_ROWS = MAP_HEIGHT // 2
_BUILDING_UP = 25
_PIXEL_PAIRS = [[half_blocks(top, bottom) for bottom in Colour] for top in Colour]


def _colour(town: Town, place: Place) -> Colour:
    tile = town.tile(place)
    if town.lanes(place):
        return ASPHALT
    if tile in BUILDINGS:
        return livery_of(town.layout.plans[place.district], tile).wall
    return Colour.BLUE if tile == Tile.WATER else GRASS


@lru_cache(maxsize=8)
def _from_above(town: Town) -> bytes:
    """The colour of each cell of the city, with no cars."""
    colours = bytearray(town.width * town.height)
    for district, plan in enumerate(town.layout.plans):
        for spot, tile in plan.tiles():
            place = Place(district, spot)
            top = town.cell(place)
            pair = [_colour(town, place)] * 2
            bottom = top + town.width
            colours[top : top + 2] = colours[bottom : bottom + 2] = pair
            if tile == Tile.HOUSES:
                colours[bottom + sum(spot) % 2] = Colour.BROWN
    return bytes(colours)


@lru_cache(maxsize=32)
def prepare_zoom(town: Town, district: int) -> tuple[Screen, bytes]:
    """The city with a frame round one map, as a picture and as colours. Streets break the frame."""
    colours = bytearray(_from_above(town))
    (left, top) = town.origin(district)
    edge = [(x, y) for x in range(MAP_WIDTH) for y in (0, MAP_HEIGHT - 1)]
    edge += [(x, y) for x in (0, MAP_WIDTH - 1) for y in range(MAP_HEIGHT)]
    for cell in ((top + y) * town.width + left + x for x, y in edge):
        if colours[cell] != ASPHALT:
            colours[cell] = _FRAME
    picture = Screen(80, MAP_HEIGHT)
    for y in range(town.height // 2):
        for x in range(town.width):
            upper = 2 * y * town.width + x
            picture.put(x, y, _PIXEL_PAIRS[colours[upper]][colours[upper + town.width]])
    return picture, bytes(colours)


def draw_zoom(screen: Screen, game: Game, speed: int = 1, goal: Goal | None = None) -> None:
    """Draws every district and every car."""
    town = game.town
    width = game.town.width
    picture, ground = prepare_zoom(town, game.district)
    screen.paste(picture, 0, TOP)
    colours = bytearray(ground)
    for car in game.cars:
        colours[car.cell] = _WAITING if car.stopped else _MOVING
    for car in game.cars:
        y, x = divmod(car.cell, width)
        top = car.cell - y % 2 * width
        screen.rows[TOP + y // 2][x] = _PIXEL_PAIRS[colours[top]][colours[top + width]]
    for district, cars in enumerate(waiting_by_district(game)):
        _draw_caption(screen, game, district, cars)
    for surge in game.surges_within(WARNING_MINUTES):
        y, x = divmod(town.ports[surge.port].cell, width)
        screen.write(min(x, width - 5), TOP + y // 2, "SURGE", SURGE)
    for port, queue in zip(town.ports, game.queues, strict=False):
        if queue.posted > QUEUE_WARNING:
            y, x = divmod(port.cell, width)
            style = Colour.WHITE.on(Colour.RED) | BLINK
            screen.write(min(x, width - 3), TOP + y // 2, f"{queue.posted}!", style)
    draw_status(screen, game, speed, goal)


def waiting_by_district(game: Game) -> list[int]:
    """The cars that are stopped on each map, or queueing to get on it."""
    town = game.town
    waiting = [0] * len(town.layout.plans)
    for car in game.cars:
        if car.stopped:
            waiting[town.district_of(car.cell)] += 1
    for entry, queue in zip(town.entries, game.queues, strict=True):
        waiting[entry.place.district] += queue.cars
    return waiting


def _draw_caption(screen: Screen, game: Game, district: int, waiting: int) -> None:
    left, top = game.town.origin(district)
    box = Box(left, TOP + top // 2, MAP_WIDTH, _ROWS)
    in_view = district == game.district
    title = game.town.layout.plans[district].title
    name = f"►{title}◄" if in_view else f" {title} "
    y = box.y + _ROWS - 1
    x = box.x + (MAP_WIDTH - len(name)) // 2
    screen.write(x, y - 1, name, Theme.FIELD if in_view else Theme.CHOSEN)
    busy = waiting >= _BUILDING_UP
    count = f"{'!' if busy else ' '}{waiting:>3} waiting "
    style = Colour.WHITE.on(Colour.RED) if busy else Colour.BLACK.on(Colour.GREY)
    screen.write(box.x + (MAP_WIDTH - len(count)) // 2, y, count, style)
