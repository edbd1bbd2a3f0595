"""Undoes what mail programs, word processors and terminals do to a text that somebody sends in.

Every reader of tracks and maps starts here, so that what one of them forgives, all do. No step
adds or removes a line, and a refusal can therefore name the line that its author sees.
"""

import csv
import html
import re
import unicodedata
from collections.abc import Callable

from bbs.text.decoding import decode_text

LONG_DASHES = "‐‑‒–—―−"
SIGNATURE = re.compile(r"--|[–—]")
SIGN_OFF = re.compile(
    r"(?:cheers|thanks|regards|best|bye)[,!]|(?:thank you|(?:best|kind) regards|sent from)\b", re.I
)

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+[mK]")
_MAIL_QUOTE = re.compile(r"^(?:[ \t]*+>)++ ?", re.MULTILINE)
_CODE_FENCE = re.compile(r"^[ \t]*+```.*", re.MULTILINE)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#[0-9]{1,7}|#x[0-9a-f]{1,6});", re.I)
_LONG_DASH = re.compile(f"[{LONG_DASHES}]")
_TILE_CELL = r' ?"?[^\s,;"0-9]"?'
# Digits are left out, since a list of numbers may be typed with commas.
_ROW_OF_CELLS = re.compile(rf"^[,;\t]*+{_TILE_CELL}([,;\t])(?:{_TILE_CELL}\1){{3}}", re.MULTILINE)


def tidy_prose(data: bytes) -> str:
    """The decoded text, less a terminal's colour codes. Raises Refused for a non-text file."""
    return _COLOUR_CODE.sub("", decode_text(data))


def tidy_file(data: bytes) -> str:
    """Like `tidy_prose`, for a file that may have been quoted in a mail or fenced in a forum."""
    return _CODE_FENCE.sub("", _MAIL_QUOTE.sub("", tidy_prose(data)))


def without_cells(text: str) -> str:
    """A map as it would be typed, if a spreadsheet saved it with one tile in each cell."""
    if not (row := _ROW_OF_CELLS.search(text)):
        return text
    lines = []
    for line in text.split("\n"):
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=row[1]), [])]
        if all(len(cell) <= 1 for cell in cells):
            lines.append("".join(cell or " " for cell in cells).rstrip())
        else:
            lines.append(" ".join(filter(None, cells)))
    return "\n".join(lines)


def as_typed(row: str, long_dash: str = "--") -> str:
    """A row of a grid as it was before autocorrection or a web page: "…" is three dots again."""
    row = _LONG_DASH.sub(long_dash, _ENTITY.sub(lambda entity: html.unescape(entity[0]), row))
    if row.isascii():
        return row
    # One character at a time, because entities can spell a pile of accents.
    return "".join(unicodedata.normalize("NFKC", char) for char in row)


def without_letter(text: str, is_content: Callable[[str], object]) -> str:
    """Blank the greeting above the first line of content, and any sign-off below the last."""
    lines = text.split("\n")
    content = [at for at, line in enumerate(lines) if is_content(line)]
    if not content:
        return text
    after = range(content[-1] + 1, len(lines))
    end = next((at for at in after if _ends_letter(lines[at].strip())), len(lines))
    return "\n" * content[0] + "\n".join(lines[content[0] : end])


def _ends_letter(line: str) -> bool:
    return bool(SIGN_OFF.match(line) or SIGNATURE.fullmatch(line))
