"""A door's side of a caller's screen, which also takes its keys as one line of text.

`hints` is read here, once, into bindings. Nothing else on the board reads it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Protocol

from bbs.ansi import Screen
from bbs.ui import Binding, key_group, key_pad, key_range, remark
from bbs.ui import stage as ui
from bbs.ui.bindings import is_key_name
from bbs.ui.hint_row import hint_text
from bbs.ui.stage import copy_of_view, overlaid

_RANGE = re.compile(r"([0-9])-([0-9])|([a-z])-([a-z])")
_ALIASES = {"del": "delete", "ins": "insert", "bksp": "backspace"}
_ALIASES |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}
_PADS = {"WASD": " w a d s ", "IJKL": " i j l k ", "ASWZ": " w a s z "}


class Stage(ui.Stage, Protocol):
    """One caller's screen and speaker. Draw at will: a frame goes out whenever the door waits."""

    bindings: Sequence[Binding]

    @property
    def hints(self) -> str:
        """`bindings` as the bottom row has them, such as "Enter play  ? help".

        Setting it sets them: two spaces part the entries, and each starts with its keys.
        """
        return hint_text(self.bindings)

    @hints.setter
    def hints(self, hints: str) -> None:
        self.bindings = read_hints(hints)


class Session(Stage, ui.Session, Protocol):
    """A stage with a keyboard. Pages and dialogs take one."""


@contextmanager
def private(stage: ui.Stage, hints: str | Sequence[Binding]) -> Iterator[Screen]:
    """An overlay that starts as a copy of what the caller sees, and is put away afterwards."""
    overlay = copy_of_view(stage)
    with overlaid(stage, overlay, read_hints(hints) if isinstance(hints, str) else hints):
        yield overlay


@lru_cache(maxsize=256)
def read_hints(hints: str) -> tuple[Binding, ...]:
    """A binding for each entry. One that starts with no key's name is a remark."""
    return tuple(map(_read_entry, hints.split("  "))) if hints else ()


def _read_entry(entry: str) -> Binding:
    face, _, label = entry.partition(" ")
    faces = re.split("[/,]", face) if len(face) > 1 else [face]
    if pad := next((_PADS[each] for each in faces if each in _PADS), None):
        return key_pad(face, label, pad)
    names = [_key_names(each.lower()) for each in faces]
    if not (label and all(names)):
        return remark(entry)
    return Binding(key_group(" ".join(names)), label, face=face)


def _key_names(face: str) -> str:
    """With spaces between, or "" if `face` names no key."""
    if face == "arrows":
        return "up down left right"
    if _RANGE.fullmatch(face):
        return " ".join(key_range(face[0], face[2]))
    name = _ALIASES.get(face, face)
    return name if is_key_name(name) else ""
