"""Text files as people really save them."""

import codecs
import json
import logging
import re
import unicodedata
from collections.abc import Sequence

from bs4.dammit import UnicodeDammit

from bbs.text.refusal import Refused

MAX_ACCENTS = 30
"""On one letter, which is Unicode's own limit. Normalising more takes quadratic time."""

# What it would warn of is refused here, with a reason.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

WINDOWS = "windows-1252"
DOS = "cp437"
_NOT_TEXT = {
    b"PK\x03\x04": "a zip, Word or Excel file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a rich text file",
    b"%PDF": "a PDF",
}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x85\u2028\u2029]")
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\xad\x0c"
_TIDY = str.maketrans("\xa0\u2007\u202f\u3000", "    ", _INVISIBLE)
# UTF-8's mark, after a program has read it as Windows-1252 and saved it again.
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252")


def decode_exactly(data: bytes, encodings: Sequence[str] = ("utf-8", WINDOWS)) -> str:
    """By its byte order mark, or else the first of `encodings` that fits. Raises Refused."""
    reading = UnicodeDammit(data, user_encodings=list(encodings))
    text = reading.unicode_markup
    is_a_guess = reading.original_encoding not in (*encodings, reading.detector.sniffed_encoding)
    if reading.markup and (is_a_guess or reading.contains_replacement_characters):
        raise Refused("this is not a text file in Unicode or Windows-1252; save it as UTF-8")
    return text or ""


def sent_text(sent: bytes) -> str:
    """A name or password, which is sent before the terminal is known and may be in a PC's letters.

    The space keeps a password's first letters from being taken for a byte order mark.
    """
    return decode_exactly(b" " + sent, ("utf-8", DOS))[1:]


def decode_text(data: bytes, encodings: Sequence[str] = ()) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` for every kind of line end.

    Invisible characters go, and odd spaces become plain ones. Raises Refused for a non-text file.
    `encodings` is for a file whose origin is known, and lists those to try instead.
    """
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(f"this is {kind}; save it as plain text")
    # That names UTF-8, or UTF-16 or 32 where the file has lost its byte order mark.
    text = decode_exactly(data, encodings or (json.detect_encoding(data), WINDOWS))
    # DOS editors end a file with Ctrl+Z, and some transfers pad it with more, or with NULs.
    text = text.rstrip("\x1a\0").lstrip("\ufeff").removeprefix(_MISREAD_MARK)
    if "\0" in text:
        raise Refused("this is not a text file")
    text = _LINE_END.sub("\n", text).translate(_TIDY)
    _refuse_piles_of_accents(text)
    return unicodedata.normalize("NFC", text)


def _refuse_piles_of_accents(text: str) -> None:
    # The half-width voicing marks are letters, which NFKC turns into accents.
    accents = "".join(char for char in set(text) if unicodedata.category(char)[0] == "M")
    if pile := re.search(f"[{accents}\uff9e\uff9f]{{{MAX_ACCENTS + 1}}}", text):
        line = text.count("\n", 0, pile.start()) + 1
        raise Refused(f"a letter has more than {MAX_ACCENTS} accents on it", line)
