"""The one kind of sprite: a short run of cells, ready to be copied into a row."""

from array import array
from functools import lru_cache
from typing import TypeAlias

from bbs.ansi.screen import cell

Sprite: TypeAlias = "array[int]"


@lru_cache(maxsize=1024)
def sprite(glyphs: str, style: int, last_style: int | None = None) -> Sprite:
    """The result is shared, so never change it."""
    last = cell(glyphs[-1], style if last_style is None else last_style)
    return array("H", [*(cell(glyph, style) for glyph in glyphs[:-1]), last])
