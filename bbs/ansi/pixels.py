"""Half-block pixels: two to a cell, one above the other."""

from functools import cache
from typing import NamedTuple

from bbs.ansi.colours import Colour
from bbs.ansi.screen import BLANK, cell


class Mix(NamedTuple):
    """Two colours blended by a shade glyph. It needs both halves of a cell."""

    shade: str
    ink: Colour
    paper: Colour

    @property
    def main_colour(self) -> Colour:
        """The colour that covers most of the shade."""
        return self.ink if self.shade == "▓" else self.paper


def half_blocks(top: int, bottom: int) -> int:
    """The cell with these two pixels. Paper can't be bright: of two bright, the lower dims."""
    if top == bottom:
        return cell("█", top) if top else BLANK
    if top < Colour.DARK_GREY <= bottom or top == Colour.BLACK or top == Colour.DARK_GREY < bottom:
        return cell("▄", Colour(bottom).on(top))
    return cell("▀", Colour(top).on(bottom))


@cache
def blend(top: Colour | Mix, bottom: Colour | Mix) -> int:
    """The cell for two pixels. A shade survives only if both are shades."""
    if isinstance(top, Mix) and isinstance(bottom, Mix):
        return cell(top.shade, top.ink.on(top.paper))
    return half_blocks(*(p.main_colour if isinstance(p, Mix) else p for p in (top, bottom)))
