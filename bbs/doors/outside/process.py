"""One running program: its line, its error output, and the end of its whole process group.

Ending it is the hard part. A door must get the chance to save, and many are started by a wrapper
that dies first, so it has gone only when nothing holds its pipes. It is told of the hang-up in the
way that its kind expects, then its line is closed, then it gets SIGTERM, and at last its whole
group is killed.
"""

import asyncio
import fcntl
import os
import signal
import socket
import struct
import termios
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

from bbs.doors.outside.capabilities import hand_down_no_capabilities
from bbs.doors.outside.settings import Link
from bbs.doors.outside.tap import Tap
from bbs.doors.outside.terminal import COLUMNS, ROWS
from bbs.runtime.clock import Clock

# Always the same low number: old doors use select(), which can't watch one past 1023.
SOCKET_DESCRIPTOR = 3
KEPT_ERROR_BYTES = 2048
# How long a door has after its line is closed, and after SIGTERM.
_LAST_CHANCE_SECONDS = (2.0, 1.0)
_NICENESS = 10
_STDERR = 2


@dataclass(frozen=True, kw_only=True)
class Command:
    """All that is needed to start a program."""

    words: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    link: Link
    erase_key: bytes
    grace_seconds: float
    shows_stderr: bool


class Process:
    """Call `start`, and if that returns, `end`."""

    def __init__(self, command: Command, clock: Clock, on_output: Callable[[bytes], None]) -> None:
        self._command = command
        self._clock = clock
        self._on_output = on_output
        self._died = False
        self.errors = b""
        """The last of what it wrote to stderr and, with a socket, to stdout."""
        self.was_forced = False
        """It did not leave in its grace, when it was first asked."""
        self.was_rushed = False
        """The board could not wait for it to leave."""

    async def start(self) -> None:
        """Raises OSError."""
        command = self._command
        on_socket = command.link is Link.SOCKET
        with ExitStack() as theirs, ExitStack() as ours:
            line, far_end = _socket_pair() if on_socket else _terminal(command.erase_key)
            ours.callback(os.close, line)
            theirs.callback(os.close, far_end)
            errors, far_errors = os.pipe()
            ours.callback(os.close, errors)
            theirs.callback(os.close, far_errors)
            if on_socket:
                _keep_descriptors_private()
            # A fork takes most of what one turn of the loop may, so it gets a turn to itself.
            await asyncio.sleep(0)
            self._child = await asyncio.create_subprocess_exec(
                *command.words,
                cwd=command.folder,
                env=command.environment,
                stdin=DEVNULL if on_socket else far_end,
                stdout=far_errors if on_socket else far_end,
                stderr=far_end if command.shows_stderr else far_errors,
                # `pass_fds` would need the board's own descriptor 3 to survive the fork.
                close_fds=not on_socket,
                start_new_session=True,
                preexec_fn=partial(_settle_in, far_end if on_socket else None),
            )
            ours.pop_all()
        self._line = Tap(line, self._clock, self._on_output)
        self._errors = Tap(errors, self._clock, self._keep_errors)

    @property
    def status(self) -> int | None:
        """None while it runs, and negative if a signal ended it."""
        return self._child.returncode

    @property
    def was_killed(self) -> bool:
        """By us or by any signal, so that it may have left its files half done."""
        return self.was_forced or self._died

    @property
    def echoes(self) -> bool:
        """Whether its terminal shows what is typed, whatever the program does."""
        with suppress(termios.error):
            line = self._line.descriptor
            return line is not None and bool(termios.tcgetattr(line)[3] & termios.ECHO)
        return False

    async def exited(self) -> None:
        """Waits until the program itself has ended."""
        await self._child.wait()

    def send(self, data: bytes) -> None:
        """What the system can't hold for a program that isn't reading is dropped."""
        if data and self._line.descriptor is not None:
            with suppress(OSError):
                os.write(self._line.descriptor, data)

    async def end(self) -> None:
        """Ask ever less politely, then kill the group. If cancelled, kill it at once."""
        gone = asyncio.create_task(self._gone())
        try:
            self._hint()
            if not await first_of(gone, seconds=self._command.grace_seconds, clock=self._clock):
                self.was_forced = True
                requests = (self._hang_up, self._terminate)
                for request, seconds in zip(requests, _LAST_CHANCE_SECONDS, strict=True):
                    if not gone.done():
                        request()
                        await first_of(gone, seconds=seconds, clock=self._clock)
        except asyncio.CancelledError:
            self.was_forced = True
            self.was_rushed = True
            raise
        finally:
            gone.cancel()
            self._signal(signal.SIGKILL)
            self._line.close()
            self._errors.close()
        self._died = await self._child.wait() < 0

    async def _gone(self) -> None:
        """A wrapper may die before the door has saved, so wait for all who hold our pipes."""
        await self.exited()
        await self._line.ended.wait()
        await self._errors.ended.wait()

    def _hint(self) -> None:
        """The way that this kind of door expects to hear of a hang-up. It can still print."""
        if self._command.link is Link.PTY or self.status is not None:
            self._signal(signal.SIGHUP)
        elif self._line.descriptor is not None:
            with suppress(OSError), socket.socket(fileno=os.dup(self._line.descriptor)) as line:
                line.shutdown(socket.SHUT_WR)

    def _hang_up(self) -> None:
        self._line.close()
        if self._command.link is Link.SOCKET:
            self._signal(signal.SIGHUP)

    def _terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def _signal(self, number: signal.Signals) -> None:
        # macOS answers PermissionError for a group of zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, number)

    def _keep_errors(self, data: bytes) -> None:
        self.errors = (self.errors + data)[-KEPT_ERROR_BYTES:]


async def first_of(*tasks: asyncio.Task[object], seconds: float, clock: Clock) -> bool:
    """Wait until one of `tasks` is done, and say whether that was in time."""
    late: asyncio.Future[object] = asyncio.get_running_loop().create_future()
    timer = clock.call_later(seconds, late.cancel)
    try:
        await asyncio.wait([*tasks, late], return_when=asyncio.FIRST_COMPLETED)
    finally:
        timer.cancel()
    return any(task.done() for task in tasks)


def _keep_descriptors_private() -> None:
    """Those that Python opens are so already, but not those that the board was started with."""
    for number in (int(entry.name) for entry in Path("/dev/fd").iterdir()):
        if number > _STDERR:
            with suppress(OSError):
                os.set_inheritable(number, False)


def _socket_pair() -> tuple[int, int]:
    ours, theirs = socket.socketpair()
    return ours.detach(), theirs.detach()


def _terminal(erase_key: bytes) -> tuple[int, int]:
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    modes = termios.tcgetattr(theirs)
    # Ctrl+S and Ctrl+Z would freeze the door, with no shell to bring it back.
    modes[0] &= ~termios.IXON
    modes[-1][termios.VSUSP] = os.fpathconf(theirs, "PC_VDISABLE")
    modes[-1][termios.VERASE] = erase_key
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    return ours, theirs


def _settle_in(socket_end: int | None) -> None:
    """Runs between fork and exec, so it must take no lock: it makes system calls only."""
    if socket_end is None:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    else:
        os.dup2(socket_end, SOCKET_DESCRIPTOR)
        os.set_inheritable(SOCKET_DESCRIPTOR, True)
    # A board started by nohup, or in the background, would hand down its ignored signals.
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)
    os.nice(_NICENESS)
    hand_down_no_capabilities()
