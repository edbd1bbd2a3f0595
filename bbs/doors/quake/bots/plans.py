"""Where a bot goes next: to whatever promises the most for the fewest steps."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bbs.doors.quake.bots.memory import Memory
from bbs.doors.quake.bots.routes import UNREACHABLE, Routes
from bbs.doors.quake.rules import cashbox, pickups
from bbs.doors.quake.rules.numbers import FULL_HEALTH, Armour, HealthBox, Item, Money, Power, Weapon
from bbs.doors.quake.rules.world import Player, World

WORTH_STASHING = 7

# What a bot thinks things are worth, in dollars.
_BOX_SEEN, _BOX_SUSPECTED, _UNSEARCHED_ALCOVE = 60, 20, 0.9
_NEW_WEAPON, _ARMOUR, _POWER, _BACKPACK, _COIN_TO_COME, _FIGHT = 5, 3, 4, 1.5, 1, 3
_HEALTH_POINT = 0.05
_SHARE_AT_RISK = 1.0

_STEPS_TO_SET_OUT = 4
_LOYALTY = 1.5
"""The present plan counts for this much more, or a bot would dither between two."""


class Errand(Enum):
    FETCH = auto()
    ROB = auto()
    STASH = auto()
    HUNT = auto()


class Plan(NamedTuple):
    errand: Errand
    tile: int


def choose(
    me: Player, routes: Routes, wishes: Iterator[tuple[Plan, float]], old: Plan | None
) -> Plan | None:
    steps = routes.steps_to(me.body.tile)

    def appeal(wish: tuple[Plan, float]) -> float:
        plan, worth = wish
        return worth * (_LOYALTY if plan == old else 1) / (steps[plan.tile] + _STEPS_TO_SET_OUT)

    possible = [wish for wish in wishes if wish[1] and steps[wish[0].tile] != UNREACHABLE]
    return max(possible, key=appeal)[0] if possible else None


def wishes(
    world: World, me: Player, memory: Memory, enemies: list[Player], hideout: int | None
) -> Iterator[tuple[Plan, float]]:
    for tile in world.spots:
        if item := memory.expects(world, tile):
            yield Plan(Errand.FETCH, tile), _worth(world, me, item)
    for tile, dollars in memory.coins.items():
        yield Plan(Errand.FETCH, tile), 2 * dollars
    for tile in memory.backpacks:
        yield Plan(Errand.FETCH, tile), _BACKPACK
    for tile in memory.boxes:
        yield Plan(Errand.ROB, tile), _BOX_SEEN
    yield from _searches(world, me, memory)
    if enemies:
        prey = enemies[0]
        yield Plan(Errand.HUNT, prey.body.tile), _FIGHT * me.body.health / FULL_HEALTH
    elif hideout is not None and me.cash >= WORTH_STASHING:
        yield Plan(Errand.STASH, hideout), me.cash * _SHARE_AT_RISK


def _searches(world: World, me: Player, memory: Memory) -> Iterator[tuple[Plan, float]]:
    own = cashbox.box_of(world, me)
    for tile in world.level.dark:
        if own and own.tile == tile:
            continue
        if tile in memory.suspects:
            yield Plan(Errand.FETCH, tile), _BOX_SUSPECTED
        elif memory.worth_searching(world, tile):
            yield Plan(Errand.FETCH, tile), _UNSEARCHED_ALCOVE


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
    level, steps = world.level, routes.steps_to(me.body.tile)
    ends = [tile for tile in level.dark if len(routes.moves(tile)) == 1]
    return sorted(ends or level.dark or level.starts, key=lambda tile: (steps[tile], tile))
