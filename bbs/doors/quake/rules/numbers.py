"""The game's figures. Those of weapons, armour and health are Quake's, at 64 units a tile."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

TICKS_PER_SECOND = 20
MAX_PLAYERS = 16


def seconds(count: float) -> int:
    """That long, in ticks."""
    return round(count * TICKS_PER_SECOND)


class Ammo(StrEnum):
    """The kinds of ammunition."""

    SHELLS = "shells"
    NAILS = "nails"
    ROCKETS = "rockets"
    CELLS = "cells"


class Weapon(StrEnum):
    """In the order that they cycle, which is also from worst to best."""

    HOOK = "hook"
    AXE = "axe"
    SHOTGUN = "shotgun"
    SUPER_SHOTGUN = "super shotgun"
    NAILGUN = "nailgun"
    SUPER_NAILGUN = "super nailgun"
    GRENADE_LAUNCHER = "grenade launcher"
    ROCKET_LAUNCHER = "rocket launcher"
    THUNDERBOLT = "thunderbolt"


class Hazard(StrEnum):
    """Ground that kills."""

    LAVA = "lava"
    CHASM = "chasm"


class Power(StrEnum):
    """The power-ups."""

    QUAD = "Quad damage"
    PENTAGRAM = "Pentagram of protection"
    RING = "Ring of shadows"


@dataclass(frozen=True, kw_only=True)
class Gun:
    """A weapon's numbers."""

    refire: int
    damage: int = 0
    pellets: int = 1
    ammo: Ammo | None = None
    cost: int = 1
    comes_with: int = 0
    spread: float = 0.0
    """The most that a shot strays to either side, in tiles for each tile that it flies."""
    reach: float = 20
    speed: float = 0
    """Tiles a second, or 0 for a weapon that hits at once."""
    explosive: bool = False


GUNS = {
    Weapon.HOOK: Gun(refire=seconds(0.5)),
    Weapon.AXE: Gun(refire=seconds(0.5), damage=20),
    Weapon.SHOTGUN: Gun(refire=seconds(0.5), damage=4, pellets=6, ammo=Ammo.SHELLS, spread=0.13),
    Weapon.SUPER_SHOTGUN: Gun(
        refire=seconds(0.7), damage=4, pellets=14, ammo=Ammo.SHELLS, cost=2, comes_with=5,
        spread=0.28,
    ),
    Weapon.NAILGUN: Gun(
        refire=seconds(0.1), damage=9, ammo=Ammo.NAILS, comes_with=30, spread=0.07, speed=16
    ),
    Weapon.SUPER_NAILGUN: Gun(
        refire=seconds(0.1), damage=18, ammo=Ammo.NAILS, cost=2, comes_with=30, spread=0.07,
        speed=16,
    ),
    Weapon.GRENADE_LAUNCHER: Gun(
        refire=seconds(0.6), ammo=Ammo.ROCKETS, comes_with=5, spread=0.04, speed=9, explosive=True
    ),
    Weapon.ROCKET_LAUNCHER: Gun(
        refire=seconds(0.8), damage=100, ammo=Ammo.ROCKETS, comes_with=5, spread=0.02, speed=16,
        explosive=True,
    ),
    Weapon.THUNDERBOLT: Gun(
        refire=seconds(0.1), damage=30, ammo=Ammo.CELLS, comes_with=15, spread=0.14, reach=9
    ),
}  # fmt: skip


@dataclass(frozen=True)
class AmmoBox:
    """A pickup of ammunition."""

    ammo: Ammo
    amount: int
    coin: int
    """The dollars that appear in its place."""


@dataclass(frozen=True)
class HealthBox:
    """A pickup of health."""

    amount: int
    limit: int
    coin: int


@dataclass(frozen=True)
class Armour:
    """A pickup of armour."""

    colour: str
    points: int
    absorbs: int
    """Per cent of each hit."""


@dataclass(frozen=True)
class Money:
    """A pickup of money."""

    dollars: int


Item: TypeAlias = AmmoBox | HealthBox | Armour | Weapon | Power | Money

FULL_HEALTH = 100
MEGAHEALTH = HealthBox(100, limit=250, coin=2)
GREEN_ARMOUR = Armour("green", 100, 30)
YELLOW_ARMOUR = Armour("yellow", 150, 60)
RED_ARMOUR = Armour("red", 200, 80)
STARTING_SHELLS = 25
MAX_AMMO = {Ammo.SHELLS: 100, Ammo.NAILS: 200, Ammo.ROCKETS: 100, Ammo.CELLS: 100}

COIN_FOLLOWS_BOX = seconds(5)
BOX_FOLLOWS_COIN = seconds(10)
ARMOUR_RETURNS = seconds(20)
WEAPON_RETURNS = seconds(30)
POWER_RETURNS = {Power.QUAD: seconds(60), Power.PENTAGRAM: seconds(300), Power.RING: seconds(300)}
POWER_LASTS = seconds(30)
COINS_FOR_POWERS = {Power.QUAD: Money(5), Power.PENTAGRAM: Money(10)}
BACKPACK_LASTS = seconds(120)
QUAD_FACTOR = 4

DROPPED_COIN_LASTS = {25: seconds(6), 10: seconds(10), 5: seconds(15), 1: seconds(20)}
COIN_FLIGHT = seconds(0.3)
COIN_SCATTER_TILES = 14
SPILLS_ABOVE_PERCENT = 10
HITS_TO_BREAK_IN = 20
BREAK_IN_WARNING_GAP = seconds(5)

ROCKET_BONUS = 20
SPLASH_DAMAGE = 120
SPLASH_LOSS_PER_TILE = 32
SPLASH_REACH = 2.5
GRENADE_FUSE = seconds(2.5)
GRENADE_KEEPS_SPEED = 0.6
LAVA_DAMAGE = 10
LAVA_BURNS_EVERY = seconds(0.2)

# Speeds are in thousandths of a tile a tick.
STRIDE = 1000
RUNNING_SPEED = 250
LEAPING_SPEED = 500
PULLED_SPEED = 750
DOLLARS_TO_HALF_SPEED = 100
ROCKET_JUMP_TILES = 3

SIGHT = 11
RING_SHOWS_WITHIN = 2
ROCKET_LIGHT = 2.5
BURST_LIGHT = 4
LIGHT_LINGERS = seconds(1.5)

TRIGGER_HELD = seconds(0.25)
"""Most terminals report no key release, so one press holds the trigger for this long."""
RESPAWN = seconds(2)
BODY_STAYS = seconds(5)
