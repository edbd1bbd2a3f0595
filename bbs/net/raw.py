"""A line lent to one file transfer, which unlike a screen may drop nothing."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bbs.net.line import Line

MAX_UNREAD_BYTES = 256 * 1024


class RawLine:
    """Reads and writes raise ConnectionError on a dead line, and TimeoutError on a stalled one."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._lender = line.listener
        self._unread = bytearray()
        self._stirred = asyncio.Event()

    async def read(self, seconds: float) -> bytes:
        """All that has come, waiting up to so many seconds for something."""
        with self._deadline(seconds) as late:
            while not self._unread:
                await self._wait(late)
        data = bytes(self._unread)
        self._unread = bytearray()
        return data

    async def write(self, data: bytes, seconds: float) -> None:
        """Sends bytes, and waits up to so many seconds for the line to take them."""
        self._line.write(data)
        with self._deadline(seconds) as late:
            while self._line.congested or not self._line.open:
                await self._wait(late)

    def received(self, data: bytes) -> None:
        """Keeps bytes for `read`. Too many unread cut the line."""
        self._unread += data
        if len(self._unread) > MAX_UNREAD_BYTES:
            self._line.connection.cut("flooding a transfer")
        self._stirred.set()

    def changed(self) -> None:
        """Wakes a `write` that waits for room."""
        self._stirred.set()

    def hung_up(self) -> None:
        """Wakes the transfer, and tells the line's owner."""
        self._stirred.set()
        if self._lender:
            self._lender.hung_up()

    def give_back(self) -> None:
        """Returns the line to the listener that lent it."""
        if self._line.listener is self:
            self._line.listener = self._lender

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[asyncio.Event]:
        late = asyncio.Event()

        def expire() -> None:
            late.set()
            self._stirred.set()

        timer = self._line.connection.clock.call_later(seconds, expire)
        try:
            yield late
        finally:
            timer.cancel()

    async def _wait(self, late: asyncio.Event) -> None:
        if not self._line.open:
            raise ConnectionError("the line has dropped")
        if late.is_set():
            raise TimeoutError("the line has stalled")
        self._stirred.clear()
        await self._stirred.wait()
