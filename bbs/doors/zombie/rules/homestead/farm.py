"""The homestead, a job at a time."""

from dataclasses import dataclass, field
from enum import StrEnum

from bbs.doors.kit import Refused
from bbs.doors.zombie.rules.fight import USUAL_HASTE, Fate, Fight, Moment
from bbs.doors.zombie.rules.homestead.almanac import Outlook, Topic, dice_for, truth
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, weather_effect
from bbs.doors.zombie.rules.homestead.improvements import (
    EFFECTS,
    GRADES,
    RESALE,
    County,
    Improvement,
    county_of,
)
from bbs.doors.zombie.rules.homestead.market import LOT, Market
from bbs.doors.zombie.rules.horde import Kind
from bbs.doors.zombie.rules.land import QUAD_SIDE, QUADS
from bbs.doors.zombie.rules.seasons import Season, season_of
from bbs.doors.zombie.rules.yard import Direction

SEASONS = 100
JOBS_PER_SEASON = 2
FIRST_MONEY = 150
CELLS = QUAD_SIDE * QUAD_SIDE
FIRST_SOIL = 80
WORST_SOIL = 50
MANURE = 30
FALLOW = 3
ROT = 10
"""The percentage that a ripe crop loses in each season that it is left standing."""
RAID_AT = 1000
"""The threat that brings a raid."""
FOULED_PER_LOSS = 5
BOUNTIES = (1, 2, 4)
"""Dollars for each head in a fight that is won, by the grade of the guns."""

_USUAL_THREAT = 40
_DOLLARS_PER_THREAT = 200
_FIRST_HORDE = 19
_MAX_HORDE = 27
_HASTE_PER_RAID = 25
_KINDS = (Kind.SPITTER, Kind.BUCKET, Kind.RUNNER)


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


@dataclass
class Plot:
    """One quad."""

    soil: int = FIRST_SOIL
    fouled: int = 0
    crop: Crop | None = None
    bushels: int = 0
    wait: int = 0
    """Seasons until it is ripe."""

    @property
    def ripe(self) -> bool:
        """Whether a crop stands ready to be reaped."""
        return self.crop is not None and not self.wait

    @property
    def promise(self) -> int:
        """The bushels that a sowing starts with."""
        return (CELLS - self.fouled) * self.soil // 100


@dataclass
class Raid:
    """It stays until its ending has been seen, and no job can be done till then."""

    quad: int
    fight: Fight


@dataclass
class Ledger:
    """The totals for the summary."""

    harvests: dict[Crop, int] = field(default_factory=lambda: dict.fromkeys(Crop, 0))
    best_sale: int = 0
    spent: int = 0
    """On improvements."""
    fights_won: int = 0
    summers: list[int] = field(default_factory=lambda: [FIRST_MONEY])
    """The farm's worth as each Summer began."""
    raids: list[int] = field(default_factory=list)


@dataclass
class Homestead:
    """The whole state of 25 years. It is a stored format."""

    seed: int
    season: int = 0
    jobs: int = JOBS_PER_SEASON
    money: int = FIRST_MONEY
    plots: dict[int, Plot] = field(default_factory=lambda: {quad: Plot() for quad in QUADS})
    market: Market = field(default_factory=Market)
    silo: dict[Crop, int] = field(default_factory=lambda: dict.fromkeys(Crop, 0))
    grades: dict[Improvement, int] = field(default_factory=lambda: dict.fromkeys(Improvement, 0))
    threat: int = RAID_AT // 2
    raid: Raid | None = None
    news: list[News] = field(default_factory=list)
    """What the last season did."""
    ledger: Ledger = field(default_factory=Ledger)
    sold: bool = False

    @property
    def over(self) -> bool:
        """Whether it is sold or its seasons are up, with no raid left to finish."""
        return self.raid is None and (self.sold or self.season >= SEASONS)

    @property
    def county(self) -> County:
        """The pests and prices of this game's county."""
        return county_of(self.seed)

    @property
    def outlook(self) -> Outlook:
        """This season's. Its prices show at once, and its weather when it ends."""
        return truth(self.seed, self.season)

    @property
    def worth(self) -> int:
        """The score. Crops count only once they are sold."""
        return self.money + self.ledger.spent * RESALE // 100

    @property
    def bounty(self) -> int:
        """The reward for zombies, which better guns raise."""
        return BOUNTIES[self.grades[Improvement.GUNS]]

    @property
    def silo_room(self) -> int:
        """How many more bushels the silo holds."""
        return self.effect(Improvement.SILO) - sum(self.silo.values())

    def effect(self, improvement: Improvement) -> int:
        """What an improvement does at the grade that the farm has."""
        return EFFECTS[improvement][self.grades[improvement]]

    def cost(self, improvement: Improvement) -> int | None:
        """Of its next grade, if there is one."""
        grade = self.grades[improvement]
        return self.county.costs[improvement][grade] if grade < GRADES else None

    def cents(self, crop: Crop) -> int:
        """The price of a bushel now."""
        return self.market.cents(crop, self.outlook)

    def why_not_sow(self, crop: Crop) -> str:
        """Why a crop can't be sown now, or an empty string if it can."""
        habit = HABITS[crop]
        if season_of(self.season) not in habit.sown:
            return f"not in {season_of(self.season).name.title()}"
        if self.season + habit.seasons >= SEASONS:
            return "too late to ripen"
        # Beans are on credit, so that no farm is ever stuck.
        if self.money < habit.seed and crop is not Crop.BEANS:
            return f"seed is ${habit.seed}"
        return ""

    def why_not_keep(self, quad: int) -> str:
        """Why a quad's crop can't go into the silo, or an empty string if it can."""
        plot = self.plots[quad]
        if not self.grades[Improvement.SILO]:
            return "you have no silo"
        if plot.crop and not HABITS[plot.crop].keeps:
            return f"{plot.crop} would rot"
        return f"there is room for {self.silo_room}" if plot.bushels > self.silo_room else ""

    def sow(self, quad: int, crop: Crop) -> None:
        """Sows a bare quad, which takes a job. Refused with the reason if it can't."""
        plot = self._bare_plot(quad)
        habit = HABITS[crop]
        if reason := self.why_not_sow(crop):
            raise Refused(f"You can't sow {crop}: {reason}.")
        self.money -= min(self.money, habit.seed)
        plot.crop = crop
        plot.bushels = plot.promise
        plot.wait = habit.seasons
        self._job_done()

    def manure(self, quad: int) -> None:
        """Enriches a bare quad, which takes a job. Refused if it can't be richer."""
        plot = self._bare_plot(quad)
        if plot.soil >= self.effect(Improvement.TRACTOR):
            raise Refused(f"Quad {quad} is as rich as you can make it.")
        self._enrich(plot, MANURE)
        self._job_done()

    def reap(self, quad: int, *, keep: bool = False) -> int:
        """Sell the crop, or `keep` it in the silo. Returns the dollars fetched."""
        plot = self._plot(quad)
        crop = plot.crop
        if crop is None or plot.wait:
            raise Refused(f"Nothing is ripe in quad {quad}.")
        if keep and (reason := self.why_not_keep(quad)):
            raise Refused(f"You can't keep it: {reason}.")
        if keep:
            self.silo[crop] += plot.bushels
        dollars = 0 if keep else self._sell(crop, plot.bushels)
        plot.crop = None
        plot.bushels = 0
        self._enrich(plot, HABITS[crop].soil)
        self._job_done()
        return dollars

    def sell_lot(self, crop: Crop) -> int:
        """From the silo. It takes no job."""
        self._must_be_at_peace()
        if not (bushels := min(LOT, self.silo[crop])):
            raise Refused(f"The silo has no {crop}.")
        self.silo[crop] -= bushels
        return self._sell(crop, bushels)

    def buy(self, improvement: Improvement) -> None:
        """It takes no job."""
        self._must_be_at_peace()
        cost = self.cost(improvement)
        if cost is None:
            raise Refused("You have the best there is.")
        if cost > self.money:
            raise Refused(f"That costs ${cost:,}, and you have ${self.money:,}.")
        self.money -= cost
        self.ledger.spent += cost
        self.grades[improvement] += 1

    def rest(self) -> None:
        """Let the rest of the season go by."""
        self._must_be_at_peace()
        self._end_season()

    def sell_up(self) -> None:
        """Sells what is in the silo, and ends the game early."""
        self._must_be_at_peace()
        self._empty_silo()
        self.sold = True

    def defend(self, direction: Direction | None) -> Moment:
        """One tick of the fight."""
        if self.raid is None or self.raid.fight.fate:
            raise Refused("There is nobody to fight.")
        return self.raid.fight.step(direction)

    def back_to_work(self) -> None:
        """Count the cost of the fight that has ended."""
        if self.raid is None or not self.raid.fight.fate:
            raise Refused("The fight isn't over.")
        fight = self.raid.fight
        plot = self.plots[self.raid.quad]
        self.raid = None
        if fight.fate is Fate.WON:
            self.money += self.bounty * fight.heads
            self.ledger.fights_won += 1
        else:
            plot.crop = None
            plot.bushels = 0
            plot.wait = 0
            plot.fouled = min(CELLS, plot.fouled + FOULED_PER_LOSS)

    def _must_be_at_peace(self) -> None:
        if self.raid or self.over:
            raise Refused("Zombies first." if self.raid else "This homestead is finished.")

    def _plot(self, quad: int) -> Plot:
        self._must_be_at_peace()
        return self.plots[quad]

    def _bare_plot(self, quad: int) -> Plot:
        plot = self._plot(quad)
        if plot.crop:
            raise Refused(f"Quad {quad} has {plot.crop} in it.")
        return plot

    def _enrich(self, plot: Plot, points: int) -> None:
        plot.soil = max(WORST_SOIL, min(self.effect(Improvement.TRACTOR), plot.soil + points))

    def _sell(self, crop: Crop, bushels: int) -> int:
        dollars = self.market.sell(crop, bushels, self.outlook)
        self.money += dollars
        self.ledger.harvests[crop] += dollars
        self.ledger.best_sale = max(self.ledger.best_sale, dollars)
        return dollars

    def _empty_silo(self) -> None:
        for crop in Crop:
            while self.silo[crop]:
                self.sell_lot(crop)

    def _job_done(self) -> None:
        self.jobs -= 1
        if not self.jobs:
            self._end_season()

    def _end_season(self) -> None:
        self.news = []
        for quad in QUADS:
            self._grow(quad)
        crows = dice_for(self.seed, Topic.CROWS, self.season)
        if crows.below(100) < self.county.crows:
            self._change(crows.choice(QUADS), Cause.CROWS, -self.effect(Improvement.SCARECROW))
        if self.season == SEASONS - 1:
            self._empty_silo()
        self.season = self.season + 1
        self.jobs = JOBS_PER_SEASON
        self.market.move(dice_for(self.seed, Topic.PRICES, self.season))
        self.threat += (
            (_USUAL_THREAT + self.worth // _DOLLARS_PER_THREAT) * self.county.zombies // 100
        )
        if self.threat >= RAID_AT and self.season < SEASONS:
            self._be_raided()
        if season_of(self.season) is Season.SUMMER:
            self.ledger.summers.append(self.worth)

    def _grow(self, quad: int) -> None:
        plot = self.plots[quad]
        if plot.crop is None:
            self._enrich(plot, FALLOW)
        elif plot.wait:
            plot.wait -= 1
            shelter = self.effect(Improvement.WINDMILL)
            percent = weather_effect(plot.crop, self.outlook.weather, shelter)
            self._change(quad, Cause.LOVED if percent > 0 else Cause.HATED, percent)
        else:
            self._change(quad, Cause.ROT, -ROT)

    def _change(self, quad: int, cause: Cause, percent: int) -> None:
        plot = self.plots[quad]
        if plot.crop and (bushels := round(plot.bushels * percent / 100)):
            plot.bushels += bushels
            self.news.append(News(cause, quad, plot.crop, bushels))

    def _be_raided(self) -> None:
        nth = len(self.ledger.raids)
        dice = dice_for(self.seed, Topic.RAID, nth)
        haste = USUAL_HASTE + _HASTE_PER_RAID * nth
        size = min(_MAX_HORDE, _FIRST_HORDE + nth)
        fight = Fight.start(dice, haste, _KINDS[: nth + 1], size)
        fight.spread = self.effect(Improvement.GUNS)
        self.raid = Raid(dice.choice(QUADS), fight)
        self.threat = 0
        self.ledger.raids.append(self.season)
        for quad in QUADS:
            self._change(quad, Cause.TRAMPLED, -self.effect(Improvement.FENCES))
