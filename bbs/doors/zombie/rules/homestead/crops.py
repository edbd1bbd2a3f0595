"""The four crops, and the weather that makes or breaks them."""

from dataclasses import dataclass
from enum import StrEnum

from bbs.doors.zombie.rules.seasons import Season


class Weather(StrEnum):
    """A season's weather."""

    FAIR = "fair"
    DRY = "dry"
    WET = "wet"
    FROST = "frost"


class Crop(StrEnum):
    """What can be sown."""

    WHEAT = "wheat"
    CORN = "corn"
    BEANS = "beans"
    PUMPKINS = "pumpkins"


@dataclass(frozen=True)
class Habit:
    """How a crop grows and sells."""

    sown: tuple[Season, ...]
    seasons: int
    """From sowing to ripeness. The season of sowing is the first."""
    seed: int
    """Dollars for a quad."""
    cents: int
    """The usual price of a bushel."""
    soil: int
    """What a harvest does to the soil, in points."""
    loves: Weather
    hates: tuple[Weather, ...]
    keeps: bool = True
    """Whether it can go in the silo."""


_S = Season
_W = Weather
HABITS = {
    Crop.WHEAT: Habit((_S.AUTUMN, _S.WINTER, _S.SPRING), 3, 20, 400, -10, _W.FROST, (_W.WET,)),
    Crop.CORN: Habit((_S.SPRING, _S.SUMMER), 2, 30, 500, -20, _W.WET, (_W.DRY, _W.FROST)),
    Crop.BEANS: Habit((_S.SPRING, _S.SUMMER, _S.AUTUMN), 1, 10, 250, 15, _W.WET, (_W.FROST,)),
    Crop.PUMPKINS: Habit(
        (_S.SUMMER, _S.AUTUMN), 2, 60, 650, -25, _W.DRY, (_W.WET, _W.FROST), keeps=False
    ),
}

LOVED = 30
HATED = -50
"""What a season of such weather does to a growing crop, in percent."""


def weather_effect(crop: Crop, weather: Weather, shelter: int = 0) -> int:
    """In percent. `shelter` is the percentage of any harm that is kept off."""
    habit = HABITS[crop]
    if weather in habit.hates:
        return HATED * (100 - shelter) // 100
    return LOVED if weather is habit.loves else 0
