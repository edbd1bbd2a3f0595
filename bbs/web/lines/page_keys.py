"""The buttons under a page: those of its keys that mean something without a keyboard."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bbs.ui import Binding, Content, DataTable
from bbs.ui.bindings import key_called, name_of
from bbs.ui.call_html import opens_at_a_tap
from bbs.ui.content import choices_in, each_block, field_in

MAX_BUTTONS_IN_A_GROUP = 10
_ELSEWHERE = ("?", "f1", "ctrl+x", "ctrl+g", "esc")
"""The bar over every page has these."""
_ARROWS = {"left": "◄ {}", "right": "{} ►"}


class Button(NamedTuple):
    """A key, and its words."""

    key: str
    label: str
    spoken: str = ""
    """For a screen reader, where the label has an arrow."""


def back_of(bindings: Sequence[Binding]) -> Button | None:
    """What the browser's Back does here."""
    for binding in bindings:
        if binding.takes("esc"):
            is_its_own = binding.names[0] in ("esc", "q")
            return Button("esc", _capitalised(binding.label) if is_its_own else "Back")
    leaves = any(binding.takes("ctrl+x") for binding in bindings)
    return Button("ctrl+x", "Leave") if leaves else None


def buttons_for(
    bindings: Sequence[Binding], content: Content, *, hinted: bool, opens_rows: bool
) -> list[Button]:
    """For the keys that the hints name, or else for those that only the help does.

    With `opens_rows`, a tap on a row does what Enter does.
    """
    taken = {name_of(choice.key) for choice in choices_in(content)}
    is_typing = field_in(content) is not None
    blocks = each_block(content)
    tables = (block for block in blocks if isinstance(block, DataTable) and block.cursor)
    if not is_typing and (opens_rows or any(map(opens_at_a_tap, tables))):
        taken.add("enter")
    buttons: list[Button] = []
    for binding in bindings:
        is_listed = binding.hinted if hinted else binding.about and not binding.hinted
        if not (is_listed and binding.button) or _is_for_keyboards(binding):
            continue
        if not (isinstance(binding.keys, str) and taken.intersection(binding.names)):
            buttons += (each for each in _buttons_of(binding) if name_of(each.key) not in taken)
            taken.update(binding.names)
    return buttons


def _is_for_keyboards(binding: Binding) -> bool:
    """Whether a finger has a better way: it scrolls, taps a row, or edits in a real field."""
    names = binding.names
    if not names or names[0] in _ELSEWHERE or names[:2] == ["q", "esc"]:
        return True
    moves = not isinstance(binding.keys, str) and names[0] in ("up", "down", "pgup")
    return moves or bool(binding.directions) or binding.edits


def _buttons_of(binding: Binding) -> Iterator[Button]:
    label = _capitalised(binding.label)
    if isinstance(binding.keys, str) or len(binding.names) == 1:
        yield Button(key_called(binding.names[0]), label)
        return
    for key, face in binding.caps[:MAX_BUTTONS_IN_A_GROUP]:
        if key in _ARROWS:
            way = "Previous" if key == "left" else "Next"
            yield Button(key, _ARROWS[key].format(label), f"{way} {binding.label}")
        else:
            yield Button(key, f"{label} {face}")


def _capitalised(label: str) -> str:
    return label[:1].upper() + label[1:]
