"""Reads the output of art files and other people's programs into a screen.

In CP437 it behaves as ANSI.SYS and SyncTERM do, which suits `TERM=ansi`. In UTF-8 it behaves as
`TERM=xterm` promises. What it doesn't know, it skips.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from bbs.ansi.art.canvas import Canvas, Wrap
from bbs.ansi.art.music import MusicReader
from bbs.ansi.art.pen import Pen
from bbs.ansi.glyphs import GLYPHS, Charset, codes, drawable
from bbs.ansi.screen import Screen
from bbs.ansi.sound import Importance, Sound, as_music

MAX_SEQUENCE_LENGTH = 1024
MAX_ANSWER_BYTES = 256
MAX_NOTES = 200
BELL = Sound("A5:125")

_TUNE = r"[A-GLMNOPSTa-glmnopst0-9 #+.,;<>\r\n-]"
_ESCAPE = re.compile(
    rf"\x1b\[[MN|](?P<tune>{_TUNE}*)\x0e"
    # Some doors end a tune with the next sequence. Only an unmistakable one may do that.
    rf"|\x1b\[M(?=[BF]{_TUNE}*[LOT][0-9])(?P<open_tune>{_TUNE}*+)(?=\x1b)"
    r"|\x1b\[(?P<private>[<-?]?)(?P<numbers>[0-;]*+)(?P<odd>[ -?]*)(?P<final>[@-~])"
    r"|\x1b[]P^_][^\x1b\a]*(?:\a|\x1b\\)"
    r"|\x1b(?P<short>[ -/]+[0-~]|(?![]P^_[])[0-~])"
)
_UNFINISHED = re.compile(rf"\x1b(?:\[[MN|]{_TUNE}*|\[[ -?]*|[]P^_][^\x1b\a]*\x1b?|[ -/]*)\Z")
# A PC draws the control codes that it doesn't obey.
_PC_TEXT = re.compile(r"[^\0\a\b\t\n\f\r\x1b]+")
_UNICODE_TEXT = re.compile(r"[^\0-\x1f\x7f-\x9f]+")

_LINE_DRAWING = bytes.maketrans(
    b"`afgjklmnopqrstuvwxyz{|}~,+.-0hi", codes("♦▒°±┘┐┌└┼─────├┤┴┬│≤≥π#£·◄►▼▲█░§")
)
_BOX_LOOKALIKES = str.maketrans("╭╮╰╯━┃┏┓┗┛┣┫┳┻╋◆●▶◀…", "┌┐└┘─│┌┐└┘├┤┬┴┼♦•►◄.")
# Latin letters, Russian ones, punctuation, currencies, and shapes to draw with.
_IN_UTF8_ART = re.compile("[\xa0-\u017f\u0410-\u044f\u2010-\u2027\u20a0-\u20bf\u2500-\u25ff]")
_APPLICATION_KEYS = 1
_AUTOWRAP = 7
_CURSOR = 25
_INSERT = 4
_OTHER_SCREEN = (47, 1047, 1049)

# Sequences that take one count or position, which is 1 if it is missing or 0.
_COUNTED: dict[str, Callable[[Canvas, int], None]] = {
    "A": lambda canvas, n: canvas.step(0, -n),
    "B": lambda canvas, n: canvas.step(0, n),
    "C": lambda canvas, n: canvas.step(n, 0),
    "D": lambda canvas, n: canvas.step(-n, 0),
    "E": lambda canvas, n: canvas.step(-canvas.x, n),
    "F": lambda canvas, n: canvas.step(-canvas.x, -n),
    "G": lambda canvas, n: canvas.go(n - 1, canvas.y),
    "`": lambda canvas, n: canvas.go(n - 1, canvas.y),
    "d": lambda canvas, n: canvas.go(canvas.x, n - 1),
    "I": lambda canvas, n: canvas.tab(n),
    "Z": lambda canvas, n: canvas.tab(-n),
    "@": lambda canvas, n: canvas.insert_cells(n),
    "P": lambda canvas, n: canvas.delete_cells(n),
    "X": lambda canvas, n: canvas.erase_cells(canvas.x, canvas.x + n),
    "L": lambda canvas, n: canvas.scroll(-n, canvas.y),
    "M": lambda canvas, n: canvas.scroll(n, canvas.y),
    "S": lambda canvas, n: canvas.scroll(n, canvas.top),
    "T": lambda canvas, n: canvas.scroll(-n, canvas.top),
}


@dataclass(frozen=True)
class Effects:
    """What some output asked for, besides drawing."""

    answers: bytes
    """To be sent back to the program, as if typed."""
    sounds: tuple[Sound, ...]


class Reader:
    """The screen comes out the same however the bytes are split."""

    def __init__(
        self,
        charset: Charset = Charset.CP437,
        canvas: Canvas | None = None,
        *,
        is_file: bool = False,
    ) -> None:
        """In a file a form feed is the glyph that ANSI editors show, and does not clear."""
        self._is_file = is_file
        self._is_pc = charset is not Charset.UTF8
        self._canvas = canvas or Canvas(Wrap.AT_ONCE if self._is_pc else Wrap.LATE)
        # Latin-1 leaves CP437 codes as they are.
        self._decoder = codecs.getincrementaldecoder("latin-1" if self._is_pc else "utf-8")(
            "replace"
        )
        self._held = ""
        self._last_code = b" "
        self._pen = Pen()
        self._saved = (0, 0, Pen())
        self._music = MusicReader()
        self._answers = b""
        self._rang = False
        self._notes: list[str] = []
        self._draws_lines = False
        self._shows_cursor = True
        self.application_keys = False
        """Whether the program has asked for arrows in the form ESC O A."""

    @property
    def screen(self) -> Screen:
        """What has been drawn so far."""
        return self._canvas.screen

    @property
    def undecided(self) -> bool:
        """Whether what is held may be Delete Line, not music. Call `flush` if no more comes."""
        return self._held.startswith("\x1b[M")

    def feed(self, data: bytes) -> Effects:
        """Reads some bytes, holding back a sequence that is not finished."""
        return self._read(self._held + self._decoder.decode(data), more_may_come=True)

    def flush(self) -> Effects:
        """Reads what was held back, now that nothing has followed it."""
        return self._read(self._held, more_may_come=not self.undecided)

    def _read(self, text: str, more_may_come: bool) -> Effects:
        plain = _PC_TEXT if self._is_pc else _UNICODE_TEXT
        at = 0
        self._held = ""
        holdable_after = len(text) - MAX_SEQUENCE_LENGTH
        while at < len(text):
            if run := plain.match(text, at):
                self._draw(run[0])
                at = run.end()
            elif text[at] != "\x1b":
                self._control(text[at])
                at += 1
            elif more_may_come and at > holdable_after and _UNFINISHED.match(text, at):
                self._held = text[at:]
                break
            elif escape := _ESCAPE.match(text, at, at + MAX_SEQUENCE_LENGTH):
                self._escape(escape)
                at = escape.end()
            else:
                at += 1
        self.screen.cursor = (self._canvas.x, self._canvas.y) if self._shows_cursor else None
        return self._take_effects()

    def _take_effects(self) -> Effects:
        # Tunes that come together are joined, so that the speaker keeps or drops them whole.
        tune = [as_music(Sound(" ".join(self._notes), Importance.ALERT))] if self._notes else []
        bells = [BELL] if self._rang else []
        effects = Effects(self._answers, (*tune, *bells))
        self._answers = b""
        self._notes = []
        self._rang = False
        return effects

    def _draw(self, text: str) -> None:
        if self._is_file and not self._is_pc:
            # A program places its next words by column, but a file's can move along.
            text = "".join(drawable(char) if _is_spelt_out(char) else char for char in text)
        glyphs = text.encode("latin-1") if self._is_pc or text.isascii() else _cells(text)
        if self._draws_lines:
            glyphs = glyphs.translate(_LINE_DRAWING)
        self._last_code = glyphs[-1:] or self._last_code
        self._canvas.write(glyphs)

    def _control(self, char: str) -> None:
        match char:
            case "\r":
                self._canvas.carriage_return()
            case "\f" if self._is_pc and self._is_file:
                self._draw(char)
            case "\f" if self._is_pc:
                self._erase_screen(2)
            case "\n" | "\v" | "\f":
                self._canvas.line_feed()
            case "\b":
                self._canvas.step(-1, 0)
            case "\t":
                self._canvas.tab(1)
            case "\a":
                self._rang = True

    def _escape(self, escape: re.Match[str]) -> None:
        if tune := escape["tune"] or escape["open_tune"]:
            # After ESC [ M, a leading F or B is the rest of MF or MB, not a note.
            tune = re.sub("(?i)^(?=[BF]|[LNS](?![0-9]))", "M", tune)
            self._notes += islice(self._music.notes(tune), MAX_NOTES - len(self._notes))
        elif escape["short"]:
            self._short_escape(escape["short"])
        elif escape["final"] and not escape["odd"]:
            numbers = _numbers(escape["numbers"])
            final = escape["final"]
            if escape["private"] in ("?", "=") and final in "hl":
                self._set_modes(numbers, final == "h")
            elif not escape["private"]:
                self._sequence(numbers, final)

    def _short_escape(self, name: str) -> None:
        match name:
            case "7":
                self._save_cursor()
            case "8":
                x, y, pen = self._saved
                self._canvas.go(x, y)
                self._pen = replace(pen)
                self._canvas.style = pen.style
            case "D":
                self._canvas.line_feed()
            case "E":
                self._canvas.new_line()
            case "M":
                self._canvas.reverse_line_feed()
            case "(0" | "(B" | "(U":
                self._draws_lines = name == "(0"
            case "c":
                self._reset()

    def _sequence(self, numbers: tuple[int, ...], final: str) -> None:
        canvas = self._canvas
        first = numbers[0]
        second = (*numbers, 0)[1]
        if final == "m":
            self._pen.select(numbers)
            canvas.style = self._pen.style
        elif final in _COUNTED:
            _COUNTED[final](canvas, first or 1)
        elif final in "Hf":
            canvas.go(second - 1, first - 1)
        elif final == "J":
            self._erase_screen(first)
        elif final == "K":
            self._erase_line(first)
        elif final == "b":
            canvas.write(self._last_code * min(first or 1, canvas.width))
        elif final == "r":
            canvas.set_margins((first or 1) - 1, (second or canvas.height) - 1)
        else:
            self._sequence_without_drawing(first, final)

    def _sequence_without_drawing(self, number: int, final: str) -> None:
        if final == "s":
            self._save_cursor()
        elif final == "u":
            self._canvas.go(*self._saved[:2])
        elif final in "hl" and number == _INSERT:
            self._canvas.inserts = final == "h"
        elif final in "cn":
            self._answer(f"{number}{final}")

    def _save_cursor(self) -> None:
        self._saved = (self._canvas.x, self._canvas.y, replace(self._pen))

    def _erase_line(self, part: int) -> None:
        canvas = self._canvas
        canvas.erase_cells(0 if part else canvas.x, canvas.x + 1 if part == 1 else canvas.width)

    def _erase_screen(self, part: int) -> None:
        canvas = self._canvas
        if part == 0:
            self._erase_line(0)
            canvas.erase_rows(canvas.y + 1, canvas.height)
        elif part == 1:
            self._erase_line(1)
            canvas.erase_rows(0, canvas.y)
        elif part == 2:
            canvas.erase_rows(0, canvas.height)
            if self._is_pc:
                canvas.go(0, 0)

    def _set_modes(self, modes: tuple[int, ...], on: bool) -> None:
        for mode in modes:
            if mode == _APPLICATION_KEYS:
                self.application_keys = on
            elif mode == _AUTOWRAP:
                self._canvas.wraps = on
            elif mode == _CURSOR:
                self._shows_cursor = on
        # There is no second screen to go back to, so a game's last one stays up to be read.
        if on and any(mode in _OTHER_SCREEN for mode in modes):
            self._erase_screen(2)

    def _reset(self) -> None:
        canvas = self._canvas
        self._pen = Pen()
        canvas.style = self._pen.style
        canvas.wraps = True
        canvas.inserts = False
        canvas.set_margins(0, canvas.height)
        self._erase_screen(2)
        self._draws_lines = False
        self._shows_cursor = True
        self.application_keys = False

    def _answer(self, query: str) -> None:
        canvas = self._canvas
        answers = {
            "0c": "\x1b[?1;2c",
            "5n": "\x1b[0n",
            "6n": f"\x1b[{canvas.y + 1};{canvas.x + 1}R",
            "255n": f"\x1b[{canvas.height};{canvas.width}R",
        }
        answer = answers.get(query, "").encode()
        if len(self._answers) + len(answer) <= MAX_ANSWER_BYTES:
            self._answers += answer


def guess_charset(data: bytes) -> Charset:
    """CP437 is hardly ever valid UTF-8, and then only as characters that nobody would write."""
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return Charset.CP437
    others = [char for char in set(text) if not char.isascii()]
    plausible = sum(char in GLYPHS or bool(_IN_UTF8_ART.match(char)) for char in others)
    return Charset.UTF8 if plausible * 2 > len(others) else Charset.CP437


@lru_cache(maxsize=512)
def _numbers(parameters: str) -> tuple[int, ...]:
    # In the form 38:2::R:G:B, the gap is a colour space that nobody uses.
    fields = parameters.replace("::", ";").replace(":", ";").split(";")[:32]
    return tuple(min(int(field or 0), 9999) for field in fields)


def _cells(text: str) -> bytes:
    """As many codes as xterm would use cells, so that what follows lands in the right column."""
    return codes("".join(map(_spaced, text.translate(_BOX_LOOKALIKES))))


def _is_spelt_out(char: str) -> bool:
    return unicodedata.category(char) in ("Lu", "Ll", "Sc")


def _spaced(char: str) -> str:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    return char + " " if unicodedata.east_asian_width(char) in "WF" else char
