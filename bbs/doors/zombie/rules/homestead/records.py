"""The parts of a homestead's state. All are stored in its save."""

from dataclasses import dataclass, field
from enum import StrEnum

from bbs.doors.zombie.rules.fight import Fight
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.land import QUAD_SIDE

FIRST_MONEY = 150
CELLS = QUAD_SIDE * QUAD_SIDE
FIRST_SOIL = 80


class Cause(StrEnum):
    """What the news can be about."""

    LOVED = "loved"
    HATED = "hated"
    CROWS = "crows"
    ROT = "rot"
    TRAMPLED = "trampled"


@dataclass(frozen=True)
class News:
    """Something that a season did to a crop."""

    cause: Cause
    quad: int
    crop: Crop
    bushels: int
    """Gained, or lost if below zero."""


@dataclass(frozen=True)
class Harvest:
    """What the hands reaped in a quad."""

    quad: int
    crop: Crop
    bushels: int
    dollars: int
    """For those of the bushels that didn't go into the silo."""


@dataclass
class Plot:
    """One quad."""

    soil: int = FIRST_SOIL
    fouled: int = 0
    crop: Crop | None = None
    bushels: int = 0
    wait: int = 0
    """Seasons until it is ripe."""
    left_until: int = 0
    """The hands neither reap nor sow here before this season."""

    @property
    def ripe(self) -> bool:
        """Whether a crop stands ready to be reaped."""
        return self.crop is not None and not self.wait

    @property
    def promise(self) -> int:
        """The bushels that a sowing starts with."""
        return (CELLS - self.fouled) * self.soil // 100

    def clear(self) -> None:
        """Leaves the ground bare."""
        self.crop = None
        self.bushels = 0
        self.wait = 0


@dataclass
class Raid:
    """It stays until its ending has been seen, and the season waits till then."""

    quad: int
    fight: Fight
    delegated: bool = False
    """Whether the player left the fight to a farmhand."""


@dataclass(frozen=True)
class Contract:
    """A promise of bushels at a fixed price. The hands fill it before they sell to anybody else."""

    crop: Crop
    bushels: int
    """Those still owed."""
    cents: int
    due: int
    """The last season whose harvest counts."""


class Matter(StrEnum):
    """What the game can stop for."""

    DEED = "deed"
    FORECAST = "forecast"
    PRICE = "price"
    BUYER = "buyer"
    DROVER = "drover"
    MERCHANT = "merchant"
    RAINMAKER = "rainmaker"
    PEDLAR = "pedlar"


@dataclass(frozen=True)
class Stop:
    """A question that the season waits on. Each matter uses only the fields that it needs."""

    matter: Matter
    quads: tuple[int, ...] = ()
    crop: Crop | None = None
    until: int = 0
    """The season of the better price."""
    dollars: int = 0
    """What a visitor pays, or asks."""
    item: Improvement | None = None
    contract: Contract | None = None


@dataclass
class Ledger:
    """The totals for the summary, and for pacing the stops."""

    harvests: dict[Crop, int] = field(default_factory=lambda: dict.fromkeys(Crop, 0))
    best_sale: int = 0
    spent: int = 0
    """On improvements."""
    fights_won: int = 0
    fights_delegated: int = 0
    summers: list[int] = field(default_factory=lambda: [FIRST_MONEY])
    """The farm's worth as each Summer began."""
    raids: list[int] = field(default_factory=list)
    visitors: int = 0
    almanac_stops: int = 0
    changes: int = 0
    """Of rotation, after the deed."""
    contracts_filled: int = 0
    forfeits: int = 0
    """Dollars paid for contracts that fell short."""
    weather_losses: int = 0
    """In bushels."""
