"""Turns frames into the bytes that take one terminal from its last frame to the next."""

from collections.abc import Sequence

from bbs.ansi.colours import ANSI_ORDER, BLINK, Colour
from bbs.ansi.glyphs import Charset, wire_forms
from bbs.ansi.screen import HEIGHT, WIDTH, Row, Screen, differences

# Who are you, then three bytes that are one glyph in UTF-8, then where is the cursor.
PROBE = b"\x1b[c\r\xe2\x94\x80\x1b[6n\r   \r"
UTF8_PROBE_COLUMN = 2

_UNKNOWN = -1
_SPACE = ord(" ")
_PAPER = 0xF0
_BRIGHT = 8
_LONGEST_REDRAWN_GAP = 3
_FORWARD = (b"", b"\x1b[C", *(b"\x1b[%dC" % columns for columns in range(2, WIDTH)))
_JUMPS = [[b"\x1b[%d;%dH" % (y + 1, x + 1) for x in range(WIDTH)] for y in range(HEIGHT)]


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
        out = bytearray()
        if not self._shown:
            self._clear(out)
        if cursor is None and self._cursor_shown:
            out += b"\x1b[?25l"
        self._draw_changes(out, rows)
        if cursor is not None:
            self._move(out, min(max(cursor[0], 0), WIDTH - 1), min(max(cursor[1], 0), HEIGHT - 1))
            if not self._cursor_shown:
                out += b"\x1b[?25h"
        self._cursor_shown = cursor is not None
        return bytes(out)

    def farewell(self) -> bytes:
        """Hand the terminal back, with the last frame left on it."""
        unmark = b"\x1b[?2004l" if self._marks_pastes else b""
        self.forget()
        return b"\x1b[0m\x1b[%d;1H\x1b[K\x1b[?25h%s" % (HEIGHT, unmark)

    def _clear(self, out: bytearray) -> None:
        out += change_of_style(_UNKNOWN, Colour.GREY) + b"\x1b[2J\x1b[H\x1b[?25l"
        if self._marks_pastes:
            out += b"\x1b[?2004h"
        self._shown = Screen().rows
        self._x, self._y, self._style, self._cursor_shown = 0, 0, int(Colour.GREY), False

    def _draw_changes(self, out: bytearray, rows: Sequence[Row]) -> None:
        """The board's hottest loop, which is why it is one function with everything in locals."""
        forms, style, changes = self._forms, self._style, self._style_changes
        at, last_y = self._x, self._y
        for y, columns in differences(rows, self._shown):
            row, jumps = rows[y], _JUMPS[y]
            if y != last_y:
                at, last_y = _UNKNOWN, y
            for x in columns if y < HEIGHT - 1 else (x for x in columns if x < WIDTH - 1):
                if x != at:
                    if not 0 <= at < x:
                        out += jumps[x]
                    elif x - at <= _LONGEST_REDRAWN_GAP and row[at] >> 8 == style:
                        out += self._redraw_or_skip(row[at:x], style)
                    else:
                        out += _FORWARD[x - at]
                packed = row[x]
                wanted, code = packed >> 8, packed & 0xFF
                # A space shows no ink, so only its paper has to be right.
                if wanted != style and (code != _SPACE or (wanted ^ style) & _PAPER):
                    out += changes[style << 8 | wanted]
                    style = wanted
                out += forms[code]
                at = x + 1
            self._shown[y][:] = row
        # Terminals disagree on where the cursor is after column 80.
        self._x, self._y, self._style = _UNKNOWN if at == WIDTH else at, last_y, style

    def _redraw_or_skip(self, gap: Row, style: int) -> bytes:
        """Cross a few unchanged cells. Drawing them again is shorter, if it needs no new style."""
        again = b""
        for packed in gap:
            if packed >> 8 != style:
                return _FORWARD[len(gap)]
            again += self._forms[packed & 0xFF]
        return again

    def _move(self, out: bytearray, x: int, y: int) -> None:
        if (x, y) != (self._x, self._y):
            out += _JUMPS[y][x]
            self._x, self._y = x, y


def as_ans(screen: Screen) -> bytes:
    """The body of an .ANS file, which is read top to bottom and so has no cursor moves."""
    forms, out, style = wire_forms(Charset.CP437, False), bytearray(), _UNKNOWN
    for row in screen.rows:
        used = max((x + 1 for x, c in enumerate(row) if c & 0xF0FF != _SPACE), default=0)
        for packed in row[:used]:
            out += _STYLE_CHANGES[True][style << 8 | packed >> 8] + forms[packed & 0xFF]
            style = packed >> 8
        if used < WIDTH:
            out += change_of_style(style, Colour.GREY) + b"\r\n"
            style = Colour.GREY
    return bytes(out) + b"\x1b[0m"
