"""A house's guards: players of the arena, who give its orders and die by its rules."""

from typing import NamedTuple

from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.doors.quake.rules import movement, walks
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import GUNS, Weapon, seconds
from bbs.doors.quake.rules.pieces import Body, Player, Team
from bbs.doors.quake.rules.world import World

_THINKS_EVERY = seconds(0.3)
"""A guard takes a step at each thought, and so is slower than a raider with empty hands."""
_ROUNDS = 10
"""A guard always has this many, and leaves them to whoever fells him."""


class Grade(NamedTuple):
    """What a guard is made of."""

    health: int
    weapon: Weapon
    reaction: int
    """From seeing the raider to the first shot."""
    fires: float
    """The chance of a shot at each thought."""
    closes_to: int | None
    """How near he chases. With None, only a bell moves him."""


GRADES = {
    Ware.WATCHMAN: Grade(40, Weapon.SHOTGUN, seconds(0.75), 0.38, None),
    Ware.BOUNCER: Grade(60, Weapon.SUPER_SHOTGUN, seconds(1.2), 0.35, 3),
    Ware.CAPTAIN: Grade(70, Weapon.NAILGUN, seconds(1.2), 0.25, 4),
}


class Guard:
    """He joins the world only when he is seen or called, so a far one costs nothing."""

    def __init__(self, ware: Ware, post: int) -> None:
        self.ware = ware
        self.grade = grade = GRADES[ware]
        body = Body(post, {Weapon.AXE, grade.weapon}, grade.weapon, health=grade.health)
        body.ammo = dict.fromkeys(body.ammo, 0)
        self.player = Player(ware.label, 0, Team.RED, body, alive=True)
        self.bound_for: int | None = None
        self._calm_at = 0
        self._reload()

    def wake(self, world: World) -> None:
        """Puts him in the world, unless he is there."""
        if self.player not in world.players:
            world.players.append(self.player)
            self._calm_at = world.now

    def act(self, world: World, raider: Player) -> None:
        """Gives his orders for this tick."""
        if world.now % _THINKS_EVERY:
            return
        level = world.level
        here = self.player.body.tile
        there = raider.body.tile
        if not level.in_sight(here, there):
            self._calm_at = world.now
            self._walk(world)
            return
        grade = self.grade
        if world.now - self._calm_at >= grade.reaction and world.dice.chance(grade.fires):
            self._reload()
            weapons.pull_trigger(world, self.player, Direction.towards(*level.offset(here, there)))
        self.bound_for = there if grade.closes_to else None
        if grade.closes_to and level.distance(here, there) > grade.closes_to:
            self._walk(world)

    def _reload(self) -> None:
        ammo = GUNS[self.grade.weapon].ammo
        assert ammo
        self.player.body.ammo[ammo] = _ROUNDS

    def _walk(self, world: World) -> None:
        if self.bound_for is None:
            return
        here = self.player.body.tile
        if walk := walks.across_the_map(world.level, here, [self.bound_for], None):
            way = Direction.towards(*world.level.offset(here, walk[1]))
            movement.steer(world, self.player, way, single_step=True)
        else:
            self.bound_for = None
