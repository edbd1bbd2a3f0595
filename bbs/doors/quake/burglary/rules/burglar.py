"""The bot that raids. It sees what a caller would, and gives a caller's orders."""

from collections.abc import Iterator
from dataclasses import replace

from bbs.doors.kit import Dice, Work
from bbs.doors.quake.bots.routes import Move
from bbs.doors.quake.bots.skills import STANDARD, Skill
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.account import Account, Ending
from bbs.doors.quake.burglary.rules.raid import BOX_WEIGHT, TIME, Raid
from bbs.doors.quake.burglary.rules.ways import EVERYWHERE, FindWays, Ways
from bbs.doors.quake.rules import movement, sight
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import Weapon, seconds

# How much further it will go for each kind of goal than for a box, in steps.
_BACKPACK = -16
_ALCOVE = 8
_NEW_ROOM = 12
_NOOK = 60
_UNTRODDEN = 200
_STRONGEST_HUNCH = 24
_FAITH_IN_A_TIP = 8
"""For each step that a goal lies outside the room."""
_ROOM_RADIUS = 4

_FLOORS = [sum(1 << place.tile for place in lot.floor_of_room(n)) for n in range(len(lot.ROOMS))]
"""Where any house may have each room, one bit a tile. That is no secret."""
_DOORWAYS = sum(1 << place.tile for place in lot.doorways(len(lot.ROOMS)))
_NEW_WITH_UNSEEN = 9
"""A room with fewer tiles than this unseen has only nooks left."""

_STANDS_WITHIN = 4
_LAST_CALL = seconds(25)
"""With this long left, whatever it holds goes to the door."""
GOOD_NIGHT = replace(STANDARD, reaction=seconds(0.25), fires=1, dawdles=0.05)
_FAIR = replace(STANDARD, dawdles=0.35)
_BAD = replace(STANDARD, reaction=seconds(1.25), fires=0.18, dawdles=0.55)
_NIGHTS = GOOD_NIGHT, GOOD_NIGHT, _FAIR, _BAD, _BAD
"""Its form varies, as callers do. With only one, a house would stop it always or never."""
BUNGLER = replace(STANDARD, reaction=seconds(1.75), fires=0.13, dawdles=0.6)
"""A first watchman is a match for it, so that a young house has its victories."""


class Burglar:
    """Unless it `knows` the plan, it has only what the raid says its raider has seen."""

    def __init__(
        self, raid: Raid, seed: int, skill: Skill, *, knows: bool = False, ways: FindWays = Ways
    ) -> None:
        self._find_ways = ways
        self._raid = raid
        self._skill = skill
        self._knows = knows
        self._dice = Dice(seed)
        self._hunches = [self._dice.below(_STRONGEST_HUNCH) for _ in lot.ROOMS]
        """Against each room, so that no plan can count on the order of the search."""
        self._goal = raid.raider.body.tile
        self._way: dict[int, Move] = {}
        self._unseen = 0
        """While it explores, the tiles that it hopes to get a sight of."""
        self._grounds: tuple[object, ...] = ()
        self._trodden: set[int] = set()
        self._calm_at = 0
        self._standing = False

    def act(self) -> None:
        """Gives its orders for this tick."""
        body = self._raid.raider.body
        if body.hook:
            return
        if self._raid.world.now % self._skill.thinks_every == 0:
            self._standing = self._dice.chance(self._skill.dawdles)
            self._fight()
        if body.stride_left <= 0 and not self._standing:
            self._go()

    def _fight(self) -> None:
        world = self._raid.world
        me = self._raid.raider
        skill = self._skill
        enemies = sight.enemies_in_sight(world, me)
        if not enemies:
            self._calm_at = world.now
            return
        here = me.body.tile
        there = enemies[0].body.tile
        if not me.cash and world.level.distance(here, there) <= _STANDS_WITHIN:
            self._standing = self._is_armed()
        if world.now - self._calm_at >= skill.reaction and self._dice.chance(skill.fires):
            weapons.pull_trigger(world, me, Direction.towards(*world.level.offset(here, there)))

    def _is_armed(self) -> bool:
        return weapons.outranks(self._raid.raider.body.weapon, Weapon.AXE)

    def _go(self) -> None:
        raid = self._raid
        me = raid.raider
        here = me.body.tile
        self._trodden.add(here)
        news = raid.spotted, raid.searched, raid.doors, raid.world.backpacks
        grounds = self._is_leaving(), raid.tipped_room, *map(len, news)
        if here not in self._way or grounds != self._grounds or self._has_seen_round_the_goal():
            self._grounds = grounds
            self._choose_a_way()
        move = self._way.get(here)
        if move is None:
            return
        if move.by_hook or move.lands_on in raid.doors:
            weapons.pull_trigger(raid.world, me, move.direction, ticks=1)
        else:
            movement.steer(raid.world, me, move.direction, single_step=True)

    def _is_leaving(self) -> bool:
        raid = self._raid
        cash = raid.raider.cash
        has_the_rest = cash + raid.carried_out == raid.total
        return cash >= BOX_WEIGHT or (cash > 0 and (has_the_rest or raid.ticks_left < _LAST_CALL))

    def _has_seen_round_the_goal(self) -> bool:
        return bool(self._unseen) and not _beside(self._unseen & ~self._raid.seen) >> self._goal & 1

    def _unexplored(self) -> dict[int, int]:
        """The unseen tiles of new rooms and of nooks, by how reluctant it is to go there."""
        unseen = [floor & ~self._raid.seen for floor in _FLOORS]
        new = sum(floor for floor in unseen if floor.bit_count() >= _NEW_WITH_UNSEEN)
        return {_NEW_ROOM: new | _DOORWAYS & ~self._raid.seen, _NOOK: sum(unseen) - new}

    def _choose_a_way(self) -> None:
        raid = self._raid
        here = raid.raider.body.tile
        known = EVERYWHERE if self._knows else raid.seen
        ways = self._find_ways(raid.world.level, frozenset(raid.doors), here, known)
        wishes = [
            (ways.steps[tile] + reluctance + self._hunch(tile), tile, reluctance)
            for tile, reluctance in self._goals(ways)
            if tile in ways.steps and tile != here
        ]
        _, self._goal, reluctance = min(wishes, default=(0, here, 0))
        self._unseen = self._unexplored().get(reluctance, 0)
        self._way = ways.to(self._goal)

    def _hunch(self, tile: int) -> int:
        place = lot.place_of(tile)
        room = self._raid.tipped_room
        if room is None:
            return self._hunches[lot.room_at(place)]
        return _FAITH_IN_A_TIP * max(0, place.steps_to(lot.middle_of(room)) - _ROOM_RADIUS)

    def _goals(self, ways: Ways) -> Iterator[tuple[int, int]]:
        raid = self._raid
        if self._is_leaving() and lot.FRONT_DOOR.tile in ways.steps:
            yield lot.FRONT_DOOR.tile, 0
        elif self._knows:
            yield from ((tile, 0) for tile, dollars in raid.boxes.items() if dollars)
        else:
            yield from ((tile, _BACKPACK) for tile in raid.world.backpacks)
            yield from ((tile, 0) for tile in raid.spotted if tile in raid.boxes)
            yield from ((tile, _ALCOVE) for tile in raid.world.level.dark - raid.searched)
            for reluctance, unseen in self._unexplored().items():
                edge = _beside(unseen)
                yield from ((tile, reluctance) for tile in ways.steps if edge >> tile & 1)
            # What lies past lava may show only from the right spot on its edge.
            shore = _beside(sum(1 << tile for tile in raid.world.level.lava))
            untrodden = ways.steps.keys() - self._trodden
            yield from ((tile, _UNTRODDEN) for tile in untrodden if shore >> tile & 1)


def _beside(tiles: int) -> int:
    return tiles << 1 | tiles >> 1 | tiles << lot.COLUMNS | tiles >> lot.COLUMNS


def standard_burglar(raid: Raid, seed: int, ways: FindWays = Ways) -> Burglar:
    """The hired burglar and the nightly raider, who doesn't know the plan."""
    dice = Dice(seed)
    skill = dice.choice(_NIGHTS)
    return Burglar(raid, dice.state, skill, ways=ways)


def play_out(raid: Raid, burglar: Burglar, limit: int = TIME) -> Work[Account]:
    """Plays to the end. The raider is caught once `limit` ticks have gone."""
    while raid.account is None:
        burglar.act()
        raid.step()
        if raid.world.now >= limit:
            raid.end(Ending.CAUGHT)
        yield
    return raid.account
