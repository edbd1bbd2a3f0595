"""A key, named once. The hints, the help, clicks and a phone's buttons are all made from these."""

import re
from collections.abc import Callable, Mapping, Sequence
from inspect import isawaitable
from itertools import pairwise
from typing import NamedTuple

from bbs.ansi import Command, Key, wrap

_HELP_WIDTH = 76
_NAME_WIDTH = 12
_ARROW_PAD = ("", "up", "", "left", "", "right", "", "down", "")
_KEY_NAME = re.compile(
    r"\S|space|enter|esc|(shift\+)?tab|backspace|delete|insert|up|down|left|right|home|end"
    r"|pgup|pgdn|f[1-9]|f1[0-2]|ctrl\+[a-z]"
)


class Cap(NamedTuple):
    """One key that can be clicked or tapped, and what is written on it."""

    key: str
    face: str


class Binding(NamedTuple):
    """Keys in lower case, and what they do. The space bar is called "space".

    `keys` is either names with spaces between, as in "w enter", which all do the same; or a table
    from each name to the value that `action` is given, as in {"left": -1, "right": 1}.
    """

    keys: str | Mapping[str, object]
    label: str
    action: Callable[..., object] | None = None
    """It may be a coroutine. A game that reads its keys itself gives none."""
    about: str = ""
    """For the help, where the label says too little."""
    hinted: object = True
    """If false the key still works, and only the help names it."""
    face: str = ""
    """What to call the keys, where their own names won't do. All of a table then get buttons."""
    pad: Sequence[str] = ()
    """For directions: nine keys in reading order, with "" for a gap."""
    button: bool = True
    """False for keys that a touch screen has in another place, such as a pad's corners."""
    usage: str = ""
    """Of a command: how it is typed, as in "row NUMBER". A key has none."""
    edits: bool = False
    """Whether it only edits the text in a field, which a browser's own field can do."""

    @property
    def names(self) -> list[str]:
        """Every key that it takes."""
        return self.keys.split() if isinstance(self.keys, str) else list(self.keys)

    @property
    def name(self) -> str:
        """What a hint calls it: the first key, a range, or the first two keys of a table."""
        if self.face:
            return self.face
        if isinstance(self.keys, str):
            return self.keys.partition(" ")[0].title()
        names = self.names
        if _are_arrows(names):
            return "Arrows"
        if _are_a_range(names):
            return f"{names[0]}-{names[-1]}".upper()
        return "/".join(names[:2]).title()

    @property
    def directions(self) -> Sequence[str]:
        """Its pad, if it has one or is the arrow keys."""
        is_arrows = not isinstance(self.keys, str) and _are_arrows(self.names)
        return self.pad or (_ARROW_PAD if is_arrows else ())

    @property
    def caps(self) -> list[Cap]:
        """The keys that its name stands for. A pad has none."""
        names = self.names
        if self.directions:
            return []
        if isinstance(self.keys, str):
            names = names[:1]
        elif not (self.face or _are_a_range(names)):
            names = names[:2]
        return [Cap(key_called(name), name.title()) for name in names]

    def takes(self, key: str) -> bool:
        """Whether `key`, in either case, is one of its own."""
        name = name_of(key)
        return name in (self.keys.split() if isinstance(self.keys, str) else self.keys)

    async def run(self, key: str) -> None:
        """Do what `key` does."""
        if self.action is None:
            return
        if isinstance(key, Command):
            outcome = self.action(key.rest)
        elif isinstance(self.keys, str):
            outcome = self.action()
        else:
            outcome = self.action(self.keys[name_of(key)])
        if isawaitable(outcome):
            await outcome


HELP = Binding("? f1", "help", button=False)
LEAVE = Binding("ctrl+x", "leave", button=False)
MOVES = {name: Key(name) for name in ("up", "down", "pgup", "pgdn", "home", "end")}
"""The keys that move a list's highlight."""


def name_of(key: str) -> str:
    """What a binding calls a key that was pressed."""
    return "space" if key == " " else key.lower()


def is_key_name(name: str) -> bool:
    """Whether a binding could call a key this."""
    return _KEY_NAME.fullmatch(name) is not None


def key_called(name: str) -> str:
    """The key to press for what a binding calls `name`."""
    return " " if name == "space" else name


async def run_binding(bindings: Sequence[Binding], key: str) -> bool:
    """Run the first that takes `key` and has an action. Returns whether there was one."""
    for binding in bindings:
        if binding.action and binding.takes(key):
            await binding.run(key)
            return True
    return False


def key_group(names: str) -> dict[str, str]:
    """Keys that share a label and each do something else, as in "left right"."""
    return {name: name for name in names.split()}


def key_range(first: str, last: str) -> dict[str, str]:
    """The same for a run of letters or digits, with both ends."""
    return key_group(" ".join(map(chr, range(ord(first), ord(last) + 1))))


def key_pad(face: str, label: str, keys: str) -> Binding:
    """Letters that stand for directions: nine in reading order, with a space for a gap."""
    pad = tuple(key.strip() for key in keys)
    return Binding(key_group(" ".join(pad)), label, face=face, pad=pad)


def command(usage: str, label: str, action: Callable[[str], object] | None = None) -> Binding:
    """An act with a name, for callers who type lines or tap buttons. Cells never show it.

    The first word of `usage` is the name, and `action` is given what the caller put after that.
    """
    return Binding(Command(usage), label, action, hinted=False, button=False, usage=usage)


def remark(text: str) -> Binding:
    """Words among the hints that name no key."""
    return Binding("", text)


def help_for(title: str, about: str, bindings: Sequence[Binding]) -> str:
    """A page of markup that explains each key."""
    lines = [f"{{Y}}{title}", about.strip("\n"), ""]
    for binding in bindings:
        if not (binding.about or binding.hinted):
            continue
        explanation = wrap(binding.about or binding.label, _HELP_WIDTH - _NAME_WIDTH)
        for row, words in enumerate(explanation):
            name = "" if row else binding.name
            lines.append(f"{{C}}{name:<{_NAME_WIDTH}}{{w}}{words}")
    return "\n".join(lines)


def help_for_buttons(title: str, about: str, bindings: Sequence[Binding]) -> str:
    """The same for a caller who taps. A button that its label explains is left out."""
    buttons = [each for each in bindings if each.button and isinstance(each.keys, str)]
    explained = [
        f"{{C}}{each.label.capitalize()}  {{w}}{each.about}" for each in buttons if each.about
    ]
    return "\n".join([f"{{Y}}{title}", about.strip("\n"), "", *explained])


def _are_arrows(names: Sequence[str]) -> bool:
    return {"up", "left"}.issubset(names[:4])


def _are_a_range(names: Sequence[str]) -> bool:
    if len(names) < 3 or any(len(name) > 1 for name in names):
        return False
    return all(ord(after) == ord(before) + 1 for before, after in pairwise(names))
