"""Decodes what terminals send into keys, however the bytes are split."""

import codecs
import re
import string
from dataclasses import dataclass
from functools import lru_cache

from bbs.ansi.glyphs import Charset


class Key(str):
    """One key press: a printable character (space included), or a name in lower case.

    The names are enter, esc, tab, shift+tab, backspace, delete, insert, up, down, left, right,
    home, end, pgup, pgdn, centre (keypad 5), f1 to f12 and ctrl+a to ctrl+z.
    `key.lower()` therefore ignores letter case and leaves names alone.
    """

    __slots__ = ()

    @property
    def printable(self) -> bool:
        return len(self) == 1


class Pasted(Key):
    """A key that the terminal marked as part of a paste. It equals the same key typed."""

    __slots__ = ()


class Click(Key):
    """A click on a `Screen.target` that has no key of its own. It equals "click"."""

    x: int
    y: int
    right: bool
    """Whether it was the right button."""

    def __new__(cls, x: int, y: int, right: bool = False) -> "Click":
        click = super().__new__(cls, "click")
        click.x, click.y, click.right = x, y, right
        return click


class Held(Key):
    """A press or a repeat of a key whose `Released` will follow. It equals the same key typed."""

    __slots__ = ()


class Released(Key):
    """A `Held` key has been let go. It equals "released"."""

    key: str
    """In lower case."""

    def __new__(cls, key: str) -> "Released":
        released = super().__new__(cls, "released")
        released.key = key.lower()
        return released


_HOLDABLE = {*string.ascii_letters, *string.digits, " ", "up", "down", "left", "right"}
_HOLDABLE |= {"home", "end", "pgup", "pgdn"}


def can_be_held(key: str) -> bool:
    """Other keys have no release, or one that can't be matched with the press."""
    return key in _HOLDABLE


@dataclass(frozen=True)
class Report:
    """A terminal's answer to a query. It is never a key, whenever it turns up."""

    column: int | None = None
    syncterm: bool = False


MAX_SEQUENCE_LENGTH = 128

_CONTROLS = {chr(n): f"ctrl+{chr(96 + n)}" for n in range(1, 27)}
_CONTROLS |= {"\r": "enter", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace"}
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_FINAL |= {"E": "centre", "P": "f1", "Q": "f2", "S": "f4"}
_CSI_FINALS = _BY_FINAL | {"K": "end", "V": "pgup", "U": "pgdn", "@": "insert"}
_CSI_FINALS |= {"G": "centre", "Z": "shift+tab"}
_SS3_FINALS = _BY_FINAL | {"R": "f3", "M": "enter", "I": "tab"}
_SS3_FINALS |= dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))
_LINUX_FINALS = {final: f"f{n}" for n, final in enumerate("ABCDE", 1)}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pgup", 6: "pgdn"}
_BY_NUMBER |= {7: "home", 8: "end"}
_BY_NUMBER |= {
    n: f"f{f}" for f, n in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_OPENINGS = ("\x1b[", "\x1bO")
_PASTE_MARKS = {200: True, 201: False}
_SYNCTERM_IDENTITY = "=67;84;101;114;109"

_SEQUENCE = re.compile(
    r"\x1b(?:\[\[(?P<linux>[A-E])"
    r"|\[(?!\[)(?P<numbers>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|O[0-9;]*(?P<ss3>[A-Zj-y])"
    r"|[_P\]][^\x1b\a\r]*(?:\x1b\\|\a))"
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[_P\]][^\x1b\a\r]*\x1b?)?\Z")


@lru_cache(maxsize=1024)
def _key(name: str, pasted: bool) -> Key:
    return Pasted(name) if pasted else Key(name)


class KeyDecoder:
    """Esc is both a key and the start of other keys, and only time tells them apart.

    After a short silence `flush` gives it as the key, so that it feels prompt. A slow line may yet
    deliver the rest of a sequence, so that is looked out for, and dropped, until `expire`.
    """

    def __init__(self, charset: Charset = Charset.CP437, syncterm: bool = False) -> None:
        self._held = ""
        self._after_cr = self._pasting = self._esc_given = False
        self.adopt(charset, syncterm)

    def adopt(self, charset: Charset, syncterm: bool) -> None:
        codec = "cp437" if charset is Charset.CP437 else "utf-8"
        self._text = codecs.getincrementaldecoder(codec)("ignore")
        self._syncterm = syncterm

    @property
    def undecided(self) -> bool:
        """Whether what is held may be the Esc key. Call `flush` if nothing follows soon."""
        return bool(self._held) and not self._esc_given and not self._held.startswith(_OPENINGS)

    @property
    def expecting_tail(self) -> bool:
        """Whether the rest of a split key may yet come. Call `expire` if it takes too long."""
        return self._esc_given or self._held.startswith("\x1bO")

    def feed(self, data: bytes) -> list[Key | Report]:
        text = self._held + self._text.decode(data)
        if not self._esc_given:
            return self._decode(text)
        if not text.startswith(_OPENINGS):
            self._esc_given = text == "\x1b"
            return [] if self._esc_given else self._decode(text[1:])
        if len(text) < MAX_SEQUENCE_LENGTH and _UNFINISHED.match(text):
            self._held = text
            return []
        self._esc_given = False
        if not (tail := _SEQUENCE.match(text, 0, MAX_SEQUENCE_LENGTH)):
            return self._decode(text[1:])
        event = self._sequence(tail)
        return [*([event] if isinstance(event, Report) else []), *self._decode(text[tail.end() :])]

    def flush(self) -> list[Key | Report]:
        if not self.undecided:
            return []
        self._esc_given = self._held == "\x1b"
        return [_key("esc", False), *([] if self._esc_given else self._decode(self._held[1:]))]

    def expire(self) -> list[Key | Report]:
        if not self.expecting_tail:
            return []
        esc = [] if self._esc_given else [_key("esc", False)]
        self._esc_given = False
        return [*esc, *self._decode(self._held[1:])]

    def _decode(self, text: str) -> list[Key | Report]:
        found: list[Key | Report] = []
        at, self._held = 0, ""
        while at < len(text):
            if text[at] != "\x1b":
                event: Key | Report | None = self._character(text[at])
                at += 1
            elif sequence := _SEQUENCE.match(text, at, at + MAX_SEQUENCE_LENGTH):
                event, at = self._sequence(sequence), sequence.end()
            elif len(text) - at < MAX_SEQUENCE_LENGTH and _UNFINISHED.match(text, at):
                self._held = text[at:]
                break
            else:
                event, at = _key("esc", False), at + 1
            if event is not None:
                found.append(event)
        return found

    def _character(self, char: str) -> Key | None:
        after_cr, self._after_cr = self._after_cr, char == "\r"
        if after_cr and char == "\n":
            return None
        if char == "\x7f" and self._syncterm:
            return _key("delete", self._pasting)
        if char == "\xa0":
            char = " "
        name = char if char.isprintable() else _CONTROLS.get(char)
        return _key(name, self._pasting) if name else None

    def _sequence(self, match: re.Match[str]) -> Key | Report | None:
        self._after_cr = False
        if match["linux"]:
            name = _LINUX_FINALS.get(match["linux"])
        elif match["ss3"]:
            name = _SS3_FINALS.get(match["ss3"])
        elif match["final"]:
            return self._csi(match["numbers"], match["final"])
        else:
            name = None
        return _key(name, False) if name else None

    def _csi(self, parameters: str, final: str) -> Key | Report | None:
        if final == "c":
            return Report(syncterm=parameters.startswith(_SYNCTERM_IDENTITY))
        if not re.fullmatch("[0-9;]*", parameters):
            return None
        numbers = [int(number or 0) for number in parameters.split(";")]
        if final == "R":
            return Report(column=numbers[-1])
        if final == "~":
            self._pasting = _PASTE_MARKS.get(numbers[0], self._pasting)
        name = _BY_NUMBER.get(numbers[0]) if final == "~" else _CSI_FINALS.get(final)
        return _key(name, False) if name else None
