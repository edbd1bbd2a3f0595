"""One run of a program, seen as a screen and a keyboard."""

import errno
from collections.abc import Callable, Sequence
from pathlib import Path

from bbs.ansi import Screen, Sound
from bbs.ansi.art.reader import Effects, Reader
from bbs.doors.kit import Refused
from bbs.doors.outside.dropfiles import Call
from bbs.doors.outside.process import Process
from bbs.doors.outside.program import Program
from bbs.runtime.clock import Timer

_KEPT_OUTPUT_BYTES = 8192
_UNDECIDED_SECONDS = 0.05
_ADVICE = {
    errno.ENOEXEC: "it is no program for this system: a script needs a #! line, "
    "and a DOS or Windows door needs an emulator",
    errno.ENOENT: "what it needs to start is missing: the interpreter on its #! line "
    "(which must not end in CR), or the loader for a 32-bit program",
}

OnChange = Callable[[Screen, Sequence[Sound]], None]


class Run:
    """Runs for as long as `async with` lasts. Raises Refused if the program can't start."""

    def __init__(self, program: Program, call: Call, folder: Path, on_change: OnChange) -> None:
        self._program, self._on_change = program, on_change
        self._reader = Reader(program.settings.encoding)
        self._decision: Timer | None = None
        self.process = Process(program.command(call, folder), program.clock, self._read)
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
            if self._decision:
                self._decision.cancel()

    @property
    def screen(self) -> Screen:
        return self._reader.screen

    @property
    def errors(self) -> str:
        """What it wrote beside the screen, made safe for a log or the sysop's terminal."""
        lines = self.process.errors.decode("utf-8", "replace").splitlines()
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines).strip()

    def press(self, key: str) -> None:
        self.process.send(self._program.terminal.encode(key, self._reader.application_keys))

    def _read(self, data: bytes) -> None:
        self.first_output += data[: _KEPT_OUTPUT_BYTES - len(self.first_output)]
        if self._decision:
            self._decision.cancel()
        self._apply(self._reader.feed(data))
        if self._reader.undecided:
            self._decision = self._program.clock.call_later(
                _UNDECIDED_SECONDS, lambda: self._apply(self._reader.flush())
            )

    def _apply(self, effects: Effects) -> None:
        self.process.send(effects.answers)
        self._on_change(self.screen, effects.sounds)
