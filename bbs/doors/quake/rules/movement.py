"""Running, leaping, being pushed, and travel by hook."""

from bbs.doors.quake.rules import cashbox
from bbs.doors.quake.rules.events import HookBit
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import (
    DOLLARS_TO_HALF_SPEED,
    LEAPING_SPEED,
    PULLED_SPEED,
    ROCKET_JUMP_TILES,
    RUNNING_SPEED,
    STRIDE,
)
from bbs.doors.quake.rules.pieces import Hook, Player
from bbs.doors.quake.rules.ruleset import Rule
from bbs.doors.quake.rules.world import World


def steer(world: World, player: Player, direction: Direction, *, single_step: bool = False) -> None:
    """Run that way from the next opening, or take one step."""
    body = player.body
    # A move key pressed early must not drop a player half way across the lava.
    if body.hook and body.hook.biting and body.tile not in world.level.footing:
        return
    _let_go(player)
    body.turn = direction
    body.single_step = single_step


def stop(player: Player) -> None:
    """Stand still, and let go of the hook."""
    _let_go(player)
    player.body.run = None
    player.body.turn = None


def ease_off(player: Player, direction: Direction) -> None:
    """The key for that way has come up. A tap too short for any step still gets its one."""
    body = player.body
    if body.turn is direction and body.run is None:
        body.single_step = True
    elif body.turn is direction:
        body.run = None
        body.turn = None
    elif body.run is direction:
        body.run = None


def _let_go(player: Player) -> None:
    player.body.hook = None
    player.body.grip = None
    if player.box and player.box.high:
        cashbox.step_away(player)


def throw_hook(player: Player, direction: Direction) -> None:
    """Stops running, and sends out the hook."""
    body = player.body
    body.run = None
    body.turn = None
    if body.in_flight:
        # Whoever is in the air stays there until the new hook bites.
        body.grip = direction
        body.leap_left = 0
    body.hook = Hook(direction, body.tile)
    body.heading = direction


def leap(world: World, player: Player) -> None:
    """Starts the flight of a rocket jump."""
    body = player.body
    if body.turn and world.level.beside(body.tile, body.turn) not in world.level.walls:
        body.heading = body.turn
    _let_go(player)
    body.run = body.run and body.heading
    body.turn = None
    body.leap_left = ROCKET_JUMP_TILES
    body.stride_left = 0


def push(world: World, player: Player, direction: Direction, by: Player) -> None:
    """Shove the player one tile, over an edge if there is one. A hook holds fast."""
    body = player.body
    if not body.aloft and _enter(world, player, direction):
        body.hook = None
        body.pushed_by = by
        body.pushed_at = world.now


def move(world: World, player: Player) -> None:
    """One tick of travel. A stride must be paid off before the next, however fast keys come."""
    body = player.body
    if body.hook and not body.hook.biting:
        _fly_hook(world, player, body.hook)
    if body.leap_left:
        speed = LEAPING_SPEED
        advance = _sail
    elif body.hook and body.hook.biting:
        speed = PULLED_SPEED
        advance = _reel_in
    else:
        speed = running_speed(world, player)
        advance = _run
    if body.stride_left > 0:
        body.stride_left -= speed
    elif advance(world, player):
        body.stride_left += STRIDE - speed
    else:
        body.stride_left = 0


def running_speed(world: World, player: Player) -> int:
    """How fast a player runs, which money may slow to half."""
    if not (player.cash and world.rules.has(Rule.HEAVY_MONEY)):
        return RUNNING_SPEED
    load = min(player.cash, DOLLARS_TO_HALF_SPEED) / DOLLARS_TO_HALF_SPEED
    return round(RUNNING_SPEED * (1 - load / 2))


def _run(world: World, player: Player) -> bool:
    body = player.body
    if body.turn and (body.run is None or _can_run(world, body.tile, body.turn)):
        body.run = body.turn
        body.turn = None
    if body.run is None:
        return False
    body.heading = body.run
    if not _can_run(world, body.tile, body.run):
        body.run = None
        body.turn = None
        return False
    if body.single_step:
        body.run = None
    return _enter(world, player, body.heading)


def _can_run(world: World, tile: int, direction: Direction) -> bool:
    """A run stops at an edge, but whoever is already in the lava may wade."""
    level = world.level
    ahead = level.beside(tile, direction)
    return ahead in level.footing or (tile in level.lava and ahead in level.lava)


def _sail(world: World, player: Player) -> bool:
    moved = _enter(world, player, player.body.heading)
    player.body.leap_left = player.body.leap_left - 1 if moved else 0
    return moved


def _fly_hook(world: World, player: Player, hook: Hook) -> None:
    ahead = world.level.beside(hook.tip, hook.direction)
    if ahead in world.level.walls:
        hook.biting = True
        player.body.grip = None
        world.events.append(HookBit(player))
    else:
        hook.tip = ahead


def _reel_in(world: World, player: Player) -> bool:
    body = player.body
    assert body.hook
    moved = _enter(world, player, body.hook.direction)
    if body.tile == body.hook.tip:
        body.grip = body.hook.direction
        body.hook = None
    return moved


def _enter(world: World, player: Player, direction: Direction) -> bool:
    """Move one tile unless a wall or an opponent is there. Teammates squeeze past each other."""
    ahead = world.level.beside(player.body.tile, direction)
    if ahead in world.level.walls or any(
        other.body.tile == ahead and other.alive and not player.sides_with(other)
        for other in world.players
    ):
        return False
    player.body.tile = ahead
    cashbox.step_away(player)
    return True
