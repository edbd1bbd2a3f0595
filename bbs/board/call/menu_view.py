"""The main menu, as content and as cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bbs.ansi import Box, Colour, Picker, Screen, Theme, clip, panel
from bbs.board.setup.catalog import Catalog
from bbs.ui import Choice, Choices, Content, Details, Handle, Heading, Section, Words

DOORS = Box(0, 6, 54, 12)
_PAGES = Box(54, 3, 26, 15)
_NOTICES = Box(0, 18, 80, 5)
_DOOR_COLOURS = (Colour.RED, Colour.MAGENTA, Colour.BROWN, Colour.GREEN, Colour.CYAN)
NOTICE_ROWS = _NOTICES.height - 2


class DoorLine(NamedTuple):
    """A door, as the menu lists it."""

    key: str
    title: str
    blurb: str
    status: str
    daily: tuple[str, bool] | None
    """How its challenge stands, and whether it is still to be played."""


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
    notices_title: str
    card: Card
    doors: list[DoorLine]
    pages: tuple[tuple[str, str], ...]
    notices: list[tuple[str, str]]
    activity_feed: list[tuple[str, str]]
    today: str | None
    """None on a board without that page."""
    chosen_door: int
    chosen_page: int
    """One of these two is -1."""


def door_colour(catalog: Catalog, name: str) -> Colour:
    """The colour of its key on the menu, which marks the door on other pages too."""
    if name not in catalog.doors:
        return Colour.GREY
    return _DOOR_COLOURS[list(catalog.doors).index(name) % len(_DOOR_COLOURS)]


def content(state: MenuState) -> Content:
    """What the menu holds, in the order in which a caller would want to hear it."""
    card = state.card
    facts: list[tuple[str, Words]] = [
        ("Handle", Handle(card.handle)),
        ("Node", str(card.node)),
        ("On now", str(card.callers)),
        ("Sound", card.sound),
    ]
    if card.minutes_left is not None:
        facts.append(("Minutes left", str(card.minutes_left)))
    doors = [
        Choice(door.title, door.key, _about(door), chosen=at == state.chosen_door)
        for at, door in enumerate(state.doors)
    ]
    if state.today is not None:
        doors.append(Choice("Today", "t", state.today))
    pages = [
        Choice(label, key.lower(), chosen=at == state.chosen_page)
        for at, (key, label) in enumerate(state.pages)
    ]
    notices = [Choice(text, key.lower()) for key, text in (*state.notices, *state.activity_feed)]
    return [
        Heading("Main menu"),
        Details(facts),
        Section(f"The doors of {state.board_name}", [Choices(doors)]),
        Section("The board", [Choices(pages)]),
        Section(state.notices_title, [Choices(notices)]),
    ]


def _about(door: DoorLine) -> str:
    daily = door.daily[0] if door.daily else ""
    return ", ".join(filter(None, (door.blurb, door.status, daily)))


def draw(screen: Screen, banner: Screen, state: MenuState, drawn: MenuState | None) -> None:
    """Only the panels that differ from `drawn`: hundreds of callers may be sitting here."""
    if drawn is None:
        screen.paste(banner, part=Box(0, 0, 80, 6))
    if not drawn or drawn.card != state.card:
        _draw_card(screen, state.card)
    if not drawn or (drawn.doors, drawn.chosen_door, drawn.today) != (
        state.doors,
        state.chosen_door,
        state.today,
    ):
        _draw_doors(screen, state)
        if state.today is not None:
            _draw_today(screen, state.today)
    pages = state.pages, state.chosen_page, state.card.sound
    if not drawn or (drawn.pages, drawn.chosen_page, drawn.card.sound) != pages:
        screen.paste(
            _pages_panel(*pages, (Theme.FRAME, Theme.HEADING, Theme.KEY, Theme.PAPER)),
            _PAGES.x,
            _PAGES.y,
        )
    if not drawn or (drawn.notices, drawn.activity_feed) != (state.notices, state.activity_feed):
        _draw_notices(screen, state)


def _draw_card(screen: Screen, card: Card) -> None:
    """It has no floor of its own: it stands on the panel of pages."""
    top = Screen(_PAGES.width, _PAGES.y + 1)
    inside = panel(top, Box(0, 0, top.width, top.height), "Main menu")._replace(x=_PAGES.x + 2)
    screen.paste(top, _PAGES.x, 0, Box(0, 0, top.width, _PAGES.y))
    screen.write(inside.x, inside.y, card.handle, Theme.STRONG)
    screen.write(inside.x, inside.y + 1, f"Node {card.node} · {card.callers} on", Theme.TEXT)
    if card.minutes_left is not None:
        left = f" {card.minutes_left} min "
        screen.write(screen.width - 1 - len(left), 0, left, Theme.HEADING)


def _draw_notices(screen: Screen, state: MenuState) -> None:
    inside = panel(screen, _NOTICES, state.notices_title)
    for row, (key, text) in enumerate([*state.notices, *state.activity_feed]):
        screen.write(inside.x, inside.y + row, key, Theme.KEY)
        style = Theme.HEADING if row < len(state.notices) else Theme.TEXT
        screen.write(inside.x + 2, inside.y + row, clip(text, inside.width - 2), style)
    if not (state.notices or state.activity_feed):
        screen.write(
            inside.x, inside.y + 1, "Nothing yet. Whatever you do next is the news.", Theme.TEXT
        )


def _draw_today(screen: Screen, summary: str) -> None:
    """Set into the floor of the doors' panel."""
    y = DOORS.y + DOORS.height - 1
    x = screen.write(DOORS.x + 2, y, " T ", Colour.BLACK.on(Colour.GREY))
    x = screen.write(x, y, " Today", Theme.HEADING)
    screen.write(x, y, clip(f" {summary} " if summary else " ", DOORS.width - x - 1), Theme.STRONG)


def _draw_doors(screen: Screen, state: MenuState) -> None:
    inside = panel(screen, DOORS, f"The doors of {state.board_name}")
    index = 0
    for index, area in _door_areas(state):
        colour = _DOOR_COLOURS[index % len(_DOOR_COLOURS)]
        _draw_door(screen, area, state.doors[index], colour, index == state.chosen_door)
    if index + 1 < len(state.doors):
        screen.write(inside.x + 50, inside.y + inside.height - 1, "▼", Theme.KEY)


def _door_areas(state: MenuState) -> Iterator[tuple[int, Box]]:
    inside = DOORS.inset(2, 1)
    chosen = state.chosen_door
    # With many doors, only the chosen one has room for its blurb.
    roomy = len(state.doors) * 2 <= inside.height
    y = inside.y
    for index in range(max(0, chosen - inside.height + 2), len(state.doors)):
        if y < inside.y + inside.height:
            height = 2 if roomy or index == chosen else 1
            yield index, Box(inside.x, y, inside.width, height)
            y += height


def offer_targets(screen: Screen, state: MenuState, picker: Picker) -> None:
    """Makes each door and page on the menu clickable."""
    for index, area in _door_areas(state):
        picker.target_row(screen, area, index, at_once=True)
    x, y, width, height = _PAGES.inset(2, 1)
    first = len(state.doors) + max(0, state.chosen_page - height + 1)
    for row, index in enumerate(range(first, picker.count)[:height]):
        picker.target_row(screen, Box(x, y + row, width, 1), index, at_once=True)
    screen.target(Box(x, y + height, width, 1), "ctrl+g")
    screen.target(Box(DOORS.x, DOORS.y + DOORS.height - 1, DOORS.width, 1), "t")
    for row, (key, _) in enumerate([*state.notices, *state.activity_feed], _NOTICES.y + 1):
        screen.target(Box(_NOTICES.x, row, _NOTICES.width, 1), key.lower())


def _draw_door(screen: Screen, area: Box, door: DoorLine, colour: Colour, chosen: bool) -> None:
    x, y, width, height = area
    paper = Theme.PAPER if chosen else Colour.BLACK
    ink = Colour.WHITE if colour in (Colour.RED, Colour.MAGENTA) else Colour.BLACK
    screen.write(x, y, f" {door.key or '·'} ", ink.on(colour))
    screen.write(x + 3, y, ("► " if chosen else "  ").ljust(width - 3), Colour.YELLOW.on(paper))
    right = x + width - 1
    if door.daily:
        mark, is_open = door.daily
        screen.write(
            right - len(mark), y, mark, (Colour.YELLOW if is_open else Colour.GREY).on(paper)
        )
        right -= len(mark) + 2
    screen.write(
        x + 5, y, clip(door.title, right - x - 6 - len(door.status)), Colour.WHITE.on(paper)
    )
    screen.write(right - len(door.status), y, door.status, Colour.BRIGHT_GREEN.on(paper))
    if height == 2:
        screen.write(x, y + 1, "▀▀▀", colour)
        style = Theme.KEY if chosen else Theme.LABEL
        screen.write(x + 5, y + 1, clip(door.blurb, width - 5), style)


@lru_cache(maxsize=64)
def _pages_panel(
    pages: tuple[tuple[str, str], ...], chosen_row: int, sound: str, theme: object
) -> Screen:
    """`theme` only keeps the cache from outliving a change of colours."""
    screen = Screen(_PAGES.width, _PAGES.height)
    inside = panel(screen, _PAGES._replace(x=0, y=0), "The board")
    screen.write(0, 0, "╞", Theme.FRAME)
    screen.write(screen.width - 1, 0, "╡", Theme.FRAME)
    first = max(0, chosen_row - inside.height + 1)
    if first + inside.height < len(pages):
        screen.write(inside.x + 19, screen.height - 1, " ▼ ", Theme.KEY)
    after = screen.write(inside.x, screen.height - 1, " Sound: ", Theme.TEXT)
    screen.write(after, screen.height - 1, f"{sound} ", Theme.KEY)
    for row, (key, label) in enumerate(pages[first : first + inside.height]):
        chosen = first + row == chosen_row
        paper = Theme.PAPER if chosen else Colour.BLACK
        y = inside.y + row
        text = f"{'►' if chosen else ' '}    {label}".ljust(inside.width)
        screen.write(inside.x, y, text, (Colour.WHITE if chosen else Colour.GREY).on(paper))
        screen.write(inside.x + 2, y, key, Theme.KEY.on(paper))
    return screen
