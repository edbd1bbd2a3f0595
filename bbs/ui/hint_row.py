"""The bottom row as cells: each binding's name and label, and where a click presses its key."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bbs.ansi import Box, Screen, Theme
from bbs.ansi.screen import HEIGHT, WIDTH, Row
from bbs.ui.bindings import Binding

Hints = tuple[tuple[str, str], ...]
"""Each hint's name and label."""
ROOM = WIDTH - 2
_GAP = "  "


def hints_of(bindings: Sequence[Binding]) -> Hints:
    """Those of `bindings` that the row shows."""
    return tuple((each.name, each.label) for each in bindings if each.hinted)


def hint_text(bindings: Sequence[Binding]) -> str:
    """The row's words, such as "Enter play  ? help"."""
    return _GAP.join(_worded(name, label) for name, label in hints_of(bindings))


@lru_cache(maxsize=256)
def hint_row(hints: Hints, key_style: int) -> Row:
    """The row's cells. They are shared, so copy from them."""
    strip = Screen(WIDTH, 1)
    x = 1
    for name, label in hints:
        after = strip.write(x, 0, _worded(name, label), Theme.TEXT if name else Theme.STRONG)
        strip.write(x, 0, name, key_style)
        x = after + len(_GAP)
    return strip.rows[0]


def hint_targets(bindings: Sequence[Binding]) -> Iterator[tuple[Box, str]]:
    """In "Left/Right turn" each name is its own key, and the label goes with the last."""
    x = 1
    for binding in bindings:
        if not binding.hinted:
            continue
        end = x + len(_worded(binding.name, binding.label))
        caps = binding.caps
        faces = binding.name.split("/") if len(caps) > 1 else [binding.name]
        if len(faces) == len(caps):
            for cap, face in zip(caps, faces, strict=True):
                width = end - x if cap is caps[-1] else len(face) + 1
                yield Box(x, HEIGHT - 1, width, 1), cap.key
                x += width
        x = end + len(_GAP)


def _worded(name: str, label: str) -> str:
    return f"{name} {label}".strip()
