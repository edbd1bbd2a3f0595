"""Computer players, for the tests and the balance figures."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.crew import WAGE
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import (
    HEIGHT,
    TICKS_PER_SECOND,
    WIDTH,
    Direction,
    Fight,
    Moment,
    Spot,
    Zombie,
    distance,
    in_yard,
    sign,
)
from bbs.doors.zombie.rules.land import QUADS, Chore
from bbs.doors.zombie.rules.seasons import CENTURY

Job = tuple[Chore, int]
Farmer = Callable[[Farm], Job | None]
"""Picks the season's chore and quad, or None to hire."""

JOBS = [(chore, quad) for chore in Chore for quad in QUADS]
HUMAN_REACTION_MS = 300

_LAST_SEASON_TO_HIRE = 300
# Seasons that must remain for a chore to lead to a harvest.
_LEAD_TIME = {Chore.PLOW: 6, Chore.SEED: 3, Chore.REAP: 0}
_CENTRE = (WIDTH // 2, HEIGHT // 2)


def good_farmer(farm: Farm) -> Job | None:
    """Hires while a hand can still pay their way, and otherwise changes the most cells."""
    if _can_hire(farm) and farm.season < _LAST_SEASON_TO_HIRE:
        return None
    useful = [job for job in JOBS if farm.season + _LEAD_TIME[job[0]] < CENTURY]
    return max(reversed(useful), key=lambda job: farm.would_change(*job))


def random_farmer(dice: Dice) -> Farmer:
    """Picks evenly among the twelve jobs and, when it is allowed, hiring."""
    return lambda farm: dice.choice([*JOBS, None] if _can_hire(farm) else JOBS)


def _can_hire(farm: Farm) -> bool:
    return farm.money >= WAGE and not farm.crew.full


@dataclass(frozen=True)
class _Glimpse:
    """The yard as a bot last saw it."""

    zombies: list[Zombie]
    barriers: frozenset[Spot]


class Fighter:
    """Knows where it stands, but sees the yard as it was a reaction time ago.

    It doesn't know whose slot is next, and takes as long again to move a finger to another key.
    """

    def __init__(self, reaction_ms: int = HUMAN_REACTION_MS) -> None:
        self._lag = max(1, ceil(reaction_ms * TICKS_PER_SECOND / 1000))
        # The newest frame is already one tick old when a step is taken.
        self._seen: deque[_Glimpse] = deque(maxlen=self._lag)
        self._finger: Direction | None = None
        self._rested = 0

    def choose(self, fight: Fight) -> Direction | None:
        self._seen.append(_Glimpse(fight.zombies, frozenset(fight.barriers)))
        self._rested += 1
        within_reach = list(Direction) if self._rested >= self._lag else [self._finger]
        step = max([None, *within_reach], key=lambda way: self._worth(fight.player, way))
        if step not in (None, self._finger):
            self._finger, self._rested = step, 0
        return step

    def _worth(self, player: Spot, way: Direction | None) -> float:
        seen = self._seen[0]
        spot = way.beyond(player) if way else player
        if not in_yard(spot) or (way and spot in seen.barriers):
            return -10_000
        worth = -0.3 * distance(spot, _CENTRE)
        for zombie in seen.zombies:
            gap = min(distance(spot, part) for part in zombie.parts)
            bearing = _bearing(spot, zombie.head)
            if gap == 0:
                worth -= 1000
            elif way and bearing == way.value:
                worth += 10 + 30 / gap
            else:
                worth += (1 if bearing and gap > 1 else 0) - 60 / gap**3
        return worth


def _bearing(spot: Spot, target: Spot) -> Spot | None:
    """The direction in which a shot from `spot` would hit `target`, if there is one."""
    across, down = target[0] - spot[0], target[1] - spot[1]
    if across and down and abs(across) != abs(down):
        return None
    return sign(across), sign(down)


def fight_out(
    fight: Fight,
    step: Callable[[Direction | None], Moment],
    reaction_ms: int = HUMAN_REACTION_MS,
) -> None:
    """Play `fight` to its end, through the `step` of whatever holds it."""
    fighter = Fighter(reaction_ms)
    while not fight.fate:
        step(fighter.choose(fight))


def farm_out(farm: Farm, farmer: Farmer) -> Farm:
    while not farm.over:
        if farm.invasion:
            fight_out(farm.invasion.fight, farm.defend)
            farm.back_to_work()
        elif job := farmer(farm):
            farm.work(*job)
        else:
            farm.hire()
    return farm


def drill_out(drill: Drill) -> Drill:
    while True:
        fight_out(drill.fight, drill.step)
        if drill.over:
            return drill
        drill.next_wave()
