"""What a terminal would show, by pyte, which shares no code with the board."""

import base64
import codecs
import functools
import re
from itertools import repeat
from operator import attrgetter

import pyte

_TUNE = re.compile(rb"\x1b\[\|([^\x0e]*)\x0e")
_UNFINISHED = re.compile(rb"\x1b(\[(\|[^\x0e]*|[0-?]* ?)|[P_][^\x1b]*\x1b?)?\Z")
# pyte knows none of these.
_EXTRA = re.compile(rb"(\x1b\[(?:[<=>][0-9;]*[a-z]|\?u|0;\d+ D)|\x1b[P_][^\x1b]*\x1b\\)")
_LOW_GLYPHS = dict(zip(range(1, 32), "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼", strict=True))
_DRAWN_BY_SYNCTERM = {n: g for n, g in _LOW_GLYPHS.items() if chr(n) not in "\a\b\t\n\f\r\x1b"}
_DRAWN_BY_SYNCTERM[0x7F] = "⌂"
# Nearly all that the board sends is a colour, a place for the cursor or a step to the right, and
# then some letters that take one cell each.
_PIECES = re.compile("\x1b\\[([0-9;]*[mHC])([ -~\u2500-\u25fc]*)|(.[^\x1b]*)", re.S)


@functools.cache
def _cells_in(attributes):
    return functools.cache(lambda letter: attributes._replace(data=letter))


@functools.cache
def _numbers_in(sequence):
    return [int(number or 0) for number in sequence[:-1].split(";")]


@functools.cache
def _recoloured(attributes, sequence):
    screen = pyte.Screen(1, 1)
    screen.cursor.attrs = attributes
    screen.select_graphic_rendition(*_numbers_in(sequence))
    return screen.cursor.attrs


class _Screen(pyte.Screen):
    def __init__(self, columns, rows, wraps_at_once):
        super().__init__(columns, rows)
        self.font = 0
        self.wraps_at_once = wraps_at_once
        self.replies = ""
        self.bells = 0
        self.scrolls = 0

    def obey(self, sequence):
        """One of the common sequences, for which pyte's parser is slow."""
        cursor = self.cursor
        if sequence[-1] == "H":
            self.cursor_position(*_numbers_in(sequence))
        elif sequence[-1] == "C":
            self.cursor_forward(*_numbers_in(sequence))
        else:
            cursor.attrs = _recoloured(cursor.attrs, sequence)

    def draw(self, data):
        if self.font or self.cursor.attrs.strikethrough:
            # pyte's cells have no font, and the board strikes nothing through.
            self.cursor.attrs = self.cursor.attrs._replace(strikethrough=self.font)
        while self.wraps_at_once and len(data) >= (room := self.columns - self.cursor.x):
            super().draw(data[:room])
            data = data[room:]
            self.carriage_return()
            self.linefeed()
        super().draw(data)

    def draw_narrow(self, data):
        """pyte makes a new tuple for every cell, which is slow."""
        cursor = self.cursor
        end = cursor.x + len(data)
        has_font = self.font or cursor.attrs.strikethrough
        if end > self.columns or has_font or self.charset:
            self.draw(data)
        elif data:
            cells = map(_cells_in(cursor.attrs), data)
            self.buffer[cursor.y].update(enumerate(cells, cursor.x))
            self.dirty.add(cursor.y)
            cursor.x = end
            if end == self.columns and self.wraps_at_once:
                self.carriage_return()
                self.linefeed()

    def index(self):
        self.scrolls += self.cursor.y == self.lines - 1
        super().index()

    def bell(self, *args):
        self.bells += 1

    def write_process_input(self, data):
        self.replies += data


class Emulator:
    """With `syncterm`: CP437, low glyphs, music, and a wrap as soon as column 80 is written.

    `extras` may hold fonts, small-cells (which refuses them), mouse, release and kitty.
    """

    def __init__(self, syncterm=True, columns=80, rows=24, extras=()):
        self.syncterm = syncterm
        self.extras = set(extras)
        self.screen = _Screen(columns, rows, wraps_at_once=syncterm)
        self.tunes = []
        self.fonts = {}
        self.reports_release = False
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("cp437" if syncterm else "utf-8")("replace")
        self._held = b""
        self._font_result = 99
        self._lines = {}

    def feed(self, data):
        """Draw `data`, and return the answers to any queries in it."""
        data = self._held + data
        if self.syncterm:
            self.tunes += [tune.decode() for tune in _TUNE.findall(data)]
            data = _TUNE.sub(b"", data)
        cut = found.start() if (found := _UNFINISHED.search(data)) else len(data)
        data, self._held = data[:cut], data[cut:]
        for n, piece in enumerate(_EXTRA.split(data)):
            if n % 2:
                self.screen.replies += self._extra(piece[1:].decode()) or ""
            else:
                text = self._decoder.decode(piece)
                self._show(text.translate(_DRAWN_BY_SYNCTERM) if self.syncterm else text)
        replies = self.screen.replies
        self.screen.replies = ""
        return replies.encode()

    def _show(self, text):
        stream = self._stream
        screen = self.screen
        for sequence, narrow, other in _PIECES.findall(text):
            if other or not stream._taking_plain_text:
                stream.feed(other or f"\x1b[{sequence}{narrow}")
            else:
                screen.obey(sequence)
                screen.draw_narrow(narrow)

    def _extra(self, sequence):
        assert self.syncterm or sequence[0] == "[", "this terminal may print that"
        if font := re.fullmatch(r"PCTerm:Font:(\d+):(.*)\x1b\\", sequence):
            self.fonts[int(font[1])] = base64.b64decode(font[2])
        elif sequence.endswith(" D"):
            slot = int(sequence[3:-2])
            self._font_result = int(bool(slot) and "small-cells" in self.extras)
            self.screen.font = self.screen.font if self._font_result else slot
        elif sequence in ("[=1h", "[=1l", "[>3u", "[<u"):
            self.reports_release = sequence in ("[=1h", "[>3u")
        elif sequence == "[?u" and "kitty" in self.extras:
            return f"\x1b[?{3 * self.reports_release}u"
        elif sequence == "[<c" and self.extras:
            known = {"fonts": ";1;5", "mouse": ";7", "release": ";8"}
            return f"\x1b[<0{''.join(known.get(extra, '') for extra in self.extras)}c"
        elif sequence == "[=1n" and self.extras:
            return f"\x1b[=1;46;{self._font_result};{self.screen.font};0;0;0n"
        return None

    def bitmap_at(self, x, y):
        """None for a cell in the terminal's own font."""
        char = self.screen.buffer[y][x]
        if not char.strikethrough:
            return None
        return self.fonts[char.strikethrough][16 * char.data.encode("cp437")[0] :][:16]

    @property
    def modes(self):
        """The private modes that are on, but for autowrap and the cursor."""
        return {mode >> 5 for mode in self.screen.mode if mode >= 32} - {7, 25}

    @property
    def lines(self):
        screen = self.screen
        while screen.dirty:
            y = screen.dirty.pop()
            row = screen.buffer[y]
            cells = map(row.get, range(screen.columns), repeat(row.default))
            self._lines[y] = "".join(map(attrgetter("data"), cells)).rstrip()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)
