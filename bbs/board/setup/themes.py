"""The colours that a sysop can give the board's frames and menus."""

from dataclasses import dataclass

from bbs.ansi.colours import Colour, Theme


@dataclass(frozen=True)
class Palette:
    """The five colours from which the rest of `Theme` follows."""

    frame: Colour
    heading: Colour
    key: Colour
    label: Colour
    highlight: Colour
    """The paper of the chosen row. A bright one is dimmed."""


_C = Colour
PALETTES = {
    "midnight": Palette(_C.BRIGHT_BLUE, _C.YELLOW, _C.BRIGHT_CYAN, _C.CYAN, _C.BLUE),
    "ember": Palette(_C.RED, _C.YELLOW, _C.BRIGHT_RED, _C.BROWN, _C.RED),
    "phosphor": Palette(_C.GREEN, _C.BRIGHT_GREEN, _C.YELLOW, _C.GREEN, _C.GREEN),
    "neon": Palette(_C.BRIGHT_MAGENTA, _C.BRIGHT_CYAN, _C.YELLOW, _C.CYAN, _C.MAGENTA),
}


def apply(palette: Palette) -> None:
    """For the whole process. What is drawn from now on has these colours."""
    Theme.FRAME = palette.frame
    Theme.HEADING = palette.heading
    Theme.KEY = palette.key
    Theme.LABEL = palette.label
    Theme.PAPER = Colour(palette.highlight & 7)
    light = Theme.PAPER is Colour.GREY
    Theme.CHOSEN = (Colour.BLACK if light else Colour.WHITE).on(Theme.PAPER)
    Theme.FIELD = (Colour.BLUE if light else Colour.YELLOW).on(Theme.PAPER)
    Theme.NOTICE = Colour.BLACK.on(palette.label if palette.label & 7 > 1 else Colour.GREY)
