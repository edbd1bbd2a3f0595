"""A raid: the arena's rules, with doors, boxes, guards and a way out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bbs.doors.quake.burglary.rules.account import Account, Ending
from bbs.doors.quake.burglary.rules.guards import Guard
from bbs.doors.quake.burglary.rules.lot import DOORMAT, FRONT_DOOR, Place, room_at
from bbs.doors.quake.burglary.rules.plan import Plan, level_of
from bbs.doors.quake.burglary.rules.wares import GUARDS, Ware
from bbs.doors.quake.rules import game, movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.events import Event, Fired, Killed, Took
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import FULL_HEALTH, TICKS_PER_SECOND, Weapon, seconds
from bbs.doors.quake.rules.pieces import Backpack, Body, Player
from bbs.doors.quake.rules.ruleset import Rule, Ruleset

SECONDS = 90
TIME = seconds(SECONDS)
TIP_OFF = seconds(50)
"""With this long left, a raider is told the box's room. No maze can then hide it for good."""
BLOWS_TO_BREAK = 8
FIRST_AID = 40
"""The health in a guard's backpack."""
BOX_WEIGHT = 60
"""A house's box weighs as many dollars as this, whatever it holds, so that one check will do."""

_RULES = Ruleset(temp1=Rule.HEAVY_MONEY)


@dataclass(frozen=True, slots=True)
class Chopped:
    """The axe struck a door."""

    blows: int


@dataclass(frozen=True, slots=True)
class Opened:
    """The raider opened a box. A decoy has no dollars."""

    dollars: int
    answered: bool
    """Whether its bell brings a guard."""


@dataclass(frozen=True, slots=True)
class CarriedOut:
    """Money left by the front door."""

    dollars: int


Happening: TypeAlias = Event | Chopped | Opened | CarriedOut


class Raid:
    """One raider in one house. `cash` is what each box holds, where that isn't the plan's one."""

    def __init__(self, plan: Plan, seed: int, cash: Mapping[Place, int] | None = None) -> None:
        self.plan = plan
        self.doors = {place.tile: 0 for place in plan.places(Ware.DOOR)}
        """Those that are still shut, with the blows that each has taken."""
        self.boxes = {place.tile: 0 for place in plan.places(Ware.DECOY)}
        """Those that are not yet opened, with their dollars."""
        for place, dollars in (cash or {plan.box: BOX_WEIGHT}).items():
            self.boxes[place.tile] = dollars
        self.is_job = bool(cash)
        self.total = sum(self.boxes.values())
        self.guards = [Guard(ware, place.tile) for ware, place in plan.pieces if ware in GUARDS]
        self.world = game.start(level_of(plan, frozenset(self.doors)), _RULES, seed)
        tools = {Weapon.HOOK, Weapon.AXE, Weapon.SHOTGUN}
        body = Body(DOORMAT.tile, tools, heading=Direction.NORTH)
        self.raider = Player("You", 0, None, body, alive=True)
        self.world.players.append(self.raider)
        self.carried_out = 0
        self.decoys_opened = 0
        self.seen = 0
        """The tiles that have been in sight, one bit each."""
        self.searched: set[int] = set()
        """The alcoves that the raider has been beside."""
        self.spotted: set[int] = set()
        """The tiles on which the raider has seen a box."""
        self.account: Account | None = None
        """Set when it is over."""
        self.look()

    @property
    def ticks_left(self) -> int:
        """Until the raider is caught."""
        return TIME - self.world.now

    @property
    def tipped_room(self) -> int | None:
        """The room that the box is in, from the tip-off until it is taken. A job has none."""
        is_due = self.ticks_left <= TIP_OFF and not (self.is_job or self.raider.cash)
        return room_at(self.plan.box) if is_due else None

    def step(self) -> list[Happening]:
        """Moves on by one tick, and returns what has happened."""
        world = self.world
        body = self.raider.body
        stood_on = body.tile
        for guard in self.guards:
            if guard.player in world.players:
                guard.act(world, self.raider)
        events = self._step_with_the_right_tool()
        happenings: list[Happening] = [*events]
        for event in events:
            match event:
                case Fired(self.raider, Weapon.AXE, ((tile,),)) if tile in self.doors:
                    happenings.append(self._chop(tile))
                case Took(self.raider, Backpack()):
                    body.health = min(FULL_HEALTH, body.health + FIRST_AID)
                case Killed(self.raider, killer):
                    self.end(Ending.KILLED, f"a {killer.name.lower()}" if killer else "the lava")
                case Killed(guard_felled):
                    world.players.remove(guard_felled)
        if body.tile != stood_on and self.raider.alive:
            self.look()
            happenings += self._arrive(body.tile)
        if self.ticks_left <= 0:
            self.end(Ending.CAUGHT)
        return happenings

    def end(self, ending: Ending, killer: str = "") -> None:
        """The first ending stands."""
        self.account = self.account or Account(
            ending,
            seconds=-(-self.world.now // TICKS_PER_SECOND),
            found=sum(self.boxes.values()) < self.total,
            decoys=self.decoys_opened,
            doors=self.plan.owned(Ware.DOOR) - len(self.doors),
            guards=sum(not guard.player.alive for guard in self.guards),
            killer=killer,
        )

    def tool_for(self, direction: Direction) -> Weapon | None:
        """What a shot that way takes in place of the gun: the axe at a door, the hook at lava."""
        ahead = self.world.level.beside(self.raider.body.tile, direction)
        if ahead in self.doors:
            tool = Weapon.AXE
        elif ahead in self.world.level.lava:
            tool = Weapon.HOOK
        else:
            return None
        return None if weapons.target(self.world, self.raider, direction) else tool

    def _step_with_the_right_tool(self) -> list[Event]:
        body = self.raider.body
        in_hand = body.weapon
        tool = self.tool_for(body.aim) if body.trigger_until > self.world.now else None
        if tool is None:
            return game.step(self.world)
        body.weapon = tool
        events = game.step(self.world)
        if body.weapon is tool:
            body.weapon = in_hand
        return events

    def _chop(self, door: int) -> Chopped:
        self.doors[door] = blows = self.doors[door] + 1
        if blows == BLOWS_TO_BREAK:
            del self.doors[door]
            self.world.level = level_of(self.plan, frozenset(self.doors))
            self.look()
        return Chopped(blows)

    def look(self) -> None:
        """Notes what the raider sees from here, and wakes the guards who see the raider."""
        level = self.world.level
        here = self.raider.body.tile
        view = level.sight(here)
        self.seen |= view
        for tile in level.dark - self.searched:
            if view >> tile & 1 and level.touching(here, tile):
                self.searched.add(tile)
        for tile in self.boxes:
            if view >> tile & 1 and (tile not in level.dark or tile in self.searched):
                self.spotted.add(tile)
        for guard in self.guards:
            if guard.player.alive and view >> guard.player.body.tile & 1:
                guard.wake(self.world)

    def _arrive(self, tile: int) -> list[Happening]:
        raider = self.raider
        if tile in self.boxes:
            dollars = self.boxes.pop(tile)
            raider.cash += dollars
            self.decoys_opened += not dollars
            return [Opened(dollars, answered=self._ring(tile))]
        if tile != FRONT_DOOR.tile or not raider.cash:
            return []
        dollars = raider.cash
        raider.cash = 0
        self.carried_out += dollars
        movement.stop(raider)
        if self.carried_out == self.total:
            self.end(Ending.ESCAPED)
        return [CarriedOut(dollars)]

    def _ring(self, box: int) -> bool:
        """Every box has a bell, which calls the nearest guard who can walk there."""
        standing = {guard.player.body.tile: guard for guard in self.guards if guard.player.alive}
        for tile in self.world.level.spread(box, on_foot=True):
            if guard := standing.get(tile):
                guard.wake(self.world)
                guard.bound_for = box
                return True
        return False
