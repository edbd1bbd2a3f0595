"""The keys that a caller has typed and nothing has read yet."""

import asyncio
from collections import deque
from collections.abc import Callable

from bbs.ansi import Key, Pasted
from bbs.runtime.clock import Clock
from bbs.runtime.rates import Bucket, Rate

# Room for a pasted file of 64 KiB. A screen takes a paste in bulk, so the rate doesn't slow it.
MAX_WAITING_KEYS = 100_000
KEY_RATE = Rate(burst=2000, per_second=60)
_BEAT = 0.05


class ToMenu(BaseException):
    """Ctrl+X. Not an Exception, so that a door's own error handling can't swallow it."""


class Keyboard:
    """A queue that is read at a limited rate, so that no caller keeps the core to themselves."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.waiting: deque[Key] = deque()
        self._loop = asyncio.get_running_loop()
        self._budget = Bucket(KEY_RATE, self._loop.time())
        self._waiter: asyncio.Future[None] | None = None

    def add(self, keys: list[Key]) -> bool:
        """Whether there was room. A flood empties the queue."""
        self.waiting += keys
        if flooded := len(self.waiting) > MAX_WAITING_KEYS:
            self.waiting.clear()
        self.wake()
        return not flooded

    def replace(self, keys: list[Key]) -> None:
        """Puts these keys in place of all that were waiting."""
        self.waiting = deque(keys)
        self.wake()

    def take(self) -> Key | None:
        """The oldest key, or None if there is none."""
        return self.waiting.popleft() if self.waiting else None

    def take_all(self) -> list[Key]:
        """Ctrl+X and what follows it stay behind, so that discarding keys can't trap anyone."""
        keys = []
        while self.waiting and self.waiting[0] != "ctrl+x":
            keys.append(self.waiting.popleft())
        return keys

    def drop_paste(self) -> None:
        """Throws away the rest of a paste."""
        while self.waiting and isinstance(self.waiting[0], Pasted):
            self.waiting.popleft()

    def charge(self) -> float:
        """Count one key against the rate, and return the seconds that it must wait."""
        now = self._loop.time()
        return 0 if self._budget.spend(now) else -self._budget.level(now) / KEY_RATE.per_second

    def wake(self) -> None:
        """Ends a `wait`."""
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(
        self, seconds: float | None, meanwhile: Callable[[], None] | None = None
    ) -> None:
        """Waits for `wake`, or for so many seconds if they are given.

        `meanwhile` is called in the loop's next turn, before this returns. Its error ends the wait.
        """
        self._waiter = self._loop.create_future()
        if meanwhile:
            self._loop.call_soon(_call_for, self._waiter, meanwhile)
        timer = None if seconds is None else self._clock.call_on_beat(seconds, _BEAT, self.wake)
        try:
            await self._waiter
        finally:
            if timer:
                timer.cancel()


def _call_for(waiter: asyncio.Future[None], call: Callable[[], None]) -> None:
    try:
        call()
    except Exception as error:
        if waiter.done():
            raise
        waiter.set_exception(error)
