"""Homestead's screen: the land on the left, and the books, almanac and market on the right."""

from collections.abc import Iterator
from functools import lru_cache

from bbs.ansi import Box, Colour, Screen, Theme, clip, meter, panel, write_markup
from bbs.doors.kit import Dice, Goal, Rival
from bbs.doors.zombie import hints
from bbs.doors.zombie.homestead.cards import CARRY_ON, ROTATION_NAMES, Card
from bbs.doors.zombie.homestead.input import STORE, HomesteadInput
from bbs.doors.zombie.leaving import quit_binding
from bbs.doors.zombie.rules.homestead.almanac import SEASONS_AHEAD, Outlook
from bbs.doors.zombie.rules.homestead.crops import HABITS, HATED, LOVED, Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import RAID_AT, Homestead
from bbs.doors.zombie.rules.homestead.improvements import GRADES, Improvement
from bbs.doors.zombie.rules.homestead.records import CELLS, Cause, Raid
from bbs.doors.zombie.rules.homestead.terms import Terms
from bbs.doors.zombie.rules.land import QUAD_SIDE, QUADS
from bbs.doors.zombie.rules.seasons import date_of, season_of
from bbs.doors.zombie.view import field, medals
from bbs.doors.zombie.view.art import LAND, YARD, picture
from bbs.doors.zombie.view.farm import draw_call_to_arms
from bbs.ui import HELP, LEAVE, Binding, Medium, key_group, key_range

_C = Colour
# Each panel's top edge covers the bottom edge of the one above.
_BOOKS = Box(field.WIDTH, 0, 28, 6)
_ALMANAC = Box(field.WIDTH, 5, 28, 8)
_MARKET = Box(field.WIDTH, 12, 28, 7)
_SHED = Box(field.WIDTH, 18, 28, 5)
_LABEL_ROWS = 2
"""At the foot of each quad, where no card reaches."""
_POOR_SOIL = 70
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

HURRY = " "
ROLLING = (Binding("space", "skip to the next stop"), HELP, LEAVE)


def bindings(controls: HomesteadInput, medium: Medium) -> list[Binding]:
    """The keys of the card that is on top, and at a stop those that open the others."""
    if not (card := controls.card):
        return list(ROLLING)
    keys = [choice.key for choice in card.choices if choice.key != CARRY_ON]
    own = []
    if keys:
        own.append(Binding(key_group(" ".join(keys)), "pick", face="/".join(keys).upper()))
    if controls.opened:
        return [*own, Binding("esc", "close"), HELP, LEAVE]
    # On a page, the card's own last button does the same, and says what that is.
    label = "gives the last answer" if medium is Medium.LINES else "go on"
    go_on = Binding(CARRY_ON, label, about="leave things be", button=medium is not Medium.HTML)
    own += [go_on, Binding(key_range("1", "4"), "rotate", about="change that quad's rotation")]
    if not controls.farm.terms.lease:
        own.append(Binding(STORE, "store"))
    return [*own, quit_binding(medium), HELP, LEAVE]


def draw(screen: Screen, controls: HomesteadInput, goal: Goal, rival: Rival | None = None) -> None:
    """Draws the whole screen, with any card over the sky."""
    farm = controls.farm
    _draw_farm(screen, farm, goal)
    if rival:
        x, y, width, _ = _BOOKS.inset(2, 1)
        to_beat = f"{clip(rival.handle, 12)} made ${rival.score:,}"
        screen.write(x, y + 1, to_beat.rjust(width), Theme.TEXT)
    if card := controls.card:
        for quad in QUADS:
            screen.target(field.quad_box(quad), str(quad))
        if not farm.terms.lease:
            screen.target(_SHED, STORE)
        _draw_card(screen, card)
    if controls.refused:
        field.write_on_lane(screen, controls.remark, _C.WHITE.on(_C.RED))
    elif aside := _aside(controls):
        field.write_on_lane(screen, aside, Theme.STRONG if controls.remark else Theme.HEADING)


def _aside(controls: HomesteadInput) -> str:
    """The line on the lane: the last remark, or else what is owed, or else a word of advice."""
    farm = controls.farm
    if controls.remark:
        return controls.remark
    if farm.contract:
        return debt(farm)
    return hints.at_stop(farm) if farm.stop and not controls.opened else ""


def debt(farm: Homestead) -> str:
    """What is still owed on the contract, if there is one."""
    if not (contract := farm.contract):
        return ""
    return f"You owe {contract.bushels} {contract.crop} by {date_of(contract.due)}."


def ground_of(farm: Homestead, quad: int) -> Screen:
    """A quad's picture, without its labels."""
    plot = farm.plots[quad]
    return _ground(quad, plot.crop, plot.wait, min(plot.bushels, CELLS), plot.fouled)


def almanac_of(farm: Homestead) -> Iterator[tuple[str, Weather, Outlook]]:
    """Each season's name, its forecast weather, and the outlook for its prices."""
    for ahead in range(min(SEASONS_AHEAD, farm.terms.seasons + 1 - farm.season)):
        season = farm.season + ahead
        said = farm.forecast(season)
        if ahead:
            yield season_of(season).name.title(), said.weather, said
        else:
            yield "Now", said.weather, farm.outlook


def draw_alarm(screen: Screen, farm: Homestead, raid: Raid, goal: Goal) -> None:
    """Draws the farm as a raid begins."""
    _draw_farm(screen, farm, goal)
    # The labels and the news would show through the horde in scraps.
    _draw_ground(screen, farm, raid.quad)
    x, y = draw_call_to_arms(screen, raid.quad, "You go", ", for the bounty")
    screen.write(x, y, "Step off    marks, and hunt down each", Theme.HEADING)
    screen.paste(YARD.picture("mark"), x + 9, y)
    screen.paste(YARD.picture("spitter"), x + 38, y)


def _draw_farm(screen: Screen, farm: Homestead, goal: Goal) -> None:
    screen.targets.clear()
    screen.paste(field.backdrop(season_of(farm.season)))
    for quad in QUADS:
        _draw_ground(screen, farm, quad)
        _draw_labels(screen, farm, quad)
        _draw_news(screen, farm, quad)
    _draw_purchases(screen, farm)
    _draw_books(screen, farm, goal)
    _draw_almanac(screen, farm)
    _draw_market(screen, farm)
    if farm.terms.lease:
        _draw_terms(screen, farm.terms)
    else:
        _draw_shed(screen, farm)


def _draw_terms(screen: Screen, terms: Terms) -> None:
    """A lease's figures change from day to day, so the help can't give them."""
    x, y, _, _ = panel(screen, _SHED, "On this lease")
    climate = terms.climate
    loved = LOVED * terms.wildness // 100
    hated = HATED * terms.wildness // 100
    lines = (
        f"{{c}}Almanac {{W}}{climate.right_in_100}% right",
        f"{{c}}Prices  {{G}}▲{{W}}x{climate.boom / 100:g}  {{R}}▼{{W}}x{climate.slump / 100:g}",
        f"{{c}}Weather {{G}}{loved:+}%  {{R}}{hated:+}%",
    )
    for row, line in enumerate(lines, y):
        write_markup(screen, x, row, line)


def _draw_shed(screen: Screen, farm: Homestead) -> None:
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


def _draw_ground(screen: Screen, farm: Homestead, quad: int) -> None:
    x, y, _, _ = field.quad_box(quad)
    screen.paste(ground_of(farm, quad), x, y)


def _draw_labels(screen: Screen, farm: Homestead, quad: int) -> None:
    """What is in the ground, and under that the rotation and the soil."""
    x, top, width, height = field.quad_box(quad)
    y = top + height - _LABEL_ROWS
    plot = farm.plots[quad]
    what = f"{plot.crop.title()} {plot.bushels}" if plot.crop else "Bare"
    when = ""
    style: int = _INKS[plot.crop] if plot.crop else Theme.STRONG
    if plot.left_until > farm.season:
        when = f"to {season_of(plot.left_until).name.title()}"
    elif plot.wait:
        when = f"ripe in {plot.wait}"
    elif plot.ripe:
        when = "RIPE"
        style = _C.BLACK.on(_C.GREY)
    screen.write(x, y, f"{quad} {what}".ljust(width - len(when)) + when, style)
    screen.write(x, y + 1, ROTATION_NAMES[farm.rotations[quad]].ljust(width), Theme.LABEL)
    soil = f"soil {plot.soil}"
    style = Theme.BAD if plot.soil < _POOR_SOIL else Theme.TEXT
    screen.write(x + width - len(soil), y + 1, soil, style)


def _draw_news(screen: Screen, farm: Homestead, quad: int) -> None:
    """Tags for what the last season did: a sale on the left, and gains and losses on the right."""
    x, top, width, height = field.quad_box(quad)
    y = top + height - _LABEL_ROWS - 1
    for harvest in farm.reaped.get(farm.season - 1, ()):
        if harvest.quad == quad:
            text = f" ${harvest.dollars:,} " if harvest.dollars else " silo "
            screen.write(x, y, text, _C.YELLOW.on(_C.BLUE))
    news = [each for each in farm.news if each.quad == quad and farm.plots[quad].crop]
    for row, each in enumerate(news):
        is_weather = each.cause in (Cause.LOVED, Cause.HATED)
        cause = farm.weather_in(farm.season - 1) if is_weather else each.cause
        text = f" {cause} {each.bushels:+} "
        style = _C.WHITE.on(_C.GREEN if each.bushels > 0 else _C.RED)
        screen.write(x + width - len(text), y - row, text, style)


@lru_cache(maxsize=512)
def _ground(quad: int, crop: Crop | None, wait: int, plants: int, fouled: int) -> Screen:
    """A plant for each bushel. The same cells are always the first to be fouled, or to go bare."""
    # The rows under the labels come last.
    ground = Screen(3 * QUAD_SIDE, QUAD_SIDE)
    in_view = CELLS - _LABEL_ROWS * QUAD_SIDE
    cells = list(range(in_view))
    Dice(quad).shuffle(cells)
    for nth, at in enumerate([*cells, *range(in_view, CELLS)]):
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


def _draw_books(screen: Screen, farm: Homestead, goal: Goal) -> None:
    x, y, width, _ = panel(screen, _BOOKS, date_of(farm.season))
    worth = farm.worth
    screen.write(x, y, f"${farm.money:,}", Theme.GOOD)
    screen.write(x + 10, y, medals.held(goal, worth) or "Worth", medals.ink(goal, worth))
    screen.write(x + 16, y, f"${worth:,}".rjust(width - 16), Theme.STRONG)
    screen.write(x, y + 1, medals.wanted(goal, worth).rjust(width), Theme.TEXT)
    seasons = farm.terms.seasons
    screen.write(x, y + 2, "Seasons", Theme.LABEL)
    meter(screen, x + 8, y + 2, width - 17, farm.season / seasons, Theme.LABEL)
    screen.write(x + width - 8, y + 2, f"{seasons - farm.season:>3} left", Theme.TEXT)
    if farm.terms.lease:
        return
    screen.write(x, y + 3, "Zombies", Theme.LABEL)
    near = farm.raid or farm.threat > RAID_AT * 3 // 4
    share = 1 if farm.raid else farm.threat / RAID_AT
    meter(screen, x + 8, y + 3, width - 8, share, Theme.BAD if near else _C.GREEN)


def _draw_almanac(screen: Screen, farm: Homestead) -> None:
    x, y, _, _ = panel(screen, _ALMANAC, "The almanac says")
    screen.write(x, y, "       Weather  Price of", Theme.LABEL)
    for row, (season, weather, tip) in enumerate(almanac_of(farm), y + 1):
        screen.write(x, row, season, Theme.TEXT)
        write_markup(screen, x + 7, row, _SKIES[weather])
        if tip.percent != 100:
            _draw_trend(screen, x + 15, row, tip.percent)
            screen.write(x + 16, row, tip.crop.title(), _INKS[tip.crop])


def _draw_trend(screen: Screen, x: int, y: int, percent: int) -> None:
    screen.write(x, y, *(("▲", Theme.GOOD) if percent > 100 else ("▼", Theme.BAD)))


def _draw_market(screen: Screen, farm: Homestead) -> None:
    x, y, _, _ = panel(screen, _MARKET, "Market")
    has_silo = farm.grades[Improvement.SILO]
    screen.write(x + 10, y, "Now Usual Silo" if has_silo else "Now Usual", Theme.LABEL)
    for row, (crop, habit) in enumerate(HABITS.items(), y + 1):
        cents = farm.cents(crop)
        screen.write(x, row, crop.title(), _INKS[crop])
        screen.write(x + 8, row, f"{cents / 100:6.2f}", Theme.STRONG)
        if abs((percent := 100 * cents // habit.cents) - 100) > 15:
            _draw_trend(screen, x + 14, row, percent)
        screen.write(x + 16, row, f"{habit.cents / 100:.2f}", Theme.TEXT)
        if has_silo:
            screen.write(x + 20, row, f"{farm.silo[crop] or '-':>4}", Theme.TEXT)


def _draw_card(screen: Screen, card: Card) -> None:
    """From the top of the screen down, so that every quad's labels stay in view."""
    lines = [*card.lines, *card.legend]
    box = Box(0, 0, field.WIDTH, len(lines) + len(card.choices) + 2)
    x, y, width, _ = panel(screen, box, card.title, Theme.KEY)
    screen.target(box)
    for row, line in enumerate(lines, y):
        write_markup(screen, x, row, line)
    for row, choice in enumerate(card.choices, y + len(lines)):
        key_style = Theme.KEY if choice.possible else Theme.FAINT
        after = screen.write(x, row, f"{choice.key.title()} ", key_style)
        style = Theme.STRONG if choice.possible else Theme.TEXT
        write_markup(screen, after, row, choice.row or choice.label, style)
        screen.target(Box(x, row, width, 1), choice.key)
