"""Computer farmers for the century."""

from collections.abc import Callable

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.crew import WAGE
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.land import QUADS, Chore
from bbs.doors.zombie.rules.seasons import CENTURY

Job = tuple[Chore, int]
Farmer = Callable[[Farm], Job | None]
"""Picks the season's chore and quad, or None to hire."""

JOBS = [(chore, quad) for chore in Chore for quad in QUADS]

_LAST_SEASON_TO_HIRE = 300
# Seasons that must remain for a chore to lead to a harvest.
_LEAD_TIME = {Chore.PLOW: 6, Chore.SEED: 3, Chore.REAP: 0}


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


def do_a_job(farm: Farm, farmer: Farmer) -> None:
    """Does the job that the farmer picks, or hires a hand if it picks none."""
    if job := farmer(farm):
        farm.work(*job)
    else:
        farm.hire()
