"""The main menu, as content and as cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bbs.ansi import Box, Colour, Picker, Screen, Theme, clip, panel
from bbs.board.setup.catalog import Catalog
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Content,
    Handle,
    Heading,
    Incidental,
    Paragraph,
    Picture,
    Section,
    Styled,
    Tone,
    Words,
)

COLOURS = (Colour.RED, Colour.MAGENTA, Colour.BROWN, Colour.GREEN, Colour.CYAN)

_BANNER = Box(0, 0, 80, 6)
_CARD = Box(55, 0, 25, 5)
_TODAY = Box(0, 6, 80, 3)
_DOORS = Box(2, 9, 52, 10)
_PAGES = Box(55, 9, 25, 10)
_NOTICES = Box(0, 19, 80, 4)
_NAME_WIDTH = 30
NOTICE_ROWS = _NOTICES.height - 1
DOOR_ROWS = _DOORS.height - 1
"""One row is kept for the chosen door's blurb."""


class DoorLine(NamedTuple):
    """What is said of a door."""

    key: str
    title: str
    blurb: str
    colour: Colour
    status: str = ""
    is_barred: bool = False
    """Whether the status says why the caller can't go in."""
    daily: tuple[str, bool] | None = None
    """How its challenge stands, and whether it is still to be played."""
    aside: str = ""
    """For where there is nothing else to say."""

    @property
    def about(self) -> str:
        """All but its key and title, for those who read words alone."""
        daily = self.daily[0] if self.daily else ""
        return ", ".join(filter(None, (self.blurb, self.status, daily, self.aside)))


class Card(NamedTuple):
    """The panel that says who and where the caller is."""

    handle: str
    node: int
    callers: int
    minutes_left: int | None
    sound: str


class Today(NamedTuple):
    """The entry that leads the menu."""

    summary: str
    waiting: int


class MenuState(NamedTuple):
    """All that the menu shows."""

    board_name: str
    notices_title: str
    card: Card
    today: Today | None
    """None on a board without that page."""
    doors: list[DoorLine]
    pages: tuple[tuple[str, str], ...]
    notices: list[tuple[str, str]]
    activity_feed: list[tuple[str, str]]
    chosen: int
    """It counts Today, then the doors, and then the pages."""

    @property
    def first_door(self) -> int:
        """The value of `chosen` for the first door."""
        return 1 if self.today else 0

    @property
    def first_page(self) -> int:
        """The same for the first of the board's pages."""
        return self.first_door + len(self.doors)

    @property
    def chosen_door(self) -> int | None:
        """Its place among the doors, if a door is chosen."""
        is_on_a_door = self.first_door <= self.chosen < self.first_page
        return self.chosen - self.first_door if is_on_a_door else None


def door_colour(catalog: Catalog, name: str) -> Colour:
    """The colour of its key on the menu, which marks the door on other pages too."""
    place = catalog.places.get(name)
    return Colour.GREY if place is None else COLOURS[place % len(COLOURS)]


def ink_on(colour: Colour) -> int:
    """The style for words on a patch of one of the doors' colours."""
    return (Colour.WHITE if colour in (Colour.RED, Colour.MAGENTA) else Colour.BLACK).on(colour)


def status_ink(door: DoorLine) -> Colour:
    """The colour of a door's status."""
    return Colour.BRIGHT_RED if door.is_barred else Colour.BRIGHT_GREEN


def content(state: MenuState) -> Content:
    """What the menu holds, in the order in which a caller would want to hear it."""
    card = state.card
    company = Incidental(f"{card.callers} on now")
    facts: list[Words] = [Handle(card.handle), f" on node {card.node} · ", company]
    if card.minutes_left is not None:
        facts.append(f" · {card.minutes_left} min left")
    blocks: list[Block] = [
        Heading("Main menu"),
        Picture(area=_BANNER._replace(width=_CARD.x), look="title"),
        Paragraph(tuple(facts), look="facts"),
    ]
    if state.today:
        note = " · ".join(filter(None, (state.today.summary, _waiting(state.today))))
        blocks.append(Choices([Choice("Today", "t", note)], "menu keyed first"))
    if state.notices:
        blocks.append(Section("Waiting for you", [_lines(state.notices)]))
    pages = [Choice(label, key.lower()) for key, label in state.pages]
    doors = Choices([*map(_door_choice, state.doors)], "menu keyed doors-of")
    blocks.append(Section(f"The doors of {state.board_name}", [doors]))
    blocks.append(Section("The board", [Choices(pages, "grid keyed")]))
    if state.activity_feed:
        blocks.append(Section(state.notices_title, [_lines(state.activity_feed)], on_request=True))
    return blocks


def _lines(lines: list[tuple[str, str]]) -> Choices:
    return Choices([Choice(text, key.lower()) for key, text in lines], "lines")


def _door_choice(door: DoorLine) -> Choice:
    note: list[Words] = [door.blurb]
    if door.is_barred:
        note += [" · ", Styled(door.status, Tone.BAD)]
    elif door.status:
        note += [" · ", Styled(Incidental(door.status), Tone.GOOD)]
    if door.daily:
        words, is_open = door.daily
        note += [" · ", Styled(words, Tone.HEADING if is_open else Tone.LABEL)]
    if len(door.key) > 1:
        return Choice(door.title, note=tuple(note), command=f"door {door.key}")
    return Choice(door.title, door.key, tuple(note))


def _waiting(today: Today) -> str:
    return f"{today.waiting} waiting" if today.waiting else ""


def _keys_for(door: DoorLine) -> str:
    """A number of two digits or more is typed in the list of all doors."""
    return f"/{door.key}" if len(door.key) > 1 else door.key.upper()


def draw(screen: Screen, banner: Screen, state: MenuState, drawn: MenuState | None) -> None:
    """Only the parts that differ from `drawn`: hundreds of callers may be sitting here."""
    if drawn is None:
        screen.clear()
        screen.paste(banner, part=_BANNER)
    has_moved = not drawn or drawn.chosen != state.chosen
    if not drawn or drawn.card != state.card:
        _draw_card(screen, state.card)
    if not drawn or (has_moved and 0 in (drawn.chosen, state.chosen)) or drawn.today != state.today:
        _draw_today(screen, state)
    if not drawn or (drawn.doors, drawn.chosen_door) != (state.doors, state.chosen_door):
        theme = Theme.KEY, Theme.LABEL, Theme.PAPER
        doors = _doors_column(tuple(state.doors), state.chosen_door, theme)
        screen.paste(doors, _DOORS.x, _DOORS.y)
    if not drawn or has_moved or drawn.pages != state.pages:
        chosen = max(-1, state.chosen - state.first_page)
        theme = Theme.FRAME, Theme.KEY, Theme.PAPER
        screen.paste(_pages_column(state.pages, chosen, theme), _PAGES.x, _PAGES.y)
    if not drawn or _notices_of(drawn) != _notices_of(state):
        _draw_notices(screen, state)


def _notices_of(state: MenuState) -> object:
    return state.board_name, state.notices_title, state.notices, state.activity_feed


def _draw_card(screen: Screen, card: Card) -> None:
    x, y, width, _ = panel(screen, _CARD, "Main menu")
    screen.write(x, y, clip(card.handle, width), Theme.STRONG)
    screen.write(x, y + 1, f"Node {card.node} · {card.callers} on", Theme.TEXT)
    after = screen.write(x, y + 2, "Sound: ", Theme.TEXT)
    screen.write(after, y + 2, card.sound, Theme.KEY)
    if card.minutes_left is not None:
        left = f" {card.minutes_left} min "
        screen.write(screen.width - 2 - len(left), y + 3, left, Theme.HEADING)


def _draw_today(screen: Screen, state: MenuState) -> None:
    """A plate across the screen, which is filled while it is chosen."""
    x, y, width, _ = _TODAY
    screen.fill(_TODAY)
    if not state.today:
        heading = f" {clip(f'The doors of {state.board_name}', width - 6)} "
        screen.write(x, y + 1, "─" * width, Theme.FRAME)
        screen.write(x + 2, y + 1, heading, Theme.HEADING)
        return
    is_chosen = state.chosen == 0
    paper = Theme.PAPER if is_chosen else Colour.BLACK
    if is_chosen:
        screen.write(x, y, "▄" * width, paper)
        screen.write(x, y + 1, " " * width, Theme.CHOSEN)
        screen.write(x, y + 2, "▀" * width, paper)
    else:
        for row, edge in enumerate(("┌─┐", "│ │", "└─┘"), y):
            screen.write(x, row, edge[0] + edge[1] * (width - 2) + edge[2], Theme.FRAME)
    screen.write(x + 2, y + 1, " T ", Colour.BLACK.on(Colour.GREY))
    after = screen.write(x + 5, y + 1, "► " if is_chosen else "  ", Colour.YELLOW.on(paper))
    after = screen.write(after, y + 1, "Today  ", Theme.HEADING.on(paper))
    waiting = _waiting(state.today)
    right_edge = x + width - 2 - len(waiting)
    summary = clip(state.today.summary, right_edge - after - 1)
    screen.write(after, y + 1, summary, Colour.WHITE.on(paper))
    screen.write(right_edge, y + 1, waiting, Theme.HEADING.on(paper))


def _draw_notices(screen: Screen, state: MenuState) -> None:
    x, y, width, _ = _NOTICES
    screen.fill(_NOTICES)
    screen.write(x, y, "═" * width, Theme.FRAME)
    screen.write(x + 2, y, f" {clip(state.notices_title, 40)} ", Theme.HEADING)
    name = f" {clip(state.board_name, _NAME_WIDTH)} "
    screen.write(x + width - 2 - len(name), y, name, Theme.TEXT)
    for row, (key, text) in enumerate([*state.notices, *state.activity_feed]):
        screen.write(x + 3, y + 1 + row, key, Theme.KEY)
        style = Theme.HEADING if row < len(state.notices) else Theme.TEXT
        screen.write(x + 5, y + 1 + row, clip(text, width - 6), style)
    if not (state.notices or state.activity_feed):
        screen.write(x + 3, y + 1, "Nothing yet. Whatever you do next is the news.", Theme.TEXT)


def _door_areas(column: Box, count: int, chosen: int | None) -> Iterator[Box]:
    """With many doors, only the chosen one has a second row, for its blurb."""
    is_roomy = count * 2 <= column.height
    y = column.y
    for at in range(count):
        height = 2 if is_roomy or at == chosen else 1
        yield column._replace(y=y, height=height)
        y += height


@lru_cache(maxsize=64)
def _doors_column(doors: tuple[DoorLine, ...], chosen: int | None, theme: object) -> Screen:
    """`theme` only keeps the cache from outliving a change of colours."""
    screen = Screen(_DOORS.width, _DOORS.height)
    areas = _door_areas(_DOORS._replace(x=0, y=0), len(doors), chosen)
    tile_width = max((len(_keys_for(door)) + 2 for door in doors), default=0)
    for at, (door, area) in enumerate(zip(doors, areas, strict=True)):
        is_chosen = at == chosen
        _draw_door(screen, area, door, tile_width, is_chosen)
        x = area.x + tile_width + 2
        blurb = clip(door.blurb, area.width - tile_width - 2)
        if area.height == 2:
            screen.write(area.x, area.y + 1, "▀" * tile_width, door.colour)
            screen.write(x, area.y + 1, blurb, Theme.KEY if is_chosen else Theme.LABEL)
    return screen


def _draw_door(screen: Screen, area: Box, door: DoorLine, tile_width: int, chosen: bool) -> None:
    x, y, width, _ = area
    paper = Theme.PAPER if chosen else Colour.BLACK
    x = screen.write(x, y, f"{_keys_for(door)} ".rjust(tile_width), ink_on(door.colour))
    marker = "►" if chosen else ""
    screen.write(x, y, marker.ljust(width - tile_width), Colour.YELLOW.on(paper))
    marks = [(door.status, status_ink(door))] if door.status else []
    if door.daily:
        words, is_open = door.daily
        marks.append((words, Colour.YELLOW if is_open else Colour.GREY))
    if door.aside and not marks:
        marks.append((door.aside, Theme.KEY if chosen else Theme.LABEL))
    right = area.x + width + 1
    for words, ink in reversed(marks):
        right -= len(words) + 2
        screen.write(right, y, words, ink.on(paper))
    ink = Colour.GREY if door.is_barred else Colour.WHITE
    screen.write(x + 2, y, clip(door.title, min(right - 1, area.x + width) - x - 2), ink.on(paper))


def _page_rows(count: int, chosen: int) -> Iterator[tuple[int, int]]:
    """Each showing page's row and index. With room, the last two stand apart from the rest."""
    first = max(0, chosen - _PAGES.height + 1)
    for row, at in enumerate(range(first, count)[: _PAGES.height]):
        stands_apart = count < _PAGES.height and at >= count - 2 > 0
        yield row + 1 if stands_apart else row, at


@lru_cache(maxsize=64)
def _pages_column(pages: tuple[tuple[str, str], ...], chosen: int, theme: object) -> Screen:
    """`theme` only keeps the cache from outliving a change of colours."""
    screen = Screen(_PAGES.width, _PAGES.height)
    screen.fill(Box(0, 0, 1, screen.height), "│", Theme.FRAME)
    at = 0
    for y, at in _page_rows(len(pages), chosen):
        key, label = pages[at]
        paper = Theme.PAPER if at == chosen else Colour.BLACK
        text = f"{'►' if at == chosen else ' '}    {label}".ljust(screen.width - 4)
        screen.write(2, y, text, (Colour.WHITE if at == chosen else Colour.GREY).on(paper))
        screen.write(4, y, key, Theme.KEY.on(paper))
    if at + 1 < len(pages):
        screen.write(screen.width - 1, screen.height - 1, "▼", Theme.KEY)
    return screen


def offer_targets(screen: Screen, state: MenuState, picker: Picker) -> None:
    """Makes each entry and notice on the menu clickable."""
    if state.today:
        screen.target(_TODAY, "t")
    door_areas = _door_areas(_DOORS, len(state.doors), state.chosen_door)
    for at, area in enumerate(door_areas, state.first_door):
        picker.target_row(screen, area, at, at_once=True)
    for row, at in _page_rows(len(state.pages), state.chosen - state.first_page):
        area = _PAGES._replace(y=_PAGES.y + row, height=1)
        picker.target_row(screen, area, state.first_page + at, at_once=True)
    screen.target(Box(_CARD.x, _CARD.y + 3, _CARD.width, 1), "ctrl+g")
    for row, (key, _) in enumerate([*state.notices, *state.activity_feed], _NOTICES.y + 1):
        screen.target(Box(_NOTICES.x, row, _NOTICES.width, 1), key.lower())
