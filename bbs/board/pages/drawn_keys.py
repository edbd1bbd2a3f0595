"""Finds the keys that a page has drawn in its body, as in "U Users", so they can be clicked."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bbs.ansi import Box, Screen, Theme
from bbs.ansi.hints import key_called
from bbs.ansi.screen import HEIGHT
from bbs.ansi.tile_cells import STYLE_BYTE
from bbs.board.pages.binding import Binding

_WORD = re.compile(rb"[!-~]+")
_LABEL = re.compile(rb"  ?[!-~]+(?: [!-~]+)*|")


def offer_drawn_keys(screen: Screen, bindings: Sequence[Binding]) -> None:
    """A word in the keys' colour counts, with its label, if one of `bindings` takes it."""
    for y, row in enumerate(screen.rows[: HEIGHT - 1]):
        for x, width, key in _keys_in(row.tobytes(), Theme.KEY):
            if any(each.takes("space" if key == " " else key) for each in bindings):
                screen.target(Box(x, y, width, 1), key)


@lru_cache(maxsize=1024)
def _keys_in(cells: bytes, ink: int) -> list[tuple[int, int, str]]:
    codes, styles = cells[1 - STYLE_BYTE :: 2], cells[STYLE_BYTE::2]
    found = []
    for word in _WORD.finditer(codes) if ink in styles else ():
        x, end = word.span()
        if styles.count(ink, x, end) == end - x and (key := key_called(word[0].decode())):
            label = _LABEL.match(codes, end)
            # A word in the middle of a sentence of that colour is no key.
            if label and (not label[0] or styles[label.end() - 1] != ink):
                found.append((x, label.end() - x, key))
    return found
