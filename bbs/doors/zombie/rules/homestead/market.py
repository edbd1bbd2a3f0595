"""Prices, which wander by themselves and sag under whatever the player sells."""

from dataclasses import dataclass, field

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.homestead.almanac import Outlook
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop

LOT = 64
"""Bushels. Each lot that is sold takes `GLUT_PER_LOT` percent off the price."""
GLUT_PER_LOT = 18
MAX_GLUT = 50
GLUT_KEPT = 75
_WANDER = 9


def _each_crop(value: int) -> dict[Crop, int]:
    return dict.fromkeys(Crop, value)


@dataclass
class Market:
    """All in percent of each crop's usual price."""

    level: dict[Crop, int] = field(default_factory=lambda: _each_crop(100))
    glut: dict[Crop, int] = field(default_factory=lambda: _each_crop(0))

    def cents(self, crop: Crop, outlook: Outlook) -> int:
        """The price of a bushel."""
        percents = self.level[crop] * outlook.demand(crop) * (100 - self.glut[crop])
        return HABITS[crop].cents * percents // 100**3

    def sell(self, crop: Crop, bushels: int, outlook: Outlook) -> int:
        """Returns the dollars fetched."""
        dollars = bushels * self.cents(crop, outlook) // 100
        self.glut[crop] = min(MAX_GLUT, self.glut[crop] + bushels * GLUT_PER_LOT // LOT)
        return dollars

    def move(self, dice: Dice) -> None:
        """Moves each price for a new season, and lets gluts fade."""
        for crop in Crop:
            pull = round((100 - self.level[crop]) / 8)
            self.level[crop] += pull + dice.between(-_WANDER, _WANDER)
            self.glut[crop] = self.glut[crop] * GLUT_KEPT // 100
