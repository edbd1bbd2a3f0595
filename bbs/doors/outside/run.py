"""One run of a program, seen as a screen and a keyboard."""

import errno
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.doors.outside.dropfiles import Call
from bbs.doors.outside.process import Process
from bbs.doors.outside.program import Program
from bbs.doors.outside.settings import Link
from bbs.doors.outside.telnet_filter import TelnetFilter
from bbs.doors.outside.view import DoorView, OnChange

_KEPT_OUTPUT_BYTES = 8192
_ADVICE = {
    errno.ENOEXEC: "it is no program for this system: a script needs a #! line, "
    "and a DOS or Windows door needs an emulator",
    errno.ENOENT: "what it needs to start is missing: the interpreter on its #! line "
    "(which must not end in CR), or the loader for a 32-bit program",
}


class Run:
    """Runs for as long as `async with` lasts. Raises Refused if the program can't start."""

    def __init__(self, program: Program, call: Call, folder: Path, on_change: OnChange) -> None:
        self._program, settings = program, program.settings
        self._telnet = TelnetFilter() if settings.link is Link.SOCKET else None
        self.process = Process(program.command(call, folder), program.clock, self._read)
        self.view = DoorView(settings.encoding, program.clock, self.process.send, on_change)
        self.first_output = b""

    async def __aenter__(self) -> "Run":
        try:
            await self.process.start()
        except OSError as error:
            cause = _ADVICE.get(error.errno or 0, error.strerror)
            raise Refused(f"{self._program.find()} did not start: {cause}") from None
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self.process.end()
        finally:
            self.view.close()

    @property
    def errors(self) -> str:
        """What it wrote beside the screen, made safe for a log or the sysop's terminal."""
        lines = self.process.errors.decode("utf-8", "replace").splitlines()
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines).strip()

    def _read(self, data: bytes) -> None:
        if data := self._telnet.feed(data) if self._telnet else data:
            self.first_output += data[: _KEPT_OUTPUT_BYTES - len(self.first_output)]
            self.view.feed(data)
