"""Draws the main menu."""

from functools import lru_cache
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, write_markup

DOORS, _PAGES, _NOTICES = Box(0, 6, 54, 12), Box(54, 6, 26, 12), Box(0, 18, 80, 5)
_DOOR_COLOURS = (Colour.RED, Colour.MAGENTA, Colour.BROWN, Colour.GREEN, Colour.CYAN)
_TIPS = (
    "{w}Every game can be watched live from {C}W{w}, and every top score replayed from {C}H{w}.",
    "{w}Press {C}Y{w} on a title screen for the daily challenge: one seed, one try.",
    "{C}Ctrl+X{w} brings you back here, and saves your game. A match asks first.",
)


class DoorLine(NamedTuple):
    """A door, as the menu lists it."""

    key: str
    title: str
    blurb: str
    status: str


class Card(NamedTuple):
    """The panel that says who and where the caller is."""

    handle: str
    node: int
    callers: int
    minutes_left: int | None
    sound: str


class MenuState(NamedTuple):
    """All that the menu shows."""

    board_name: str
    card: Card
    doors: list[DoorLine]
    pages: tuple[tuple[str, str], ...]
    notices: list[tuple[str, str]]
    chosen_door: int
    chosen_page: int
    """One of these two is -1."""


def draw(screen: Screen, banner: Screen, state: MenuState, drawn: MenuState | None) -> None:
    """Only the panels that differ from `drawn`: hundreds of callers may be sitting here."""
    if drawn is None:
        screen.paste(banner, part=Box(0, 0, 80, 6))
    if not drawn or drawn.card != state.card:
        _draw_card(screen, state.card)
    if not drawn or (drawn.doors, drawn.chosen_door) != (state.doors, state.chosen_door):
        _draw_doors(screen, state)
    if not drawn or (drawn.pages, drawn.chosen_page) != (state.pages, state.chosen_page):
        screen.paste(_pages_panel(state.pages, state.chosen_page), _PAGES.x, _PAGES.y)
    if not drawn or drawn.notices != state.notices:
        _draw_notices(screen, state)


def _draw_card(screen: Screen, card: Card) -> None:
    inside = panel(screen, Box(54, 1, 26, 5), "Main menu")
    screen.write(inside.x, inside.y, card.handle, Theme.STRONG)
    screen.write(inside.x, inside.y + 1, f"Node {card.node} · {card.callers} on", Theme.TEXT)
    if card.minutes_left is not None:
        left = f"{card.minutes_left} min".rjust(inside.width)
        screen.write(inside.x, inside.y + 2, left, Theme.HEADING)
    after = screen.write(inside.x, inside.y + 2, "Sound: ", Theme.TEXT)
    screen.write(after, inside.y + 2, card.sound, Theme.KEY)


def _draw_notices(screen: Screen, state: MenuState) -> None:
    inside = panel(screen, _NOTICES, "On the doormat")
    for row in range(inside.height):
        if row < len(state.notices):
            key, text = state.notices[row]
            screen.write(inside.x, inside.y + row, key, Theme.KEY)
            style = Theme.TEXT if key == "O" else Theme.HEADING
            screen.write(inside.x + 2, inside.y + row, clip(text, inside.width - 2), style)
        else:
            write_markup(screen, inside.x, inside.y + row, _TIPS[row])


def _draw_doors(screen: Screen, state: MenuState) -> None:
    inside = panel(screen, DOORS, f"The doors of {state.board_name}")
    chosen = state.chosen_door
    # With many doors, only the chosen one has room for its blurb.
    roomy = len(state.doors) * 2 <= inside.height
    first, y = max(0, chosen - inside.height + 2), inside.y
    for index, door in enumerate(state.doors[first:], first):
        if y == inside.y + inside.height:
            screen.write(inside.x + 40, y, " more ▼ ", Theme.KEY)
            break
        area = Box(inside.x, y, inside.width, 2 if roomy or index == chosen else 1)
        _draw_door(screen, area, door, _DOOR_COLOURS[index % len(_DOOR_COLOURS)], index == chosen)
        y += area.height


def _draw_door(screen: Screen, area: Box, door: DoorLine, colour: Colour, chosen: bool) -> None:
    x, y, width, height = area
    paper = Colour.BLUE if chosen else Colour.BLACK
    ink = Colour.WHITE if colour in (Colour.RED, Colour.MAGENTA) else Colour.BLACK
    screen.write(x, y, f" {door.key or '·'} ", ink.on(colour))
    screen.write(x + 3, y, ("► " if chosen else "  ").ljust(width - 3), Colour.YELLOW.on(paper))
    screen.write(x + 5, y, clip(door.title, width - 7 - len(door.status)), Colour.WHITE.on(paper))
    screen.write(x + width - 1 - len(door.status), y, door.status, Colour.BRIGHT_GREEN.on(paper))
    if height == 2:
        screen.write(x, y + 1, "▀▀▀", colour)
        style = Theme.KEY if chosen else Theme.LABEL
        screen.write(x + 5, y + 1, clip(door.blurb, width - 5), style)


@lru_cache(maxsize=64)
def _pages_panel(pages: tuple[tuple[str, str], ...], chosen_row: int) -> Screen:
    screen = Screen(_PAGES.width, _PAGES.height)
    inside = panel(screen, _PAGES._replace(x=0, y=0), "The board")
    for row, (key, label) in enumerate(pages):
        chosen = row == chosen_row
        paper, y = Colour.BLUE if chosen else Colour.BLACK, inside.y + row
        text = f"{'►' if chosen else ' '}    {label}".ljust(inside.width)
        screen.write(inside.x, y, text, (Colour.WHITE if chosen else Colour.GREY).on(paper))
        screen.write(inside.x + 2, y, key, Colour.BRIGHT_CYAN.on(paper))
    return screen
