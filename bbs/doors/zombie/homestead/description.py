"""Homestead in words and buttons: what `view.py` draws, for a phone and for plain lines."""

from collections import Counter
from functools import partial

from bbs.doors.kit import Goal, Rival, Visit
from bbs.doors.zombie.homestead import cards, view
from bbs.doors.zombie.homestead.cards import ROTATION_NAMES
from bbs.doors.zombie.homestead.input import HomesteadInput
from bbs.doors.zombie.queries import Facts, quad_query, query
from bbs.doors.zombie.rules.homestead.crops import HABITS, HATED, LOVED, Crop
from bbs.doors.zombie.rules.homestead.farm import RAID_AT, Homestead
from bbs.doors.zombie.rules.homestead.improvements import GRADES
from bbs.doors.zombie.rules.homestead.records import Cause
from bbs.doors.zombie.rules.land import QUADS
from bbs.doors.zombie.rules.seasons import date_of, season_of
from bbs.doors.zombie.view import medals
from bbs.ui import (
    Binding,
    Block,
    Choice,
    Choices,
    Content,
    Details,
    Heading,
    Markup,
    Medium,
    Meter,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    Tone,
)

_HOW_TO_TAP = "Pick a quad to change its rotation, which is free today."
_HOW_TO_TYPE = (
    "Type a quad's number to change its rotation, which is free today. "
    "Type almanac for the weather and prices to choose by."
)
_THREAT_STEPS = 10
"""Coarser than the screen's bar, so that it tells no more."""


def content(controls: HomesteadInput, goal: Goal, rival: Rival | None, medium: Medium) -> Content:
    """The card comes first and has the figures that decide it. Lines give the rest when asked."""
    farm = controls.farm
    books: list[Block] = [Details(_books(farm, goal, rival))]
    if not farm.terms.lease:
        books.append(Meter("Zombies", _threat(farm), _THREAT_STEPS))
    quads = Choices([_quad(farm, quad) for quad in QUADS], look="grid")
    return [
        *_question(controls, medium),
        Paragraph(view.debt(farm), Tone.HEADING),
        *([Details(_targets(farm, goal, rival))] if controls.is_at_deed else ()),
        *_report(controls),
        Section("Quads", [quads], on_request=not controls.is_at_deed),
        Section("The almanac says", [Details(_almanac(farm))], on_request=True),
        Section("Market", [Details(_market(farm))], on_request=True),
        Section("Books", books, on_request=True),
        Section("On this lease", [Details(_terms(farm))], on_request=True)
        if farm.terms.lease
        else Section("Yours", [Details(_owned(farm))], on_request=True),
    ]


def queries(visit: Visit, farm: Homestead, goal: Goal) -> list[Binding]:
    """A command for each of the screen's panels."""
    books = partial(_books, farm, goal, visit.rival)
    everywhere = [
        quad_query(visit, partial(state_of, farm)),
        query(visit, "almanac", "the weather and prices ahead", partial(_almanac, farm)),
        query(visit, "market", "today's prices", partial(_market, farm)),
        query(visit, "money", "your money, worth and seasons left", books),
    ]
    if farm.terms.lease:
        return [*everywhere, query(visit, "lease", "today's terms", partial(_terms, farm))]
    return [
        *everywhere,
        query(visit, "zombies", "how near a raid is", partial(_zombies, farm)),
        query(visit, "owned", "what you have bought", partial(_owned, farm)),
    ]


def state_of(farm: Homestead, quad: int) -> str:
    """All that a quad's labels say."""
    return f"{_in_the_ground(farm, quad)}. {_prospects(farm, quad)}"


def last_season(farm: Homestead) -> str:
    """What the season that has just ended sold, gained and lost. Empty if it did none of those."""
    season = farm.season - 1
    sales: Counter[Crop] = Counter()
    for harvest in farm.reaped.get(season, ()):
        sales[harvest.crop] += harvest.dollars
    sold = [f"{crop} ${dollars:,}" for crop, dollars in sales.items() if dollars]
    stored = [crop.value for crop, dollars in sales.items() if not dollars]
    events = [f"Sold {', '.join(sold)}."] if sold else []
    if stored:
        events.append(f"Put {', '.join(stored)} in the silo.")
    changes: dict[str, Counter[Crop]] = {}
    for news in farm.news:
        is_weather = news.cause in (Cause.LOVED, Cause.HATED)
        cause = farm.weather_in(season) if is_weather else news.cause
        changes.setdefault(cause, Counter())[news.crop] += news.bushels
    for name, crops in changes.items():
        changed = ", ".join(f"{crop} {bushels:+}" for crop, bushels in crops.items())
        events.append(f"{name.title()}: {changed} bushels.")
    return f"{date_of(season)}. {' '.join(events)}" if events else ""


def _question(controls: HomesteadInput, medium: Medium) -> list[Block]:
    """A stop is headed by its date, so that the next is a new page even if it asks the same."""
    farm = controls.farm
    date = date_of(farm.season)
    money = f"${farm.money:,} in hand"
    if not (farm.stop and (card := controls.card)):
        return [Heading(date, money)]
    asked = [_text(card), Choices([_choice(each) for each in card.choices], look="menu")]
    # In lines the deed stays under an open card, or it would be read again after each quad.
    if controls.is_at_deed and (medium is Medium.LINES or not controls.opened):
        deed = cards.of_stop(farm, farm.stop)
        advice = Paragraph(_HOW_TO_TYPE if medium is Medium.LINES else _HOW_TO_TAP)
        rest = [Subheading(card.title), *asked] if controls.opened else asked[1:]
        return [Heading(deed.title, f"{date}, {money}"), _text(deed), advice, *rest]
    if controls.opened:
        return [Heading(card.title, money), *asked]
    return [Heading(date, money), Subheading(card.title), *asked]


def _text(card: cards.Card) -> Markup:
    return Markup(" ".join(card.lines))


def _choice(choice: cards.Choice) -> Choice:
    label = choice.label if choice.possible else Styled(choice.label, Tone.FAINT)
    return Choice(label, choice.key, choice.note)


def _report(controls: HomesteadInput) -> list[Block]:
    lines = [Paragraph(line) for line in controls.report]
    return [Section("Since the last stop", lines, on_request=True)] if lines else []


def _quad(farm: Homestead, quad: int) -> Choice:
    land = Picture(screen=view.ground_of(farm, quad))
    return Choice(f"Quad {quad}", str(quad), state_of(farm, quad), picture=land)


def _in_the_ground(farm: Homestead, quad: int) -> str:
    plot = farm.plots[quad]
    what = f"{plot.bushels} {plot.crop}" if plot.crop else "bare"
    if plot.left_until > farm.season:
        return f"{what}, left until {season_of(plot.left_until).name.title()}"
    if plot.wait:
        return f"{what}, ripe in {plot.wait}"
    return f"{what}, ripe" if plot.ripe else what


def _prospects(farm: Homestead, quad: int) -> str:
    plot = farm.plots[quad]
    fouled = f", {plot.fouled} cells fouled" if plot.fouled else ""
    return f"Rotation {ROTATION_NAMES[farm.rotations[quad]]}. Soil {plot.soil}{fouled}."


def _books(farm: Homestead, goal: Goal, rival: Rival | None) -> Facts:
    return [
        ("Money", f"${farm.money:,}"),
        ("Worth", f"${farm.worth:,}"),
        *_targets(farm, goal, rival),
        ("Seasons left", str(farm.terms.seasons - farm.season)),
    ]


def _targets(farm: Homestead, goal: Goal, rival: Rival | None) -> Facts:
    if rival:
        return [("To beat", f"{rival.handle} made ${rival.score:,}")]
    return medals.facts(goal, farm.worth)


def _threat(farm: Homestead) -> int:
    return farm.threat * _THREAT_STEPS // RAID_AT


def _zombies(farm: Homestead) -> Facts:
    return [("Zombies", f"{_threat(farm)} of {_THREAT_STEPS}. At {_THREAT_STEPS} they raid.")]


def _almanac(farm: Homestead) -> Facts:
    facts = []
    for season, weather, tip in view.almanac_of(farm):
        turn = "high" if tip.percent > 100 else "low"
        price = f", {tip.crop} price {turn}" if tip.percent != 100 else ""
        facts.append((season, f"{weather}{price}"))
    return facts


def _market(farm: Homestead) -> Facts:
    facts = []
    for crop, habit in HABITS.items():
        prices = f"${farm.cents(crop) / 100:.2f}, usually ${habit.cents / 100:.2f}"
        stored = f", {farm.silo[crop]} in the silo" if farm.silo[crop] else ""
        facts.append((crop.title(), prices + stored))
    return facts


def _terms(farm: Homestead) -> Facts:
    terms = farm.terms
    climate = terms.climate
    loved = LOVED * terms.wildness // 100
    hated = HATED * terms.wildness // 100
    return [
        ("Almanac", f"{climate.right_in_100}% right"),
        ("Prices", f"soar to {climate.boom}%, slump to {climate.slump}%"),
        ("Weather", f"loved {loved:+}%, hated {hated:+}%"),
    ]


def _owned(farm: Homestead) -> Facts:
    grades = farm.grades.items()
    owned = [(item.title(), f"grade {grade} of {GRADES}") for item, grade in grades if grade]
    return owned or [("Bought", "nothing yet")]
