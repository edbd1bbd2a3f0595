"""The editor's screens."""

from collections.abc import Sequence
from functools import lru_cache

from bbs.ansi import Box, Click, Colour, Screen, Theme, meter, panel, popup, write_markup
from bbs.doors.rush_hour.maps.files import MAX_SPELLS
from bbs.doors.rush_hour.maps.plan import (
    JUNCTIONS,
    LIGHTS,
    PORTS,
    VECTORS,
    Plan,
    Spot,
    Tile,
    edge_at,
    time_of_day,
)
from bbs.doors.rush_hour.view.close_up import STREETS
from bbs.doors.rush_hour.view.panels import vectors_in_words
from bbs.doors.rush_hour.view.scenery import TILE_HEIGHT, TILE_WIDTH, TOP, paint, tile_box
from bbs.doors.rush_hour.view.signals import light_sign_at
from bbs.doors.rush_hour.view.signs import port_sign_at
from bbs.ui import (
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Paragraph,
    Section,
    TableRow,
    close_up,
)

_ABOUT_THE_SCHEDULE = "Each game second, one of the ten says how many cars arrive."
_FULL_METER = 2.5
_SCHEDULE_MOVES = {"up": "Earlier", "down": "Later", "left": "Left", "right": "Right"}
_FIRST_STEPS = (
    "{C}S{w} and the arrows lay a street. Run two from edge to edge.",
    "{C}1{w} puts a light where they cross, and {C}P{w} an entry port at an end.",
    "{C}B{w} builds a business beside a street.",
    "{C}R{w} runs your map, and {C}C{w} checks it. {C}X{w} erases, and {C}U{w} undoes.",
    "{C}M{w} opens the menu, to submit it or to start from a stock map.",
)
_FIRST_STEPS_BOX = Box(6, 2, 68, len(_FIRST_STEPS) + 2)


@lru_cache(maxsize=16)
def _sheet(plan: Plan) -> Screen:
    """The scenery, with a sign on all that a game would mark as it runs."""
    sheet = paint(plan)
    for spot, tile in plan.tiles():
        if tile in LIGHTS:
            sheet.write(*light_sign_at(plan, spot), f" {tile} ", Theme.FIELD)
        if tile in JUNCTIONS:
            sheet.write(tile_box(spot).x + 1, tile_box(spot).y, "┼", Colour.GREY)
        elif tile in PORTS and (edge := edge_at(spot)):
            words = "BUSY PORT" if tile == Tile.BUSY_PORT else "PORT"
            sheet.write(*port_sign_at(spot, edge, len(words)), words, Colour.BLACK.on(Colour.GREY))
    for minute, letter, cars in plan.crowds:
        for spot in plan.spots_of(letter)[:1]:
            x, y, _, _ = tile_box(spot)
            sheet.write(x, y, f"{cars} at {time_of_day(minute)}", Colour.BLACK.on(Colour.GREY))
    return sheet


def spot_clicked(click: Click) -> Spot:
    """The spot of the map that was clicked."""
    return click.x // TILE_WIDTH, (click.y - TOP) // TILE_HEIGHT


def draw_editor(screen: Screen, plan: Plan, cursor: Spot, doing: str) -> None:
    """Draws the map, with the cursor and what the pen is doing."""
    sheet = _sheet(plan)
    screen.paste(sheet, 0, TOP)
    screen.target(Box(0, TOP, sheet.width, sheet.height))
    if _needs_first_steps(plan, doing):
        _draw_first_steps(screen)
    x, y, width, _ = tile_box(cursor)
    style = Colour.YELLOW.on(Colour.MAGENTA if doing else Colour.BLACK)
    for row, (left, right) in enumerate((("╔", "╗"), ("╚", "╝")), TOP + y):
        screen.write(x, row, left, style)
        screen.write(x + width - 1, row, right, style)
    screen.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
    screen.write(1, 0, plan.title.upper(), Theme.CHOSEN)
    if doing:
        screen.write(23, 0, f" {doing} ", Colour.WHITE.on(Colour.MAGENTA))
    else:
        screen.write(23, 0, "Map editor: arrows move", Colour.BRIGHT_CYAN.on(Colour.BLUE))
    screen.write(62, 0, f"Column {cursor[0] + 1:<2} Row {cursor[1] + 1}", Theme.FIELD)


def describe_editor(plan: Plan, cursor: Spot, doing: str, keys: Sequence[Choice]) -> Content:
    """The map round the cursor, large enough for a finger to pick a tile."""
    tile = tile_box(cursor)
    within = STREETS
    below = _FIRST_STEPS_BOX.y + _FIRST_STEPS_BOX.height
    if _needs_first_steps(plan, doing) and TOP + tile.y >= below:
        within = STREETS._replace(y=below, height=TOP + STREETS.height - below)
    return close_up(
        f"The map {plan.title}",
        tile._replace(y=TOP + tile.y).inset(-16, -6),
        [("Map", plan.title), ("Column", str(cursor[0] + 1)), ("Row", str(cursor[1] + 1))],
        doing or "Tap a tile, or move to it. Then pick what goes there. More has the lights.",
        keys=keys,
        within=within,
        glides=True,
    )


def _needs_first_steps(plan: Plan, doing: str) -> bool:
    return not doing and set("".join(plan.grid)) == {Tile.GRASS}


def _draw_first_steps(screen: Screen) -> None:
    inside = panel(screen, _FIRST_STEPS_BOX, "An empty field")
    for row, line in enumerate(_FIRST_STEPS):
        write_markup(screen, inside.x, inside.y + row, line)


def draw_schedule(screen: Screen, plan: Plan, row: int, column: int) -> None:
    """Draws the traffic schedule, with one of its numbers chosen."""
    inside = popup(screen, 64, MAX_SPELLS + 6, "Traffic schedule")
    screen.fill(inside)
    screen.write(inside.x, inside.y, _ABOUT_THE_SCHEDULE, Theme.TEXT)
    screen.write(inside.x, inside.y + 2, "From    Probability vectors", Theme.LABEL)
    screen.write(inside.x + 40, inside.y + 2, "Cars a second", Theme.LABEL)
    for number, (minute, vectors) in enumerate(plan.schedule):
        y = inside.y + 3 + number
        rate = sum(vectors) / VECTORS
        screen.write(inside.x, y, time_of_day(minute), Theme.HEADING)
        for place, cars in enumerate(vectors):
            chosen = (number, place) == (row, column)
            figure, style = (f"[{cars}]", Theme.FIELD) if chosen else (f" {cars} ", Theme.STRONG)
            screen.write(inside.x + 7 + 3 * place, y, figure, style)
        screen.write(inside.x + 40, y, f"{rate:.1f}", Theme.STRONG)
        meter(screen, inside.x + 44, y, 20, rate / _FULL_METER, Theme.GOOD)
    for y, (name, value) in enumerate(_surges_and_walkers(plan), MAX_SPELLS + 4):
        write_markup(screen, inside.x, inside.y + y, f"{{c}}{name:<8}{{W}}{value}")


def schedule_content(plan: Plan, row: int, column: int) -> Content:
    """What `draw_schedule` shows."""
    rows = []
    for number, (minute, vectors) in enumerate(plan.schedule):
        figures = vectors_in_words(vectors, column if number == row else None)
        rows.append(TableRow([time_of_day(minute), figures, f"{sum(vectors) / VECTORS:.1f}"]))
    columns = Column("From"), Column("Vectors"), Column("Cars a second")
    moves = Choices([Choice(label, key) for key, label in _SCHEDULE_MOVES.items()])
    minute, vectors = plan.schedule[row]
    chosen = f"From {time_of_day(minute)}, vector {column + 1} is {vectors[column]}"
    blocks = [
        Paragraph(_ABOUT_THE_SCHEDULE),
        moves,
        DataTable(columns, rows),
        Details(_surges_and_walkers(plan)),
    ]
    return [Section("Traffic schedule", blocks, footer=chosen)]


def _surges_and_walkers(plan: Plan) -> list[tuple[str, str]]:
    surges = "  ".join(time_of_day(surge.minute) for surge in plan.surges)
    walkers = f"from {time_of_day(plan.walkers)}" if plan.walkers else "none"
    return [("Surges", surges or "none"), ("Walkers", walkers)]
