"""The job: a made-up house with a box in every room but the hall, and its marks."""

from dataclasses import replace
from statistics import median

from bbs.doors.kit import Dice, Marks, Work
from bbs.doors.quake.bots.skills import HARD
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.burglar import Burglar, play_out
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.plan import Piece, Plan, level_of
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.doors.quake.burglary.rules.ways import EVERYWHERE, Ways

_DOLLARS = (5, 10, 15, 20, 25, 35, 50, 65, 80, 95, 100)
"""In each box, from the nearest to the farthest."""
_ROOMS = len(_DOLLARS) + 1
_IN_THE_DARK = 4
_EMPTY_ALCOVES = 2
_DOORS = 5
_BY_A_WALL = 5
"""Only the poorest boxes may stand there, or following a wall would earn a medal."""
_GUARDS = (Ware.BOUNCER, Ware.WATCHMAN, Ware.WATCHMAN)
"""In every other room, from the farthest."""
_CLUTTER = (Ware.WALL,) * 10 + (Ware.LAVA,) * 4
_CLUTTER_LENGTH = 3

_PACE_SETTER = replace(HARD, dawdles=0.1)
_PACE_RUNS = 5
_SHARES_OF_PAR = (0.3, 0.55, 0.85)
_LOWEST_PAR = 280
"""A house that baffles the bots must not give its medals away."""
_ROUNDED_TO = 5


def deal(seed: int) -> Work[RaidState]:
    """The same house for the same seed."""
    dice = Dice(seed)
    free = [place for room in range(_ROOMS) for place in lot.floor_of_room(room)]
    free.remove(lot.DOORMAT)
    dice.shuffle(free)
    doorways = list(lot.doorways(_ROOMS))
    dice.shuffle(doorways)
    pieces = [Piece(Ware.DOOR, place) for place in doorways[:_DOORS]]
    shut = frozenset(piece.place.tile for piece in pieces)
    level = level_of(Plan(rooms=_ROOMS, pieces=tuple(pieces)), shut)
    yield
    steps = Ways(level, shut, lot.DOORMAT.tile, EVERYWHERE).steps
    rooms = sorted(range(1, _ROOMS), key=lambda room: steps[lot.middle_of(room).tile])
    yield

    def take(room: int) -> Place:
        place = next(place for place in free if lot.room_at(place) == room)
        free.remove(place)
        return place

    boxes = [take(room) for room in rooms[:_BY_A_WALL]]
    for room in rooms[_BY_A_WALL:]:
        boxes.append(dice.choice(_square_round(lot.middle_of(room))))
        for place in _square_round(boxes[-1]):
            free.remove(place)
    for ware in _CLUTTER:
        pieces += _clutter(ware, pieces, free, dice)
        yield
    dark = list(boxes)
    dice.shuffle(dark)
    dark[_IN_THE_DARK:] = [take(dice.choice(rooms)) for _ in range(_EMPTY_ALCOVES)]
    pieces += [Piece(Ware.ALCOVE, place) for place in dark]
    for ware, room in zip(_GUARDS, rooms[::-2], strict=False):
        pieces.append(Piece(ware, take(room)))
    plan = Plan(rooms=_ROOMS, box=boxes[-1], pieces=tuple(pieces))
    return RaidState(plan, seed, cash=list(zip(boxes, _DOLLARS, strict=True)))


def _square_round(place: Place) -> list[Place]:
    return [Place(place.x + dx, place.y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def _clutter(ware: Ware, pieces: list[Piece], free: list[Place], dice: Dice) -> list[Piece]:
    """A short run of wall or lava, taken from `free`, unless it would cut some floor off."""
    x, y = free[dice.below(len(free))]
    dx, dy = dice.choice([(1, 0), (0, 1)])
    run = [Place(x + n * dx, y + n * dy) for n in range(_CLUTTER_LENGTH)]
    new = [Piece(ware, place) for place in run if place in free]
    level = level_of(Plan(rooms=_ROOMS, pieces=(*pieces, *new)))
    if level.footing.difference(level.spread(lot.DOORMAT.tile, on_foot=True)):
        return []
    for piece in new:
        free.remove(piece.place)
    return new


def marks_of(seed: int) -> Work[Marks]:
    """Shares of what a good bot, which doesn't know the house, carries out of it."""
    job = yield from deal(seed)
    hauls = []
    for run in range(_PACE_RUNS):
        raid = job.raid()
        yield from play_out(raid, Burglar(raid, run, _PACE_SETTER))
        hauls.append(raid.carried_out)
    par = max(median(hauls), _LOWEST_PAR)
    return Marks(*(_ROUNDED_TO * round(par * share / _ROUNDED_TO) for share in _SHARES_OF_PAR))
