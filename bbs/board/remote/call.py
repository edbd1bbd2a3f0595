"""One call to a remote door's server, seen as a screen and a keyboard."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bbs.ansi import Screen, Sound
from bbs.board.remote.settings import RemoteSettings
from bbs.doors.outside.process import first_of
from bbs.doors.outside.tap import BURST_SECONDS, BYTES_PER_SECOND, cost_of
from bbs.doors.outside.terminal import COLUMNS, ROWS
from bbs.doors.outside.view import DoorView, OnChange
from bbs.net.outgoing.dialing import dial
from bbs.net.outgoing.link import CallFailed, Link, Trouble
from bbs.runtime.clock import Clock

ANSWER_SECONDS = 20
FLOOD_SECONDS = 5
"""A server is read at an outside door's rate. One that stays ahead of it for this long is cut."""

_READ_BYTES = 1024
# Telnet's commands are parsed a byte at a time.
_COMMAND_SURCHARGE = 16


@dataclass(frozen=True)
class Remote:
    """A door's server, and what calling it needs."""

    name: str
    settings: RemoteSettings
    data_folder: Path
    clock: Clock


class RemoteCall:
    """`view` is the server's screen, and takes keys."""

    def __init__(self, remote: Remote, values: Mapping[str, object], on_change: OnChange) -> None:
        """Raises Refused if the key file can't be used."""
        settings = remote.settings
        self._clock = remote.clock
        self._on_change = on_change
        self.route = settings.route(settings.secrets(remote.data_folder), values)
        self.view = DoorView(settings.encoding, remote.clock, self._send, self._changed)
        self.drew = asyncio.Event()
        self.backlog = 0.0
        """The seconds' worth of output that has come without a pause."""
        self._hello = settings.hello(values)
        self._link: Link | None = None

    @asynccontextmanager
    async def running(self, patience: float) -> AsyncIterator[asyncio.Task[None]]:
        """The task ends when the server hangs up, or fails with CallFailed."""
        task = asyncio.create_task(self._run(patience))
        with closing(self.view):
            try:
                yield task
            finally:
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)

    async def _run(self, patience: float) -> None:
        listening, drawn = map(asyncio.create_task, (self._listen(), self.drew.wait()))
        try:
            if not await first_of(listening, drawn, seconds=patience, clock=self._clock):
                stage = "it took the call, but drew nothing" if self._link else "no answer came"
                raise CallFailed(Trouble.SLOW, f"{stage} in {patience:g} s")
            await listening
            if not self.drew.is_set():
                raise CallFailed(Trouble.REFUSING, "it hung up without drawing anything")
        finally:
            listening.cancel()
            drawn.cancel()
            await asyncio.gather(listening, return_exceptions=True)

    async def _listen(self) -> None:
        clock = self._clock
        paid_until = self._clock.monotonic()
        async with dial(self.route, self._hello, (COLUMNS, ROWS)) as self._link:
            while data := await self._link.read(_READ_BYTES):
                seconds = (cost_of(data) + data.count(0xFF) * _COMMAND_SURCHARGE) / BYTES_PER_SECOND
                # A short read means that we have caught up.
                self.backlog = self.backlog + seconds if len(data) == _READ_BYTES else 0
                if self.backlog > BURST_SECONDS + FLOOD_SECONDS:
                    rate = f"{BYTES_PER_SECOND // 1024} KiB a second"
                    raise CallFailed(Trouble.FLOODING, f"it sent over {rate} for {FLOOD_SECONDS} s")
                self.view.feed(self._link.unwrap(data))
                paid_until = max(paid_until, clock.monotonic()) + seconds
                wait = paid_until - clock.monotonic() - BURST_SECONDS
                # A read of what is waiting already gives nobody else a turn.
                await (clock.sleep(wait) if wait > 0 else asyncio.sleep(0))

    def _send(self, data: bytes) -> None:
        if self._link:
            self._link.send(data)

    def _changed(self, screen: Screen, sounds: Sequence[Sound]) -> None:
        # "Calling" stays up through the server's negotiation.
        if self.drew.is_set() or screen.text().strip():
            self.drew.set()
            self._on_change(screen, sounds)
