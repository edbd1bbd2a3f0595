"""What happened in a tick. These tell everything: views pass on only what a player may know."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from bbs.doors.quake.rules.numbers import Hazard, Item, Weapon
from bbs.doors.quake.rules.pieces import Backpack, BoxAction, Player


class Why(StrEnum):
    """Why an order was refused, or can't be kept up."""

    NO_WEAPON = "You don't have that weapon."
    NO_AMMO = "Not enough ammunition."
    RAN_DRY = "Out of ammunition! Run over an ammo box or a backpack for more."
    NO_HOOK = "The hook is off in this arena."
    NO_JUMP = "A rocket jump needs the rocket launcher and a rocket."
    NOT_RELOADED = "Still reloading."
    IN_FLIGHT = "Not in mid-air, or while the hook is flying."
    NO_FLOOR = "There is no floor here to put your cashbox on."
    BOX_IN_THE_WAY = "There is a cashbox here already."


@dataclass(frozen=True, slots=True)
class Denied:
    """A command could not be obeyed."""

    player: Player
    why: Why


@dataclass(frozen=True, slots=True)
class Spawned:
    """A player entered the arena."""

    player: Player


@dataclass(frozen=True, slots=True)
class Fired:
    """A weapon went off."""

    player: Player
    weapon: Weapon
    paths: tuple[tuple[int, ...], ...] = ()
    """The tiles that each instant shot crossed."""


@dataclass(frozen=True, slots=True)
class HookBit:
    """A hook caught hold."""

    player: Player


@dataclass(frozen=True, slots=True)
class Burst:
    """Something exploded."""

    tile: int


@dataclass(frozen=True, slots=True)
class Hurt:
    """A player took damage."""

    victim: Player
    attacker: Player | None
    spilled: int


@dataclass(frozen=True, slots=True)
class Killed:
    """A player died."""

    victim: Player
    killer: Player | None
    cause: Weapon | Hazard
    spilled: int


@dataclass(frozen=True, slots=True)
class Took:
    """A player picked something up."""

    player: Player
    thing: Item | Backpack


@dataclass(frozen=True, slots=True)
class BoxUsed:
    """A player used their own cashbox."""

    player: Player
    action: BoxAction
    dollars: int
    """What the box now holds."""


@dataclass(frozen=True, slots=True)
class BoxRetrieved:
    """A player took their cashbox back."""

    player: Player
    dollars: int


@dataclass(frozen=True, slots=True)
class BoxHit:
    """A thief struck a cashbox."""

    thief: Player
    owner: Player
    hits: int
    warns: bool


@dataclass(frozen=True, slots=True)
class Robbed:
    """A cashbox was broken open."""

    thief: Player
    owner: Player
    dollars: int


Event: TypeAlias = (
    Denied | Spawned | Fired | HookBit | Burst | Hurt | Killed | Took
    | BoxUsed | BoxRetrieved | BoxHit | Robbed
)  # fmt: skip
