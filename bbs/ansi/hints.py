"""The hints on the bottom row, such as "Enter play  ? help": how they look, and their keys."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bbs.ansi.colours import Theme
from bbs.ansi.screen import WIDTH, Row, Screen

_NAME = re.compile(
    r"\S|enter|esc|(shift\+)?tab|backspace|delete|insert|up|down|left|right|home|end|pgup|pgdn"
    r"|f\d\d?|ctrl\+[a-z]"
)
_ALIASES = {"space": " ", "del": "delete", "ins": "insert", "bksp": "backspace"}
_ALIASES |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}


class HintKey(NamedTuple):
    """The columns of one hint, and the key that a click there presses."""

    x: int
    width: int
    key: str
    label: str


def _entries(hints: str) -> Iterator[tuple[int, str, str]]:
    """Two spaces part the entries, and the first word of each names its keys."""
    x = 1
    for entry in hints.split("  "):
        keys, _, use = entry.partition(" ")
        yield x, keys, use
        x += len(keys) + len(use) + 3


@lru_cache(maxsize=256)
def hint_row(hints: str, key_style: int) -> Row:
    strip = Screen(WIDTH, 1)
    for x, keys, use in _entries(hints):
        strip.write(strip.write(x, 0, keys, key_style) + 1, 0, use, Theme.TEXT)
    return strip.rows[0]


def key_called(name: str) -> str:
    """The key that a screen calls `name`, or "" if that is no key's name."""
    name = name.lower()
    return _ALIASES.get(name) or (name if _NAME.fullmatch(name) else "")


@lru_cache(maxsize=256)
def hint_keys(hints: str) -> tuple[HintKey, ...]:
    """In "Left/Right turn" each name is its own key, and the label goes with the last."""
    found = []
    for x, keys, use in _entries(hints):
        names = keys.split("/") if len(keys) > 1 else [keys]
        if use and all(map(key_called, names)):
            for count, name in enumerate(names, 1):
                width = len(name) + 1 + (len(use) if count == len(names) else 0)
                found.append(HintKey(x, width, key_called(name), use))
                x += width
    return tuple(found)
