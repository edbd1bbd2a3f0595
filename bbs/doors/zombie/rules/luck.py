"""The ten random events: their odds, and how the size of the crew scales them."""

from dataclasses import dataclass
from enum import StrEnum

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.land import RIPEN, Chore, Ground, Square, change

ONE_IN = 32


class Luck(StrEnum):
    """What can befall the farm."""

    DROUGHT = "drought"
    TRACTOR = "tractor"
    BIRDS = "birds"
    SELF_SEEDING = "self-seeding"
    INSECTS = "insects"
    RAIN = "rain"
    ZOMBIES = "zombies"
    FREE_HAND = "free hand"
    TAX = "tax"
    WINDFALL = "windfall"

    @property
    def bad(self) -> bool:
        """Whether this event harms the farm."""
        return any(self is bad for bad, _ in PAIRS)


# Each is a bad event and a good one, which share one roll.
PAIRS = (
    (Luck.DROUGHT, Luck.TRACTOR),
    (Luck.BIRDS, Luck.SELF_SEEDING),
    (Luck.INSECTS, Luck.RAIN),
    (Luck.ZOMBIES, Luck.FREE_HAND),
    (Luck.TAX, Luck.WINDFALL),
)

ON_THE_LAND = {
    Luck.DROUGHT: change(Ground.PLOWED, Ground.UNBROKEN),
    Luck.TRACTOR: Chore.PLOW.value,
    Luck.BIRDS: change(Ground.SEEDLINGS, Ground.PLOWED),
    Luck.SELF_SEEDING: Chore.SEED.value,
    Luck.INSECTS: change(Ground.CROPS, Ground.PLOWED),
    Luck.RAIN: RIPEN,
}


@dataclass(frozen=True)
class Report:
    """An event that has happened."""

    luck: Luck
    season: int
    dollars: int = 0
    """Gained, or lost if below zero."""
    square: Square | None = None
    cells: bytes = b""
    """The cells that it changed."""
    who: str = ""


def roll(dice: Dice) -> list[Luck]:
    """One season's events."""
    return [dice.choice(pair) for pair in PAIRS if dice.below(ONE_IN) == 0]


def reach(luck: Luck, people: int) -> int:
    """The side of the square that a land event covers."""
    return 19 - 2 * people if luck.bad else 7 + 2 * people


def tax(money: int, people: int) -> int:
    """What a tax takes. A bigger crew pays less."""
    return money // (9 + people)


def windfall(money: int, people: int) -> int:
    """What a windfall brings. A bigger crew gets more."""
    return money // (11 - people)
