"""Plays Zombie MOTIF's games to their ends, with no screen."""

from collections.abc import Callable

from bbs.doors.zombie.bots.farmers import Farmer, do_a_job
from bbs.doors.zombie.bots.fighter import HUMAN_REACTION_MS, Fighter
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fight, Moment
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.yard import Direction

Homesteader = Callable[[Homestead], None]
"""Does one job, or rests."""


def fight_out(
    fight: Fight,
    step: Callable[[Direction | None], Moment],
    reaction_ms: int = HUMAN_REACTION_MS,
) -> None:
    """Play `fight` to its end, through the `step` of whatever holds it."""
    fighter = Fighter(reaction_ms)
    while not fight.fate:
        step(fighter.choose(fight))


def drill_out(drill: Drill) -> Drill:
    """Plays a drill to its end."""
    while True:
        fight_out(drill.fight, drill.step)
        if drill.over:
            return drill
        drill.next_wave()


def farm_out(farm: Farm, farmer: Farmer) -> Farm:
    """Plays a farm to its end."""
    while not farm.over:
        if farm.invasion:
            fight_out(farm.invasion.fight, farm.defend)
            farm.back_to_work()
        else:
            do_a_job(farm, farmer)
    return farm
