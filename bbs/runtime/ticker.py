"""A game's clock."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bbs.runtime.clock import Clock, Timer

MAX_TICKS_PER_SECOND = 60
_MIN_BEATS_IN_A_PERIOD = 2
_MAX_BEAT = 0.15


@dataclass
class Punctuality:
    """How many ticks the board has run, for the benchmark."""

    ticks: int = 0
    late: int = 0
    """Those that started more than half a period after they were due."""


class Ticker:
    """Ticks keep their rhythm, but those missed in a pause or a stall are never made up.

    Every tick is on one of the clock's beats, so games of one pace tick together.
    """

    def __init__(self, clock: Clock, wake: Callable[[], None], record: Punctuality) -> None:
        self._clock = clock
        self._wake = wake
        self._record = record
        self.rate = 0.0
        self._beat = 0.0
        self._due_at = 0.0
        self._due = False
        self._timer: Timer | None = None

    def pace(self, ticks_per_second: float) -> None:
        """Sets the rate, up to the limit. 0 stops the ticks."""
        rate = min(ticks_per_second, MAX_TICKS_PER_SECOND)
        if rate != self.rate:
            self.rate = rate
            self.restart()

    def stop(self) -> None:
        """Cancels the next tick."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._due = False

    def restart(self) -> None:
        """The next tick comes on the beat that is nearest to a whole period from now."""
        self.stop()
        if self.rate > 0:
            period = 1 / self.rate
            self._beat = period / max(_MIN_BEATS_IN_A_PERIOD, math.ceil(period / _MAX_BEAT))
            self._schedule(self._clock.monotonic() + period)

    def take(self) -> bool:
        """Whether a tick is due. If so, it is used up."""
        if not self._due:
            return False
        now = self._clock.monotonic()
        period = 1 / self.rate
        self._record.ticks += 1
        if now - self._due_at > period / 2:
            self._record.late += 1
        self._due = False
        self._schedule(self._due_at + period if now - self._due_at < period else now + period)
        return True

    def _schedule(self, due_at: float) -> None:
        self._due_at = self._clock.nearest_beat(due_at, self._beat)
        self._timer = self._clock.call_at_beat(self._due_at, self._beat, self._ring)

    def _ring(self) -> None:
        self._due = True
        self._wake()
