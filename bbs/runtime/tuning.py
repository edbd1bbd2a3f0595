"""Settings of the whole process. Each buys 3% or prevents a stall; docs/figures.md has the method.

Under 120 callers, the garbage collector's settings here buy 1% of the CPU, and cut the menu's
slowest answers (p99) from 20 ms to 13 ms.
"""

import contextlib
import gc
import resource
import sys
from collections.abc import Sized
from typing import NoReturn

from bbs.runtime.clock import Clock

SWEEP_SECONDS = 60
_GROWTH_BEFORE_A_SWEEP = 1.05
_A_BIGGER_CROWD = 1.1
_NEVER = 1 << 30
_MAX_DESCRIPTORS = 16384


def tune_interpreter() -> None:
    """Takes what is loaded out of the collector's sight, and ends full collections."""
    # What start-up made lives for good, so the collector need not stall a tick to look at it.
    gc.collect()
    gc.freeze()
    # Young objects in small helpings. The old ones are left to `sweep_old_garbage`.
    gc.set_threshold(1000, 2, _NEVER)


async def sweep_old_garbage(clock: Clock, nodes: Sized) -> NoReturn:
    """A full collection stops a crowded board for 0.1 s, so it waits until the heap has grown.

    Growth that comes with a bigger crowd than any since the last sweep is no sign of garbage.
    """
    blocks = sys.getallocatedblocks()
    crowd = len(nodes)
    while True:
        await clock.sleep(SWEEP_SECONDS)
        if len(nodes) > crowd * _A_BIGGER_CROWD:
            blocks = sys.getallocatedblocks()
            crowd = len(nodes)
        elif sys.getallocatedblocks() >= blocks * _GROWTH_BEFORE_A_SWEEP:
            gc.collect()
            blocks = sys.getallocatedblocks()
            crowd = len(nodes)


def allow_more_descriptors() -> None:
    """Raises the limit on open files, as far as the system allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = _MAX_DESCRIPTORS if hard < 0 else min(hard, _MAX_DESCRIPTORS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
