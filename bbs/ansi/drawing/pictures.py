"""A screen as a PNG, so that the site's art needs no script."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

from bbs.ansi import Screen
from bbs.ansi.drawing.font import GLYPH_HEIGHT, GLYPH_WIDTH, font
from bbs.ansi.tile_cells import FORMS, stand_in

PALETTE = (
    *("000000", "0000aa", "00aa00", "00aaaa", "aa0000", "aa00aa", "aa5500", "aaaaaa"),
    *("555555", "5555ff", "55ff55", "55ffff", "ff5555", "ff55ff", "ffff55", "ffffff"),
)
"""The VGA's sixteen colours."""

_BITS_A_PIXEL = 4
_PALETTED = 3


@lru_cache(maxsize=1024)
def _pixels(packed: int) -> tuple[bytes, ...]:
    """A pixel is half a byte, and so one hexadecimal digit."""
    style, code = divmod(stand_in(packed), 256)
    bitmap = font()[code * GLYPH_HEIGHT : (code + 1) * GLYPH_HEIGHT]
    if tile := FORMS.get(packed):
        bitmap = tile.bitmap
        style = tile.style
    digits = str.maketrans("10", f"{style & 15:x}{style >> 4 & 7:x}")
    return tuple(bytes.fromhex(f"{row:08b}".translate(digits)) for row in bitmap)


def as_png(screen: Screen) -> bytes:
    """The screen in the board's font and sixteen colours."""
    lines = []
    for row in screen.rows:
        lines += [b"".join(line) for line in zip(*map(_pixels, row), strict=True)]
    return png_of(screen.width * GLYPH_WIDTH, lines)


def png_of(width: int, lines: Sequence[bytes]) -> bytes:
    """Lines of pixels, each half a byte, in the sixteen colours."""
    chunks = (
        b"IHDR" + struct.pack("!IIBBxxx", width, len(lines), _BITS_A_PIXEL, _PALETTED),
        b"PLTE" + bytes.fromhex("".join(PALETTE)),
        b"IDAT" + zlib.compress(b"".join(b"\0" + line for line in lines)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack("!I", len(chunk) - 4) + chunk + struct.pack("!I", zlib.crc32(chunk))
        for chunk in chunks
    )
