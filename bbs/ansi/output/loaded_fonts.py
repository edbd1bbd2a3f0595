"""The fonts that one SyncTERM holds.

A font is sent when a frame first needs it, with a query. Until the answer says that it has been
taken, stand-ins are drawn, so a terminal that refuses it or stays silent never shows rubbish.
"""

import re
from collections import deque
from collections.abc import Iterable

from typing_extensions import override

from bbs.ansi.glyphs import Charset, codes, wire_forms
from bbs.ansi.input.reports import ASK_FONT
from bbs.ansi.output import fonts
from bbs.ansi.screen import Row
from bbs.ansi.tile_cells import FORMS, IS_TILE_STYLE, STYLE_BYTE, stand_in

# SyncTERM would obey these glyphs' codes, so it gets drawings of them.
_DRAWINGS = {
    "◄": "0000 0206 0e1e 3e7e 3e1e 0e06 0200 0000",
    "↑": "0000 183c 7edb 1818 1818 1818 0000 0000",
    "→": "0000 0000 080c 06ff 060c 0800 0000 0000",
    "←": "0000 0000 1030 60ff 6030 1000 0000 0000",
    "•": "0000 0000 0038 7c7c 7c38 0000 0000 0000",
    "◘": "ffff ffff ffc7 8383 83c7 ffff ffff ffff",
    "○": "0000 0000 386c 4444 446c 3800 0000 0000",
    "◙": "ffff ffff c793 bbbb bb93 c7ff ffff ffff",
    "♀": "0000 386c c6c6 6c38 107c 1010 0000 0000",
    "♪": "0000 181c 1e1b 1918 78f8 f870 0000 0000",
    "♫": "0000 3f3f 2121 2121 27ef efc6 0000 0000",
    "☼": "0000 0010 9254 38ee 3854 9210 0000 0000",
    "‼": "0000 6c6c 6c6c 6c6c 4800 6c6c 0000 0000",
}
CONTROL_GLYPHS = {codes(glyph)[0]: bytes.fromhex(rows) for glyph, rows in _DRAWINGS.items()}
fonts.declare(CONTROL_GLYPHS.values())
_CONTROLS_FONT = fonts.PLACES[CONTROL_GLYPHS[0x11]][0]
_CONTROL_CODE = re.compile(b"[%s]" % bytes(CONTROL_GLYPHS))


class StandIns:
    """The pen and the code that draw each tile cell, on a terminal with no fonts."""

    def __init__(self) -> None:
        self.known = _nothing_known()
        """By style and then code, what `look_up` has found. A style of text has an empty list."""

    def look_up(self, style: int, code: int) -> tuple[int, int]:
        """Finds one, and adds it to `known` if it will stay so."""
        packed = style << 8 | code
        found = divmod(stand_in(packed), 256)
        if packed in FORMS:
            self.known[style][code] = found
        return found


def _nothing_known() -> list[list[tuple[int, int] | None]]:
    for_text: list[tuple[int, int] | None] = []
    return [[None] * 256 if is_tile else for_text for is_tile in IS_TILE_STYLE]


class LoadedFonts(StandIns):
    """`own` is the terminal's font for text."""

    def __init__(self, own: int) -> None:
        super().__init__()
        self.own = own
        self.forms = wire_forms(Charset.CP437, True)
        """What draws each code while the terminal's own font is selected."""
        self._sent: set[int] = set()
        self._ready: set[int] = set()
        self._unanswered: deque[int] = deque()
        self._outgoing = b""
        self.stopped = False
        """Once a font has been refused, no more are sent."""

    @override
    def look_up(self, style: int, code: int) -> tuple[int, int]:
        form = FORMS.get(style << 8 | code)
        if form and (place := fonts.PLACES.get(form.bitmap)):
            font, drawn = place
            if font in self._ready:
                found = self.known[style][code] = font << 8 | form.style, drawn
                return found
            self._send(font)
        return super().look_up(style, code)

    def look_over(self, rows: Iterable[Row]) -> None:
        """Notice whether the text in these rows needs one of our drawings."""
        if _CONTROLS_FONT not in self._sent and not self.stopped:
            cells = b"".join(rows)
            styles = cells[STYLE_BYTE::2]
            found = _CONTROL_CODE.finditer(cells[1 - STYLE_BYTE :: 2])
            if not all(IS_TILE_STYLE[styles[each.start()]] for each in found):
                self._send(_CONTROLS_FONT)

    def outgoing(self) -> bytes:
        """The fonts that have been needed since the last call. They leave `own` selected."""
        data = self._outgoing
        self._outgoing = b""
        return data

    def answered(self, *, failed: bool) -> bool:
        """Whether there is now a better way to draw something."""
        if not self._unanswered:
            return False
        font = self._unanswered.popleft()
        self.stopped |= failed
        if not failed:
            self._ready.add(font)
            self.known = _nothing_known()
        if not failed and font == _CONTROLS_FONT:
            self.forms = tuple(self._drawing(code) or old for code, old in enumerate(self.forms))
        return not failed

    def _drawing(self, code: int) -> bytes:
        if code not in CONTROL_GLYPHS:
            return b""
        font, drawn = fonts.PLACES[CONTROL_GLYPHS[code]]
        return fonts.select(font) + bytes([drawn]) + fonts.select(0, self.own)

    def _send(self, font: int) -> None:
        if font not in self._sent and not self.stopped:
            self._sent.add(font)
            self._unanswered.append(font)
            trial = fonts.select(font) + ASK_FONT + fonts.select(0, self.own)
            self._outgoing += fonts.load(font) + trial
