"""Text files as people really save them."""

import codecs
import re
import unicodedata

from bbs.doors.kit.refusal import Refused

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    # DOS editors end a file with Ctrl+Z, and some transfers pad it with more, or with NULs.
    text = text.rstrip("\x1a\0").lstrip("\ufeff").removeprefix(_MISREAD_MARK)
    if "\0" in text:
        raise Refused("this is not a text file")
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", text).translate(_TIDY))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data.rstrip(b"\0")[:200]
    if sample[1::2].count(0) > len(sample) // 4:
        return "utf-16-le"
    if sample[::2].count(0) > len(sample) // 4:
        return "utf-16-be"
    return "utf-8"
