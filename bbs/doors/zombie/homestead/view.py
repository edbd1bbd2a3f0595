"""Homestead's screen: the land on the left, and the books, almanac and market on the right."""

from functools import lru_cache

from bbs.ansi import Box, Colour, Screen, Theme, meter, panel, write_markup
from bbs.doors.kit import Dice
from bbs.doors.zombie.homestead.input import REST, STORE, TRADE, Card, HomesteadInput
from bbs.doors.zombie.orders import QUIT_KEY
from bbs.doors.zombie.rules.homestead.almanac import SEASONS_AHEAD, forecast, truth
from bbs.doors.zombie.rules.homestead.crops import HABITS, Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import (
    CELLS,
    JOBS_PER_SEASON,
    RAID_AT,
    SEASONS,
    Cause,
    Homestead,
    News,
    Plot,
    Raid,
)
from bbs.doors.zombie.rules.homestead.improvements import CROWS, GRADES, ZOMBIES, Improvement
from bbs.doors.zombie.rules.land import QUAD_SIDE, QUADS
from bbs.doors.zombie.rules.seasons import date_of, season_of
from bbs.doors.zombie.view import field
from bbs.doors.zombie.view.art import LAND, YARD, picture
from bbs.doors.zombie.view.farm import draw_call_to_arms
from bbs.ui import HELP, LEAVE, Binding, Content, Markup, Paragraph, Section, key_group, key_range

_C = Colour
# Each panel's top edge covers the bottom edge of the one above.
_BOOKS = Box(field.WIDTH, 0, 28, 6)
_ALMANAC = Box(field.WIDTH, 5, 28, 8)
_MARKET = Box(field.WIDTH, 12, 28, 7)
_SHED = Box(field.WIDTH, 18, 28, 5)
_WAITING = Box(5, field.LANE_ROW + 2, 42, 3)
_SKIES = {
    Weather.FAIR: "{W}○ fair",
    Weather.DRY: "{Y}☼ dry",
    Weather.WET: "{B}/ wet",
    Weather.FROST: "{C}* frost",
}
_INKS = {
    Crop.WHEAT: _C.YELLOW,
    Crop.CORN: _C.BRIGHT_GREEN,
    Crop.BEANS: _C.BRIGHT_MAGENTA,
    Crop.PUMPKINS: _C.BRIGHT_RED,
}
_PLACES = {Improvement.SCARECROW: (1, 48), Improvement.TRACTOR: (5, 44)}


_BUILDINGS = {Improvement.SILO: range(17, 21), Improvement.WINDMILL: range(24, 29)}
_OPEN_COUNTRY = Box(29, 0, 1, field.TOP)


def bindings(controls: HomesteadInput) -> list[Binding]:
    """The keys of the card that is open, or else those that open one."""
    if card := controls.card:
        keys = [choice.key for choice in card.choices]
        choose = Binding(key_group(" ".join(keys)), "choose", face="/".join(keys).upper())
        return [choose, Binding("esc", "close"), HELP, LEAVE]
    return [
        Binding(key_range("1", "4"), "work a quad"),
        Binding(STORE, "store"),
        Binding(TRADE, "silo"),
        Binding("space", "rest"),
        Binding(QUIT_KEY, "quit"),
        HELP,
        LEAVE,
    ]


def card_content(controls: HomesteadInput) -> Content:
    """What the card that is open holds, if one is."""
    if not (card := controls.card):
        return []
    lines = [f"{choice.key.upper()} {choice.text}" for choice in card.choices]
    return [
        Section(card.title, [Paragraph(card.heading), Markup("\n".join(lines))]),
        Paragraph(controls.remark),
    ]


def draw(screen: Screen, controls: HomesteadInput) -> None:
    """Draws the whole screen, with any open card over the land."""
    farm = controls.farm
    _draw_farm(screen, farm)
    for quad in QUADS:
        screen.target(field.quad_box(quad), str(quad))
    screen.target(_MARKET, TRADE)
    screen.target(_SHED, STORE)
    if card := controls.card:
        _draw_card(screen, card, low=controls.quad in (1, 2))
    elif (farm.season, farm.jobs) == (0, JOBS_PER_SEASON):
        _draw_deed(screen, farm)
    if controls.remark:
        style = _C.WHITE.on(_C.RED) if controls.refused else Theme.STRONG
        field.write_on_lane(screen, controls.remark, style)
    if all(plot.wait for plot in farm.plots.values()) and not card:
        x, y, _, _ = panel(screen, _WAITING, style=Theme.KEY)
        write_markup(screen, x, y, "{W}All sown. {C}Space{W} waits for next season.")
        screen.target(_WAITING, REST)


def draw_alarm(screen: Screen, farm: Homestead, raid: Raid) -> None:
    """Draws the farm as a raid begins."""
    _draw_farm(screen, farm)
    # The news would show through the horde in scraps.
    _draw_plot(screen, raid.quad, farm.plots[raid.quad], [], farm)
    x, y = draw_call_to_arms(screen, raid.quad, "You go")
    screen.write(x, y, "Step off    marks, and hunt down each", Theme.HEADING)
    screen.paste(YARD.picture("mark"), x + 9, y)
    screen.paste(YARD.picture("spitter"), x + 38, y)


def _draw_farm(screen: Screen, farm: Homestead) -> None:
    screen.targets.clear()
    screen.paste(field.backdrop(season_of(farm.season)))
    for quad, plot in farm.plots.items():
        _draw_plot(screen, quad, plot, [news for news in farm.news if news.quad == quad], farm)
    _draw_purchases(screen, farm)
    _draw_books(screen, farm)
    _draw_almanac(screen, farm)
    _draw_market(screen, farm)
    x, y, _, _ = panel(screen, _SHED, "Yours")
    for place, (item, grade) in enumerate(farm.grades.items()):
        left = x + 13 * (place // 3)
        row = y + place % 3
        screen.write(
            left, row, "■" * grade + "·" * (GRADES - grade), Theme.GOOD if grade else Theme.FAINT
        )
        screen.write(left + 3, row, item.title(), Theme.STRONG if grade else Theme.TEXT)


def _draw_purchases(screen: Screen, farm: Homestead) -> None:
    """The scene has a silo and a windmill, which are painted out until they are bought."""
    for item, columns in _BUILDINGS.items():
        if not farm.grades[item]:
            for x in columns:
                screen.paste(picture(season_of(farm.season).name.lower()), x, 0, _OPEN_COUNTRY)
    if fences := farm.grades[Improvement.FENCES]:
        for x in range(0, field.WIDTH, GRADES + 1 - fences):
            screen.paste(LAND.picture("rail"), x, field.LANE_ROW)
    for item, places in _PLACES.items():
        for x in places[: farm.grades[item]]:
            screen.paste(LAND.picture(item), x, field.LANE_ROW)


def _draw_plot(screen: Screen, quad: int, plot: Plot, news: list[News], farm: Homestead) -> None:
    x, y, width, height = field.quad_box(quad)
    screen.paste(_ground(quad, plot.crop, plot.wait, min(plot.bushels, CELLS), plot.fouled), x, y)
    label = " Bare"
    if plot.crop:
        when = f"ripe in {plot.wait}" if plot.wait else "RIPE"
        label = f" {plot.crop.title()} {plot.bushels}".ljust(width - len(when) - 1) + when
    if plot.ripe:
        style = _C.BLACK.on(_C.GREY)
    elif plot.crop:
        style = _INKS[plot.crop]
    else:
        style = Theme.TEXT
    screen.write(x, y, label.ljust(width), style)
    screen.write(
        x, y + height - 1, f" Soil {plot.soil} ", Theme.BAD if plot.soil < 70 else Theme.TEXT
    )
    for row, each in enumerate(news if plot.crop else ()):
        weather = truth(farm.seed, farm.season - 1).weather
        cause = weather if each.cause in (Cause.LOVED, Cause.HATED) else each.cause
        text = f" {cause} {each.bushels:+} "
        style = _C.WHITE.on(_C.GREEN if each.bushels > 0 else _C.RED)
        screen.write(x + width - len(text), y + height - 1 - row, text, style)


@lru_cache(maxsize=512)
def _ground(quad: int, crop: Crop | None, wait: int, plants: int, fouled: int) -> Screen:
    """A plant for each bushel. The same cells are always the first to be fouled, or to go bare."""
    # The top row is under the label, and so comes last.
    ground = Screen(3 * QUAD_SIDE, QUAD_SIDE)
    cells = list(range(QUAD_SIDE, CELLS))
    Dice(quad).shuffle(cells)
    for nth, at in enumerate([*cells, *range(QUAD_SIDE)]):
        if nth < fouled:
            names = ["fouled-1", "fouled-2", "fouled-1"]
        elif crop is None:
            names = ["plowed"] * 3
        elif nth - fouled >= plants:
            names = ["unbroken-1"] * 3 if not wait else ["plowed"] * 3
        elif wait > 1:
            names = ["plowed", "seedling-1", "plowed"]
        elif wait:
            names = ["seedling-2", "seedling-1", "seedling-2"]
        else:
            names = ["pumpkins", "leafy-1"] if crop is Crop.PUMPKINS else [crop.value] * 3
        y, x = divmod(at, QUAD_SIDE)
        for column, packed in enumerate(
            (each for name in names for each in LAND.sprite(name)), 3 * x
        ):
            ground.put(column, y, packed)
    return ground


def _draw_books(screen: Screen, farm: Homestead) -> None:
    x, y, width, _ = panel(screen, _BOOKS, date_of(farm.season))
    screen.write(x, y, f"${farm.money:,}", Theme.GOOD)
    write_markup(screen, x + 11, y, f"{{c}}Worth{{W}}{f'${farm.worth:,}':>8}")
    jobs = "☻ " * farm.jobs + "{K}" + "· " * (JOBS_PER_SEASON - farm.jobs)
    write_markup(screen, x, y + 1, f"{{c}}Jobs    {{R}}{jobs}")
    screen.write(x, y + 2, "Years", Theme.LABEL)
    meter(screen, x + 8, y + 2, width - 16, farm.season / SEASONS, Theme.LABEL)
    screen.write(x + width - 7, y + 2, f"{-(-(SEASONS - farm.season) // 4):>2} left", Theme.TEXT)
    screen.write(x, y + 3, "Zombies", Theme.LABEL)
    near = farm.raid or farm.threat > RAID_AT * 3 // 4
    share = 1 if farm.raid else farm.threat / RAID_AT
    meter(screen, x + 8, y + 3, width - 8, share, Theme.BAD if near else _C.GREEN)


def _draw_almanac(screen: Screen, farm: Homestead) -> None:
    x, y, _, _ = panel(screen, _ALMANAC, "The almanac says")
    screen.write(x, y, "       Weather  Price of", Theme.LABEL)
    for ahead in range(min(SEASONS_AHEAD, SEASONS - farm.season)):
        season = farm.season + ahead
        row = y + 1 + ahead
        said = forecast(farm.seed, season)
        screen.write(x, row, season_of(season).name.title() if ahead else "Now", Theme.TEXT)
        write_markup(screen, x + 7, row, _SKIES[said.weather])
        tip = said if ahead else farm.outlook
        if tip.percent != 100:
            _draw_trend(screen, x + 15, row, tip.percent)
            screen.write(x + 16, row, tip.crop.title(), _INKS[tip.crop])


def _draw_trend(screen: Screen, x: int, y: int, percent: int) -> None:
    screen.write(x, y, *(("▲", Theme.GOOD) if percent > 100 else ("▼", Theme.BAD)))


def _draw_market(screen: Screen, farm: Homestead) -> None:
    x, y, _, _ = panel(screen, _MARKET, "Market")
    screen.write(x, y, "          Now Usual Silo", Theme.LABEL)
    for row, (crop, habit) in enumerate(HABITS.items(), y + 1):
        cents = farm.cents(crop)
        screen.write(x, row, crop.title(), _INKS[crop])
        screen.write(x + 8, row, f"{cents / 100:6.2f}", Theme.STRONG)
        if abs((percent := 100 * cents // habit.cents) - 100) > 15:
            _draw_trend(screen, x + 14, row, percent)
        screen.write(x + 16, row, f"{habit.cents / 100:.2f}{farm.silo[crop] or '-':>4}", Theme.TEXT)


def _draw_card(screen: Screen, card: Card, *, low: bool) -> None:
    """In the half of the field that its quad isn't in, and clear of the lane."""
    height = len(card.choices) + 3
    box = Box(0, field.LANE_ROW + 1 if low else field.LANE_ROW - height, field.WIDTH, height)
    x, y, width, _ = panel(screen, box, card.title, Theme.KEY)
    screen.target(box)
    screen.write(x + 2, y, card.heading, Theme.LABEL)
    for row, choice in enumerate(card.choices, y + 1):
        screen.write(x, row, choice.key.upper(), Theme.KEY if choice.possible else Theme.FAINT)
        write_markup(
            screen, x + 2, row, choice.text, Theme.STRONG if choice.possible else Theme.TEXT
        )
        screen.target(Box(x, row, width, 1), choice.key)


def _draw_deed(screen: Screen, farm: Homestead) -> None:
    county = farm.county
    crows = ("few", "some", "many")[CROWS.index(county.crows)]
    zombies = ("sleepy", "restless", "keen")[ZOMBIES.index(county.zombies)]
    x, y, _, _ = panel(screen, Box(1, field.LANE_ROW + 1, 50, 8), "Your deed", Theme.HEADING)
    lines = (
        f"{{W}}Your county: {{Y}}{crows} crows{{W}}, {{Y}}{zombies} zombies{{W}}.",
        "Make the farm worth all you can in 25 years.",
        "You have two jobs a season. Read the almanac,",
        "and sow what will like the weather and be",
        "ripe when its price is up.",
        "{W}Press {C}1{W} to work the first quad, or {C}?{W} for help.",
    )
    for row, line in enumerate(lines, y):
        write_markup(screen, x, row, line)
