"""Colour changes inside our own strings: `{Y}` is yellow on black, `{Wb}` white on blue.

What a user typed goes through `Screen.write`, never through here.
"""

import re
from functools import lru_cache

from bbs.ansi.colours import LETTERS, Colour
from bbs.ansi.screen import Screen

_TAG = re.compile(r"\{([kbgcrmywKBGCRMYW])([kbgcrmyw]?)\}")


def write_markup(screen: Screen, x: int, y: int, text: str, style: int = Colour.GREY) -> int:
    """Draw `text`, starting in `style`, and return the column after it."""
    for words, own_style in _spans(text, style):
        x = screen.write(x, y, words, own_style)
    return x


@lru_cache(maxsize=1024)
def _spans(text: str, style: int) -> list[tuple[str, int]]:
    spans, at = [], 0
    for tag in _TAG.finditer(text):
        spans.append((text[at : tag.start()], style))
        style, at = LETTERS[tag[1]].on(LETTERS[tag[2] or "k"]), tag.end()
    return [*spans, (text[at:], style)]
