"""A clock that moves only when a test says so."""

import heapq
import itertools
from datetime import UTC, datetime, timedelta

from bbs.clock import Clock

NOON = datetime(2026, 3, 11, 12, 0, tzinfo=UTC)


class _Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    def __init__(self, start=NOON):
        super().__init__()
        self._start, self._elapsed = start, 0.0
        self._timers, self._order = [], itertools.count()

    def now(self):
        return self._start + timedelta(seconds=self._elapsed)

    def monotonic(self):
        return self._elapsed

    def call_later(self, seconds, callback):
        timer = _Timer(callback)
        heapq.heappush(self._timers, (self._elapsed + max(0, seconds), next(self._order), timer))
        return timer

    def call_on_beat(self, seconds, beat, callback):
        return self.call_later(seconds, callback)

    def set(self, moment):
        """Move the wall clock alone, as a correction or a suspend does. No timer fires."""
        self._start = moment - timedelta(seconds=self._elapsed)

    def jump(self, seconds):
        """Move on with no timer firing on the way. Those overdue fire once, at the next `steps`."""
        self._elapsed += seconds

    def steps(self, seconds):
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
