"""Colour changes inside our own strings: `{Y}` is yellow on black, `{Wb}` white on blue.

What a user typed goes through `Screen.write`, never through here.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from bbs.ansi.colours import LETTERS, Colour
from bbs.ansi.screen import Screen

_TAG = re.compile(r"\{([kbgcrmywKBGCRMYW])([kbgcrmyw]?)\}")
_NAME = re.compile(r"<([\w-]+)>")
_FIRST_CELL = 0xF0000
"""A private plane of Unicode, which has a character for each of the 65,536 cells."""
_CELLS = re.compile("([\U000f0000-\U000fffff]+)")


def inline(cells: Iterable[int]) -> str:
    """Markup for a sprite, to stand among words."""
    return "".join(chr(_FIRST_CELL + packed) for packed in cells)


def with_legend(
    pages: Iterable[str], sprite_named: Callable[[str], Iterable[int]]
) -> tuple[str, ...]:
    """Put a sprite for each `<name>`, so that each terminal's help shows what its game will."""
    return tuple(_NAME.sub(lambda name: inline(sprite_named(name[1])), page) for page in pages)


def write_markup(screen: Screen, x: int, y: int, text: str, style: int = Colour.GREY) -> int:
    """Draw `text`, starting in `style`, and return the column after it."""
    for words, own_style in _spans(text, style):
        if own_style is None:
            for letter in words:
                screen.put(x, y, ord(letter) - _FIRST_CELL)
                x += 1
        else:
            x = screen.write(x, y, words, own_style)
    return x


def without_markup(text: str) -> str:
    """The words of `text`, with no colour tags and no sprites."""
    return _CELLS.sub("", _TAG.sub("", text))


def each_cell(text: str) -> Iterator[tuple[str, int]]:
    """Each character of `text` with its style. A cell of a sprite is "" with the packed cell."""
    for words, style in _spans(text, Colour.GREY):
        for letter in words:
            yield ("", ord(letter) - _FIRST_CELL) if style is None else (letter, style)


@lru_cache(maxsize=1024)
def _spans(text: str, style: int) -> list[tuple[str, int | None]]:
    """Runs of text with their styles, and runs of `inline` cells with none."""
    spans = []
    at = 0
    for tag in _TAG.finditer(text):
        spans.append((text[at : tag.start()], style))
        style = LETTERS[tag[1]].on(LETTERS[tag[2] or "k"])
        at = tag.end()
    return [
        (run, None if odd % 2 else own_style)
        for words, own_style in [*spans, (text[at:], style)]
        for odd, run in enumerate(_CELLS.split(words))
    ]
