"""Chooses a day's lease and sets its marks, both from bots' games.

Luck counts for much in three years: on about half of all seeds some habit beats a farmer who reads
the cards. So seeds are drawn until one ranks habit, reading and planning in that order, clearly.
"""

from dataclasses import dataclass

from bbs.doors.kit import Dice, Marks, Work, keeping
from bbs.doors.zombie.bots.homesteaders import (
    Homesteader,
    biggest_number,
    creature_of_habit,
    planner,
    speculator,
    until_raid,
)
from bbs.doors.zombie.rules.homestead.answers import Say
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease

_HABITS = (
    *(speculator(crop) for crop in Crop),
    *(creature_of_habit(crop, Say.YES, 3) for crop in Crop),
    *(creature_of_habit(crop, Say.YES) for crop in Crop),
    creature_of_habit(),
)
"""Each favourite crop with three ways of meeting offers, and the plain rotations."""
_READING_LEAD = 1.2
"""What the biggest-number bot should earn, as a multiple of the best habit's worth."""
_PLANNING_LEAD = 1.08
"""And the planner, as a multiple of the biggest-number bot's."""
_MAX_DRAWS = 20
_MONDAY_BRONZE = 30
_BRONZE_PER_DAY = 10
"""Where bronze lies on the way from the best habit to the biggest-number bot, in percent."""
_STEP = 10
_DEALS_KEPT = 8


@dataclass(frozen=True)
class Deal:
    """A seed for a lease, and what the bots' farms were worth on it."""

    seed: int
    by_habit: int
    by_reading: int
    by_planning: int

    @property
    def fairness(self) -> float:
        """The lesser of the two leads, as a share of what it should be."""
        reading = self.by_reading / self.by_habit / _READING_LEAD
        planning = self.by_planning / self.by_reading / _PLANNING_LEAD
        return min(reading, planning)


@keeping(_DEALS_KEPT)
def deal_for(lease: Lease, weekday: int, seed: int) -> Work[Deal]:
    """The deal that a day's seed leads to. The last few are kept, as everybody plays today's."""
    return (yield from _fairest(lease, weekday, Dice(seed)))


def lease_marks(lease: Lease, weekday: int, seed: int) -> Work[Marks]:
    """Bronze takes reading the cards, silver takes more, and gold is the planner's own score."""
    deal = yield from deal_for(lease, weekday, seed)
    # Sorted, for the rare day whose fairest draw still has the bots out of order.
    low, middle, gold = sorted((deal.by_habit, deal.by_reading, deal.by_planning))
    bronze = low + (middle - low) * (_MONDAY_BRONZE + _BRONZE_PER_DAY * weekday) // 100
    silver = (middle + gold) // 2
    gold = gold // _STEP * _STEP
    silver = min(silver // _STEP * _STEP, gold - _STEP)
    bronze = min(bronze // _STEP * _STEP, silver - _STEP)
    return Marks(bronze, silver, gold)


def _fairest(lease: Lease, weekday: int, dice: Dice) -> Work[Deal]:
    """The first draw that is fair, or else the nearest to it."""
    best = None
    for _ in range(_MAX_DRAWS):
        to_beat = best.fairness if best else 0
        if to_beat >= 1:
            break
        deal = yield from _try_out(lease, weekday, dice.below(1 << 63), to_beat)
        if deal and deal.fairness > to_beat:
            best = deal
    assert best
    return best


def _try_out(lease: Lease, weekday: int, seed: int, to_beat: float) -> Work[Deal | None]:
    """Gives up once a habit shows that the deal can't be that fair, since the planner is slow."""

    def worth(bot: Homesteader) -> Work[int]:
        farm = start_lease(seed, lease, weekday)
        yield from until_raid(farm, bot)
        return max(1, farm.worth)

    by_reading = yield from worth(biggest_number)
    by_habit = 0
    for habit in _HABITS:
        by_habit = max(by_habit, (yield from worth(habit)))
        if by_reading / by_habit / _READING_LEAD <= to_beat:
            return None
    return Deal(seed, by_habit, by_reading, (yield from worth(planner)))
