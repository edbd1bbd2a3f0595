"""Homestead's keys. Each opens a card or picks from one, and all can be typed ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bbs.doors.kit import Refused, counted
from bbs.doors.zombie.orders import Reply
from bbs.doors.zombie.rules.homestead.almanac import forecast
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, weather_effect
from bbs.doors.zombie.rules.homestead.farm import BOUNTIES, MANURE, Homestead
from bbs.doors.zombie.rules.homestead.improvements import EFFECTS, GRADES, Improvement
from bbs.doors.zombie.rules.homestead.market import LOT
from bbs.doors.zombie.rules.land import QUADS, Chore
from bbs.doors.zombie.rules.seasons import season_of

STORE = "s"
TRADE = "t"
REST = " "
_QUAD_KEYS = {str(quad): quad for quad in QUADS}
_CANCEL_KEYS = ("esc", "backspace", "delete", "enter")
_USES = {
    Improvement.SCARECROW: "crows take {new}%, not {old}%",
    Improvement.FENCES: "raids trample {new}%, not {old}%",
    Improvement.SILO: "holds {new} bushels to sell",
    Improvement.GUNS: "fire 3 ways; ${bounty} for a head",
    Improvement.WINDMILL: "bad weather does {new}% less",
    Improvement.TRACTOR: "soil can reach {new}, not {old}",
}

Outcome = Chore | Reply


@dataclass(frozen=True)
class Choice:
    """A line of a card."""

    key: str
    text: str
    """As markup."""
    act: Callable[[], Outcome]
    possible: bool = True


@dataclass(frozen=True)
class Card:
    """What can be done with a quad, at the store or at the silo."""

    title: str
    heading: str
    choices: list[Choice]


@dataclass
class HomesteadInput:
    """The card that is open, which is not part of the save."""

    farm: Homestead
    opened: str = ""
    """The key that opened it."""
    remark: str = ""
    refused: bool = False

    @property
    def quad(self) -> int | None:
        """The quad whose card is open, if one is."""
        return _QUAD_KEYS.get(self.opened)

    @property
    def card(self) -> Card | None:
        """The card that is open, if one is."""
        if self.quad:
            crop = self.farm.plots[self.quad].crop
            return self._reaping(self.quad, crop) if crop else self._sowing(self.quad)
        return {STORE: self._store, TRADE: self._trade}.get(self.opened, lambda: None)()

    def press(self, key: str) -> Outcome | None:
        """Does what a key means now. A refusal becomes the remark on the screen."""
        key = key.lower()
        card = self.card
        self.remark = ""
        self.refused = False
        try:
            if card:
                for choice in card.choices:
                    if choice.key == key:
                        return choice.act()
            if key in (*_QUAD_KEYS, STORE, TRADE):
                return self._open(key)
            if key == REST:
                self.farm.rest()
                return self._done("You lean on the fence till the season turns.", Reply.IDLED)
        except Refused as refusal:
            self.remark = refusal.cause
            self.refused = True
            return Reply.REFUSED
        if key in _CANCEL_KEYS:
            self.opened = ""
        return None

    def _open(self, key: str) -> Outcome:
        self.opened = ""
        farm = self.farm
        if key in _QUAD_KEYS and (wait := farm.plots[_QUAD_KEYS[key]].wait):
            raise Refused(f"Quad {key} will be ripe in {counted(wait, 'season')}.")
        if key == TRADE and not farm.grades[Improvement.SILO]:
            raise Refused("You have no silo. The store sells them.")
        self.opened = key
        return Reply.ASKED

    def _done(self, remark: str, outcome: Outcome) -> Outcome:
        self.opened = ""
        self.remark = remark
        return outcome

    def _sowing(self, quad: int) -> Card:
        farm = self.farm
        plot = self.farm.plots[quad]
        choices = []
        for crop, habit in HABITS.items():
            ripe = season_of(farm.season + habit.seasons).name.title()
            facts = f"{ripe} {habit.soil:+3} {self._omens(crop)}"
            today = f"${plot.promise * farm.cents(crop) // 100}"
            reason = farm.why_not_sow(crop)
            text = f"{crop.title():<9}${habit.seed} {reason or facts + today.rjust(5)}"
            choices.append(Choice(crop[0], text, partial(self._sow, quad, crop), not reason))
        gain = min(MANURE, farm.effect(Improvement.TRACTOR) - plot.soil)
        choices.append(Choice("m", f"Manure{gain:+17}", partial(self._manure, quad), gain > 0))
        heading = "Sow     Seed Ripe  Soil Weather ahead    Today"
        return Card(f"Quad {quad}: soil {plot.soil}, for {plot.promise} bushels", heading, choices)

    def _omens(self, crop: Crop) -> str:
        """What the almanac's weather would do to it in each season that it grows, in 17 columns."""
        farm = self.farm
        seasons = HABITS[crop].seasons
        skies = [forecast(farm.seed, farm.season + ahead).weather for ahead in range(seasons)]
        percents = [weather_effect(crop, sky, farm.effect(Improvement.WINDMILL)) for sky in skies]
        return "".join(map(_omen, percents)) + "{W}" + " " * (17 - 5 * seasons)

    def _reaping(self, quad: int, crop: Crop) -> Card:
        farm = self.farm
        bushels = self.farm.plots[quad].bushels
        sell = f"Reap and sell, for ${bushels * farm.cents(crop) // 100:,}"
        reason = farm.why_not_keep(quad)
        keep = "Keep in the silo" + (f": {reason}" if reason else ", to sell when you like")
        choices = [
            Choice("r", sell, partial(self._reap, quad, keep=False)),
            Choice("k", keep, partial(self._reap, quad, keep=True), not reason),
        ]
        heading = "Left standing, it loses a tenth each season."
        return Card(f"Quad {quad}: {bushels} bushels of {crop}", heading, choices)

    def _store(self) -> Card:
        farm = self.farm
        choices = []
        for key, item in zip("abcdfg", Improvement, strict=True):
            grade = farm.grades[item]
            cost = farm.cost(item)
            better = min(GRADES, grade + 1)
            use = _USES[item].format(
                old=farm.effect(item), new=EFFECTS[item][better], bounty=BOUNTIES[better]
            )
            offer = f"{f'${cost:,}':>6}  {use}" if cost else "        you have the best"
            text = f"{item.title():<10}{offer}"
            choices.append(
                Choice(key, text, partial(self._buy, item), 0 < (cost or 0) <= farm.money)
            )
        return Card("The store", "Half of what you pay stays in your worth.", choices)

    def _trade(self) -> Card:
        choices = []
        for crop in (crop for crop in Crop if HABITS[crop].keeps):
            lot = min(LOT, self.farm.silo[crop])
            offer = f"sell {lot}, for ${lot * self.farm.cents(crop) // 100:,}" if lot else "none"
            text = f"{crop.title():<7}{offer}"
            choices.append(Choice(crop[0], text, partial(self._sell, crop), lot > 0))
        heading = "It takes no job. Each sale lowers the price."
        return Card(f"The silo: room for {self.farm.silo_room}", heading, choices)

    def _sow(self, quad: int, crop: Crop) -> Outcome:
        self.farm.sow(quad, crop)
        return self._done(f"Sowed {crop} in quad {quad}.", Chore.SEED)

    def _manure(self, quad: int) -> Outcome:
        self.farm.manure(quad)
        return self._done(f"Quad {quad} now smells worse than you do.", Chore.PLOW)

    def _reap(self, quad: int, *, keep: bool) -> Outcome:
        crop = self.farm.plots[quad].crop
        dollars = self.farm.reap(quad, keep=keep)
        remark = f"Put the {crop} in the silo." if keep else f"Sold the {crop} for ${dollars:,}."
        return self._done(remark, Chore.REAP)

    def _buy(self, item: Improvement) -> Outcome:
        self.farm.buy(item)
        return self._done(f"Bought: {item}, grade {self.farm.grades[item]}.", Reply.HIRED)

    def _sell(self, crop: Crop) -> Outcome:
        self.remark = f"Sold {crop} for ${self.farm.sell_lot(crop):,}."
        return Chore.REAP


def _omen(percent: int) -> str:
    if not percent:
        return "{w}  0% "
    ink = "{G}" if percent > 0 else "{R}"
    return f"{ink}{percent:+}% "
