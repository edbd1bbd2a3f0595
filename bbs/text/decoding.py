"""Text files as people really save them."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

from bbs.text.refusal import Refused

MAX_ACCENTS = 30
"""On one letter, which is Unicode's own limit. Normalising more takes quadratic time."""

_NARROW = ["utf_8", "utf_16", "cp1252"]
_WIDE = [*_NARROW, "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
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


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` for every kind of line end.

    Invisible characters go, and odd spaces become plain ones. Raises Refused for a non-text file.
    """
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(f"this is {kind}; save it as plain text")
    # The library's own first choice takes "€5" in UTF-8 for Windows-1252, and "£5" for UTF-16.
    wide = b"\0" in data.rstrip(b"\0")
    readings = from_bytes(
        data, cp_isolation=_WIDE if wide else _NARROW, threshold=10, preemptive_behaviour=False
    )
    if not readings:
        raise Refused("this is not a text file in Unicode or Windows-1252; save it as UTF-8")
    text = str(min(readings, key=lambda reading: 0 if wide else _NARROW.index(reading.encoding)))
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
