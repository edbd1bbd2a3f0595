"""A key, named once. The bottom row's hints and the help page are both made from these."""

from collections.abc import Callable, Mapping, Sequence
from inspect import isawaitable
from typing import NamedTuple

from bbs.ansi import wrap

_HELP_WIDTH, _NAME_WIDTH = 76, 12


class Binding(NamedTuple):
    """Keys in lower case, and what they do.

    `keys` is either names with spaces between, as in "w enter", or a table from each name to the
    value that `action` is given, as in {"left": -1, "right": 1}. `action` may be a coroutine.
    """

    keys: str | Mapping[str, object]
    label: str
    action: Callable[..., object]
    about: str = ""
    """For the help, where the label says too little."""
    hinted: object = True
    """If false the key still works, and only the help names it."""

    @property
    def name(self) -> str:
        """The first key, or the first two of a table."""
        if isinstance(self.keys, str):
            return self.keys.partition(" ")[0].title()
        names = list(self.keys)
        return "Arrows" if {"up", "left"}.issubset(names[:4]) else "/".join(names[:2]).title()

    def takes(self, key: str) -> bool:
        return key in (self.keys.split() if isinstance(self.keys, str) else self.keys)

    async def run(self, key: str) -> None:
        given = () if isinstance(self.keys, str) else (self.keys[key],)
        if isawaitable(outcome := self.action(*given)):
            await outcome


def hints_for(bindings: Sequence[Binding]) -> list[str]:
    return [f"{each.name} {each.label}" for each in bindings if each.hinted]


def help_for(title: str, about: str, bindings: Sequence[Binding]) -> str:
    lines = [f"{{Y}}{title}", about.strip("\n"), ""]
    for each in (each for each in bindings if each.about or each.hinted):
        for row, words in enumerate(wrap(each.about or each.label, _HELP_WIDTH - _NAME_WIDTH)):
            lines.append(f"{{C}}{'' if row else each.name:<{_NAME_WIDTH}}{{w}}{words}")
    return "\n".join(lines)
