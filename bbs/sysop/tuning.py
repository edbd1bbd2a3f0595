"""Settings of the whole process, which suit a board that runs for years."""

import contextlib
import gc
import resource
import sys

_MOST_DESCRIPTORS = 16384


def tune_interpreter() -> None:
    # What start-up made lives for good, so the collector need not stall a tick to look at it.
    gc.collect()
    gc.freeze()
    # Frames make much short-lived garbage and few cycles, so look at young objects less often.
    # An ended call is old garbage, which must not wait that much longer as well.
    gc.set_threshold(5000, 2, 2)
    # The database's thread gives up the interpreter at every row, and must get it back soon.
    sys.setswitchinterval(0.001)


def allow_more_descriptors() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = _MOST_DESCRIPTORS if hard < 0 else min(hard, _MOST_DESCRIPTORS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
