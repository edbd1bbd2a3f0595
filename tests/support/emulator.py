"""What a terminal would show, by pyte, which shares no code with the board."""

import codecs
import re

import pyte

_TUNE = re.compile(rb"\x1b\[\|([^\x0e]*)\x0e")
_UNFINISHED_TUNE = re.compile(rb"\x1b(\[(\|[^\x0e]*)?)?\Z")
_LOW_GLYPHS = dict(zip(range(1, 32), "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼", strict=True))
_DRAWN_BY_SYNCTERM = {n: g for n, g in _LOW_GLYPHS.items() if chr(n) not in "\a\b\t\n\f\r\x1b"}
_DRAWN_BY_SYNCTERM[0x7F] = "⌂"


class _Screen(pyte.Screen):
    def __init__(self, columns, wraps_at_once):
        super().__init__(columns, 24)
        self.wraps_at_once = wraps_at_once
        self.replies = ""
        self.bells = self.scrolls = 0

    def draw(self, data):
        while self.wraps_at_once and len(data) >= (room := self.columns - self.cursor.x):
            super().draw(data[:room])
            data = data[room:]
            self.carriage_return()
            self.linefeed()
        super().draw(data)

    def index(self):
        self.scrolls += self.cursor.y == self.lines - 1
        super().index()

    def bell(self, *args):
        self.bells += 1

    def write_process_input(self, data):
        self.replies += data


class Emulator:
    """With `syncterm`: CP437, low glyphs, music, and a wrap as soon as column 80 is written."""

    def __init__(self, syncterm=True, columns=80):
        self.syncterm = syncterm
        self.screen = _Screen(columns, wraps_at_once=syncterm)
        self.tunes = []
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("cp437" if syncterm else "utf-8")("replace")
        self._held = b""

    def feed(self, data):
        """Draw `data`, and return the answers to any queries in it."""
        if self.syncterm:
            data = self._held + data
            self.tunes += [tune.decode() for tune in _TUNE.findall(data)]
            data = _TUNE.sub(b"", data)
            cut = found.start() if (found := _UNFINISHED_TUNE.search(data)) else len(data)
            data, self._held = data[:cut], data[cut:]
        text = self._decoder.decode(data)
        self._stream.feed(text.translate(_DRAWN_BY_SYNCTERM) if self.syncterm else text)
        replies, self.screen.replies = self.screen.replies, ""
        return replies.encode()

    @property
    def lines(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join([buffer[y][x].data for x in columns]).rstrip() for y in range(24)]

    @property
    def text(self):
        return "\n".join(self.lines)
