"""Reads a program's output at a limited rate. One that floods waits, and loses nothing."""

import asyncio
import os
from collections.abc import Callable

from bbs.runtime.clock import Clock, Timer

BYTES_PER_SECOND = 64 * 1024
BURST_SECONDS = 2.0
# Small enough that even the costliest output keeps the loop for only a few milliseconds.
_READ_BYTES = 1024
# A read costs something however little it brings, and a pause lets single bytes collect.
_LEAST_CHARGE = 128
# Scrolling and clearing cost far more than a glyph does, so these count as that many bytes more.
SURCHARGES = {b"\n": 32, b"\f": 32, b"\v": 32, b"\x1b": 4}


class Tap:
    """Owns `descriptor`, which is None once it is closed."""

    def __init__(self, descriptor: int, clock: Clock, deliver: Callable[[bytes], None]) -> None:
        os.set_blocking(descriptor, False)
        self.descriptor: int | None = descriptor
        self.ended = asyncio.Event()
        self._clock = clock
        self._deliver = deliver
        self._loop = asyncio.get_running_loop()
        self._paid_until = clock.monotonic()
        self._pause: Timer | None = None
        self._listen(descriptor)

    def close(self) -> None:
        """Stops reading, and closes the descriptor."""
        if self._pause:
            self._pause.cancel()
        if self.descriptor is not None:
            self._loop.remove_reader(self.descriptor)
            os.close(self.descriptor)
        self.descriptor = None
        self.ended.set()

    def _listen(self, descriptor: int) -> None:
        self._loop.add_reader(descriptor, self._read, descriptor)

    def _read(self, descriptor: int) -> None:
        try:
            data = os.read(descriptor, _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:  # how Linux says that the far end of a pseudo-terminal has closed
            data = b""
        if not data:
            # Closing a pseudo-terminal now would hang up on a door that is still saving.
            self._loop.remove_reader(descriptor)
            self.ended.set()
            return
        now = self._clock.monotonic()
        self._paid_until = max(self._paid_until, now) + cost_of(data) / BYTES_PER_SECOND
        if (wait := self._paid_until - now - BURST_SECONDS) > 0:
            self._loop.remove_reader(descriptor)
            self._pause = self._clock.call_later(wait, lambda: self._listen(descriptor))
        self._deliver(data)


def cost_of(data: bytes) -> int:
    """What some output counts for against the rate. Codes that are slow cost more."""
    extra = sum(data.count(code) * cost for code, cost in SURCHARGES.items())
    return max(len(data) + extra, _LEAST_CHARGE)
