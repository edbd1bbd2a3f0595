"""Nails, grenades and rockets in flight."""

from bbs.doors.quake.rules import sight
from bbs.doors.quake.rules.combat import damage
from bbs.doors.quake.rules.numbers import (
    GRENADE_FUSE,
    GRENADE_KEEPS_SPEED,
    GUNS,
    ROCKET_BONUS,
    ROCKET_LIGHT,
    Weapon,
)
from bbs.doors.quake.rules.pieces import Missile, Player
from bbs.doors.quake.rules.world import World


def fly(world: World) -> None:
    """Moves each missile a tick, and drops those that hit something."""
    world.missiles = [missile for missile in world.missiles if _flies_on(world, missile)]


def _flies_on(world: World, missile: Missile) -> bool:
    # A player may have run into it since it last moved.
    victim = _struck(world, missile)
    missile.progress += missile.steps_per_tick
    blocked = False
    if victim is None and missile.progress >= 1:
        missile.progress -= 1
        blocked = not _advance(world, missile)
        victim = _struck(world, missile)
    if missile.weapon is Weapon.GRENADE_LAUNCHER:
        if blocked:
            _bounce(world, missile)
        spent = world.now - missile.fired_at >= GRENADE_FUSE
    else:
        spent = blocked
    if victim or spent:
        _land(world, missile, victim)
    return not (victim or spent)


def _struck(world: World, missile: Missile) -> Player | None:
    owner = missile.owner
    for player in world.players:
        in_the_way = player.body.tile == missile.tile and player.alive and player is not owner
        if in_the_way and damage.can_harm(world, owner, player):
            return player
    return None


def _advance(world: World, missile: Missile) -> bool:
    x = missile.x + missile.dx
    y = missile.y + missile.dy
    tile = world.level.tile(round(x), round(y))
    if tile in world.level.walls:
        return False
    missile.x = x
    missile.y = y
    missile.tile = tile
    if missile.weapon is Weapon.ROCKET_LAUNCHER:
        sight.light_up(world, tile, ROCKET_LIGHT)
    return True


def _bounce(world: World, missile: Missile) -> None:
    level = world.level
    x = missile.x
    y = missile.y
    wall_aside = level.tile(round(x + missile.dx), round(y)) in level.walls
    wall_ahead = level.tile(round(x), round(y + missile.dy)) in level.walls
    # With neither, it has met the very corner of a wall, and comes straight back.
    if wall_aside or not wall_ahead:
        missile.dx = -missile.dx
    if wall_ahead or not wall_aside:
        missile.dy = -missile.dy
    missile.steps_per_tick *= GRENADE_KEEPS_SPEED


def _land(world: World, missile: Missile, victim: Player | None) -> None:
    weapon = missile.weapon
    gun = GUNS[missile.weapon]
    pierced = victim if gun.damage else None
    if pierced:
        bonus = world.dice.between(0, ROCKET_BONUS) if gun.explosive else 0
        damage.hurt(world, pierced, missile.owner, gun.damage + bonus, weapon)
    if gun.explosive:
        damage.burst(world, missile.tile, missile.owner, weapon, spared=pierced)
