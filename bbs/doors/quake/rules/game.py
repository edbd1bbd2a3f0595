"""A match from start to end: who is in it, and the order of things in a tick."""

from itertools import count

from bbs.doors.kit import Dice
from bbs.doors.quake.rules import cashbox, coins, movement, pickups
from bbs.doors.quake.rules.combat import damage, missiles, weapons
from bbs.doors.quake.rules.events import Event, Spawned
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.numbers import BODY_STAYS, Weapon, seconds
from bbs.doors.quake.rules.pieces import Body, Player, Presence, Team
from bbs.doors.quake.rules.ruleset import Rule, Ruleset
from bbs.doors.quake.rules.world import World

_SAFEST_STARTS = 3


def start(level: Level, rules: Ruleset, seed: int) -> World:
    """A new match, with its items in place and nobody in it."""
    world = World(level, rules, Dice(seed))
    pickups.stock(world)
    return world


def join(world: World, name: str, team: Team | None = None) -> Player:
    """In teamplay, a player who names no team joins the one that needs them."""
    worn = {player.uniform for player in world.players}
    uniform = next(number for number in count() if number not in worn)
    side = (team or weaker_team(world)) if world.rules.teamplay else None
    player = Player(name, uniform, side, _new_body(world, world.level.starts[0]))
    world.players.append(player)
    _spawn(world, player)
    return player


def headcount(world: World, team: Team) -> int:
    """How many of a team are present."""
    return sum(player.presence is Presence.HERE for player in world.members(team))


def weaker_team(world: World) -> Team:
    """The team with fewer players, or else the poorer one."""
    return min(Team, key=lambda team: (headcount(world, team), world.team_score(team)))


def walk_out(world: World, player: Player) -> None:
    """The player's caller has gone. That is no escape: the body stands there a while."""
    player.presence = Presence.LEAVING
    player.vanishes_at = world.now + BODY_STAYS
    player.body.run = None
    player.body.turn = None


def come_back(player: Player) -> None:
    """Marks a player as present again."""
    player.presence = Presence.HERE


def remove(world: World, player: Player) -> None:
    """The player's money leaves with them, but a team keeps its one box."""
    world.players.remove(player)
    heirs = cashbox.sharers(world, player)
    if heirs and (box := player.box):
        cashbox.step_away(player)
        box.owner = heirs[0]
        heirs[0].box = box
        player.box = None
    world.ledger.departed += player.score
    player.alive = False


def ticks_left(world: World) -> int | None:
    """The time to the end of the match, or None if it has no limit."""
    return seconds(60 * world.rules.timelimit) - world.now if world.rules.timelimit else None


def step(world: World) -> list[Event]:
    """Move on by one tick, and return all that has happened since the last."""
    world.now += 1
    # A house has no items or coins, and trying one out takes ten thousand ticks.
    if world.spots or world.backpacks:
        pickups.restock(world)
    if world.coins:
        coins.expire(world)
    # Who goes first changes on every tick, so that no seat wins every tie.
    first = world.now % max(1, len(world.players))
    order = world.players[first:] + world.players[:first]
    for player in order:
        _come_and_go(world, player)
        if player.alive:
            _travel(world, player)
    for player in order:
        if player.alive:
            weapons.shoot(world, player)
    if world.missiles:
        missiles.fly(world)
    world.over = ticks_left(world) == 0 or _limit_reached(world)
    events = world.events
    world.events = []
    return events


def _come_and_go(world: World, player: Player) -> None:
    if player.presence is Presence.HERE:
        if not player.alive and world.now >= player.respawn_at:
            _spawn(world, player)
    elif player.presence is Presence.LEAVING and world.now >= player.vanishes_at:
        world.ledger.departed += player.cash
        player.presence = Presence.AWAY
        player.alive = False
        player.cash = 0
        cashbox.step_away(player)


def _travel(world: World, player: Player) -> None:
    pickups.wear_off(world, player.body)
    movement.move(world, player)
    if not player.body.leap_left:
        pickups.take(world, player)
        if world.coins:
            coins.gather(world, player)
        cashbox.touch(world, player)
    damage.suffer_the_ground(world, player)


def _limit_reached(world: World) -> bool:
    if not (limit := world.rules.fraglimit):
        return False
    if world.rules.teamplay:
        return any(world.team_score(team) >= limit for team in Team)
    return any(player.score >= limit for player in world.players)


def _new_body(world: World, tile: int) -> Body:
    body = Body(tile, {Weapon.AXE, Weapon.SHOTGUN})
    if not world.rules.has(Rule.NO_HOOK):
        body.weapons.add(Weapon.HOOK)
    return body


def _spawn(world: World, player: Player) -> None:
    level = world.level
    living = world.living()
    enemies = [other.body.tile for other in living if not player.sides_with(other)]
    taken = {other.body.tile for other in living}

    def danger(start: int) -> float:
        return sum(1 / (1 + level.distance(start, enemy)) ** 2 for enemy in enemies)

    starts = list(level.starts)
    world.dice.shuffle(starts)
    chosen = world.dice.choice(sorted(starts, key=danger)[:_SAFEST_STARTS])
    free = (tile for tile in level.spread(chosen, on_foot=True) if tile not in taken)
    player.body = _new_body(world, next(free, chosen))
    player.alive = True
    world.events.append(Spawned(player))
