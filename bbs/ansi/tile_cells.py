"""How a tile fits in a 16-bit cell.

A style that blinks with its ink the same as its paper shows nothing, so its cells are free: eight
styles of 256 codes. Each is given, for as long as the process runs, to one look of one tile. Rows
can then be copied and compared as ever, and only what turns them into output asks what they hold.
"""

import logging
import re
import sys
from array import array
from typing import NamedTuple

from bbs.ansi.colours import BLINK

log = logging.getLogger(__name__)

BITMAP_BYTES = 16
_STYLES = tuple(BLINK | colour << 4 | colour for colour in range(8))
IS_TILE_STYLE = bytes(style in _STYLES for style in range(256))
_STYLE_BITS = bytes(1 << _STYLES.index(style) if style in _STYLES else 0 for style in range(256))
MAX_TILE_CELLS = len(_STYLES) * 256
STYLE_BYTE = 1 if sys.byteorder == "little" else 0
_AS_ONES = b"\0" + b"\1" * 255
_ONE = re.compile(b"\1")


class TileForm(NamedTuple):
    """One cell of a tile, in one pair of colours."""

    bitmap: bytes
    """16 rows of 8 pixels, top row first and high bit on the left. A set bit is ink."""
    style: int
    stand_in: int
    """The cell that a terminal without tiles shows."""


FORMS: dict[int, TileForm] = {}
_CELLS: dict[TileForm, int] = {}


def tile_cell(form: TileForm) -> int:
    """The cell for `form`, or its stand-in once all are taken."""
    if form not in _CELLS and len(FORMS) < MAX_TILE_CELLS:
        page, code = divmod(len(FORMS), 256)
        _CELLS[form] = packed = _STYLES[page] << 8 | code
        FORMS[packed] = form
        if len(FORMS) == MAX_TILE_CELLS:
            log.warning("all %d tile cells are in use; any more get stand-ins", MAX_TILE_CELLS)
    return _CELLS.get(form, form.stand_in)


def stand_in(packed: int) -> int:
    """The CP437 cell that stands for `packed`, which need not be a tile."""
    if not IS_TILE_STYLE[packed >> 8]:
        return packed
    return FORMS[packed].stand_in if packed in FORMS else as_text(packed)


def text_style(style: int) -> int:
    """A style that looks the same as `style`, and that no tile uses."""
    return style & ~BLINK if IS_TILE_STYLE[style] else style


def as_text(packed: int) -> int:
    """For a cell that was made as text, whatever its style."""
    return text_style(packed >> 8) << 8 | packed & 0xFF


def tiles_in(cells: bytes) -> set[int]:
    """The tile cells in the bytes of some rows."""
    return NewTiles().among(cells)


class NewTiles:
    """Picks out the tile cells that it has not met before, without a loop over those it has."""

    def __init__(self) -> None:
        self._unmet = bytearray(b"\xff" * 256)
        """For each code, a bit for each of the eight styles."""

    def among(self, cells: bytes) -> set[int]:
        """The tiles in these packed cells that no earlier call has returned."""
        styles = cells[STYLE_BYTE::2].translate(_STYLE_BITS)
        unmet = cells[1 - STYLE_BYTE :: 2].translate(self._unmet)
        if not (marks := int.from_bytes(styles) & int.from_bytes(unmet)):
            return set()
        unpacked = array("H", cells)
        places = _ONE.finditer(marks.to_bytes(len(styles)).translate(_AS_ONES))
        found = {unpacked[place.start()] for place in places}
        for packed in found:
            self._unmet[packed & 0xFF] &= ~_STYLE_BITS[packed >> 8]
        return found
