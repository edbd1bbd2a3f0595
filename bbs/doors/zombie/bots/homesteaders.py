"""Computer players for Homestead. They know only what the screen shows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf

from bbs.doors.zombie.rules.homestead.almanac import SEASONS_AHEAD, forecast
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, weather_effect
from bbs.doors.zombie.rules.homestead.farm import MANURE, ROT, SEASONS, WORST_SOIL, Homestead
from bbs.doors.zombie.rules.homestead.improvements import GRADES, Improvement
from bbs.doors.zombie.rules.homestead.market import GLUT_KEPT, GLUT_PER_LOT, LOT

Offer = tuple[float, Callable[[], object]]
"""What a job is thought to be worth, and the job."""

SHOPPING = (
    Improvement.SILO,
    Improvement.TRACTOR,
    Improvement.GUNS,
    Improvement.FENCES,
    Improvement.SCARECROW,
    Improvement.WINDMILL,
)

_SEED_MONEY = 100
_LAST_SEASON_TO_BUY = 60
# The planner's rules of thumb, in dollars.
_SOIL_POINT = 4.0
_QUAD_SEASON = 25
_JOB = 50
_GOOD_PRICE = 1.25


def shop(farm: Homestead, order: Sequence[Improvement] = SHOPPING) -> None:
    """Buys the first grade of each in turn, then the second, while they can still pay."""
    for grade in range(GRADES if farm.season < _LAST_SEASON_TO_BUY else 0):
        for improvement in order:
            if farm.grades[improvement] == grade:
                if farm.money >= (farm.cost(improvement) or 0) + _SEED_MONEY:
                    farm.buy(improvement)
                return


def biggest_number(farm: Homestead) -> None:
    """Does the job with the most dollars beside it today, and manures worn-out soil."""
    offers: list[Offer] = [(0, farm.rest)]
    for quad, plot in farm.plots.items():
        if plot.crop and plot.ripe:
            offers.append((1 + plot.bushels * farm.cents(plot.crop), partial(farm.reap, quad)))
        elif not plot.crop and plot.soil <= WORST_SOIL + MANURE // 2:
            offers.append((inf, partial(farm.manure, quad)))
        elif not plot.crop:
            offers += [
                (plot.promise * farm.cents(crop), partial(farm.sow, quad, crop))
                for crop in Crop
                if not farm.why_not_sow(crop)
            ]
            if plot.soil < farm.effect(Improvement.TRACTOR):
                offers.append((1, partial(farm.manure, quad)))
    _take_the_best(offers)


def planner(farm: Homestead) -> None:
    """Sows by the almanac, looks after the soil, and holds a crop back for a better price."""
    for crop in Crop:
        while farm.silo[crop] and _is_time_to_sell(farm, crop):
            farm.sell_lot(crop)
    offers: list[Offer] = [(0, farm.rest)]
    for quad, plot in farm.plots.items():
        if plot.crop and plot.ripe:
            offers.append(_reaping(farm, quad, plot.crop))
        elif not plot.crop:
            offers += _uses_of_bare_ground(farm, quad)
    _take_the_best(offers)


def _take_the_best(offers: list[Offer]) -> None:
    max(offers, key=lambda offer: offer[0])[1]()


def _price(farm: Homestead, crop: Crop, ahead: int, unsold: int = 0) -> float:
    """The dollars that a bushel should fetch in so many seasons, after `unsold` others have."""
    if not ahead:
        return farm.cents(crop) / 100
    if farm.season + ahead >= SEASONS:
        return 0
    demand = forecast(farm.seed, farm.season + ahead).demand(crop) if ahead < SEASONS_AHEAD else 100
    glut = farm.market.glut[crop] * (GLUT_KEPT / 100) ** ahead + unsold * GLUT_PER_LOT / LOT * 0.7
    return HABITS[crop].cents * farm.market.level[crop] * demand * (100 - glut) / 100**4


def _best_later(farm: Homestead, crop: Crop) -> float:
    return max(_price(farm, crop, ahead) for ahead in range(1, SEASONS_AHEAD))


def _is_time_to_sell(farm: Homestead, crop: Crop) -> bool:
    now = _price(farm, crop, 0)
    later = _best_later(farm, crop)
    crowded = farm.silo_room < LOT or farm.season > SEASONS - 10 or farm.money < _SEED_MONEY
    return now >= later * 0.85 and (crowded or now >= _GOOD_PRICE * HABITS[crop].cents / 100)


def _reaping(farm: Homestead, quad: int, crop: Crop) -> Offer:
    bushels = farm.plots[quad].bushels
    now = _price(farm, crop, 0)
    fits = HABITS[crop].keeps and bushels <= farm.silo_room
    if fits and not _is_time_to_sell(farm, crop):
        return 3 * _JOB + bushels * now * ROT / 100, partial(farm.reap, quad, keep=True)
    later = max(
        bushels * _price(farm, crop, ahead) * (1 - ROT / 100) ** ahead - _QUAD_SEASON * ahead
        for ahead in (1, 2)
    )
    gain = bushels * now - later
    return gain + (2 * _JOB if gain > 0 else 0), partial(farm.reap, quad)


def _uses_of_bare_ground(farm: Homestead, quad: int) -> Iterator[Offer]:
    plot = farm.plots[quad]
    shelter = farm.effect(Improvement.WINDMILL)
    room = farm.effect(Improvement.TRACTOR) - plot.soil
    point = _SOIL_POINT * min(1, (SEASONS - farm.season) / 16)
    if room > 0:
        yield min(room, MANURE) * point, partial(farm.manure, quad)
    for crop in Crop:
        if farm.why_not_sow(crop):
            continue
        habit = HABITS[crop]
        bushels = float(plot.promise)
        for ahead in range(habit.seasons):
            weather = forecast(farm.seed, farm.season + ahead).weather
            bushels *= 1 + weather_effect(crop, weather, shelter) / 100
        unsold = farm.silo[crop] + sum(o.bushels for o in farm.plots.values() if o.crop is crop)
        price = max(
            _price(farm, crop, habit.seasons + late, unsold) * 0.85**late for late in (0, 1)
        )
        costs = habit.seed + _JOB + _QUAD_SEASON * habit.seasons - min(room, habit.soil) * point
        yield bushels * price - costs, partial(farm.sow, quad, crop)
