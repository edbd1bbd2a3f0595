"""What a sysop writes in `[doors.NAME]` for an outside program, and the checks on it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import TypeVar

from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused
from bbs.doors.outside.pc_keyboard import bios_key
from bbs.doors.outside.score_patterns import check_patterns

E = TypeVar("E", bound=StrEnum)

# Old doors keep the seconds left in a signed 16-bit number.
MAX_MINUTES = 546
MAX_GRACE_SECONDS = 600
MAX_LEAVE_KEYS = 100
MIN_CYCLES = 100
MAX_CYCLES = 10_000_000
# DOS takes 127 characters, and "call " goes in front.
MAX_DOS_LINE_LENGTH = 122

PLACEHOLDERS = (
    "dropfile",
    "node",
    "node_folder",
    "member_folder",
    "handle",
    "user_number",
    "minutes_left",
    "seconds_left",
    "socket",
    "score_file",
    "folder",
    "data_folder",
)
_IN_DOS = set(PLACEHOLDERS) - {"socket", "data_folder"}
_PLACEHOLDER = re.compile(r"\{(\{\w+\})\}|(?<!\$)\{(\w+)\}")


class DropFile(StrEnum):
    """The formats of drop file."""

    NONE = "none"
    DOOR32 = "door32.sys"
    DOOR = "door.sys"
    DORINFO = "dorinfo1.def"
    CHAIN = "chain.txt"
    DOORFILE = "doorfile.sr"


class Link(StrEnum):
    """How a program is joined to its caller."""

    PTY = "pty"
    SOCKET = "socket"


class Stderr(StrEnum):
    """Where a program's error output goes."""

    LOG = "log"
    SCREEN = "screen"


class Shown(StrEnum):
    """What a DOS door's caller is shown."""

    COM1 = "com1"
    DOS = "dos"


class StartIn(StrEnum):
    """The folders that a program can be started in."""

    FOLDER = "folder"
    MEMBER_FOLDER = "member_folder"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """An outside door's table in bbs.toml."""

    command: list[str] = field(default_factory=list)
    dos: list[str] = field(default_factory=list)
    title: str = ""
    blurb: str = ""
    position: int = 200
    trusted: bool = False
    wrapper: list[str] = field(default_factory=list)
    sandbox: bool = False
    dropfile: str | None = None
    io: str = "pty"
    charset: str = "cp437"
    folder: str = ""
    read_only: bool = False
    start_in: str = "folder"
    environment: dict[str, str] = field(default_factory=dict)
    minutes: int = 60
    scores: bool = False
    score_unit: str = "points"
    score_list: str = ""
    score_log: str = ""
    score_pattern: str = ""
    score_skip: str = ""
    score_handles: bool = False
    low_wins: bool = False
    stderr: str = "log"
    guests: bool | None = None
    watchable: bool = False
    nodes: int | None = None
    nightly: list[str] = field(default_factory=list)
    cleanup: list[str] = field(default_factory=list)
    grace_seconds: float | None = None
    backup: bool | None = None
    bulletin: str = ""
    screen: str = "com1"
    leave_keys: list[str] = field(default_factory=list)
    emulator: str = ""
    # Turbo Pascal's start-up divides by zero on a much faster machine.
    cycles: int = 200_000

    @property
    def shares_files(self) -> bool:
        """Whether a DOS door is set for several nodes at once. Its default is one."""
        return (self.nodes or 1) > 1

    @property
    def drop_file(self) -> DropFile:
        """The kind of drop file. A DOS door gets DOOR.SYS unless it names another."""
        usual = DropFile.DOOR if self.dos else DropFile.NONE
        return usual if self.dropfile is None else _one_of("dropfile", self.dropfile, DropFile)

    @property
    def link(self) -> Link:
        """How the program reaches the caller. A DOS door always has a socket."""
        return Link.SOCKET if self.dos else _one_of("io", self.io, Link)

    @property
    def shows_stderr(self) -> bool:
        """Whether the program's errors go to the caller's screen."""
        return _one_of("stderr", self.stderr, Stderr) is Stderr.SCREEN

    @property
    def shows_dos_screen(self) -> bool:
        """Whether callers have DOS's own screen and keyboard, and not its serial port."""
        return _one_of("screen", self.screen, Shown) is Shown.DOS

    @property
    def starts_in_member_folder(self) -> bool:
        """Whether the program is started there, and not in its own folder."""
        return _one_of("start_in", self.start_in, StartIn) is StartIn.MEMBER_FOLDER

    @property
    def has_member_folders(self) -> bool:
        """Whether each member has a lasting folder. A native door's HOME is one unasked."""
        if self.starts_in_member_folder or "member_folder" in self.placeholders:
            return True
        # A wrapper that is not told of the folder may well hide it.
        may_be_hidden = bool(self.wrapper) and not self.sandbox
        return not (self.dos or may_be_hidden or "HOME" in self.environment)

    @property
    def admits_guests(self) -> bool:
        """Unless the sysop says, not where they would inherit one another's characters."""
        if self.guests is not None:
            return self.guests
        is_told_who = bool(self.placeholders & {"handle", "user_number"})
        return not (self.dos or is_told_who or self.drop_file is not DropFile.NONE)

    @property
    def grace(self) -> float:
        """The seconds that the program gets to end by itself after a hang-up."""
        usual = 10.0 if self.dos else 2.0
        return usual if self.grace_seconds is None else self.grace_seconds

    @property
    def encoding(self) -> Charset:
        """The character set that the program speaks."""
        return _one_of("charset", self.charset, (Charset.CP437, Charset.UTF8))

    def check(self) -> None:
        """Raises Refused for the first mistake."""
        if self.dos:
            self._check_dos()
        else:
            self._check_command()
        if not (self.trusted or self.wrapper or self.sandbox):
            raise Refused(
                "an outside program can read and change all that the board can: confine it with "
                "sandbox = true or a wrapper, or accept that with trusted = true "
                "(see docs/outside-doors.md)"
            )
        self._check_screen()
        if self.read_only and not self.sandbox:
            raise Refused("read_only = true needs sandbox = true, which is what enforces it")
        _check_range("minutes", self.minutes, 1, MAX_MINUTES)
        _check_range("grace_seconds", self.grace, 0.1, MAX_GRACE_SECONDS)
        programs = [self.wrapper, *(() if self.dos else self._commands)]
        if any(_PLACEHOLDER.search(words[0]) for words in programs if words):
            raise Refused("the name of a program can't hold a placeholder")
        if self.shows_stderr and self.link is not Link.PTY:
            raise Refused('stderr = "screen" is for a command with io = "pty"')
        self._check_score_files()
        if any(not name or "=" in name for name in self.environment):
            raise Refused("a name in environment can't be empty or hold =")
        if "\0" in "".join([*self._templates, *self.environment, self.folder]):
            raise Refused("a command, folder or environment can't hold a NUL character")
        self._check_placeholders(self.drop_file, self.link)
        _ = self.encoding
        _ = self.starts_in_member_folder

    @property
    def placeholders(self) -> set[str]:
        """The names of the placeholders that the settings use."""
        return {name for text in self._templates for _, name in _PLACEHOLDER.findall(text) if name}

    @property
    def _commands(self) -> list[list[str]]:
        return [self.dos or self.command, self.nightly, self.cleanup]

    @property
    def _templates(self) -> list[str]:
        return [*self.wrapper, *chain(*self._commands), *self.environment.values()]

    def _check_score_files(self) -> None:
        for key in "bulletin", "score_list", "score_log":
            if re.search(r"^[/\\]|[:\0]|(^|[/\\])\.\.($|[/\\])", getattr(self, key)):
                raise Refused(f'{key} names a file in the folder, as in {key} = "SCORES.ANS"')
        if sum(map(bool, (self.scores, self.score_list, self.score_log))) > 1:
            raise Refused("a door has only one of scores, score_list and score_log")
        if self.score_list or self.score_log:
            if not (self.folder or "/" in self.command[0]):
                raise Refused("a score file is looked for in the door's folder, so set folder")
            check_patterns(self.score_pattern, self.score_skip)
        elif self.score_pattern or self.score_skip or self.score_handles:
            raise Refused("name the file that has the scores, as a score_list or a score_log")

    def _check_command(self) -> None:
        if not self.command or not all(words[0] for words in self._commands if words):
            raise Refused('command must name a program, as in command = ["/usr/games/wump"]')
        if self.emulator or self.cycles != Settings.cycles:
            raise Refused("emulator and cycles are for a door that has dos in place of command")

    def _check_dos(self) -> None:
        if self.command:
            raise Refused("a door has command or dos, and not both")
        if not self.folder:
            raise Refused('a DOS door needs the folder that is its C:, as in folder = "/opt/lord"')
        if self.io != Settings.io or self.encoding is not Charset.CP437:
            raise Refused("a DOS door is on COM1 and in CP437, so io and charset are not for it")
        _check_range("cycles", self.cycles, MIN_CYCLES, MAX_CYCLES)
        for line in chain(*self._commands):
            check_dos_line(line)
        for name, value in self.environment.items():
            if not value.isprintable():
                raise Refused(f"{name} is {value!r}; put text with a backslash in 'single quotes'")

    def _check_screen(self) -> None:
        if self.shows_dos_screen and not self.dos:
            raise Refused('screen = "dos" is for a door that has dos in place of command')
        if self.leave_keys and not self.shows_dos_screen:
            raise Refused('leave_keys is for a door with screen = "dos"')
        _check_range("the number of leave_keys", len(self.leave_keys), 0, MAX_LEAVE_KEYS)
        for name in self.leave_keys:
            if not bios_key(name):
                raise Refused(
                    f'{name!r} in leave_keys is no key; give one in each string, as in ["esc", '
                    '"alt+s", "y", "enter"]'
                )

    def _check_placeholders(self, drop_file: DropFile, link: Link) -> None:
        used = self.placeholders
        if unknown := used.difference(PLACEHOLDERS):
            known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
            raise Refused(f"{{{min(unknown)}}} is no placeholder; there are {known}")
        if "dropfile" in used and drop_file is DropFile.NONE:
            raise Refused('{dropfile} needs a kind of drop file, such as dropfile = "door32.sys"')
        if "socket" in used and link is not Link.SOCKET:
            raise Refused('{socket} needs io = "socket"')


def check_dos_line(line: str) -> None:
    """Raises Refused if DOS could not run this line as it is written."""
    if not line.isprintable() or not line.strip():
        raise Refused(
            f"{line!r} is no DOS command. Write each as a string of its own, in "
            "'single quotes' if it has a backslash"
        )
    if line.encode("cp437", "replace").decode("cp437") != line:
        raise Refused(f"{line!r} has a character that DOS lacks")
    if len(line) > MAX_DOS_LINE_LENGTH:
        raise Refused(f"a DOS command may be {MAX_DOS_LINE_LENGTH} characters at most")
    if foreign := {name for _, name in _PLACEHOLDER.findall(line) if name} - _IN_DOS:
        raise Refused(f"{{{min(foreign)}}} is no placeholder in DOS")


def _check_range(key: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise Refused(f"{key} must be from {least} to {most}, not {value}")


def fill(template: str, values: Mapping[str, object]) -> str:
    """One pass, so that a value is never searched for more placeholders."""
    return _PLACEHOLDER.sub(lambda found: found[1] or str(values[found[2]]), template)


def _one_of(key: str, text: str, choices: Iterable[E]) -> E:
    typed = text.lower().replace("-", "")
    for choice in choices:
        if typed == choice.replace("-", ""):
            return choice
    allowed = ", ".join(f'"{choice}"' for choice in choices)
    raise Refused(f'{key} must be one of {allowed}, not "{text}"')
