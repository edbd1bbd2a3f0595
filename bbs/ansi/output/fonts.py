"""Gathers tiles' bitmaps into fonts that SyncTERM can load."""

from base64 import b64encode
from collections.abc import Iterable

from bbs.ansi.tile_cells import BITMAP_BYTES

# The space stays blank, so that it needs no change of font. The rest may be controls.
_CODES = (*range(0x21, 0x7F), *range(0x80, 0xFF))
_SLOTS = range(200, 256)

PLACES: dict[bytes, tuple[int, int]] = {}
"""The font and the code of each bitmap that a door has declared. Fonts count from 1."""
_fonts: list[list[bytes]] = []


def declare(bitmaps: Iterable[bytes]) -> None:
    """One file's bitmaps get fonts of their own, so that a font never changes once it is sent."""
    distinct = list(dict.fromkeys(bitmaps))
    if all(bitmap in PLACES for bitmap in distinct):
        return
    for start in range(0, len(distinct), len(_CODES)):
        if len(_fonts) < len(_SLOTS):
            glyphs = distinct[start : start + len(_CODES)]
            _fonts.append(glyphs)
            for bitmap, code in zip(glyphs, _CODES, strict=False):
                PLACES.setdefault(bitmap, (len(_fonts), code))


def load(font: int) -> bytes:
    """The sequence that loads one of our fonts into SyncTERM."""
    glyphs = dict(zip(_CODES, _fonts[font - 1], strict=False))
    data = b"".join(glyphs.get(code, bytes(BITMAP_BYTES)) for code in range(256))
    return b"\x1bPCTerm:Font:%d:%s\x1b\\" % (_SLOTS[font - 1], b64encode(data))


def select(font: int, own: int = 0) -> bytes:
    """Font 0 is the terminal's `own`."""
    return b"\x1b[0;%d D" % (_SLOTS[font - 1] if font else own)
