"""A clock that moves only when a test says so."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from typing_extensions import override

from bbs.runtime.clock import Clock

NOON = datetime(2026, 3, 11, 12, 0, tzinfo=UTC)


@dataclass
class _Timer:
    """A call that has not been made yet."""

    callback: Callable[[], object] | None

    def cancel(self) -> None:
        self.callback = None


class ManualClock(Clock):
    """Timers fire only inside `steps`."""

    def __init__(self, start: datetime = NOON) -> None:
        super().__init__()
        self._start = start
        self._elapsed = 0.0
        self._order = itertools.count()
        self._timers: list[tuple[float, int, _Timer]] = []

    @override
    def now(self) -> datetime:
        return self._start + timedelta(seconds=self._elapsed)

    @override
    def monotonic(self) -> float:
        return self._elapsed

    @override
    def call_later(self, seconds: float, callback: Callable[[], object]) -> _Timer:
        timer = _Timer(callback)
        heapq.heappush(self._timers, (self._elapsed + max(0, seconds), next(self._order), timer))
        return timer

    @override
    def call_on_beat(self, seconds: float, beat: float, callback: Callable[[], object]) -> _Timer:
        return self.call_later(seconds, callback)

    @override
    def nearest_beat(self, moment: float, beat: float) -> float:
        return moment

    @override
    def call_at_beat(self, moment: float, beat: float, callback: Callable[[], object]) -> _Timer:
        return self.call_later(moment - self._elapsed, callback)

    def set(self, moment: datetime) -> None:
        """Move the wall clock alone, as a correction or a suspend does. No timer fires."""
        self._start = moment - timedelta(seconds=self._elapsed)

    def jump(self, seconds: float) -> None:
        """Move on with no timer firing on the way. Those overdue fire once, at the next `steps`."""
        self._elapsed += seconds

    def steps(self, seconds: float) -> Iterator[None]:
        """Move on by `seconds`, yielding after each moment at which timers have fired."""
        until = self._elapsed + seconds
        while self._timers and self._timers[0][0] <= until + 1e-9:
            self._elapsed = max(self._elapsed, self._timers[0][0])
            due = []
            while self._timers and self._timers[0][0] <= self._elapsed:
                due.append(heapq.heappop(self._timers)[2])
            fired = False
            for timer in due:
                if timer.callback:
                    timer.callback()
                    fired = True
            if fired:
                yield
        self._elapsed = max(self._elapsed, until)
