"""What a sysop writes in `[doors.NAME]` for an outside program, and the checks on it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused

E = TypeVar("E", bound=StrEnum)

# Old doors keep the seconds left in a signed 16-bit number.
MAX_MINUTES = 546

PLACEHOLDERS = (
    "dropfile",
    "node",
    "node_folder",
    "handle",
    "user_number",
    "minutes_left",
    "seconds_left",
    "socket",
    "score_file",
    "folder",
    "data_folder",
)
_PLACEHOLDER = re.compile(r"\{(\{\w+\})\}|(?<!\$)\{(\w+)\}")


class DropFile(StrEnum):
    """The formats of drop file."""

    NONE = "none"
    DOOR32 = "door32.sys"
    DOOR = "door.sys"
    DORINFO = "dorinfo1.def"


class Link(StrEnum):
    """How a program is joined to its caller."""

    PTY = "pty"
    SOCKET = "socket"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """An outside door's table in bbs.toml."""

    command: list[str]
    title: str = ""
    blurb: str = ""
    position: int = 200
    trusted: bool = False
    wrapper: list[str] = field(default_factory=list)
    dropfile: str = "none"
    io: str = "pty"
    charset: str = "cp437"
    folder: str = ""
    environment: dict[str, str] = field(default_factory=dict)
    minutes: int = 60
    scores: bool = False
    score_unit: str = "points"
    low_wins: bool = False

    @property
    def drop_file(self) -> DropFile:
        return _one_of("dropfile", self.dropfile, DropFile)

    @property
    def link(self) -> Link:
        return _one_of("io", self.io, Link)

    @property
    def encoding(self) -> Charset:
        return _one_of("charset", self.charset, (Charset.CP437, Charset.UTF8))

    def check(self) -> None:
        """Raises Refused for the first mistake."""
        if not self.command or not self.command[0]:
            raise Refused('command must name a program, as in command = ["/usr/games/wump"]')
        if not self.trusted and not self.wrapper:
            raise Refused(
                "an outside program can read and change all that the board can: confine it with "
                "a wrapper, or accept that with trusted = true (see docs/outside-doors.md)"
            )
        if not 1 <= self.minutes <= MAX_MINUTES:
            raise Refused(f"minutes must be from 1 to {MAX_MINUTES}, not {self.minutes}")
        if any(_PLACEHOLDER.search(word) for word in (self.command[0], *self.wrapper[:1])):
            raise Refused("the name of a program can't hold a placeholder")
        if any(not name or "=" in name for name in self.environment):
            raise Refused("a name in environment can't be empty or hold =")
        if "\0" in "".join([*self._templates, *self.environment, self.folder]):
            raise Refused("a command, folder or environment can't hold a NUL character")
        self._check_placeholders(self.drop_file, self.link)
        _ = self.encoding

    @property
    def placeholders(self) -> set[str]:
        return {name for text in self._templates for _, name in _PLACEHOLDER.findall(text) if name}

    @property
    def _templates(self) -> list[str]:
        return [*self.wrapper, *self.command, *self.environment.values()]

    def _check_placeholders(self, drop_file: DropFile, link: Link) -> None:
        used = self.placeholders
        if unknown := used.difference(PLACEHOLDERS):
            known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
            raise Refused(f"{{{min(unknown)}}} is no placeholder; there are {known}")
        if "dropfile" in used and drop_file is DropFile.NONE:
            raise Refused('{dropfile} needs a kind of drop file, such as dropfile = "door32.sys"')
        if "socket" in used and link is not Link.SOCKET:
            raise Refused('{socket} needs io = "socket"')


def fill(template: str, values: Mapping[str, object]) -> str:
    """One pass, so that a value is never searched for more placeholders."""
    return _PLACEHOLDER.sub(lambda found: found[1] or str(values[found[2]]), template)


def _one_of(key: str, text: str, choices: Iterable[E]) -> E:
    for choice in choices:
        if text.lower().replace("-", "") == choice.replace("-", ""):
            return choice
    allowed = ", ".join(f'"{choice}"' for choice in choices)
    raise Refused(f'{key} must be one of {allowed}, not "{text}"')
