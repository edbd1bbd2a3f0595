"""The homestead, a season at a time. The hands do every chore; `stops` asks the questions."""

from dataclasses import dataclass, field, replace

from bbs.doors.kit import Refused
from bbs.doors.zombie.rules.fight import USUAL_HASTE, Fate, Fight, Moment
from bbs.doors.zombie.rules.homestead.almanac import Outlook, Topic, dice_for, forecast, truth
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, Weather, weather_effect
from bbs.doors.zombie.rules.homestead.improvements import (
    EFFECTS,
    GRADES,
    RESALE,
    County,
    Improvement,
    county_of,
)
from bbs.doors.zombie.rules.homestead.market import LOT, Market
from bbs.doors.zombie.rules.homestead.records import (
    CELLS,
    FIRST_MONEY,
    Cause,
    Contract,
    Harvest,
    Ledger,
    Matter,
    News,
    Plot,
    Raid,
    Stop,
)
from bbs.doors.zombie.rules.homestead.rotations import CALENDARS, FALLOW, FIRST_ROTATIONS, Rotation
from bbs.doors.zombie.rules.homestead.terms import CLAIM, Terms
from bbs.doors.zombie.rules.horde import Kind
from bbs.doors.zombie.rules.land import QUADS
from bbs.doors.zombie.rules.seasons import Season, season_of
from bbs.doors.zombie.rules.yard import Direction

WORST_SOIL = 50
ROT = 10
"""The percentage that a ripe crop loses in each season that it is left standing."""
CHANGE_FEE = 100
"""For a new rotation, after the deed. Without it, changing at every stop would be a new chore."""
MAX_CHANGES = 7
"""After the deed. With all the stops and purchases there can be, that makes 60 decisions."""
GOOD_PRICE = 115
"""The percentage of the usual price at which the hands sell, rather than fill the silo."""
FORFEIT = 6
"""Dollars for each bushel that a contract falls short."""
RAID_AT = 1000
"""The threat that brings a raid."""
FOULED_PER_LOSS = 5
BOUNTIES = (1, 2, 4)
"""Dollars for each head in a fight that is won, by the grade of the guns."""

_USUAL_THREAT = 40
_DOLLARS_PER_THREAT = 400
_FIRST_HORDE = 19
_MAX_HORDE = 27
_HASTE_PER_RAID = 25
_KINDS = (Kind.SPITTER, Kind.BUCKET, Kind.RUNNER)
_DEED = Stop(Matter.DEED)


@dataclass
class Homestead:
    """The whole state of a game. It is a stored format."""

    seed: int
    season: int = 0
    terms: Terms = CLAIM
    money: int = FIRST_MONEY
    plots: dict[int, Plot] = field(default_factory=lambda: {quad: Plot() for quad in QUADS})
    rotations: dict[int, Rotation] = field(default_factory=FIRST_ROTATIONS.copy)
    market: Market = field(default_factory=Market)
    silo: dict[Crop, int] = field(default_factory=lambda: dict.fromkeys(Crop, 0))
    grades: dict[Improvement, int] = field(default_factory=lambda: dict.fromkeys(Improvement, 0))
    contract: Contract | None = None
    bought_weather: dict[int, Weather] = field(default_factory=dict)
    """From the rainmaker, by season."""
    threat: int = RAID_AT // 2
    raid: Raid | None = None
    stop: Stop | None = _DEED
    news: list[News] = field(default_factory=list)
    """What the last season did."""
    reaped: dict[int, list[Harvest]] = field(default_factory=dict)
    """By season, for the last one and this."""
    ledger: Ledger = field(default_factory=Ledger)
    sold: bool = False
    carried_over: bool = False
    """It was begun under the rules of release 1.1, and ends on their table."""

    @property
    def over(self) -> bool:
        """Whether it is sold or its seasons are up, with no raid left to finish."""
        return self.raid is None and (self.sold or self.season >= self.terms.seasons)

    @property
    def county(self) -> County:
        """The pests and prices of this game's county."""
        return county_of(self.seed)

    @property
    def outlook(self) -> Outlook:
        """This season's. Its prices show at once, and its weather when it ends."""
        return truth(self.seed, self.terms.climate, self.season)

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

    @property
    def change_fee(self) -> int:
        """What a new rotation costs now."""
        return 0 if self.stop and self.stop.matter is Matter.DEED else CHANGE_FEE

    @property
    def changes_left(self) -> int:
        """How many more times a rotation can be changed after the deed."""
        return MAX_CHANGES - self.ledger.changes

    @property
    def sowable(self) -> list[Crop]:
        """The crops that can be sown in this season."""
        return [crop for crop in Crop if not self.why_not_sow(crop)]

    def forecast(self, season: int) -> Outlook:
        """What the almanac says of a season."""
        return forecast(self.seed, self.terms.climate, season)

    def weather_in(self, season: int) -> Weather:
        """What a season's weather was, or will be."""
        natural = truth(self.seed, self.terms.climate, season).weather
        return self.bought_weather.get(season, natural)

    def effect(self, improvement: Improvement) -> int:
        """What an improvement does at the grade that the farm has."""
        return EFFECTS[improvement][self.grades[improvement]]

    def weather_effect(self, crop: Crop, weather: Weather) -> int:
        """What a season of that weather does to a growing crop here, in percent."""
        usual = weather_effect(crop, weather, self.effect(Improvement.WINDMILL))
        return usual * self.terms.wildness // 100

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
        if self.season + habit.seasons > self.terms.seasons:
            return "too late to ripen"
        return ""

    def next_crop(self, quad: int) -> Crop | None:
        """What a quad's rotation sows in this season, if the ground is free."""
        crop = CALENDARS[self.rotations[quad]].get(season_of(self.season))
        return crop if crop and not self.why_not_sow(crop) else None

    def set_rotation(self, quad: int, rotation: Rotation) -> None:
        """The quad keeps it until told otherwise. What is in the ground stays there."""
        self.must_be_at_peace()
        if rotation is self.rotations[quad]:
            raise Refused(f"Quad {quad} keeps that rotation already.")
        if self.changes_left <= 0:
            raise Refused(f"You have made all {MAX_CHANGES} changes of rotation.")
        self.pay(self.change_fee)
        if self.change_fee:
            self.ledger.changes += 1
        self.rotations[quad] = rotation

    def buy(self, improvement: Improvement, price: int | None = None) -> None:
        """The next grade, at the store's price unless another is given."""
        self.must_be_at_peace()
        cost = self.cost(improvement)
        if self.terms.lease:
            raise Refused("A lease has no store.")
        if cost is None:
            raise Refused("You have the best there is.")
        self.pay(price or cost)
        self.ledger.spent += price or cost
        self.grades[improvement] += 1

    def pay(self, dollars: int) -> None:
        """Refused if the farm hasn't that much."""
        if dollars > self.money:
            raise Refused(f"That costs ${dollars:,}, and you have ${self.money:,}.")
        self.money -= dollars

    def sow(self, quad: int, crop: Crop) -> None:
        """A farm that can't pay for the seed is given it, so that none is ever stuck."""
        plot = self.plots[quad]
        self.money -= min(self.money, HABITS[crop].seed)
        plot.crop = crop
        plot.bushels = plot.promise
        plot.wait = HABITS[crop].seasons

    def enrich(self, quad: int, points: int) -> None:
        """Changes a quad's soil, within the worst and the best that it can be."""
        plot = self.plots[quad]
        plot.soil = max(WORST_SOIL, min(self.effect(Improvement.TRACTOR), plot.soil + points))

    def reap(self) -> None:
        """The hands bring in all that is ripe, unless they have been told to leave it."""
        for quad, plot in self.plots.items():
            if plot.crop and plot.ripe and plot.left_until <= self.season:
                dollars = self._dispose_of(plot.crop, plot.bushels)
                harvest = Harvest(quad, plot.crop, plot.bushels, dollars)
                self.reaped.setdefault(self.season, []).append(harvest)
                self.enrich(quad, HABITS[plot.crop].soil)
                plot.clear()

    def pass_season(self) -> None:
        """The hands reap, sell and sow, and then the weather has its turn."""
        self.must_be_at_peace()
        if self.stop:
            raise Refused("The season waits for your answer.")
        self._do_business()
        for quad, plot in self.plots.items():
            is_free = not plot.crop and plot.left_until <= self.season
            if is_free and (crop := self.next_crop(quad)):
                self.sow(quad, crop)
        self.news = []
        self.reaped.pop(self.season - 1, None)
        for quad in QUADS:
            self._grow(quad)
        self.market.settle()
        self._meet_luck()
        self.season += 1
        if self.over:
            self._do_business()
            self._wind_up()
        elif not self.terms.lease:
            self._let_zombies_gather()
        if season_of(self.season) is Season.SUMMER:
            self.ledger.summers.append(self.worth)

    def sell_up(self) -> None:
        """Sells what is in the silo, pays off any contract, and ends the game early."""
        self.must_be_at_peace()
        self._wind_up()
        self.stop = None
        self.sold = True

    def defend(self, direction: Direction | None) -> Moment:
        """One tick of the fight."""
        return self._raid_under_way().fight.step(direction)

    def delegate(self, fought: Fight) -> None:
        """Ends the fight as a farmhand has ended a copy of it."""
        raid = self._raid_under_way()
        raid.fight = fought
        raid.delegated = True
        self.ledger.fights_delegated += 1

    def back_to_work(self) -> None:
        """Count the cost of the fight that has ended."""
        if self.raid is None or not self.raid.fight.fate:
            raise Refused("The fight isn't over.")
        fight = self.raid.fight
        plot = self.plots[self.raid.quad]
        # A farmhand keeps it, or a fixed shopping list and no thought would often earn a medal.
        bounty = 0 if self.raid.delegated else self.bounty * fight.heads
        self.raid = None
        if fight.fate is Fate.WON:
            self.money += bounty
            self.ledger.fights_won += 1
        else:
            plot.clear()
            plot.fouled = min(CELLS, plot.fouled + FOULED_PER_LOSS)

    def must_be_at_peace(self) -> None:
        """Refused during a raid, and after the end."""
        if self.raid or self.over:
            raise Refused("Zombies first." if self.raid else "This homestead is finished.")

    def _raid_under_way(self) -> Raid:
        if self.raid is None or self.raid.fight.fate:
            raise Refused("There is nobody to fight.")
        return self.raid

    def _do_business(self) -> None:
        self.reap()
        for crop, bushels in self.silo.items():
            if bushels:
                self._sell_from_silo(crop)
        if self.contract and self.contract.due <= self.season:
            self._close_contract(self.contract)

    def _dispose_of(self, crop: Crop, bushels: int) -> int:
        """To the contract, then to the silo if the price is poor, and the rest to market."""
        delivered, dollars = self._deliver(crop, bushels)
        bushels -= delivered
        if HABITS[crop].keeps and not self._sells_well(crop):
            stored = min(bushels, self.silo_room)
            self.silo[crop] += stored
            bushels -= stored
        return dollars + self._sell(crop, bushels)

    def _sell_from_silo(self, crop: Crop) -> None:
        delivered, _ = self._deliver(crop, self.silo[crop])
        self.silo[crop] -= delivered
        while self.silo[crop] and self._sells_well(crop):
            self._sell_lot(crop)

    def _sells_well(self, crop: Crop) -> bool:
        return 100 * self.cents(crop) >= GOOD_PRICE * HABITS[crop].cents

    def _deliver(self, crop: Crop, bushels: int) -> tuple[int, int]:
        """How many of these bushels the contract takes, and what it pays."""
        contract = self.contract
        if not contract or contract.crop is not crop:
            return 0, 0
        taken = min(bushels, contract.bushels)
        owed = contract.bushels - taken
        if owed:
            self.contract = replace(contract, bushels=owed)
        else:
            self.contract = None
            self.ledger.contracts_filled += 1
        return taken, self._bank(crop, taken * contract.cents // 100)

    def _close_contract(self, contract: Contract) -> None:
        forfeit = min(self.money, FORFEIT * contract.bushels)
        self.money -= forfeit
        self.ledger.forfeits += forfeit
        self.contract = None

    def _sell_lot(self, crop: Crop) -> None:
        bushels = min(LOT, self.silo[crop])
        self.silo[crop] -= bushels
        self._sell(crop, bushels)

    def _sell(self, crop: Crop, bushels: int) -> int:
        return self._bank(
            crop, self.market.sell(crop, bushels, self.outlook, self.terms.glut_per_lot)
        )

    def _bank(self, crop: Crop, dollars: int) -> int:
        self.money += dollars
        self.ledger.harvests[crop] += dollars
        self.ledger.best_sale = max(self.ledger.best_sale, dollars)
        return dollars

    def _wind_up(self) -> None:
        for crop in Crop:
            while self.silo[crop]:
                self._sell_lot(crop)
        if self.contract:
            self._close_contract(self.contract)

    def _grow(self, quad: int) -> None:
        plot = self.plots[quad]
        if plot.crop is None:
            self.enrich(quad, FALLOW)
        elif plot.wait:
            plot.wait -= 1
            percent = self._seasons_effect(plot.crop)
            self._change(quad, Cause.LOVED if percent > 0 else Cause.HATED, percent)
        else:
            self._change(quad, Cause.ROT, -ROT)

    def _seasons_effect(self, crop: Crop) -> int:
        return self.weather_effect(crop, self.weather_in(self.season))

    def _meet_luck(self) -> None:
        """What no almanac tells: the crows, and the wandering of prices."""
        crows = dice_for(self.seed, Topic.CROWS, self.season)
        if crows.below(100) < self.county.crows:
            self._change(crows.choice(QUADS), Cause.CROWS, -self.effect(Improvement.SCARECROW))
        self.market.wander(dice_for(self.seed, Topic.PRICES, self.season + 1))

    def _change(self, quad: int, cause: Cause, percent: int) -> None:
        plot = self.plots[quad]
        if plot.crop and (bushels := round(plot.bushels * percent / 100)):
            plot.bushels += bushels
            self.news.append(News(cause, quad, plot.crop, bushels))
            if cause is Cause.HATED:
                self.ledger.weather_losses -= bushels

    def _let_zombies_gather(self) -> None:
        pace = _USUAL_THREAT + self.worth // _DOLLARS_PER_THREAT
        self.threat += pace * self.county.zombies // 100
        if self.threat >= RAID_AT:
            self.threat = 0
            for quad in QUADS:
                self._change(quad, Cause.TRAMPLED, -self.effect(Improvement.FENCES))
            self._start_fight()

    def _start_fight(self) -> None:
        nth = len(self.ledger.raids)
        dice = dice_for(self.seed, Topic.RAID, nth)
        haste = USUAL_HASTE + _HASTE_PER_RAID * nth
        size = min(_MAX_HORDE, _FIRST_HORDE + nth)
        fight = Fight.start(dice, haste, _KINDS[: nth + 1], size)
        fight.spread = self.effect(Improvement.GUNS)
        self.raid = Raid(dice.choice(QUADS), fight)
        self.ledger.raids.append(self.season)
