"""Loads art files: our own .pic, and the .ANS that ANSI editors save."""

import codecs
import re
from functools import lru_cache
from pathlib import Path

from bbs.ansi.art.canvas import Page, Wrap
from bbs.ansi.art.colour_codes import has_colour_codes, to_ansi
from bbs.ansi.art.picture import read_picture
from bbs.ansi.art.reader import Reader, guess_charset
from bbs.ansi.art.sauce import Sauce, read_sauce, strip_sauce
from bbs.ansi.colours import BLINK
from bbs.ansi.glyphs import codes
from bbs.ansi.screen import WIDTH, Screen
from bbs.ansi.tile_cells import as_text, tiles_in

MAX_BYTES = 256 * 1024
MAX_ROWS = 1000
MAX_COLUMNS = 320

_OTHER_FORMATS = {
    b"\x89PNG": "a PNG",
    b"\xff\xd8\xff": "a JPEG",
    b"GIF8": "a GIF",
    b"XBIN\x1a": "an XBin",
    b"PK\x03\x04": "a zip",
    b"\xd0\xcf\x11\xe0": "a Word",
    b"{\\rtf": "a rich text",
    b"%PDF": "a PDF",
}
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ICE_SWITCH = b"\x1b[?33h"
# Each of these glyphs looks like its partner with ink and paper swapped.
_OPPOSITES = dict(zip(codes(" ▀▄▌▐░▒▓") + b"\0\xff", codes("█▄▀▐▌▓▒░██"), strict=True))


def is_art(data: bytes) -> bool:
    """It has escape or colour codes, SAUCE, or a run of CP437's shades, blocks and rules."""
    marks = re.search(rb"\x1b\[|\x1aSAUCE|[\xb0-\xb2\xc4\xcd\xdb-\xdf]{4}", data)
    return bool(marks) or has_colour_codes(_without_mark(data))


def load_art(path: Path) -> Screen:
    """The picture, as a screen of its own size. Raises ValueError, naming the file and cause."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"art may be {MAX_BYTES // 1024} KiB at most")
        art = _read_pic(data).copy() if path.suffix.lower() == ".pic" else read_ans(data)
        if not art.height:
            raise ValueError("it draws nothing")
    except OSError as error:
        raise ValueError(f"{path.name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    return art


def read_ans(data: bytes) -> Screen:
    """Draws an .ANS file. Raises ValueError for another format, or one too wide."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise ValueError(f"this is {kind} file; save it as ANSI (.ans)")
    sauce = read_sauce(data) or Sauce()
    if sauce.width > MAX_COLUMNS:
        raise ValueError(f"it is {sauce.width} columns wide, and art may be {MAX_COLUMNS} at most")
    # A file that is made to be typed to a screen may start by clearing it.
    body = to_ansi(strip_sauce(_without_mark(data))).lstrip(b"\f")
    art = _draw_either_way(body, sauce)
    if art.height > MAX_ROWS:
        raise ValueError(f"art may be {MAX_ROWS} rows tall at most")
    ice = sauce.ice_colours or _ICE_SWITCH in body
    for row in art.rows:
        if ice or tiles_in(row.tobytes()):
            for x, packed in enumerate(row):
                row[x] = _without_ice(packed) if ice else as_text(packed)
    art.cursor = None
    return art


# A reload reads the same few pictures again, and drawing them took a tenth of its time.
@lru_cache(maxsize=16)
def _read_pic(data: bytes) -> Screen:
    try:
        source = _without_mark(data).decode()
    except UnicodeDecodeError:
        raise ValueError("a .pic file must be saved as UTF-8") from None
    # A row of pixels is one word. Checked first, because a small file can ask for a vast screen.
    rows = [line.strip() for line in source.splitlines() if len(line.split()) == 1]
    if len(rows) > 2 * MAX_ROWS or any(len(row) > MAX_COLUMNS for row in rows):
        raise ValueError(f"art may be {MAX_COLUMNS} columns by {MAX_ROWS} rows at most")
    return read_picture(source)


def _without_mark(data: bytes) -> bytes:
    """Text editors add a byte order mark, and some save UTF-16."""
    if data.startswith(_UTF16_MARKS) and b"\0" in data[:200]:
        return data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _draw_either_way(body: bytes, sauce: Sauce) -> Screen:
    """A line break after a full row is a blank row only in art made for wrapping at once."""
    late = _draw(body, sauce, Wrap.LATE)
    if late.relied_on_wrap or late.screen.height < sauce.height:
        at_once = _draw(body, sauce, Wrap.AT_ONCE).screen
        if late.relied_on_wrap or at_once.height <= sauce.height:
            return at_once
    return late.screen


def _draw(body: bytes, sauce: Sauce, wrap: Wrap) -> Page:
    page = Page(wrap, sauce.width or WIDTH, MAX_ROWS)
    reader = Reader(guess_charset(body), page, is_file=True)
    reader.feed(body if b"\n" in body else body.replace(b"\r", b"\n"))
    reader.flush()
    return page


def _without_ice(packed: int) -> int:
    """A bright paper becomes the ink where the glyph has an opposite, and is dimmed elsewhere."""
    style, code = divmod(packed, 256)
    paper, ink = divmod(style, 16)
    if style & BLINK and code in _OPPOSITES:
        # Of two bright colours, the one that covers less of the cell is dimmed.
        mostly_paper = _OPPOSITES[code] in codes("█▓")
        if ink < 8 or mostly_paper:
            return ((ink & 7) << 4 | paper) << 8 | _OPPOSITES[code]
    return packed & ~(BLINK << 8)
