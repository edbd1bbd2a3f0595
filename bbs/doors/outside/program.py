"""An outside program as this board has set it up, and how one call to it is prepared."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused
from bbs.doors.outside import sandbox
from bbs.doors.outside.dos.emulator import HEADLESS, PYTHON_FOLDER, Drives, Emulator, Purpose
from bbs.doors.outside.files import member_folders, score_file
from bbs.doors.outside.files.dropfiles import Call, write_drop_file
from bbs.doors.outside.files.member_folders import MemberFolders
from bbs.doors.outside.files.own_scores import ScoreFile
from bbs.doors.outside.files.state import DoorState
from bbs.doors.outside.process import SOCKET_DESCRIPTOR, Command
from bbs.doors.outside.settings import Link, Settings, fill
from bbs.doors.outside.terminal import TERMINALS, Terminal
from bbs.runtime.clock import Clock
from bbs.runtime.disk import scratch_folder
from bbs.runtime.security_levels import GUEST_LEVEL, MEMBER_LEVEL
from bbs.text.aliases import door_alias, drop_file_name
from bbs.text.decoding import DOS

_IS_LINUX = sys.platform == "linux"
_BOARDS_FOLDERS = ("backups", "replays", "door-state", member_folders.NAME)
GAMES_PATH = "/usr/local/games:/usr/games"
_SYSTEM_FOLDERS = ("/bin", "/usr/bin", "/usr/local/bin", *GAMES_PATH.split(":"))
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "HOME")
# OpenDoors looks for its node in TASK. Doors made for PCBoard look in the others.
_DOS_VARIABLES = {"TASK": "{node}", "PCBNODE": "{node}", "PCBDRIVE": "D:", "PCBDIR": "\\"}


@dataclass(frozen=True, kw_only=True)
class Program:
    """An outside door's settings on this board."""

    name: str
    settings: Settings
    board_name: str
    sysop_name: str
    data_folder: Path
    clock: Clock
    zone: str = "UTC"
    stand_in: Path | None = None
    """A copy of the working folder, which is run in its place."""

    @property
    def state(self) -> DoorState:
        """What the board keeps about this door."""
        return DoorState.of(self.data_folder, self.name)

    @property
    def bulletin(self) -> Path | None:
        """The board's copy of the door's own score file."""
        suffix = ".ans" if "ans" in Path(self.settings.bulletin).suffix.lower() else ".txt"
        return self.state.folder / f"bulletin{suffix}" if self.settings.bulletin else None

    @property
    def score_file(self) -> ScoreFile | None:
        """The door's own list or log, if its settings name one."""
        settings = self.settings
        name = settings.score_list or settings.score_log
        if not (name and (folder := self.working_folder)):
            return None
        return ScoreFile(
            folder=folder,
            name=name,
            is_log=bool(settings.score_log),
            pattern=settings.score_pattern,
            skip=settings.score_skip,
            encodings=self.text_encodings,
        )

    @property
    def text_encodings(self) -> tuple[str, ...]:
        """What its text files may be in. A native door's scripts may write UTF-8 regardless."""
        if self.settings.dos:
            return (DOS,)
        return ("utf-8", DOS) if self.settings.encoding is Charset.CP437 else ()

    @property
    def emulator(self) -> Emulator:
        """Raises Refused if there is none."""
        chosen = self.settings.emulator
        path = str(self.data_folder / _at_home(chosen)) if "/" in chosen else chosen
        return Emulator.find(path, self._search_path)

    @property
    def working_folder(self) -> Path | None:
        """Doors look for their own files in the working folder, so it defaults to theirs."""
        if self._folder or "/" not in self.settings.command[0]:
            return self._folder
        # Under a wrapper, the path may exist only inside it.
        own = self._locate(self.settings.command[0]).parent
        return own if own.is_dir() or not self.settings.wrapper else None

    @property
    def own_folder(self) -> Path | None:
        """The working folder, unless that is only where the system keeps its programs."""
        folder = self.working_folder
        return folder.resolve() if folder and str(folder) not in _SYSTEM_FOLDERS else None

    @property
    def terminal(self) -> Terminal:
        """The kind of terminal that the program is told it has."""
        return TERMINALS[self.settings.encoding]

    def call(self, handle: str, member_id: int | None, node: int, minutes_left: int | None) -> Call:
        """The facts of one call, for its drop file and placeholders."""
        limit = self.settings.minutes
        return Call(
            board_name=self.board_name,
            sysop_name=self.sysop_name,
            name=drop_file_name(handle, member_id),
            # Whatever a handle may hold one day, here it is never an option or a path.
            handle=door_alias(handle, member_id),
            user_number=member_id or 0,
            node=node,
            minutes_left=limit if minutes_left is None else max(1, min(limit, minutes_left)),
            began=self.clock.now(),
            level=MEMBER_LEVEL if member_id else GUEST_LEVEL,
        )

    def check(self) -> None:
        """Raises Refused if something that it needs is missing."""
        settings = self.settings
        folder = self.working_folder
        if folder and not folder.is_dir():
            raise Refused(f"there is no folder {folder}")
        if settings.sandbox and folder and folder.resolve() == self.data_folder:
            raise Refused("the sandbox hides the data folder, so give the door a folder of its own")
        own = self.own_folder
        if settings.sandbox and own and (place := self._reaches_the_board(own)):
            raise Refused(
                f"the sandbox lets a door write in its folder, and {own} would let it change "
                f"{place}; give it a folder of its own, with folder ="
            )
        if settings.sandbox and not shutil.which(sandbox.PROGRAM, path=self._search_path):
            raise Refused("sandbox = true needs the package bubblewrap, which is for Linux")
        if settings.dos:
            _ = self.emulator
        if settings.wrapper or not settings.dos:
            self._runnable((settings.wrapper or settings.command)[0])

    def _reaches_the_board(self, folder: Path) -> Path | None:
        places = (self.data_folder / name for name in _BOARDS_FOLDERS)
        return next(filter(folder.is_relative_to, places), sandbox.reaches_the_board(folder))

    def check_emulator(self) -> None:
        """Raises Refused for one that can't work here. It is run to find out, so this is slow."""
        # One in the door's own folder may have been changed by the door, and is run only confined.
        if not (self.settings.dos and (own := self.own_folder)):
            return
        emulator = self.emulator
        if emulator.path.is_relative_to(own) or emulator.path.resolve().is_relative_to(own):
            return
        if emulator.is_staging and not self.settings.wrapper:
            raise Refused(
                f"{emulator.path} is DOSBox Staging, which can't start without a display; "
                "install dosbox-x or DOSBox 0.74, and name it with emulator ="
            )

    def find(self, word: str) -> Path:
        """The program that `word` names. Raises Refused if it can't be run."""
        return Path(self._runnable(word)).absolute()

    def _runnable(self, word: str) -> Path | str:
        if "/" not in word and (on_the_path := shutil.which(word, path=self._search_path)):
            return on_the_path
        found = self._locate(word) if "/" in word else None
        if not found or not found.is_file():
            advice = "; write each argument as a string of its own" if " " in word else ""
            raise Refused(f"there is no program {found or word}{advice}")
        if not os.access(found, os.X_OK):
            raise Refused(f"{found} is not executable; try chmod +x")
        return found

    @contextmanager
    def node_folder(self, call: Call) -> Iterator[Path]:
        """A private folder that holds the drop file, and lasts for one call."""
        if Path(tempfile.gettempdir()).resolve().is_relative_to(self.data_folder):
            raise Refused("node folders must lie outside the data folder; set TMPDIR to another")
        # Not "bbs-node": a board of release 1.1 doesn't lock those, so they would look abandoned.
        with scratch_folder(Path(tempfile.gettempdir()), "bbs-call", f"{call.node}-") as folder:
            write_drop_file(folder, self.settings.drop_file, call, self.settings.link)
            yield folder

    def command(
        self,
        call: Call,
        node_folder: Path,
        purpose: Purpose = Purpose.CALL,
        words: Sequence[str] | None = None,
    ) -> Command:
        """For the door itself, or for other `words` that are run as it is. Raises Refused."""
        self.check()
        settings = self.settings
        if words is None:
            words = settings.dos or settings.command
        folder = self._as_seen(self.working_folder or node_folder)
        member_folder = self._member_folder(call, node_folder, purpose)
        home = member_folder or node_folder
        values = self._values(call, node_folder, folder) | {"member_folder": home}
        environment = self._environment(call, node_folder, home, purpose)
        environment |= {name: self._fill(t, values) for name, t in settings.environment.items()}
        if settings.dos:
            lines = _dos_lines(settings, words, values)
            drives = Drives(folder, node_folder, member_folder)
            line = self.emulator.prepare(lines, drives, settings, purpose)
            needed = [PYTHON_FOLDER, self.emulator.path]
        else:
            line = [self._program(words[0]), *(self._fill(word, values) for word in words[1:])]
            needed = [Path(line[0])]
        # The sysop's display can't be reached from inside.
        if purpose is not Purpose.SET_UP:
            line = [*self._confinement([node_folder, home], needed, values, purpose), *line]
        return Command(
            words=line,
            folder=home if settings.starts_in_member_folder else folder,
            environment=environment,
            link=settings.link if purpose.has_caller else Link.PTY,
            erase_key=self.terminal.encode("backspace"),
            grace_seconds=settings.grace,
            shows_stderr=settings.shows_stderr,
        )

    def _member_folder(self, call: Call, node_folder: Path, purpose: Purpose) -> Path | None:
        """Whoever is no member gets an empty one, which goes with the node folder."""
        if not self.settings.has_member_folders:
            return None
        lasting = MemberFolders(self.data_folder).of(call.user_number, self.name)
        # A cleanup may come after its member was deleted, and must not bring their folder back.
        is_member = call.user_number and (purpose is Purpose.CALL or lasting.is_dir())
        folder = lasting if is_member else node_folder / "home"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _values(self, call: Call, node_folder: Path, folder: Path) -> dict[str, object]:
        return {
            "dropfile": node_folder / self.settings.drop_file,
            "node": call.node,
            "node_folder": node_folder,
            "handle": call.handle,
            "user_number": call.user_number,
            "minutes_left": call.minutes_left,
            "seconds_left": call.minutes_left * 60,
            "socket": SOCKET_DESCRIPTOR,
            "score_file": node_folder / score_file.NAME,
            "folder": folder,
            "data_folder": self.data_folder,
        }

    def _environment(
        self, call: Call, node_folder: Path, home: Path, purpose: Purpose
    ) -> dict[str, str]:
        user = call.handle
        if user.startswith("guest#") and self.settings.guests is None:
            # A game may file its saves under USER, and the next guest must not find them.
            user = f"guest-{secrets.token_hex(3)}"
        environment = self.terminal.environment | {
            "PATH": self._search_path,
            "HOME": str(home),
            "USER": user,
            "LOGNAME": user,
            # Many old games offer a shell or a pager, and a pager offers a shell.
            "SHELL": "/bin/false",
            "PAGER": "cat",
            "BBS_SCORE_FILE": str(node_folder / score_file.NAME),
            # Where OpenDoors looks for the node's number.
            "TASK": str(call.node),
        }
        if not self.settings.dos:
            return environment
        display = {name: os.environ[name] for name in _DISPLAY_VARIABLES if name in os.environ}
        # With a display that fails, SDL would draw in text where nobody sees it, and wait.
        if "DISPLAY" in display and _IS_LINUX:
            display |= {"SDL_VIDEODRIVER": "x11"}
        # The game's day must turn when the board's does, for `nightly` to find it due.
        return (
            environment | {"TZ": self.zone} | (display if purpose is Purpose.SET_UP else HEADLESS)
        )

    def _program(self, word: str) -> str:
        if not self.settings.wrapper:
            return str(self._as_seen(self.find(word)))
        return str(self._as_seen(self._locate(word))) if "/" in word else word

    def _confinement(
        self,
        private: Sequence[Path],
        needed: Sequence[Path],
        values: dict[str, object],
        purpose: Purpose,
    ) -> list[str]:
        words = [self._fill(word, values) for word in self.settings.wrapper]
        words[:1] = [str(self.find(word)) for word in self.settings.wrapper[:1]]
        if self.settings.sandbox:
            folders = [sandbox.Shown(folder, folder) for folder in private]
            if own := self.own_folder:
                is_writable = purpose.is_set_up or not self.settings.read_only
                folders.append(sandbox.Shown(own, self.stand_in or own, is_writable))
            readable = [path for path in needed if path.is_absolute()]
            words.append(str(self.find(sandbox.PROGRAM)))
            words += sandbox.confine(folders, readable, self.data_folder)
        return words

    def _as_seen(self, path: Path) -> Path:
        """Where the door finds `path`. A sandbox puts the stand-in in the real folder's place."""
        folder = self.working_folder
        own = self.own_folder
        if folder and own and (self.stand_in or self.settings.sandbox):
            new = own if self.settings.sandbox else self.stand_in or own
            for old in filter(path.is_relative_to, (folder, own)):
                return new / path.relative_to(old)
        return path

    def _fill(self, template: str, values: dict[str, object]) -> str:
        text = fill(template, values)
        moved = self._as_seen(Path(text)) if self.stand_in else Path(text)
        return text if moved == Path(text) else str(moved)

    @property
    def _search_path(self) -> str:
        usual = f"{os.environ.get('PATH', os.defpath)}:{GAMES_PATH}"
        return self.settings.environment.get("PATH", usual)

    @property
    def _folder(self) -> Path | None:
        folder = self.settings.folder
        return self.data_folder / _at_home(folder) if folder else None

    def _locate(self, path: str) -> Path:
        return (self._folder or self.data_folder) / _at_home(path)


def _dos_lines(settings: Settings, lines: Sequence[str], values: dict[str, object]) -> list[str]:
    """With the variables set first, and the paths as DOS sees them."""
    values = values | {
        "dropfile": f"D:\\{settings.drop_file.upper()}",
        "node_folder": "D:\\",
        "member_folder": "E:\\",
        "score_file": f"D:\\{score_file.NAME.upper()}",
        "folder": "C:\\",
    }
    variables = _DOS_VARIABLES | settings.environment
    setting = [f"set {name}={text}" for name, text in variables.items() if name != "PATH"]
    return [fill(line, values) for line in (*setting, *lines)] if lines else []


def _at_home(path: str) -> Path:
    return Path.home() / path[2:] if path.startswith("~/") else Path(path)
