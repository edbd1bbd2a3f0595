"""The 256 glyphs of code page 437, and the bytes that draw them on each kind of line."""

import re
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache

from anyascii import anyascii

GLYPHS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode()
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)

_LOW_STAND_INS = " @@*+&%*#o#mfdd*><|!PS=|^v><L-^v"
_HIGH_STAND_INS = (
    "CueaaaaceeeiiiAAEaAooouuyOUcLYPfaiounNao?--%%!<>"
    '.:%|++++++|+++++++++-++++++++=+++++++++++++#_||"'
    "aBGpSsutFTOd8oen=+><()/~o..vn2# "
)
_ASCII = _LOW_STAND_INS + GLYPHS[32:127] + "^" + _HIGH_STAND_INS

# SyncTERM draws most low codes as glyphs. These it obeys, or they end music, start ZMODEM, or
# are XON and XOFF to a modem.
_SYNCTERM_CONTROLS = frozenset(b"\0\a\b\t\n\f\r\x0e\x0f\x11\x13\x18\x1a\x1b")

_GREEK_WORD = re.compile("[\u0370-\u03ff\u1f00-\u1fff]{2,}")


class Charset(StrEnum):
    """How glyphs are sent to a terminal."""

    CP437 = "cp437"
    UTF8 = "utf-8"
    ASCII = "ascii"


class _Spellings(dict[int, str]):
    """The glyphs for each character, worked out when first needed."""

    def __missing__(self, point: int) -> str:
        char = chr(point)
        if char.isspace():
            return " "
        if unicodedata.category(char) in ("Mn", "Me", "Cf"):
            return ""
        latin = anyascii(char)
        return latin if latin and latin.isprintable() else "?"


class _Codes(dict[int, int]):
    """The CP437 code for each character, worked out when first needed."""

    def __missing__(self, point: int) -> int:
        char = chr(point)
        spelling = _SPELLINGS[point]
        # A letter's first letter is still like it. That of a symbol's or a word's name is not.
        is_letter = char.isalpha() and unicodedata.east_asian_width(char) != "W"
        return ord(spelling[0] if len(spelling) == 1 or (spelling and is_letter) else "?")


_SPELLINGS = _Spellings({ord(glyph): glyph for glyph in GLYPHS})
_CODES = _Codes({ord(glyph): code for code, glyph in enumerate(GLYPHS) if code})


def drawable(text: str) -> str:
    """`text` with the nearest Latin letters for whatever has no glyph: "€5" is "EUR5"."""
    return text if text.isascii() else _spelt(text)


@lru_cache(maxsize=2048)
def _spelt(text: str) -> str:
    lines = _GREEK_WORD.sub(_in_one_script, text).split("\n")
    return "\n".join(line.translate(_SPELLINGS) for line in lines)


def _in_one_script(word: re.Match[str]) -> str:
    """CP437 has a dozen Greek letters, for sums. A word that needs any other is all Latin."""
    return word[0] if all(letter in GLYPHS for letter in word[0]) else anyascii(word[0])


def codes(text: str) -> bytes:
    """One CP437 code for each character: its own, a lookalike's, or a question mark's."""
    return text.translate(_CODES).encode("latin-1")


@cache
def wire_forms(charset: Charset, syncterm: bool) -> tuple[bytes, ...]:
    """What to send for each of the 256 codes. None of them is a control to that terminal."""

    def form(code: int) -> bytes:
        if code in (0, 0xFF):
            return b" "
        if charset is Charset.UTF8:
            return GLYPHS[code].encode()
        is_control = code in _SYNCTERM_CONTROLS if syncterm else code < 32 or code == 0x7F
        if charset is Charset.ASCII or is_control:
            return _ASCII[code].encode()
        return bytes([code])

    return tuple(form(code) for code in range(256))
