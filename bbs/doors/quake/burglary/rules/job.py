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

_DOLLARS = (5, 10, 15, 20, 30, 35, 45, 60, 80)
"""In each box, from the nearest to the farthest."""
_ROOMS = len(_DOLLARS) + 1
_IN_THE_DARK = 4
_EMPTY_ALCOVES = 2
_DOORS = 3
_GUARDS = (Ware.BOUNCER, Ware.WATCHMAN, Ware.WATCHMAN)
"""In the rooms of the richest boxes."""
_CLUTTER = (Ware.WALL,) * 9 + (Ware.LAVA,) * 3
_CLUTTER_LENGTH = 3

_PACE_SETTER = replace(HARD, dawdles=0.1)
_PACE_RUNS = 5
_SHARES_OF_PAR = (0.3, 0.6, 0.95)
_LOWEST_PAR = 150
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
    for ware in _CLUTTER:
        pieces += _clutter(ware, pieces, free, dice)
        yield

    def take(room: int) -> Place:
        place = next(place for place in free if lot.room_at(place) == room)
        free.remove(place)
        return place

    boxes = [take(room) for room in range(1, _ROOMS)]
    dice.shuffle(boxes)
    dark = boxes[:_IN_THE_DARK] + [take(dice.between(1, _ROOMS - 1)) for _ in range(_EMPTY_ALCOVES)]
    pieces += [Piece(Ware.ALCOVE, place) for place in dark]
    unguarded = Plan(rooms=_ROOMS, pieces=tuple(pieces))
    steps = Ways(level_of(unguarded), (), lot.DOORMAT.tile, EVERYWHERE).steps
    boxes.sort(key=lambda place: steps[place.tile])
    for ware, box in zip(_GUARDS, reversed(boxes), strict=False):
        pieces.append(Piece(ware, take(lot.room_at(box))))
    plan = Plan(rooms=_ROOMS, box=boxes[-1], pieces=tuple(pieces))
    return RaidState(plan, seed, cash=list(zip(boxes, _DOLLARS, strict=True)))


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
