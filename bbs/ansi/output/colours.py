"""The escape codes that take a terminal from one style to the next."""

from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache

from bbs.ansi.colours import ANSI_ORDER, BLINK
from bbs.ansi.output import fonts

UNKNOWN = -1
_BRIGHT = 8
# The nearest to each VGA colour among those of xterm's 256 that no theme changes. No channel is
# more than 10 out, and the codes are half as long as 24-bit ones, which fewer terminals take.
_VGA_AMONG_256 = (16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231)


class Colouring(Enum):
    """How colours are named to a terminal."""

    BOLD = auto()
    """Eight colours, which bold makes bright, as ANSI.SYS has it."""
    SIXTEEN = auto()
    """The terminal's own sixteen."""
    VGA = auto()
    """The PC's true colours, from among 256."""


def change_of_style(old: int, new: int, colouring: Colouring = Colouring.BOLD) -> bytes:
    """The shortest SGR from style `old`, which may be UNKNOWN, to `new`."""
    bold = _BRIGHT if colouring is Colouring.BOLD else 0
    numbers = []
    if old == UNKNOWN or old & ~new & (BLINK | bold):
        numbers.append(0)
        # After a reset the colours are the terminal's own, which need not be grey on black.
        old = ~new & 0x77
    if new & ~old & BLINK:
        numbers.append(5)
    if new & ~old & bold:
        numbers.append(1)
    if (old ^ new) & 0x0F & ~bold:
        numbers += _colour(new & 0x0F & ~bold, 30, colouring)
    if (old ^ new) & 0x70:
        numbers += _colour(new >> 4 & 7, 40, colouring)
    return b"\x1b[%sm" % ";".join(map(str, numbers)).encode() if numbers else b""


def _colour(colour: int, base: int, colouring: Colouring) -> list[int]:
    if colouring is Colouring.VGA:
        return [base + 8, 5, _VGA_AMONG_256[colour]]
    return [base + ANSI_ORDER[colour & 7] + (60 if colour & _BRIGHT else 0)]


class PenChanges:
    """The codes from one pen to another, where a pen is `font << 8 | style`."""

    def __init__(self, colouring: Colouring, own_font: int) -> None:
        self._colouring = colouring
        self._own_font = own_font
        self.known: defaultdict[int, dict[int, bytes]] = defaultdict(dict)
        """By the old pen and then the new, all that `between` has worked out."""

    def between(self, old: int, new: int) -> bytes:
        """Works one out, and adds it to `known`."""
        switch = fonts.select(new >> 8, self._own_font) if new >> 8 != old >> 8 else b""
        change = switch + change_of_style(old & 0xFF, new & 0xFF, self._colouring)
        self.known[old][new] = change
        return change


pen_changes = lru_cache(maxsize=16)(PenChanges)
