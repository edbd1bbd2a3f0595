"""Where a bot goes next: to whatever promises the most for the fewest steps."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bbs.doors.quake.bots.memory import Memory
from bbs.doors.quake.bots.routes import UNREACHABLE, Routes
from bbs.doors.quake.rules import cashbox, pickups
from bbs.doors.quake.rules.numbers import FULL_HEALTH, Armour, HealthBox, Item, Money, Power, Weapon
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.rules.world import World

# What a bot thinks things are worth, in dollars.
_BOX_SEEN = 60
_BOX_SUSPECTED = 20
_UNSEARCHED_ALCOVE = 1.2
_SEARCH_FOR_EACH_RIVAL_DOLLAR = 0.004
_NEW_WEAPON = 5
_ARMOUR = 3
_POWER = 4
_BACKPACK = 1.5
_COIN_TO_COME = 1
_FIGHT = 3
_HEALTH_POINT = 0.05
_BOUNTY_SHARE = 0.1
_DOLLAR_MADE_SAFE = 1.5

_STEPS_TO_SET_OUT = 4
_LOYALTY = 1.5
"""The present plan counts for this much more, or a bot would dither between two."""


class Errand(Enum):
    """What a bot is out to do."""

    FETCH = auto()
    ROB = auto()
    STASH = auto()
    HUNT = auto()


class Plan(NamedTuple):
    """An errand and its goal."""

    errand: Errand
    tile: int


def choose(
    me: Player, routes: Routes, wishes: Iterator[tuple[Plan, float]], old: Plan | None
) -> Plan | None:
    """The best wish for its distance. The old plan is favoured, against dithering."""
    steps = routes.steps_to(me.body.tile)

    def appeal(wish: tuple[Plan, float]) -> float:
        plan, worth = wish
        return worth * (_LOYALTY if plan == old else 1) / (steps[plan.tile] + _STEPS_TO_SET_OUT)

    possible = [wish for wish in wishes if wish[1] and steps[wish[0].tile] != UNREACHABLE]
    return max(possible, key=appeal)[0] if possible else None


def wishes(
    world: World,
    me: Player,
    memory: Memory,
    enemies: list[Player],
    hideout: int | None,
    *,
    searching: bool,
) -> Iterator[tuple[Plan, float]]:
    """Each thing that the bot could go and do, with what it is worth."""
    for tile in world.spots:
        if item := memory.expects(world, tile):
            yield Plan(Errand.FETCH, tile), _worth(world, me, item)
    for tile, dollars in memory.coins.items():
        yield Plan(Errand.FETCH, tile), 2 * dollars
    for tile in memory.backpacks:
        yield Plan(Errand.FETCH, tile), _BACKPACK
    for tile in memory.boxes:
        yield Plan(Errand.ROB, tile), _BOX_SEEN
    if searching:
        yield from _searches(world, me, memory)
    if enemies:
        prey = enemies[0]
        bounty = _FIGHT + prey.score * _BOUNTY_SHARE
        yield Plan(Errand.HUNT, prey.body.tile), bounty * min(1, me.body.health / FULL_HEALTH)
    if hideout is not None:
        yield Plan(Errand.STASH, hideout), me.cash * _DOLLAR_MADE_SAFE


def _searches(world: World, me: Player, memory: Memory) -> Iterator[tuple[Plan, float]]:
    """The rich list is public: the more that a rival has, the more an alcove may hold."""
    own = cashbox.box_of(world, me)
    richest = max((other.score for other in world.players if not me.sides_with(other)), default=0)
    hope = _UNSEARCHED_ALCOVE + richest * _SEARCH_FOR_EACH_RIVAL_DOLLAR
    for tile in world.level.dark:
        if own and own.tile == tile:
            continue
        if tile in memory.suspects:
            yield Plan(Errand.FETCH, tile), _BOX_SUSPECTED
        elif memory.worth_searching(world, tile):
            yield Plan(Errand.FETCH, tile), hope


def _worth(world: World, me: Player, item: Item) -> float:
    body = me.body
    match item:
        case Money(dollars):
            return 2 * dollars
        case HealthBox(limit=limit):
            return _COIN_TO_COME + max(0, limit - body.health) * _HEALTH_POINT
        case Armour():
            return _ARMOUR if pickups.has_use_for(world, body, item) else 0
        case Weapon():
            return 0 if item in body.weapons else _NEW_WEAPON
        case Power():
            return _POWER
        case _:
            return _COIN_TO_COME


def hiding_places(world: World, me: Player, routes: Routes) -> list[int]:
    """The far ends of alcoves, nearest first. A map with no alcoves has only its starts."""
    level = world.level
    steps = routes.steps_to(me.body.tile)
    ends = [tile for tile in level.dark if len(routes.moves(tile)) == 1]
    return sorted(ends or level.dark or level.starts, key=lambda tile: (steps[tile], tile))
