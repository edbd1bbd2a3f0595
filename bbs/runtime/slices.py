"""Long computations, written as generators so that they can share the loop with running games."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]
"""A generator that yields at least every millisecond or so, and returns its result."""

_SLICE_SECONDS = 0.002


async def in_slices(work: Work[T]) -> T:
    """Runs the work to its end, giving the loop a turn between slices."""
    is_long = False
    try:
        while True:
            pause_at = time.perf_counter() + _SLICE_SECONDS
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
        work.close()


def at_once(work: Work[T]) -> T:
    """Run `work` to its end, where nobody is waiting on the loop: in tests and commands."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
