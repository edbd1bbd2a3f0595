"""A screen with a terminal's cursor: it wraps, scrolls, inserts and erases."""

from array import array
from enum import Enum, auto

from typing_extensions import override

from bbs.ansi.colours import Colour
from bbs.ansi.screen import BLANK, HEIGHT, WIDTH, Row, Screen
from bbs.ansi.tile_cells import text_style

_TAB = 8


class Wrap(Enum):
    """When the cursor leaves a full row."""

    AT_ONCE = auto()
    """As ANSI.SYS and SyncTERM do."""
    LATE = auto()
    """With the next glyph, as xterm does."""


class Canvas:
    """What an ANSI stream draws on."""

    def __init__(self, wrap: Wrap, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.screen = Screen(width, height)
        self.width, self.height = width, height
        self.x = 0
        self.y = 0
        self.top = 0
        self.bottom = height - 1
        self.style: int = Colour.GREY
        self.wraps = True
        self.inserts = False
        self._wrap = wrap
        self._row_is_full = False

    def write(self, codes: bytes) -> None:
        """Prints CP437 codes at the cursor, and moves it on."""
        high = self._written_style() << 8
        at = 0
        while at < len(codes):
            if self._row_is_full and self.wraps:
                self.new_line()
            run = codes[at : at + self.width - self.x]
            if self.inserts:
                self.insert_cells(len(run))
            self._row(self.y)[self.x : self.x + len(run)] = array("H", [high | c for c in run])
            at = at + len(run)
            self.x = self.x + len(run)
            if self.x == self.width:
                self.x = self.width - 1
                self._row_is_full = True
                if self.wraps and self._wrap is Wrap.AT_ONCE:
                    self.new_line()

    def go(self, x: int, y: int) -> None:
        """Moves the cursor to the nearest place on the canvas."""
        self.x = max(0, min(x, self.width - 1))
        self.y = max(0, min(y, self.height - 1))
        self._row_is_full = False

    def step(self, columns: int, rows: int) -> None:
        """A move that starts between the margins stays between them."""
        y = self.y + rows
        if self.top <= self.y <= self.bottom:
            y = max(self.top, min(y, self.bottom))
        self.go(self.x + columns, y)

    def tab(self, stops: int) -> None:
        """Moves the cursor by so many tab stops, backwards if negative."""
        start = self.x // _TAB if stops > 0 else -(-self.x // _TAB)
        self.go((start + stops) * _TAB, self.y)

    def carriage_return(self) -> None:
        """Moves the cursor to the start of its row."""
        self.go(0, self.y)

    def line_feed(self) -> None:
        """Moves down a row, scrolling at the bottom margin."""
        if self.y == self.bottom:
            self.scroll(1, self.top)
        self.step(0, 1)

    def reverse_line_feed(self) -> None:
        """Moves up a row, scrolling at the top margin."""
        if self.y == self.top:
            self.scroll(-1, self.top)
        self.step(0, -1)

    def new_line(self) -> None:
        """Moves to the start of the next row."""
        self.carriage_return()
        self.line_feed()

    def set_margins(self, top: int, bottom: int) -> None:
        """Sets the rows that scroll, and homes the cursor. An empty range is ignored."""
        if top < (bottom := min(bottom, self.height - 1)):
            self.top = top
            self.bottom = bottom
            self.go(0, 0)

    def scroll(self, lines: int, top: int) -> None:
        """Move the rows from `top` to the bottom margin up, or down if `lines` is negative."""
        rows = self.screen.rows
        if top < self.top or not (moved := rows[top : self.bottom + 1]):
            return
        fresh = [self._blanks(self.width) for _ in moved[: abs(lines)]]
        rows[top : self.bottom + 1] = moved[lines:] + fresh if lines > 0 else fresh + moved[:lines]

    def insert_cells(self, count: int) -> None:
        """Opens a gap at the cursor. What is pushed off the row is lost."""
        row = self._row(self.y)
        row[self.x :] = (self._blanks(count) + row[self.x :])[: self.width - self.x]

    def delete_cells(self, count: int) -> None:
        """Removes cells at the cursor, and closes the gap from the right."""
        row = self._row(self.y)
        row[self.x :] = (row[self.x + count :] + self._blanks(count))[: self.width - self.x]

    def erase_cells(self, start: int, stop: int) -> None:
        """Blanks a range of columns in the cursor's row."""
        stop = min(stop, self.width)
        self._row(self.y)[start:stop] = self._blanks(stop - start)

    def erase_rows(self, start: int, stop: int) -> None:
        """Blanks a range of whole rows."""
        rows = self.screen.rows
        blank = self._blanks(self.width)
        rows[start:stop] = [blank[:] for _ in rows[start:stop]]

    def _written_style(self) -> int:
        return text_style(self.style)

    def _row(self, y: int) -> Row:
        return self.screen.rows[y]

    def _blanks(self, count: int) -> Row:
        return array("H", [self.style << 8 & 0x7000 | BLANK]) * min(count, self.width)


class Page(Canvas):
    """A canvas for art, which grows downwards as far as `height` and never scrolls."""

    def __init__(self, wrap: Wrap, width: int, height: int) -> None:
        # One row more than is allowed, so that drawing on it gives too tall a picture away.
        super().__init__(wrap, width, height + 1)
        self.screen = Screen(width, 0)
        self.relied_on_wrap = False
        """With Wrap.LATE: whether anything but a line break ever followed a full row."""
        self._broke_full_row = False

    @override
    def write(self, codes: bytes) -> None:
        self.relied_on_wrap |= self._row_is_full or self.x + len(codes) > self.width
        self._broke_full_row = False
        super().write(codes)

    @override
    def step(self, columns: int, rows: int) -> None:
        self.relied_on_wrap |= self._row_is_full or (self._broke_full_row and rows < 0)
        super().step(columns, rows)

    @override
    def carriage_return(self) -> None:
        self._broke_full_row |= self._row_is_full
        super().carriage_return()

    @override
    def line_feed(self) -> None:
        """Art saved on Unix has no carriage returns."""
        self.carriage_return()
        self.go(0, self.y + 1)

    @override
    def erase_rows(self, start: int, stop: int) -> None:
        if stop >= self.screen.height:
            del self.screen.rows[start:]
            self.screen.height = len(self.screen.rows)
        else:
            super().erase_rows(start, stop)

    @override
    def _written_style(self) -> int:
        """Blinking may yet turn out to mean a bright paper, so the art's reader settles it."""
        return self.style

    @override
    def _row(self, y: int) -> Row:
        if y >= self.screen.height:
            self.screen.rows += Screen(self.width, y + 1 - self.screen.height).rows
            self.screen.height = y + 1
        return self.screen.rows[y]
