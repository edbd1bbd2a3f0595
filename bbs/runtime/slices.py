"""Long computations, written as generators so that they can share the loop with running games."""

import asyncio
import time
from collections.abc import Callable, Generator
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]
"""A generator that yields at least every millisecond or so, and returns its result."""

_SLICE_SECONDS = 0.002
_MOST_SHARES = 5
_under_way: set[Work[Any]] = set()
"""Each gets a slice in every turn of the loop, so they share one slice's time."""


async def in_slices(work: Work[T]) -> T:
    """Runs the work to its end, giving the loop a turn between slices."""
    is_long = False
    _under_way.add(work)
    try:
        while True:
            pause_at = time.perf_counter() + _SLICE_SECONDS / min(len(_under_way), _MOST_SHARES)
            while time.perf_counter() < pause_at:
                next(work)
            is_long = True
            await asyncio.sleep(0)
    except StopIteration as done:
        result: T = done.value
        if is_long:
            # Or its last slice and the screen that shows the result would make one long turn.
            await asyncio.sleep(0)
        return result
    finally:
        _under_way.discard(work)
        work.close()


def at_once(work: Work[T]) -> T:
    """Run `work` to its end, where nobody is waiting on the loop: in tests and commands."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def keeping(count: int) -> Callable[[Callable[P, Work[T]]], Callable[P, Work[T]]]:
    """As `lru_cache`, for work whose result depends on its arguments alone."""

    def decorate(work: Callable[P, Work[T]]) -> Callable[P, Work[T]]:
        kept: dict[object, T] = {}

        @wraps(work)
        def recalled(*args: P.args, **kwargs: P.kwargs) -> Work[T]:
            key = args, *kwargs.items()
            result = kept.pop(key) if key in kept else (yield from work(*args, **kwargs))
            kept[key] = result
            if len(kept) > count:
                del kept[next(iter(kept))]
            return result

        return recalled

    return decorate
