"""The things in an arena: players, cashboxes, coins and missiles."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import (
    FULL_HEALTH,
    STARTING_SHELLS,
    Ammo,
    Armour,
    Item,
    Power,
    Weapon,
)

NEVER = -(10**9)


class Team(StrEnum):
    """The two sides."""

    RED = "Red"
    BLUE = "Blue"


class Presence(Enum):
    """Whether a player's caller is there."""

    HERE = auto()
    LEAVING = auto()
    """The caller has gone, and their body is still there to be shot."""
    AWAY = auto()
    """The body has gone too. The cashbox stays until the player is removed."""


class BoxAction(StrEnum):
    """What a press of the cashbox key does."""

    DROP = "drop"
    HALF = "half"
    ALL = "all"
    CHECK = "check"


@dataclass(slots=True)
class Hook:
    """A grappling hook that is out."""

    direction: Direction
    tip: int
    biting: bool = False


@dataclass(slots=True)
class Body:
    """All that ends with one life."""

    tile: int
    weapons: set[Weapon]
    weapon: Weapon = Weapon.SHOTGUN
    ammo: dict[Ammo, int] = field(
        default_factory=lambda: dict.fromkeys(Ammo, 0) | {Ammo.SHELLS: STARTING_SHELLS}
    )
    health: int = FULL_HEALTH
    armour: Armour | None = None
    armour_points: int = 0
    powers: dict[Power, int] = field(default_factory=dict)
    """The tick at which each one ends."""

    heading: Direction = Direction.EAST
    run: Direction | None = None
    turn: Direction | None = None
    """Asked for, and taken at the next opening."""
    single_step: bool = False
    stride_left: int = 0
    leap_left: int = 0
    hook: Hook | None = None
    grip: Direction | None = None
    """The side of the wall that the player hangs from."""

    aim: Direction = Direction.EAST
    trigger_until: int = NEVER
    ready_at: int = 0
    hurt_at: int = NEVER
    fought_at: int = NEVER
    pushed_by: "Player | None" = None
    pushed_at: int = NEVER

    @property
    def in_flight(self) -> bool:
        """Whether it is leaping, or being pulled by its hook."""
        return bool(self.leap_left) or (self.hook is not None and self.hook.biting)

    @property
    def aloft(self) -> bool:
        """Whether it is off the ground: in flight, or hanging from a wall."""
        return self.grip is not None or self.in_flight


@dataclass(slots=True)
class Tally:
    """A player's figures for the standings."""

    kills: int = 0
    deaths: int = 0
    loot: int = 0
    biggest_heist: int = 0


@dataclass(slots=True, eq=False)
class Player:
    """A caller's or a bot's place in the match."""

    name: str
    uniform: int
    team: Team | None
    body: Body
    alive: bool = False
    presence: Presence = Presence.HERE
    respawn_at: int = 0
    vanishes_at: int = 0
    reading_until: int = 0
    """Bots leave a newcomer alone until then."""
    sheltered: bool = False
    """Bots fight this player as the easiest would."""
    cash: int = 0
    box: "Cashbox | None" = None
    """While it is somewhere on the level."""
    tally: Tally = field(default_factory=Tally)

    @property
    def score(self) -> int:
        """The money in the player's pocket and box."""
        return self.cash + (self.box.dollars if self.box else 0)

    def sides_with(self, other: "Player") -> bool:
        """Whether the other is this player, or a teammate."""
        return other is self or (self.team is not None and other.team is self.team)


@dataclass(slots=True, eq=False)
class Cashbox:
    """Where a player's money is stashed."""

    owner: Player
    tile: int
    high: bool = False
    """Up on a wall, where only a hook reaches."""
    dollars: int = 0
    next_deposit: BoxAction | None = BoxAction.HALF
    """None once its owner has stepped away."""
    hits: int = 0
    hit_at: int = NEVER


@dataclass(slots=True)
class Spot:
    """A place where the map puts an item."""

    stock: Item
    holds: Item | None = None
    coming: Item | None = None
    due_at: int = 0


@dataclass(frozen=True, slots=True)
class Coin:
    """One that a player dropped. It is in the air from `origin` until `lands_at`."""

    dollars: int
    origin: int
    lands_at: int
    expires_at: int


@dataclass(frozen=True, slots=True)
class Backpack:
    """What a dead player dropped."""

    weapon: Weapon
    ammo: dict[Ammo, int]
    expires_at: int


@dataclass(slots=True, eq=False)
class Missile:
    """It moves in steps of `dx`, `dy`, the longer of which is one tile."""

    owner: Player
    weapon: Weapon
    tile: int
    x: float
    y: float
    dx: float
    dy: float
    steps_per_tick: float
    fired_at: int
    progress: float = 0.0


@dataclass(slots=True)
class Ledger:
    """With what is carried, boxed and lying about, these always balance."""

    minted: int = 0
    expired: int = 0
    departed: int = 0
