"""The wording of Homestead's cards: each stop's, a quad's rotations and the store."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod

from bbs.doors.kit import counted
from bbs.doors.zombie.rules.homestead import estimates
from bbs.doors.zombie.rules.homestead.answers import MANURE, Answer, Say, answers
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import BOUNTIES, FORFEIT, Homestead
from bbs.doors.zombie.rules.homestead.improvements import (
    CROWS,
    EFFECTS,
    GRADES,
    ZOMBIES,
    Improvement,
)
from bbs.doors.zombie.rules.homestead.records import Matter, Stop
from bbs.doors.zombie.rules.homestead.rotations import CALENDARS, Rotation, soil_per_year
from bbs.doors.zombie.rules.homestead.stops import omens
from bbs.doors.zombie.rules.seasons import Season, date_of, season_of

CARRY_ON = "enter"
ROTATION_NAMES = {
    Rotation.CORN: "corn, beans",
    Rotation.WHEAT: "wheat, beans",
    Rotation.PUMPKINS: "beans, pumpkins",
    Rotation.BEANS: "beans",
    Rotation.CASH: "corn, pumpkins",
}

_YEAR = Season.SPRING, Season.SUMMER, Season.AUTUMN
_USES = {
    Improvement.SCARECROW: "crows take {new}%, not {old}%",
    Improvement.FENCES: "raids trample {new}%, not {old}%",
    Improvement.SILO: "{new} bushels wait for a price",
    Improvement.GUNS: "fire 3 ways; ${bounty} for a head",
    Improvement.WINDMILL: "bad weather does {new}% less",
    Improvement.TRACTOR: "soil can reach {new}, not {old}",
}


@dataclass(frozen=True)
class Choice:
    """A line of a card."""

    key: str
    value: Answer | Rotation | Improvement
    label: str
    note: str = ""
    """Its figures, each with its name, for views that have no columns."""
    row: str = ""
    """The same as one line of markup, where the label alone won't do."""
    possible: bool = True


@dataclass(frozen=True)
class Card:
    """A question, and what can be said to it."""

    title: str
    lines: Sequence[str]
    """A paragraph of markup, broken to fit the card."""
    choices: Sequence[Choice]
    legend: Sequence[str] = ()
    """Markup that only the screen needs, such as the titles of the rows' columns."""


_DECLINE = Choice("n", Say.NO, "No, thank you")


def of_stop(farm: Homestead, stop: Stop) -> Card:
    """What the season is waiting on."""
    return _STOPS[stop.matter](farm, stop)


def of_quad(farm: Homestead, quad: int) -> Card:
    """The rotations that a quad can keep."""
    can_change = farm.changes_left > 0 and farm.change_fee <= farm.money
    choices = []
    for key, rotation in zip("cwpbx", Rotation, strict=True):
        sown = "".join(_doing(rotation, season) for season in _YEAR)
        is_kept = rotation is farm.rotations[quad]
        soil = soil_per_year(rotation)
        row = f"{sown}{{W}}{soil:+4}{'  ◄ now' if is_kept else ''}"
        calendar = CALENDARS[rotation]
        label = ", ".join(f"{calendar[s]} in {s.name.title()}" for s in _YEAR if s in calendar)
        note = f"soil {soil:+} a year{'. It has this now' if is_kept else ''}"
        choices.append(Choice(key, rotation, label, note, row, can_change and not is_kept))
    left = f"{counted(farm.changes_left, 'change')} left, ${farm.change_fee} each"
    line = f"Sown year after year. {left if farm.change_fee else 'A change is free today'}."
    heading = "{c}  " + "".join(f"{season.name.title():<10}" for season in _YEAR) + "Soil a year"
    return Card(f"Quad {quad}'s rotation", [line], choices, [heading])


def of_store(farm: Homestead) -> Card:
    """The next grade of each improvement."""
    choices = []
    for key, item in zip("abcdfg", Improvement, strict=True):
        name = item.title()
        if cost := farm.cost(item):
            use = _use(farm, item)
            row = f"{name:<10}{_dollars(cost):>6}  {use}"
            label = f"{name} {_dollars(cost)}"
            choices.append(Choice(key, item, label, use, row, cost <= farm.money))
        else:
            note = "you have the best"
            choices.append(Choice(key, item, name, note, f"{name:<18}{note}", possible=False))
    return Card("The store", ["{c}Half of what you pay stays in your worth."], choices)


def _doing(rotation: Rotation, season: Season) -> str:
    """What a rotation has the ground do in a season, in ten columns."""
    calendar = CALENDARS[rotation]
    if season in calendar:
        return f"{{W}}{calendar[season]:<10}"
    is_growing = any(
        (season - sown) % len(Season) < HABITS[crop].seasons for sown, crop in calendar.items()
    )
    return f"{{w}}{'(grows)' if is_growing else '(rests)':<10}"


def _deed(farm: Homestead, stop: Stop) -> Card:
    county = farm.county
    crows = ("few", "some", "many")[CROWS.index(county.crows)]
    zombies = ("sleepy", "restless", "keen")[ZOMBIES.index(county.zombies)]
    if farm.terms.lease:
        opening = "{W}Make all you can in three years."
    elif farm.carried_over:
        opening = "{W}You have hired hands, and do no more chores."
    else:
        opening = f"{{W}}25 years, with {{Y}}{crows} crows{{W}} and {{Y}}{zombies} zombies{{W}}."
    lines = [
        opening,
        "The hands sow, reap and sell by each quad's",
        "rotation. They stop you only for a forecast,",
        "a price, or a visitor with an offer.",
    ]
    keys = "{C}1{w} to {C}4{w} change a rotation, free today. {C}?{w} helps."
    title = "Your lease" if farm.terms.lease else "Your deed"
    return Card(title, lines, [Choice(CARRY_ON, Say.NO, "Start the seasons")], [keys])


def _forecast(farm: Homestead, stop: Stop) -> Card:
    choices = [_sowing(farm, stop, crop) for crop in answers(farm) if isinstance(crop, Crop)]
    manure = "Manure, and rest"
    choices.append(Choice("m", Say.MANURE, manure, f"soil {MANURE:+}", f"{manure:<17}{MANURE:+3}"))
    planned = dict.fromkeys(filter(None, map(farm.next_crop, stop.quads)))
    if planned:
        note, columns = _figures(farm, stop, Say.NO)
        label = f"Keep to {_who_sows_what(farm, stop, planned)}"
        if len(planned) == 1 and all(map(farm.next_crop, stop.quads)):
            twins = (f"the same as {each.key.upper()}" for each in choices if each.value in planned)
            note = next(twins, note)
        plan = f"Rotation: {', '.join(planned)}"
        choices.append(Choice("n", Say.NO, label, note, f"{plan:<32}{columns}"))
    else:
        choices.append(Choice("n", Say.NO, "Rotation: leave it bare for now"))
    lines = ["{W}" + _headline(farm, stop.crop) if stop.crop else ""]
    headings = [
        "{c}" + f"{'At harvest':>38}{'Each':>10}",
        "{c}  Sow      Ripe   Soil  Sky  Price   Sale season",
    ]
    return Card(f"What to sow in {_quads(stop.quads)}?", lines, choices, headings)


def _who_sows_what(farm: Homestead, stop: Stop, crops: Iterable[Crop]) -> str:
    parts = []
    for crop in crops:
        quads = [quad for quad in stop.quads if farm.next_crop(quad) is crop]
        parts.append(crop if len(quads) == len(stop.quads) else f"{crop} in {_quads(quads)}")
    return ", ".join(parts)


def _headline(farm: Homestead, crop: Crop) -> str:
    ripe = farm.season + HABITS[crop].seasons
    demand = farm.forecast(ripe).demand(crop)
    if demand != 100:
        turn = "soar" if demand > 100 else "slump"
        return f"The price of {crop} should {turn} in {season_of(ripe).name.title()}."
    if weather := _weather(farm, crop):
        return f"The weather ahead is {'good' if weather > 0 else 'bad'} for {crop}."
    return "The almanac favours nothing much."


def _weather(farm: Homestead, crop: Crop) -> int:
    """What all the weather until it is ripe should do to a crop, in percent."""
    return round(100 * prod(1 + percent / 100 for percent in omens(farm, crop))) - 100


def _sowing(farm: Homestead, stop: Stop, crop: Crop) -> Choice:
    habit = HABITS[crop]
    ripe = season_of(farm.season + habit.seasons).name.title()
    weather = _weather(farm, crop)
    price = f"${estimates.of_sowing(farm, stop, crop).cents / 100:.2f}"
    note, columns = _figures(farm, stop, crop)
    note += f" in {ripe} at {price}, soil {habit.soil:+}"
    if weather:
        note += f", weather {weather:+}%"
    sky = f"{_ink(weather)}{weather:+4}%" if weather else "{w}    -"
    row = f"{crop.title():<9}{ripe:<8}{habit.soil:+3}{sky}{{W}}{price:>7}{columns}"
    return Choice(crop[0], crop, crop.title(), note, row)


def _figures(farm: Homestead, stop: Stop, answer: Answer) -> tuple[str, str]:
    """What a sowing should bring, in words and in columns."""
    sale = _dollars(estimates.of_sowing(farm, stop, answer).dollars)
    each = _dollars(estimates.per_season(farm, stop, answer))
    return f"{each} profit a season. Sells for {sale}", f"{sale:>7}{{Y}}{each:>7}"


def _price(farm: Homestead, stop: Stop) -> Card:
    now = estimates.of_standing(farm, stop, Say.NO)
    later = estimates.of_standing(farm, stop, Say.YES)
    when = season_of(stop.until).name.title()
    wait = counted(stop.until - farm.season, "season")
    lines = [
        f"{{W}}The {stop.crop} should fetch more in {when}.",
        "Left standing, a crop loses a tenth a season,",
        f"and nothing is sown there for {wait}.",
    ]
    choices = [_sale("y", Say.YES, f"Wait for {when}", later), _sale("n", Say.NO, "Reap now", now)]
    return Card(f"Ripe in {_quads(stop.quads)}", lines, choices)


def _buyer(farm: Homestead, stop: Stop) -> Card:
    contract = stop.contract
    assert contract
    estimate = estimates.of_contract(farm, contract)
    usual = HABITS[contract.crop].cents / 100
    lines = [
        f'{{W}}"I need {{Y}}{contract.bushels} {contract.crop}{{W}} by {date_of(contract.due)},',
        f'{{W}}and I pay {{Y}}${contract.cents / 100:.2f}{{W}} a bushel, not ${usual:.2f}."',
        f"Each bushel that you are short costs ${FORFEIT}.",
        f"You should have {{W}}{estimate.bushels}{{w}}, unless you change a quad."
        if farm.changes_left > 0
        else f"You should have {{W}}{estimate.bushels}{{w}}.",
    ]
    choices = [_wager("y", Say.YES, "Sign", "as things stand,", estimate.dollars), _DECLINE]
    return Card("A buyer from the railroad", lines, choices)


def _drover(farm: Homestead, stop: Stop) -> Card:
    choices = []
    for key, quad in zip("abcd", stop.quads, strict=False):
        gain = estimates.gain(farm, stop, quad)
        soil = farm.effect(Improvement.TRACTOR) - farm.plots[quad].soil
        choices.append(_wager(key, quad, f"Quad {quad}", f"soil {soil:+},".ljust(9), gain))
    lines = [
        f'{{W}}"{{Y}}{_dollars(stop.dollars)}{{W}} to graze a quad for a year?"',
        "His cattle eat its crop, and enrich the soil.",
    ]
    return Card("A drover", lines, [*choices, _DECLINE])


def _merchant(farm: Homestead, stop: Stop) -> Card:
    lines = [
        f'{{W}}"{{Y}}{_dollars(stop.dollars)}{{W}} for all that is green, as fodder."',
        f"He would cut {_quads(stop.quads)} today, and the",
        "hands could sow again if it is the season.",
    ]
    offer = _dollars(stop.dollars)
    choices = [
        Choice("y", Say.YES, "Sell it now", offer, f"{'Sell it now':<36}{{Y}}{offer:>7}"),
        _sale("n", Say.NO, "Let it ripen", estimates.of_standing(farm, stop, Say.NO)),
    ]
    return Card("A feed merchant", lines, choices)


def _rainmaker(farm: Homestead, stop: Stop) -> Card:
    choices = []
    for key, weather in ("w", Weather.WET), ("d", Weather.DRY):
        gain = estimates.gain(farm, stop, weather)
        choice = _wager(key, weather, f"Make it {weather}", "after his fee,", gain)
        choices.append(replace(choice, possible=stop.dollars <= farm.money))
    lines = [
        f'{{W}}"Rain or shine all this season, for {{Y}}{_dollars(stop.dollars)}{{W}}."',
        f"He never fails. The almanac says {farm.forecast(farm.season).weather}.",
    ]
    return Card("A rainmaker", lines, [*choices, _DECLINE])


def _pedlar(farm: Homestead, stop: Stop) -> Card:
    item = stop.item
    assert item
    cost = farm.cost(item)
    lines = [
        f'{{W}}"{item.title()}, hardly haunted, for {{Y}}{_dollars(stop.dollars)}{{W}}."',
        f"The store asks {_dollars(cost)}." if cost else "You have the best there is.",
    ]
    use = _use(farm, item)
    possible = bool(cost) and stop.dollars <= farm.money
    choices = [Choice("y", Say.YES, "Buy", use, f"Buy: {use}", possible), _DECLINE]
    return Card("A pedlar", lines, choices)


_STOPS: dict[Matter, Callable[[Homestead, Stop], Card]] = {
    Matter.DEED: _deed,
    Matter.FORECAST: _forecast,
    Matter.PRICE: _price,
    Matter.BUYER: _buyer,
    Matter.DROVER: _drover,
    Matter.MERCHANT: _merchant,
    Matter.RAINMAKER: _rainmaker,
    Matter.PEDLAR: _pedlar,
}


def _use(farm: Homestead, item: Improvement) -> str:
    better = min(GRADES, farm.grades[item] + 1)
    return _USES[item].format(
        old=farm.effect(item), new=EFFECTS[item][better], bounty=BOUNTIES[better]
    )


def _sale(key: str, answer: Answer, label: str, estimate: estimates.Estimate) -> Choice:
    price = f"${estimate.cents / 100:.2f}"
    lots = f"{estimate.bushels} at {price}"
    total = _dollars(estimate.dollars)
    note = f"{total} for {counted(estimate.bushels, 'bushel')} at {price}"
    return Choice(key, answer, label, note, f"{label:<18}{lots:>18}{{Y}}{total:>7}")


def _wager(key: str, answer: Answer, label: str, terms: str, dollars: int) -> Choice:
    """An offer that should gain or lose so much."""
    gain = f"{'gain' if dollars >= 0 else 'lose'} about {_dollars(abs(dollars))}"
    row = f"{label}: {terms} {_ink(dollars)}{gain}"
    return Choice(key, answer, label, f"{terms.strip()} {gain}", row)


def _ink(change: int) -> str:
    return "{G}" if change >= 0 else "{R}"


def _dollars(dollars: int) -> str:
    return f"{'-' if dollars < 0 else ''}${abs(dollars):,}"


def _quads(quads: Sequence[int]) -> str:
    *others, last = map(str, quads)
    return f"quads {', '.join(others)} and {last}" if others else f"quad {last}"
