"""Notices the time in which nobody could call, before anything can expire because of it.

The wall clock and the monotonic one keep step, unless the first is set or the machine is
suspended. A change in their difference is therefore an outage, as is the time between two runs.
"""

import asyncio
from collections.abc import Callable

from bbs.runtime.clock import Clock
from bbs.store import Db, Store, outages, texts

JUMP_SECONDS = 60
"""A smaller change is an ordinary correction."""
MARK_SECONDS = 600
"""How often the board notes that it is up, in case it is killed."""
_LAST_UP = "last up"

OnOutage = Callable[[Db, int, int], None]
"""Takes the outage's end and its length, which is negative if the clock went back."""


class Uptime:
    """Whatever sets a deadline, enforces one or deletes by age takes its time from `now`."""

    def __init__(self, clock: Clock, store: Store) -> None:
        self._clock = clock
        self._store = store
        self.on_outage: list[OnOutage] = []
        """Each runs in the transaction that records the outage."""
        self._offset: float | None = None
        """The wall clock less the monotonic one. None until the time between runs is recorded."""
        self.outages_recorded = 0
        """After each, what is kept in memory may be stale."""
        self._marked_at = 0.0
        self._recording = asyncio.Lock()

    async def now(self) -> int:
        """The time, once every outage up to it has been recorded. Raises StoreError."""
        while self._has_jumped():
            # A caller who hangs up meanwhile must not leave it recorded and yet unnoted.
            await asyncio.shield(self._record())
        return int(self._clock.now().timestamp())

    async def cutoff(self, age: int) -> int:
        """As `outages.cutoff`, for what expires outside a transaction. Raises StoreError."""
        return await self._store.read(outages.cutoff, await self.now(), age)

    async def keep_up(self) -> None:
        """Call this often."""
        await self.now()
        if self._clock.monotonic() - self._marked_at >= MARK_SECONDS:
            await self.mark()

    async def mark(self) -> None:
        """Note that the board is up now."""
        await self._store.write(texts.put, _LAST_UP, "", await self.now())
        self._marked_at = self._clock.monotonic()

    def _current_offset(self) -> float:
        return self._clock.now().timestamp() - self._clock.monotonic()

    def _has_jumped(self) -> bool:
        return self._offset is None or abs(self._current_offset() - self._offset) >= JUMP_SECONDS

    async def _record(self) -> None:
        async with self._recording:
            if not self._has_jumped():
                return
            offset = self._current_offset()
            now = int(self._clock.now().timestamp())
            if self._offset is None:
                await self._store.write(self._add_time_between_runs, now)
            else:
                await self._store.write(self._add_outage, now, round(offset - self._offset))
            self._offset = offset
            self.outages_recorded += 1
            self._marked_at = self._clock.monotonic()

    def _add_time_between_runs(self, db: Db, now: int) -> None:
        last_up = texts.get(db, _LAST_UP).at or now
        self._add_outage(db, now, now - last_up)

    def _add_outage(self, db: Db, now: int, seconds: int) -> None:
        texts.put(db, _LAST_UP, "", now)
        if abs(seconds) >= JUMP_SECONDS:
            outages.add(db, now, seconds)
            for listener in self.on_outage:
                listener(db, now, seconds)
