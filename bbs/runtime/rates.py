"""Token buckets: so much at once, then so much a second."""

from collections.abc import Hashable
from dataclasses import dataclass

from bbs.runtime.clock import Clock


@dataclass(frozen=True)
class Rate:
    """A bucket's size, and how fast it fills."""

    burst: float
    per_second: float


class Bucket:
    """One allowance."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._at = now

    def level(self, now: float) -> float:
        """How many tokens there are now."""
        return min(self._rate.burst, self._tokens + (now - self._at) * self._rate.per_second)

    def wait(self, now: float) -> float:
        """Seconds until a whole token is there."""
        return max(0.0, (1 - self.level(now)) / self._rate.per_second)

    def spend(self, now: float, tokens: float = 1) -> bool:
        """Take `tokens`, and say whether they were there to take."""
        self._tokens = self.level(now) - tokens
        self._at = now
        return self._tokens >= 0


class Throttle:
    """A bucket for each address or member. Past `MAX_KEYS`, the longest unused is forgotten."""

    MAX_KEYS = 10_000

    def __init__(self, clock: Clock, rate: Rate) -> None:
        self._clock = clock
        self._rate = rate
        self._buckets: dict[Hashable, Bucket] = {}

    def wait(self, key: Hashable) -> float:
        """The seconds until this key has a token. 0 if it has one now."""
        bucket = self._buckets.get(key)
        return bucket.wait(self._clock.monotonic()) if bucket else 0.0

    def rested(self, key: Hashable) -> bool:
        """Whether this key's bucket is full."""
        bucket = self._buckets.get(key)
        return not bucket or bucket.level(self._clock.monotonic()) >= self._rate.burst

    def spend(self, key: Hashable) -> None:
        """Takes a token from this key's bucket. The least used key may be forgotten."""
        now = self._clock.monotonic()
        known = key in self._buckets
        self._buckets[key] = self._buckets.pop(key) if known else Bucket(self._rate, now)
        self._buckets[key].spend(now)
        if len(self._buckets) > self.MAX_KEYS:
            del self._buckets[next(iter(self._buckets))]

    def take(self, key: Hashable) -> float:
        """Spend a token and return 0, or return the seconds until there is one."""
        wait = self.wait(key)
        if not wait:
            self.spend(key)
        return wait

    def blocked(self) -> list[Hashable]:
        """The keys that have no token now."""
        return [key for key in self._buckets if self.wait(key)]

    def lift(self, key: Hashable) -> None:
        """Fills this key's bucket again."""
        self._buckets.pop(key, None)
