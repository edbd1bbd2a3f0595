"""Turns frames into the bytes that take one terminal from its last frame to the next."""

import sys
from collections.abc import Sequence
from itertools import compress

from bbs.ansi.colours import ANSI_ORDER, BLINK, Colour
from bbs.ansi.glyphs import Charset, wire_forms
from bbs.ansi.screen import HEIGHT, WIDTH, Row, Screen, changed_rows
from bbs.ansi.tile_cells import IS_TILE_STYLE, stand_in

# Who are you, then three bytes that are one glyph in UTF-8, then where is the cursor.
PROBE = b"\x1b[c\r\xe2\x94\x80\x1b[6n\r   \r"
UTF8_PROBE_COLUMN = 2

_UNKNOWN = -1
_SPACE = ord(" ")
_PAPER = 0xF0
_BRIGHT = 8
_MAX_REDRAWN_GAP = 3
_FORWARD = (b"", b"\x1b[C", *(b"\x1b[%dC" % columns for columns in range(2, WIDTH)))
_JUMPS = [[b"\x1b[%d;%dH" % (y + 1, x + 1) for x in range(WIDTH)] for y in range(HEIGHT)]

# A cell that never changes, so that no run of changes carries on into the next row.
_BETWEEN_ROWS, _STRIDE = bytes(2), WIDTH + 1
_PLACES = tuple(range(_STRIDE * HEIGHT))
_CODE_BYTE, _STYLE_BYTE = (0, 1) if sys.byteorder == "little" else (1, 0)


def change_of_style(old: int, new: int, bold_is_bright: bool = True) -> bytes:
    """The shortest SGR from style `old` (-1 if unknown) to `new` that ANSI.SYS understands."""
    sticky = BLINK | _BRIGHT if bold_is_bright else BLINK
    numbers = []
    if old == _UNKNOWN or old & ~new & sticky:
        numbers.append(0)
        # After a reset the colours are the terminal's own, which need not be grey on black.
        old = ~new & 0x77
    if new & ~old & BLINK:
        numbers.append(5)
    if bold_is_bright and new & ~old & _BRIGHT:
        numbers.append(1)
    if (old ^ new) & 0x0F & ~sticky:
        numbers.append((90 if new & _BRIGHT & ~sticky else 30) + ANSI_ORDER[new & 7])
    if (old ^ new) & 0x70:
        numbers.append(40 + ANSI_ORDER[new >> 4 & 7])
    return b"\x1b[%sm" % ";".join(map(str, numbers)).encode() if numbers else b""


class _StyleChanges(dict[int, bytes]):
    """By `old << 8 | new`, each worked out when it is first needed."""

    def __init__(self, bold_is_bright: bool) -> None:
        self._bold_is_bright = bold_is_bright

    def __missing__(self, pair: int) -> bytes:
        self[pair] = change_of_style(pair >> 8, pair & 0xFF, self._bold_is_bright)
        return self[pair]


_STYLE_CHANGES = {bold: _StyleChanges(bold) for bold in (False, True)}


class Renderer:
    """Never draws the bottom right cell, which scrolls a terminal that wraps at once."""

    def __init__(self, charset: Charset, syncterm: bool = False) -> None:
        self._forms = wire_forms(charset, syncterm)
        self._style_changes = _STYLE_CHANGES[charset is not Charset.UTF8]
        self._marks_pastes = syncterm or charset is Charset.UTF8
        self._shown: list[Row] = []
        self._x = self._y = self._style = _UNKNOWN
        self._cursor_shown = True

    def forget(self) -> None:
        """Make the next frame a full repaint."""
        self._shown = []

    def render(self, rows: Sequence[Row], cursor: tuple[int, int] | None = None) -> bytes:
        out = b"" if self._shown else self._clear()
        if cursor is None and self._cursor_shown:
            out += b"\x1b[?25l"
        if changed := changed_rows(rows, self._shown):
            out += self._draw_changes(rows, changed)
        if cursor is not None:
            out += self._move(min(max(cursor[0], 0), WIDTH - 1), min(max(cursor[1], 0), HEIGHT - 1))
            if not self._cursor_shown:
                out += b"\x1b[?25h"
        self._cursor_shown = cursor is not None
        return out

    def farewell(self) -> bytes:
        """Hand the terminal back, with the last frame left on it."""
        unmark = b"\x1b[?2004l" if self._marks_pastes else b""
        self.forget()
        return b"\x1b[0m\x1b[%d;1H\x1b[K\x1b[?25h%s" % (HEIGHT, unmark)

    def _clear(self) -> bytes:
        self._shown = Screen().rows
        self._x, self._y, self._style, self._cursor_shown = 0, 0, int(Colour.GREY), False
        mark = b"\x1b[?2004h" if self._marks_pastes else b""
        return change_of_style(_UNKNOWN, Colour.GREY) + b"\x1b[2J\x1b[H\x1b[?25l" + mark

    def _draw_changes(self, rows: Sequence[Row], changed: list[int]) -> bytes:
        """The board's hottest loop, which is why it is one function with everything in locals.

        The changed rows are laid end to end, and compared with the old as two big integers.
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
        marks = marks[:-1] if changed[-1] == HEIGHT - 1 else marks
        codes, styles = cells[_CODE_BYTE::2], cells[_STYLE_BYTE::2]

        out: list[bytes] = []
        forms, style, changes = self._forms, self._style, self._style_changes
        y, at, row_start, row_end = self._y, _UNKNOWN, 0, 0
        for place in compress(_PLACES, marks):
            if place != at:
                if place >= row_end:
                    index = place // _STRIDE
                    y, row_start = changed[index], index * _STRIDE
                    row_end = row_start + WIDTH
                    if out or (place - row_start, y) != (self._x, self._y):
                        out.append(_JUMPS[y][place - row_start])
                elif (
                    place - at <= _MAX_REDRAWN_GAP and styles.count(style, at, place) == place - at
                ):
                    # Drawing a few unchanged cells again is shorter than stepping over them.
                    out += map(forms.__getitem__, codes[at:place])
                else:
                    out.append(_FORWARD[place - at])
            wanted, code = styles[place], codes[place]
            if wanted != style:
                if IS_TILE_STYLE[wanted]:
                    wanted, code = divmod(stand_in(wanted << 8 | code), 256)
                # A space shows no ink, so only its paper has to be right.
                if wanted != style and (code != _SPACE or (wanted ^ style) & _PAPER):
                    out.append(changes[style << 8 | wanted])
                    style = wanted
            out.append(forms[code])
            at = place + 1
        if out:
            # Terminals disagree on where the cursor is after column 80.
            self._x, self._y, self._style = _UNKNOWN if at == row_end else at - row_start, y, style
        return b"".join(out)

    def _move(self, x: int, y: int) -> bytes:
        was, self._x, self._y = (self._x, self._y), x, y
        return b"" if was == (x, y) else _JUMPS[y][x]


def as_ans(screen: Screen) -> bytes:
    """The body of an .ANS file, which is read top to bottom and so has no cursor moves."""
    forms, out, style = wire_forms(Charset.CP437, False), bytearray(), _UNKNOWN
    for cells in screen.rows:
        row = [*map(stand_in, cells)]
        used = max((x + 1 for x, c in enumerate(row) if c & 0xF0FF != _SPACE), default=0)
        for packed in row[:used]:
            out += _STYLE_CHANGES[True][style << 8 | packed >> 8] + forms[packed & 0xFF]
            style = packed >> 8
        if used < WIDTH:
            out += change_of_style(style, Colour.GREY) + b"\r\n"
            style = Colour.GREY
    return bytes(out) + b"\x1b[0m"
