"""A raid as it is stored, so that it can go on after a hang-up or a restart."""

from dataclasses import dataclass, field

from bbs.doors.quake.burglary.rules.account import Account
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.plan import Plan, level_of
from bbs.doors.quake.burglary.rules.raid import Raid
from bbs.doors.quake.rules.numbers import Ammo, Weapon
from bbs.doors.quake.rules.pieces import Backpack


@dataclass
class Progress:
    """All that lasts. Runs, hooks and shots in flight are lost."""

    now: int
    dice: int
    tile: int
    health: int
    weapon: Weapon
    weapons: set[Weapon]
    ammo: dict[Ammo, int]
    cash: int
    carried_out: int
    decoys_opened: int
    doors: dict[int, int]
    boxes: dict[int, int]
    backpacks: dict[int, list[Backpack]]
    guards: list[tuple[int, int, int | None]]
    """Each one's tile, his health, and where he is bound for."""
    seen: str
    """In hexadecimal, since it is too large for a number of JSON."""
    searched: set[int]
    spotted: set[int]


@dataclass
class RaidState:
    """A raid from before its start to after its end."""

    plan: Plan
    seed: int
    owner: str = ""
    prize: int = 0
    """What getting away is worth. It is only shown."""
    cash: list[tuple[Place, int]] = field(default_factory=list)
    """In a job, what each box holds."""
    progress: Progress | None = None
    account: Account | None = None

    @property
    def carried_out(self) -> int:
        """A job's score so far."""
        return self.progress.carried_out if self.progress else 0

    def note(self, raid: Raid) -> None:
        """Brings this up to date. A raider who is over lava is noted where they last stood."""
        body = raid.raider.body
        stands = body.tile in raid.world.level.footing
        self.account = raid.account
        self.progress = Progress(
            now=raid.world.now,
            dice=raid.world.dice.state,
            tile=self.progress.tile if self.progress and not stands else body.tile,
            health=body.health,
            weapon=body.weapon,
            weapons=body.weapons,
            ammo=body.ammo,
            cash=raid.raider.cash,
            carried_out=raid.carried_out,
            decoys_opened=raid.decoys_opened,
            doors=raid.doors,
            boxes=raid.boxes,
            backpacks=raid.world.backpacks,
            guards=[(g.player.body.tile, g.player.body.health, g.bound_for) for g in raid.guards],
            seen=f"{raid.seen:x}",
            searched=raid.searched,
            spotted=raid.spotted,
        )

    def raid(self) -> Raid:
        """The raid as it was last noted."""
        raid = Raid(self.plan, self.seed, dict(self.cash))
        if self.progress:
            _restore(raid, self.progress)
        raid.account = self.account
        return raid


def _restore(raid: Raid, saved: Progress) -> None:
    world = raid.world
    world.now = saved.now
    world.dice.state = saved.dice
    world.backpacks = saved.backpacks
    world.level = level_of(raid.plan, frozenset(saved.doors))
    world.players[:] = [raid.raider]
    body = raid.raider.body
    body.tile = saved.tile
    body.health = saved.health
    body.weapon = saved.weapon
    body.weapons = saved.weapons
    body.ammo = saved.ammo
    raid.raider.cash = saved.cash
    raid.carried_out = saved.carried_out
    raid.decoys_opened = saved.decoys_opened
    raid.doors = saved.doors
    raid.boxes = saved.boxes
    raid.seen = int(saved.seen, 16)
    raid.searched = saved.searched
    raid.spotted = saved.spotted
    for guard, (tile, health, bound_for) in zip(raid.guards, saved.guards, strict=True):
        guard.player.body.tile = tile
        guard.player.body.health = health
        guard.player.alive = health > 0
        guard.bound_for = bound_for
        if health and bound_for is not None:
            guard.wake(world)
    raid.look()
