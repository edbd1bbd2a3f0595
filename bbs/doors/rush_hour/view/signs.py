"""The signs that come and go: at ports, at gates, and wherever the radio says trouble is."""

from functools import lru_cache

from bbs.ansi import BLINK, Colour, Screen
from bbs.doors.rush_hour.maps.plan import Heading, Spot
from bbs.doors.rush_hour.rules.game import QUEUE_WARNING, Game
from bbs.doors.rush_hour.rules.incidents import Kind, Stage
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES
from bbs.doors.rush_hour.rules.town import Entry, Town
from bbs.doors.rush_hour.view.scenery import TOP, tile_box
from bbs.doors.rush_hour.view.vehicles import AMBULANCE, WRECK

SURGE = Colour.YELLOW.on(Colour.MAGENTA)
_CROWD = Colour.BLACK.on(Colour.CYAN)
_BACKED_UP = Colour.WHITE.on(Colour.RED) | BLINK
_MOVES_A_FLASH = 2


@lru_cache(maxsize=256)
def port_sign_at(spot: Spot, edge: Heading, length: int) -> Spot:
    """Beside the lane that comes in."""
    x, y, width, height = tile_box(spot)
    match edge:
        case Heading.NORTH:
            return max(0, x - length), y
        case Heading.SOUTH:
            return min(x + width, 80 - length), y + 1
        case Heading.WEST:
            return x, y + height
        case Heading.EAST:
            return x + width - length, y - 1


def sign_at(town: Town, entry: Entry, length: int) -> Spot:
    """A gate's sign is on the roof of its business, where it hides no car."""
    if entry.edge:
        return port_sign_at(entry.place.spot, entry.edge, length)
    home = entry.name, entry.place.district
    roof = next(goal for goal in town.goals if (goal.letter, goal.place.district) == home)
    x, y, _, _ = tile_box(roof.place.spot)
    return min(x, 80 - length), y


def draw_sign(screen: Screen, town: Town, entry: Entry, text: str, style: int) -> None:
    """Writes at a port or a gate."""
    x, y = sign_at(town, entry, len(text))
    screen.write(x, TOP + y, text, style)


def draw_queues(screen: Screen, game: Game, entries: list[tuple[int, Entry]]) -> None:
    """Draws the sign at each of these entries, with its queue or its surge."""
    town = game.town
    queues = game.queues
    surges = {surge.port: surge for surge in game.surges_within(WARNING_MINUTES)}
    for index, entry in entries:
        queue = queues[index]
        name = entry.name
        if not entry.edge:
            # Unlike a port's sign, since a crowd can't end the game.
            if queue.cars:
                draw_sign(screen, town, entry, f" {queue.cars} to go ", _CROWD)
        elif queue.posted > QUEUE_WARNING:
            draw_sign(screen, town, entry, f"{name}:{queue.posted}!", _BACKED_UP)
        elif game.practice and index in game.practice.closed_ports:
            draw_sign(screen, town, entry, f"{name} shut", Colour.YELLOW.on(Colour.RED))
        elif queue.redirect is not None:
            detour = town.ports[queue.redirect].name
            draw_sign(screen, town, entry, f"{name}»{detour}", Colour.BLACK.on(Colour.BROWN))
        elif index in surges:
            coming = game.minute < surges[index].starts
            draw_sign(screen, town, entry, f"{name} SURGE", SURGE | BLINK if coming else SURGE)


def draw_incidents(screen: Screen, game: Game) -> None:
    """Over the cars. Peak has one map, so a cell's place on the screen is its place in town."""
    if not game.incidents:
        return
    town = game.town
    for incident in game.announced():
        due = incident.stage is Stage.DUE
        if incident.kind is Kind.BREAKDOWN:
            y, x = divmod(incident.where, town.width)
            if not due:
                screen.rows[TOP + y][2 * x : 2 * x + 2] = WRECK
            elif incident.where not in game.trucks:
                screen.write(2 * x, TOP + y, "!!", SURGE | BLINK)
        elif due:
            entry = town.entries[incident.where]
            text = f"{entry.name} ++" if entry.edge else " shift ends "
            draw_sign(screen, town, entry, text, Colour.WHITE.on(Colour.BLUE) | BLINK)
        elif car := next((car for car in game.cars if car.number == incident.car), None):
            y, x = divmod(car.cell, town.width)
            screen.rows[TOP + y][2 * x : 2 * x + 2] = AMBULANCE[game.moves // _MOVES_A_FLASH % 2]
