"""The list of all doors: by section, by number, or by part of a name."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from typing_extensions import override

from bbs.ansi import Box, Colour, Key, TextField, Theme, clip, panel
from bbs.board.call.menu_doors import door_line, matching, recent_doors
from bbs.board.call.menu_view import COLOURS, ink_on, status_ink
from bbs.board.pages import List
from bbs.board.play.board import Board
from bbs.board.play.door_history import seconds_left
from bbs.board.play.entrance import enter_door
from bbs.board.services.events import Reloaded
from bbs.doors.kit import Door
from bbs.text import counted
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Column,
    Content,
    Field,
    Heading,
    Paragraph,
    Styled,
    TableRow,
    Tone,
    command,
    draw_heading,
)
from bbs.ui.numbers import numbered

MAX_TYPED = 24

_MOST_DIGITS = 3
_TABS_ROW = 4
_PANEL = Box(0, 6, 80, 17)
_ROWS = Box(2, 7, 76, 13)
_FIELD_X = 54
_TITLE_WIDTH = 26
_PROMPT = "Type a number or a name"


class _Tab(NamedTuple):
    """A section, or all the doors."""

    title: str
    doors: list[Door]
    colour: Colour


@dataclass
class DoorFinder(List[Board, Door]):
    """Letters are typed here, so it is Esc that goes back."""

    activity = "Choosing a door"
    back = ""
    renew_seconds = 5
    stale_after = (Reloaded,)
    columns = Column(), Column(), Column()
    _searched = ""
    """The text that the rows were found by."""
    _at = 0
    """Which tab shows."""

    @override
    async def load(self) -> None:
        self._typed = TextField(MAX_TYPED)
        self.picker.height = _ROWS.height
        self._read_catalog()
        self._show_tab(0)

    @override
    async def reload(self) -> None:
        """Keeps the caller's place, or else their Enter would open another door."""
        section = self._tabs[self._at].title
        chosen = self.chosen.name if self.rows else None
        self._read_catalog()
        self._at = next((at for at, tab in enumerate(self._tabs) if tab.title == section), 0)
        doors = self._tabs[self._at].doors
        typed = self._typed.text
        self._show(matching(self.board.catalog, doors, typed) if typed else doors)
        self.picker.index = next((at for at, row in enumerate(self.rows) if row.name == chosen), 0)

    def _read_catalog(self) -> None:
        catalog = self.board.catalog
        self._recent = recent_doors(catalog, self.node.caller)
        recent_names = {door.name for door in self._recent}
        others = [door for name, door in catalog.shown.items() if name not in recent_names]
        self._tabs = [_Tab("All", [*self._recent, *others], Colour.GREY)]
        sections = catalog.sections()
        if len(sections) > 1:
            for at, (title, doors) in enumerate(sections.items()):
                self._tabs.append(_Tab(title, doors, COLOURS[at % len(COLOURS)]))
        self._colours = {door.name: tab.colour for tab in self._tabs[1:] for door in tab.doors}

    def _show_tab(self, at: int) -> None:
        self._at = at % len(self._tabs)
        self._typed.clear()
        self._searched = ""
        self._show(self._tabs[self._at].doors)

    def _show(self, doors: list[Door]) -> None:
        self.picker.index = 0
        self.adopt(doors)

    @override
    def bindings(self) -> list[Binding]:
        turn = {"left": -1, "right": 1, "tab": 1}
        return [
            self.moves(),
            Binding(
                turn, "section", self._turn, hinted=len(self._tabs) > 1, button=not self.is_html
            ),
            command("section NUMBER", "list a section's doors", self._choose_tab),
            self.on_row("enter", "open", self._open),
            Binding("esc", "back", self.close),
        ]

    @override
    def status(self) -> str:
        return "Type to find"

    def _turn(self, step: int) -> None:
        self._show_tab(self._at + step)

    def _choose_tab(self, number: str) -> None:
        self._show_tab(numbered(number, len(self._tabs)))

    @override
    async def press(self, key: Key) -> None:
        # A whole text may have been put in the field since the last key.
        await self._search()
        if self.is_open:
            await super().press(key)

    @override
    async def press_unbound(self, key: Key) -> None:
        self._typed.press(key)
        await self._search()

    async def _search(self) -> None:
        catalog = self.board.catalog
        before = self._searched
        if (typed := self._typed.text) == before:
            return
        self._searched = typed
        self._at = 0
        # A reload may have come between the last frame and this key.
        doors = [door for door in self._tabs[0].doors if door.name in catalog.shown]
        self._show(matching(catalog, doors, typed))
        if self.rows and typed.startswith(before) and self._is_a_whole_number(typed):
            await self._open(self.chosen)

    def _is_a_whole_number(self, typed: str) -> bool:
        """The 20 of "2002" waits for Enter, as long as that makes no more than four keys."""
        numbers = [each for each in self.board.catalog.keys.values() if each.startswith(typed)]
        if not typed.isdecimal() or numbers != [typed]:
            return False
        words = (word for door in self.rows[1:] for word in door.title.split())
        return len(typed) >= _MOST_DIGITS or not any(word.startswith(typed) for word in words)

    async def _open(self, door: Door) -> None:
        await enter_door(self.board, self.node, door)
        self.close()

    @override
    def row(self, item: Door) -> TableRow:
        line = door_line(self.board, self.node.caller, item, {})
        return TableRow([line.title, Styled(f"door {line.key.upper()}", Tone.LABEL), line.about])

    @override
    def content(self) -> Content:
        tabs = [
            Choice(tab.title, chosen=at == self._at, command=f"section {at + 1}")
            for at, tab in enumerate(self._tabs)
        ]
        table = replace(self.table("No door has that in its name."), look="menu")
        if self.is_lines:
            # Its rows would be numbered by their places, and a typed number is a door's own.
            table = replace(table, cursor=None)
        return [
            Heading("All doors"),
            Field(_PROMPT, self._typed),
            Choices(tabs if len(tabs) > 1 else []),
            Paragraph(self._caption()),
            table,
        ]

    def _caption(self) -> str:
        if self._typed.text:
            return f"{counted(len(self.rows), 'door')} found"
        count = counted(len(self.rows), "door")
        return f"{self._tabs[self._at].title}: {count}" if self._at else count

    def _facts(self) -> str:
        """What a caller should know of the chosen door."""
        if not self.rows:
            return "No door has that in its name. Backspace takes a letter off."
        door = self.chosen
        options = self.board.catalog.options_of(door.name)
        left = seconds_left(self.board, self.node.caller, door)
        facts = [door.title, options.section]
        if options.level:
            facts.append(f"level {options.level}")
        if left is not None:
            facts.append(f"{left // 60} of {options.daily_minutes} min left today")
        if cap := self.board.doors.cap(door):
            facts.append(f"{cap} at a time")
        return " · ".join(filter(None, facts))

    @override
    def draw(self) -> None:
        screen = self.screen
        draw_heading(screen, "All doors")
        self._draw_tabs()
        panel(screen, _PANEL, self._caption())
        for offset, at in self.picker.visible():
            self._draw_door(_ROWS.y + offset, self.rows[at], at == self.picker.index)
        self._draw_scroll_bar()
        floor = _ROWS.y + _ROWS.height
        screen.write(0, floor, f"├{'─' * 78}┤", Theme.FRAME)
        screen.write(_ROWS.x, floor + 1, clip(self._facts(), _ROWS.width), Theme.TEXT)
        x = screen.write(_FIELD_X - 7, _PANEL.y, "╡", Theme.FRAME)
        screen.write(x, _PANEL.y, " Find ".ljust(29), Theme.KEY)
        screen.write(x + 29, _PANEL.y, "╞", Theme.FRAME)
        self._typed.draw(screen, _FIELD_X, _PANEL.y, 22)

    def _draw_tabs(self) -> None:
        """As many as fit, a screenful at a time."""
        screen = self.screen
        if len(self._tabs) == 1:
            screen.write(2, _TABS_ROW, f"{_PROMPT}, or move with the arrows.", Theme.TEXT)
            return
        labels = [f" {clip(tab.title, 20)} " for tab in self._tabs]
        first, stop = _screenful([len(label) + 1 for label in labels], self._at, 76)
        x = 2
        for at in range(first, stop):
            label = labels[at]
            colour = self._tabs[at].colour
            if at == self._at:
                screen.write(x, _TABS_ROW - 1, "▄" * len(label), colour)
                screen.write(x, _TABS_ROW, label, ink_on(colour))
                screen.write(x, _TABS_ROW + 1, "▀" * len(label), colour)
            else:
                screen.write(x, _TABS_ROW, label, Colour(colour | 8) if at else Theme.TEXT)
            screen.target(Box(x, _TABS_ROW, len(label), 1), partial(self._click_tab, at))
            x += len(label) + 1
        for there_is_more, x, arrow, at in (
            (first, 0, "◄", first - 1),
            (labels[stop:], 79, "►", stop),
        ):
            if there_is_more:
                screen.write(x, _TABS_ROW, arrow, Theme.KEY)
                screen.target(Box(x, _TABS_ROW, 1, 1), partial(self._click_tab, at))

    def _click_tab(self, at: int) -> str:
        """A click can only stand for a key, so it goes to the tab before and turns right."""
        self._at = at - 1
        return "right"

    def _draw_door(self, y: int, door: Door, is_chosen: bool) -> None:
        screen = self.screen
        line = door_line(self.board, self.node.caller, door, {})
        paper = Theme.PAPER if is_chosen else Colour.BLACK
        x, _, width, _ = _ROWS
        screen.write(x, y, ("►" if is_chosen else "").ljust(width), Colour.YELLOW.on(paper))
        screen.write(x + 1, y, line.key.upper().rjust(4), Theme.KEY.on(paper))
        if colour := self._colours.get(door.name):
            screen.write(x + 6, y, "■", Colour(colour | 8).on(paper))
        ink = Colour.GREY if line.is_barred else Colour.WHITE
        screen.write(x + 8, y, clip(line.title, _TITLE_WIDTH), ink.on(paper))
        is_recent = not self._at and any(door is each for each in self._recent)
        mark = line.status or ("recent" if is_recent else "")
        room = width - 9 - _TITLE_WIDTH - (len(mark) + 2 if mark else 0)
        ink = Theme.KEY if is_chosen else Theme.LABEL
        screen.write(x + 9 + _TITLE_WIDTH, y, clip(line.blurb, room), ink.on(paper))
        ink = status_ink(line) if line.status else Theme.HEADING
        screen.write(x + width - 1 - len(mark), y, mark, ink.on(paper))

    def _draw_scroll_bar(self) -> None:
        height = _ROWS.height
        if len(self.rows) <= height:
            return
        _, top = next(self.picker.visible())
        length = max(1, height * height // len(self.rows))
        start = round(top * (height - length) / (len(self.rows) - height))
        self.screen.fill(Box(79, _ROWS.y, 1, height), "░", Theme.FRAME)
        self.screen.fill(Box(79, _ROWS.y + start, 1, length), "█", Theme.KEY)

    @override
    def offer_targets(self) -> None:
        self.picker.target(self.screen, _ROWS, at_once=True)


def _screenful(widths: list[int], chosen: int, room: int) -> tuple[int, int]:
    """Cuts a row of things into runs that fit `room`, and gives the bounds of the chosen one's."""
    first = 0
    for at in range(len(widths)):
        if sum(widths[first : at + 1]) > room:
            if at > chosen:
                return first, at
            first = at
    return first, len(widths)
