"""An outside program as this board has set it up, and how one call to it is prepared."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.doors.outside import score_file
from bbs.doors.outside.dropfiles import Call, write_drop_file
from bbs.doors.outside.process import SOCKET_DESCRIPTOR, Command
from bbs.doors.outside.settings import Settings, fill
from bbs.doors.outside.terminal import TERMINALS, Terminal
from bbs.runtime.clock import Clock

_GAMES_PATH = "/usr/local/games:/usr/games"


@dataclass(frozen=True, kw_only=True)
class Program:
    """An outside door's settings on this board."""

    name: str
    settings: Settings
    board_name: str
    sysop_name: str
    data_folder: Path
    clock: Clock

    @property
    def terminal(self) -> Terminal:
        return TERMINALS[self.settings.encoding]

    def call(self, handle: str, member_id: int | None, node: int, minutes_left: int | None) -> Call:
        limit = self.settings.minutes
        return Call(
            board_name=self.board_name,
            sysop_name=self.sysop_name,
            # Whatever a handle may hold one day, here it is never an option or a path.
            handle=re.sub(r"[^A-Za-z0-9_#-]|^[#-]", "_", handle),
            user_number=member_id or 0,
            node=node,
            minutes_left=limit if minutes_left is None else max(1, min(limit, minutes_left)),
            began=self.clock.now(),
        )

    def find(self) -> Path:
        """The file that is run: the wrapper, if there is one. Raises Refused if it can't be."""
        if self._folder and not self._folder.is_dir():
            raise Refused(f"there is no folder {self._folder}")
        word = (self.settings.wrapper or self.settings.command)[0]
        found = self._locate(word) if "/" in word else shutil.which(word, path=self._search_path)
        if not found or not Path(found).is_file():
            advice = "; write each argument as a string of its own" if " " in word else ""
            raise Refused(f"there is no program {found or word}{advice}")
        if not os.access(found, os.X_OK):
            raise Refused(f"{found} is not executable; try chmod +x")
        return Path(found).absolute()

    @contextmanager
    def node_folder(self, call: Call) -> Iterator[Path]:
        """A private folder that holds the drop file, and lasts for one call."""
        if Path(tempfile.gettempdir()).resolve().is_relative_to(self.data_folder):
            raise Refused("node folders must lie outside the data folder; set TMPDIR to another")
        folder = Path(tempfile.mkdtemp(prefix=f"bbs-node{call.node}-"))
        try:
            write_drop_file(folder, self.settings.drop_file, call, self.settings.link)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def command(self, call: Call, node_folder: Path) -> Command:
        settings, folder = self.settings, self._working_folder() or node_folder
        values = {
            "dropfile": node_folder / settings.drop_file,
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
        environment = self.terminal.environment | {
            "PATH": self._search_path,
            "HOME": str(node_folder),
            "USER": call.handle,
            "LOGNAME": call.handle,
            # Many old games offer a shell or a pager, and a pager offers a shell.
            "SHELL": "/bin/false",
            "PAGER": "cat",
            "BBS_SCORE_FILE": str(values["score_file"]),
        }
        environment |= {name: fill(text, values) for name, text in settings.environment.items()}
        program, *rest = settings.command
        program = str(self._locate(program)) if "/" in program else program
        arguments = [*settings.wrapper, program, *rest][1:]
        return Command(
            words=[str(self.find()), *(fill(word, values) for word in arguments)],
            folder=folder,
            environment=environment,
            link=settings.link,
            erase_key=self.terminal.encode("backspace"),
        )

    @property
    def _search_path(self) -> str:
        usual = f"{os.environ.get('PATH', os.defpath)}:{_GAMES_PATH}"
        return self.settings.environment.get("PATH", usual)

    @property
    def _folder(self) -> Path | None:
        folder = self.settings.folder
        return self.data_folder / _at_home(folder) if folder else None

    def _locate(self, path: str) -> Path:
        return (self._folder or self.data_folder) / _at_home(path)

    def _working_folder(self) -> Path | None:
        """Doors look for their own files in the working folder, so it defaults to theirs."""
        word = self.settings.command[0]
        if self._folder or "/" not in word:
            return self._folder
        # Under a wrapper, the path may exist only inside it.
        own = self._locate(word).parent
        return own if own.is_dir() else None


def _at_home(path: str) -> Path:
    return Path.home() / path[2:] if path.startswith("~/") else Path(path)
