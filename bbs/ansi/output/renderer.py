"""Turns frames into the bytes that take one terminal from its last frame to the next.

A renderer keeps a copy of what its terminal shows, where its cursor is and which style its pen
has. For a new frame it finds the rows that differ, then the cells that differ in them, and sends
the shortest way that it knows from each changed cell to the next: a jump, a step forward, or the
few unchanged cells in between drawn again.

Nothing else on the board tracks the terminal. So a frame can be skipped on a slow line, and after
`forget` the next frame is a whole one, which is how a dropped call resumes.

Every caller's every frame passes through here, so the code is shaped for speed: comparisons are
made on whole rows of bytes, and each escape code comes ready made from a table.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from bbs.ansi.colours import Colour
from bbs.ansi.glyphs import Charset, wire_forms
from bbs.ansi.output.colours import UNKNOWN, Colouring, change_of_style, pen_changes
from bbs.ansi.output.loaded_fonts import CONTROL_GLYPHS, LoadedFonts, StandIns
from bbs.ansi.screen import HEIGHT, PC_HEIGHT, WIDTH, Row, Screen, changed_rows
from bbs.ansi.tile_cells import IS_TILE_STYLE, STYLE_BYTE, stand_in

_SPACE = ord(" ")
_PAPER = 0xF0
_NEVER_DRAWN = 0x7F00
"""No text has the code 0."""
_MAX_REDRAWN_GAP = 3
_FORWARD = (b"", b"\x1b[C", *(b"\x1b[%dC" % columns for columns in range(2, WIDTH)))

# A cell that never changes, so that no run of changes carries on into the next row.
_BETWEEN_ROWS = bytes(2)
_STRIDE = WIDTH + 1
_PLACES = tuple(range(_STRIDE * PC_HEIGHT))


_STAND_INS = StandIns()


@lru_cache(maxsize=1024)
def _jumps_along(row: int, left: int) -> list[bytes]:
    return [b"\x1b[%d;%dH" % (row + 1, left + x + 1) for x in range(WIDTH)]


class Renderer:
    """Never draws the bottom right cell, which scrolls a terminal that wraps at once.

    `origin` is where the screen's top left cell is in the terminal's window. `height` is the
    board's or a PC's.
    """

    def __init__(
        self,
        charset: Charset,
        syncterm: bool = False,
        *,
        vga: bool = False,
        origin: tuple[int, int] = (0, 0),
        height: int = HEIGHT,
    ) -> None:
        plain = Colouring.SIXTEEN if charset is Charset.UTF8 else Colouring.BOLD
        self._colouring = Colouring.VGA if vga else plain
        self._forms = wire_forms(charset, syncterm)
        self._changes = pen_changes(self._colouring, 0)
        self._fonts: LoadedFonts | None = None
        self._marks_pastes = syncterm or charset is Charset.UTF8
        self._origin = origin
        self._height = height
        self._jumps = [_jumps_along(origin[1] + y, origin[0]) for y in range(height)]
        self._shown: list[Row] = []
        self._x = self._y = UNKNOWN
        self._pen = int(Colour.GREY)
        """The font in force, shifted left by 8, and the style."""
        self._cursor_shown = True

    def use_fonts(self, fonts: LoadedFonts | None) -> bytes:
        """Starts or stops drawing tiles from loaded fonts. Returns what to send."""
        if fonts is self._fonts:
            return b""
        out = self.back_to_own_font()
        self._fonts = fonts
        self._changes = pen_changes(self._colouring, 0 if fonts is None else fonts.own)
        self.forget_tiles()
        return out

    def back_to_own_font(self) -> bytes:
        """What to send so that text is in the terminal's own font again."""
        was = self._pen
        self._pen = self._pen & 0xFF
        return self._changes.between(was, self._pen)

    def forget_tiles(self) -> None:
        """Make the next frame draw again whatever depends on fonts."""
        for row in self._shown:
            for x, packed in enumerate(row):
                if IS_TILE_STYLE[packed >> 8] or packed & 0xFF in CONTROL_GLYPHS:
                    row[x] = _NEVER_DRAWN

    def forget(self) -> None:
        """Make the next frame a full repaint."""
        self._shown = []

    def render(self, rows: Sequence[Row], cursor: tuple[int, int] | None = None) -> bytes:
        """The bytes that turn the last frame into this one. None hides the cursor."""
        out = b"" if self._shown else self._clear()
        if cursor is None and self._cursor_shown:
            out += b"\x1b[?25l"
        if changed := changed_rows(rows, self._shown):
            out += self._draw_changes(rows, changed)
            if self._fonts is not None:
                out += self._send_fonts(self._fonts, changed)
        if cursor is not None:
            x, y = cursor
            out += self._move(min(max(x, 0), WIDTH - 1), min(max(y, 0), self._height - 1))
            if not self._cursor_shown:
                out += b"\x1b[?25h"
        self._cursor_shown = cursor is not None
        return out

    def farewell(self, last_row: int = HEIGHT - 1) -> bytes:
        """Hand the terminal back, with the last frame left on it."""
        unmark = b"\x1b[?2004l" if self._marks_pastes else b""
        self.forget()
        below = b"\x1b[%d;1H" % (self._origin[1] + last_row + 1)
        return self.back_to_own_font() + b"\x1b[0m" + below + b"\x1b[K\x1b[?25h" + unmark

    def _clear(self) -> bytes:
        out = self.back_to_own_font() + change_of_style(UNKNOWN, Colour.GREY, self._colouring)
        self._shown = Screen(WIDTH, self._height).rows
        self._x = self._y = 0 if self._origin == (0, 0) else UNKNOWN
        self._pen = int(Colour.GREY)
        self._cursor_shown = False
        mark = b"\x1b[?2004h" if self._marks_pastes else b""
        return out + b"\x1b[2J\x1b[H\x1b[?25l" + mark

    def _take_changes(self, rows: Sequence[Row], changed: list[int]) -> tuple[bytes, bytes]:
        """The changed rows laid end to end, and a byte for each cell that is 0 if it is as shown.

        Old and new are compared as two big integers, which keeps the loop over cells in C.
        """
        shown = self._shown
        cells = _BETWEEN_ROWS.join([rows[y] for y in changed])
        old = _BETWEEN_ROWS.join([shown[y] for y in changed])
        if len(cells) != len(old):
            raise ValueError(f"a screen that is shown must be {WIDTH} columns wide")
        for y in changed:
            shown[y][:] = rows[y]
        flips = int.from_bytes(cells) ^ int.from_bytes(old)
        marks = (flips | flips >> 8).to_bytes(len(cells))[1::2]
        if changed[-1] == self._height - 1:
            # Writing the last cell of all would scroll some terminals.
            marks = marks[:-1]
        return cells, marks

    def _draw_changes(self, rows: Sequence[Row], changed: list[int]) -> bytes:
        """The board's hottest loop, which is why it is one function with everything in locals.

        Its tables are plain lists and dicts. Subclasses that fill themselves cost a fifth more.
        """
        cells, marks = self._take_changes(rows, changed)
        codes = cells[1 - STYLE_BYTE :: 2]
        styles = cells[STYLE_BYTE::2]

        out: list[bytes] = []
        fonts = self._fonts
        pen = self._pen
        changes = self._changes
        jumps = self._jumps
        forms, tiles = (self._forms, _STAND_INS) if fonts is None else (fonts.forms, fonts)
        known_changes = changes.known
        known_tiles = tiles.known
        y = self._y
        at = UNKNOWN
        row_start = 0
        row_end = 0
        for place in compress(_PLACES, marks):
            if place != at:
                if place >= row_end:
                    index = place // _STRIDE
                    y = changed[index]
                    row_start = index * _STRIDE
                    row_end = row_start + WIDTH
                    if out or (place - row_start, y) != (self._x, self._y):
                        out.append(jumps[y][place - row_start])
                elif (
                    place - at <= _MAX_REDRAWN_GAP
                    and pen <= 0xFF
                    and styles.count(pen, at, place) == place - at
                ):
                    # Drawing a few unchanged cells again is shorter than stepping over them.
                    out += map(forms.__getitem__, codes[at:place])
                else:
                    out.append(_FORWARD[place - at])
            wanted = styles[place]
            code = codes[place]
            # No pen has a tile's style, so text in the pen's own style pays nothing for tiles.
            if wanted != pen:
                if page := known_tiles[wanted]:
                    wanted, code = page[code] or tiles.look_up(wanted, code)
                # A space is blank in every font, so only its paper has to be right.
                if wanted != pen and (code != _SPACE or (wanted ^ pen) & _PAPER):
                    out.append(known_changes[pen].get(wanted) or changes.between(pen, wanted))
                    pen = wanted
            out.append(forms[code])
            at = place + 1
        if out:
            # Terminals disagree on where the cursor is after column 80.
            self._x = UNKNOWN if at == row_end else at - row_start
            self._y = y
            self._pen = pen
        return b"".join(out)

    def _send_fonts(self, fonts: LoadedFonts, changed: list[int]) -> bytes:
        fonts.look_over(self._shown[y] for y in changed)
        data = fonts.outgoing()
        return data and self.back_to_own_font() + data

    def _move(self, x: int, y: int) -> bytes:
        was = (self._x, self._y)
        self._x = x
        self._y = y
        return b"" if was == (x, y) else self._jumps[y][x]


def as_ans(screen: Screen) -> bytes:
    """The body of an .ANS file, which is read top to bottom and so has no cursor moves."""
    forms = wire_forms(Charset.CP437, False)
    out = bytearray()
    style = UNKNOWN
    for cells in screen.rows:
        row = [*map(stand_in, cells)]
        used = max((x + 1 for x, c in enumerate(row) if c & 0xF0FF != _SPACE), default=0)
        for packed in row[:used]:
            if packed >> 8 != style:
                out += change_of_style(style, packed >> 8)
            out += forms[packed & 0xFF]
            style = packed >> 8
        if used < WIDTH:
            out += change_of_style(style, Colour.GREY) + b"\r\n"
            style = Colour.GREY
    return bytes(out) + b"\x1b[0m"
