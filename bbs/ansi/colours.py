"""The PC's sixteen colours, and the board's palette.

A style is one byte, as on the PC: ink in the low four bits, then paper, then blink.
"""

from enum import IntEnum

BLINK = 0x80


class Colour(IntEnum):
    """On its own, a colour is the style of that ink on black."""

    BLACK = 0
    BLUE = 1
    GREEN = 2
    CYAN = 3
    RED = 4
    MAGENTA = 5
    BROWN = 6
    GREY = 7
    DARK_GREY = 8
    BRIGHT_BLUE = 9
    BRIGHT_GREEN = 10
    BRIGHT_CYAN = 11
    BRIGHT_RED = 12
    BRIGHT_MAGENTA = 13
    YELLOW = 14
    WHITE = 15

    def on(self, paper: int) -> int:
        """This ink on `paper`. There are eight papers, so a bright one is dimmed."""
        return self | (paper & 7) << 4


# How pictures and markup spell the colours; a capital is the bright one.
LETTERS = dict(zip("kbgcrmywKBGCRMYW", Colour, strict=True))

# DOS counts its colours blue first and ANSI red first. The swap is its own inverse.
ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)


class Theme:
    """The palette that runs through the board."""

    TEXT = Colour.GREY
    STRONG = Colour.WHITE
    FAINT = Colour.DARK_GREY
    FRAME = Colour.BRIGHT_BLUE
    HEADING = Colour.YELLOW
    KEY = Colour.BRIGHT_CYAN
    LABEL = Colour.CYAN
    GOOD = Colour.BRIGHT_GREEN
    BAD = Colour.BRIGHT_RED
    PAPER = Colour.BLUE
    CHOSEN = Colour.WHITE.on(Colour.BLUE)
    FIELD = Colour.YELLOW.on(Colour.BLUE)
    NOTICE = Colour.BLACK.on(Colour.CYAN)
