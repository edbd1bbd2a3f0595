"""Fits the 80x24 screen into a window of any size."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi.colours import Theme
from bbs.ansi.glyphs import codes
from bbs.ansi.screen import BLANK, HEIGHT, WIDTH, Row, Screen
from bbs.ansi.tile_cells import STYLE_BYTE, stand_in, tiles_in

# A window that claims more than this is taken for one whose size is unknown.
MAX_COLUMNS, MAX_ROWS = 640, 200
_BOTTOM = HEIGHT - 1
_BLANK_ROW = Screen(WIDTH, 1).rows[0]
_WORDS = re.compile(rb"[0-9A-Za-z]")
_FIGURES = re.compile(rb"[0-9]")
_GAP = re.compile(codes("[ │║]*"))
_FLOOR = re.compile(codes("[ │─]*└[ │─└┘]*"))

Cursor = tuple[int, int] | None


class Framing(NamedTuple):
    """What a window that is a row short needs to know of a frame."""

    still: bool = False
    """A page, which can close up a gap. A game's field can't."""
    urgent: bool = False
    """The bottom row holds a notice, or a line that is being typed."""


class Window:
    """A bigger one has the screen in its middle, and a smaller one shows what it can."""

    def __init__(self, size: tuple[int, int] = (0, 0), *, centred: bool = True) -> None:
        columns, rows = size
        known = 0 < columns <= MAX_COLUMNS and 0 < rows <= MAX_ROWS
        self.columns, self.rows = size if known else (WIDTH, HEIGHT)
        spare = (self.columns - WIDTH, self.rows - HEIGHT) if centred else (0, 0)
        self.origin = max(0, spare[0]) // 2, max(0, spare[1]) // 2
        self.short = self.columns < WIDTH or self.rows < HEIGHT
        self._showing = list(range(HEIGHT))
        """The screen's row in each of the window's."""
        self._left_out: int | None = None
        self._chosen_by: list[Row] = []

    def locate(self, column: int, row: int) -> tuple[int, int] | None:
        """The screen's cell at this place in the window."""
        x = column - self.origin[0]
        y = row - self.origin[1]
        return (x, self._showing[y]) if 0 <= x < WIDTH and 0 <= y < len(self._showing) else None

    def fit(
        self, rows: Sequence[Row], cursor: Cursor, framing: Framing
    ) -> tuple[list[Row], Cursor]:
        """For a window that is `short`: a frame that is blank wherever the window has no cell."""
        cursor_row = cursor[1] if cursor else -1
        if self.columns >= WIDTH and self.rows == HEIGHT - 1:
            self._showing = self._all_but_one(rows, cursor_row, framing)
            below = []
        else:
            self._showing = self._part(cursor_row, framing)
            below = [self._plea()]
        fitted = [rows[y] for y in self._showing] + below
        fitted = [row[: self.columns] + _BLANK_ROW[self.columns :] for row in fitted]
        # Drawing a window's last cell would scroll it.
        if len(fitted) == self.rows and self.columns <= WIDTH:
            fitted[-1][self.columns - 1] = BLANK
        if cursor and cursor_row in self._showing and cursor[0] < self.columns:
            cursor = cursor[0], self._showing.index(cursor_row)
        else:
            cursor = None
        return fitted + [_BLANK_ROW] * (HEIGHT - len(fitted)), cursor

    def _part(self, cursor_row: int, framing: Framing) -> list[int]:
        """The top of the screen, or else the part where the caller is typing."""
        room = min(self.rows, HEIGHT) - 1
        top = max(0, min(cursor_row + 2, _BOTTOM) - room)
        showing = list(range(top, top + room))
        return [*showing[:-1], _BOTTOM] if framing.urgent and showing else showing

    def _plea(self) -> Row:
        needed = f"{WIDTH}x{HEIGHT}"
        strip = Screen(WIDTH, 1)
        text = f" Window is {self.columns}x{self.rows}; the board needs {needed}."
        if len(text) >= self.columns:
            text = f"Needs {needed}"
        strip.write(0, 0, text.ljust(WIDTH), Theme.NOTICE)
        return strip.rows[0]

    def _all_but_one(self, rows: Sequence[Row], cursor_row: int, framing: Framing) -> list[int]:
        # A row stays out until it or the top row changes, so that the picture doesn't jump about.
        y = self._left_out
        if y is None or [rows[0], rows[y]] != self._chosen_by:
            y = self._left_out = _spare_row(rows, framing.still)
            self._chosen_by = [rows[0][:], rows[y or 0][:]]
        if y not in (None, cursor_row) and rows[_BOTTOM] != _BLANK_ROW:
            return [each for each in range(HEIGHT) if each != y]
        showing = list(range(_BOTTOM))
        if framing.urgent:
            harmless = (y for y in reversed(showing) if not _FIGURES.search(_text(rows[y])))
            showing[next(harmless, 0)] = _BOTTOM
        return showing


def _spare_row(rows: Sequence[Row], still: bool) -> int | None:
    """The row that would be missed least. None if that is the bottom row itself."""
    texts = [_text(row) for row in rows]
    upwards = range(_BOTTOM - 1, -1, -1)
    wordless = [y for y in upwards if not _WORDS.search(texts[y])]
    gaps = [y for y in wordless if _GAP.fullmatch(texts[y])]
    floors = [y for y in wordless if _FLOOR.fullmatch(texts[y])]
    if still:
        return next(iter(gaps or floors or wordless), None)
    # What looks like a gap in a game may be its field, and its last row may be a wall that kills.
    edges = [y for y in (_BOTTOM - 1, 0) if rows[y] == _BLANK_ROW]
    return next(iter(edges or floors or [y for y in wordless if y == 0]), None)


def _text(row: Row) -> bytes:
    cells = row.tobytes()
    if tiles_in(cells):
        return bytes([stand_in(packed) & 0xFF for packed in row])
    return cells[1 - STYLE_BYTE :: 2]
