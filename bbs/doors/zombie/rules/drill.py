"""Zombie drill: one life, and wave after wave of the fight, each faster than the last."""

from dataclasses import dataclass

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.fight import USUAL_HASTE, Direction, Fate, Fight, Moment

HASTE_PER_WAVE = 35
HEAD_POINTS = 10
WAVE_POINTS = 250
"""Both are multiplied by the wave's number."""


@dataclass
class Drill:
    """Fights in waves, for a score. It is a stored format."""

    dice: Dice
    fight: Fight
    wave: int = 1
    score: int = 0
    heads: int = 0

    @staticmethod
    def start(seed: int) -> "Drill":
        dice = Dice(seed)
        return Drill(dice, Fight.start(dice))

    @property
    def over(self) -> bool:
        return self.fight.fate not in (None, Fate.WON)

    def step(self, direction: Direction | None) -> Moment:
        moment = self.fight.step(direction)
        self.heads += len(moment.heads)
        self.score += HEAD_POINTS * self.wave * len(moment.heads)
        if moment.heads and self.fight.fate is Fate.WON:
            self.score += WAVE_POINTS * self.wave
        return moment

    def next_wave(self) -> None:
        self.fight = Fight.start(self.dice, USUAL_HASTE + HASTE_PER_WAVE * self.wave)
        self.wave += 1
