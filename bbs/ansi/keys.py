"""What a caller can press, click, hold and let go."""

import re
import string

_AFTER_A_NAME = re.compile(r"[\s;]")


class Key(str):
    """One key press: a printable character (space included), or a name in lower case.

    The names are enter, esc, tab, shift+tab, backspace, delete, insert, up, down, left, right,
    home, end, pgup, pgdn, centre (keypad 5), f1 to f12 and ctrl+a to ctrl+z.
    `key.lower()` therefore ignores letter case and leaves names alone.
    """

    __slots__ = ()

    @property
    def printable(self) -> bool:
        """Whether this is a character, and not a named key such as "enter"."""
        return len(self) == 1


class Pasted(Key):
    """A key that the terminal marked as part of a paste. It equals the same key typed."""

    __slots__ = ()


class Modified(Key):
    """An arrow, function or editing key that was held with another. It equals the key alone."""

    modifier: str
    """One of alt, ctrl and shift."""

    def __new__(cls, key: str, modifier: str) -> "Modified":
        """A str is made here, since it cannot be changed in `__init__`."""
        modified = super().__new__(cls, key)
        modified.modifier = modifier
        return modified


class AltPrefix(Key):
    """An Esc that came together with the next key, as terminals send Alt. It equals "esc"."""

    __slots__ = ()


class Click(Key):
    """A click on a `Screen.target` that has no key of its own. It equals "click"."""

    x: int
    y: int
    right: bool
    """Whether it was the right button."""

    def __new__(cls, x: int, y: int, right: bool = False) -> "Click":
        """A str is made here, since it cannot be changed in `__init__`."""
        click = super().__new__(cls, "click")
        click.x = x
        click.y = y
        click.right = right
        return click


class Wheel(Key):
    """A turn of the mouse's wheel. It equals "up" or "down"."""

    __slots__ = ()


class Held(Key):
    """A press or a repeat of a key whose `Released` will follow. It equals the same key typed."""

    __slots__ = ()


class Released(Key):
    """A `Held` key has been let go. It equals "released"."""

    key: str
    """In lower case."""

    def __new__(cls, key: str) -> "Released":
        """A str is made here, since it cannot be changed in `__init__`."""
        released = super().__new__(cls, "released")
        released.key = key.lower()
        return released


class Command(Key):
    """A typed line or a button that names an act, such as "row 3". It equals "/row"."""

    rest: str
    """What followed the first word."""

    def __new__(cls, line: str) -> "Command":
        """A str is made here, since it cannot be changed in `__init__`."""
        line = line.strip()
        name = _AFTER_A_NAME.split(line, 1)[0]
        # The mark keeps a command such as "delete" apart from the key of that name.
        command = super().__new__(cls, f"/{name.lower()}")
        command.rest = line.removeprefix(name).strip()
        return command


_HOLDABLE = {*string.ascii_letters, *string.digits, " ", "up", "down", "left", "right"}
_HOLDABLE |= {"home", "end", "pgup", "pgdn"}


def can_be_held(key: str) -> bool:
    """Other keys have no release, or one that can't be matched with the press."""
    return key in _HOLDABLE
