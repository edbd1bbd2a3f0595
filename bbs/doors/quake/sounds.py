"""A sound for each thing that matters, and who hears it. No sound gives a cashbox away."""

from collections.abc import Iterator

from bbs.ansi import Importance, Sound
from bbs.doors.quake.rules import cashbox
from bbs.doors.quake.rules.events import (
    BoxHit,
    BoxRetrieved,
    BoxUsed,
    Burst,
    Denied,
    Event,
    Fired,
    HookBit,
    Hurt,
    Killed,
    Robbed,
    Spawned,
    Took,
)
from bbs.doors.quake.rules.numbers import AmmoBox, Armour, HealthBox, Money, Power, Weapon
from bbs.doors.quake.rules.pieces import Backpack, BoxAction, Player
from bbs.doors.quake.rules.world import World

AMBIENT = Importance.AMBIENT
ALERT = Importance.ALERT

SHOTS = {
    Weapon.HOOK: Sound("C5:16 E5:16 G5:16", AMBIENT),
    Weapon.AXE: Sound("A4:16 D4:16", AMBIENT),
    Weapon.SHOTGUN: Sound("G3:16 C3:16 F2:16", AMBIENT),
    Weapon.SUPER_SHOTGUN: Sound("E3:16 A2:30 D2:30", AMBIENT),
    Weapon.NAILGUN: Sound("B4:16", AMBIENT),
    Weapon.SUPER_NAILGUN: Sound("F4:16 B3:16", AMBIENT),
    Weapon.GRENADE_LAUNCHER: Sound("D3:30 A3:16", AMBIENT),
    Weapon.ROCKET_LAUNCHER: Sound("C3:16 E3:16 G3:16 C4:16", AMBIENT),
    Weapon.THUNDERBOLT: Sound("F#6:16 C6:16 G6:16", AMBIENT),
}
FINDS = {
    Money: Sound("B5:30 E6:70"),
    AmmoBox: Sound("D4:16 R:16 D4:16", AMBIENT),
    Backpack: Sound("A3:20 D4:20 A3:20", AMBIENT),
    HealthBox: Sound("E4:30 A4:40", AMBIENT),
    Armour: Sound("C4:30 G4:30 C5:30"),
    Weapon: Sound("G3:30 D4:30 G4:50"),
    Power: Sound("C4:50 E4:50 G#4:50 C5:50 E5:100", ALERT),
}
BOX = {
    BoxAction.DROP: Sound("G3:30 C3:60"),
    BoxAction.HALF: Sound("E6:30 C6:30 E6:30"),
    BoxAction.ALL: Sound("E6:30 C6:30 E6:30 G6:30 C7:80"),
    BoxAction.CHECK: Sound("C6:30 R:16 C6:30"),
}
BOX_RETRIEVED = Sound("C3:30 G3:30 E6:50")
BOX_HIT = Sound("F5:16 B2:30")
BREAK_IN = Sound("A5:90 D#5:90 A5:90 D#5:90", ALERT)
HEIST = Sound("C5:60 E5:60 G5:60 C6:60 G5:60 C6:160", ALERT)
ROBBED = Sound("G4:110 F#4:110 F4:110 E4:250", ALERT)
BURST = Sound("A2:16 D2:16 G2:16 C2:50", AMBIENT)
HOOK_BITES = Sound("C7:16 G6:16", AMBIENT)
WOUND = Sound("D#3:20 A2:30")
HIT = Sound("A6:16", AMBIENT)
KILL = Sound("G4:40 C5:40 G6:20 E6:20 A6:20 F6:20", ALERT)
DEATH = Sound("E4:60 C4:60 G#3:60 E3:60 C2:160", ALERT)
SPAWN = Sound("C4:20 G4:20 D5:20 A5:20", AMBIENT)
DENIED = Sound("C3:50")
WELL_DONE = Sound("E5:50 G5:50 C6:110", ALERT)
TUNE = Sound(
    "E3:125 E3:125 G3:125 E3:125 A#3:250 A3:250 E3:125 E3:125 G3:125 A3:125 "
    "B3:250 R:125 B5:60 E6:250 R:60 B5:60 E6:375"
)
LAST_SECONDS = Sound("A5:40")
FINAL_BELL = Sound("G4:120 C5:120 E5:120 G5:240 E5:120 G5:400", ALERT)


def heard(world: World, event: Event) -> Iterator[tuple[Player, Sound]]:
    """Each player who hears an event, with what they hear."""
    match event:
        case Fired(player, weapon):
            yield player, SHOTS[weapon]
        case Took(player, thing):
            yield player, FINDS[type(thing)]
        case Hurt(victim, attacker):
            yield from _for_both(victim, WOUND, attacker, HIT)
        case Killed(victim, killer):
            yield from _for_both(victim, DEATH, killer, KILL)
        case Burst(tile):
            near = (p for p in world.players if world.level.in_sight(tile, p.body.tile))
            yield from ((player, BURST) for player in near)
        case HookBit(player):
            yield player, HOOK_BITES
        case Spawned(player):
            yield player, SPAWN
        case Denied(player):
            yield player, DENIED
        case _:
            yield from _of_boxes(world, event)


def _for_both(
    victim: Player, pain: Sound, attacker: Player | None, reward: Sound
) -> Iterator[tuple[Player, Sound]]:
    yield victim, pain
    if attacker and attacker is not victim:
        yield attacker, reward


def _of_boxes(world: World, event: Event) -> Iterator[tuple[Player, Sound]]:
    match event:
        case BoxUsed(player, action):
            yield player, BOX[action]
        case BoxRetrieved(player):
            yield player, BOX_RETRIEVED
        case BoxHit(thief, owner, warns=warns):
            yield thief, BOX_HIT
            if warns:
                yield from ((player, BREAK_IN) for player in cashbox.sharers(world, owner))
        case Robbed(thief, owner):
            yield thief, HEIST
            yield from ((player, ROBBED) for player in cashbox.sharers(world, owner))
