"""Wounds, splash and death, and the money that they shake loose."""

import math

from bbs.doors.quake.rules import cashbox, coins, movement, sight
from bbs.doors.quake.rules.events import Burst, Hurt, Killed
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import (
    BACKPACK_LASTS,
    BURST_LIGHT,
    LAVA_BURNS_EVERY,
    LAVA_DAMAGE,
    QUAD_FACTOR,
    RESPAWN,
    SPILLS_ABOVE_PERCENT,
    SPLASH_DAMAGE,
    SPLASH_LOSS_PER_TILE,
    SPLASH_REACH,
    Hazard,
    Power,
    Weapon,
    seconds,
)
from bbs.doors.quake.rules.pieces import Backpack, Player
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World

_PUSH_EARNS_THE_KILL_FOR = seconds(3)


def can_harm(world: World, attacker: Player, victim: Player) -> bool:
    """Whether the rules let this attacker hurt this victim."""
    return victim is attacker or world.rules.friendly_fire or not attacker.sides_with(victim)


def targets(world: World, shooter: Player) -> dict[int, Player]:
    """Whom a shot of this player's would hit, by tile."""
    return {
        other.body.tile: other
        for other in world.players
        if other.alive and other is not shooter and can_harm(world, shooter, other)
    }


def hurt(
    world: World, victim: Player, attacker: Player | None, damage: int, cause: Weapon | Hazard
) -> None:
    """Deals damage, as changed by powers and armour."""
    body = victim.body
    if not victim.alive or Power.PENTAGRAM in body.powers:
        return
    if attacker and Power.QUAD in attacker.body.powers:
        damage *= QUAD_FACTOR
    if body.armour:
        absorbed = min(body.armour_points, math.ceil(damage * body.armour.absorbs / 100))
        body.armour_points -= absorbed
        if not body.armour_points:
            body.armour = None
        damage -= absorbed
    by_another = attacker is not None and attacker is not victim
    body.hurt_at = world.now
    if attacker and by_another:
        body.fought_at = attacker.body.fought_at = world.now
    if damage >= body.health:
        kill(world, victim, attacker, cause)
        return
    shaken = by_another and damage * 100 > body.health * SPILLS_ABOVE_PERCENT
    spills = shaken and world.rules.has(Rule.DROP_WHEN_HIT)
    dollars = victim.cash * damage // body.health if spills else 0
    body.health -= damage
    coins.spill(world, victim, dollars)
    world.events.append(Hurt(victim, attacker, dollars))


def kill(world: World, victim: Player, killer: Player | None, cause: Weapon | Hazard) -> None:
    """Kills a player and spills their money. A recent push earns the kill."""
    body = victim.body
    dollars = victim.cash
    if killer is None and world.now - body.pushed_at <= _PUSH_EARNS_THE_KILL_FOR:
        killer = body.pushed_by
    if killer and not killer.sides_with(victim):
        killer.tally.kills += 1
    victim.tally.deaths += 1
    victim.alive = False
    victim.respawn_at = world.now + RESPAWN
    body.health = 0
    movement.stop(victim)
    cashbox.step_away(victim)
    coins.spill(world, victim, dollars)
    if body.tile in world.level.footing:
        backpack = Backpack(body.weapon, dict(body.ammo), world.now + BACKPACK_LASTS)
        world.backpacks.setdefault(body.tile, []).append(backpack)
    world.events.append(Killed(victim, killer, cause, dollars))


def burst(
    world: World, tile: int, shooter: Player, weapon: Weapon, spared: Player | None = None
) -> None:
    """An explosion. Whoever took the rocket itself is `spared` its splash, as in Quake."""
    level = world.level
    world.events.append(Burst(tile))
    sight.light_up(world, tile, BURST_LIGHT)
    for victim in world.living():
        there = victim.body.tile
        distance = level.distance(tile, there)
        reached = distance <= SPLASH_REACH and level.in_sight(tile, there)
        if not reached or victim is spared or not can_harm(world, shooter, victim):
            continue
        damage = round(SPLASH_DAMAGE - SPLASH_LOSS_PER_TILE * distance)
        hurt(world, victim, shooter, damage // 2 if victim is shooter else damage, weapon)
        if victim.alive and distance:
            movement.push(world, victim, Direction.towards(*level.offset(tile, there)), shooter)


def suffer_the_ground(world: World, player: Player) -> None:
    """Burns a player who stands in lava, and kills one who is over the chasm."""
    body = player.body
    if body.tile in world.level.footing or body.aloft:
        return
    if body.tile in world.level.chasm:
        kill(world, player, None, Hazard.CHASM)
    elif world.now % LAVA_BURNS_EVERY == 0:
        hurt(world, player, None, LAVA_DAMAGE, Hazard.LAVA)
