"""The board's one source of time, so that tests can pass in their own."""

import asyncio
import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    def call_on_beat(self, seconds: float, beat: float, callback: Callable[[], object]) -> Timer:
        """Like `call_later`, but up to `beat` later, together with all else on that beat.

        Like work done back to back finds the processor's caches warm, and costs far less.
        """
        loop = asyncio.get_running_loop()
        return loop.call_at(math.ceil((loop.time() + seconds) / beat) * beat, callback)

    async def sleep(self, seconds: float) -> None:
        due = asyncio.Event()
        timer = self.call_later(seconds, due.set)
        try:
            await due.wait()
        finally:
            timer.cancel()
