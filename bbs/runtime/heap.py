"""Giving memory back, which glibc won't do by itself with the 19 MiB of a password hash.

Under 120 callers that saves 21 MiB of 107. Elsewhere these calls don't exist, and aren't needed.
"""

import contextlib
import ctypes

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. Only the main heap can be trimmed to its end."""
    with contextlib.suppress(AttributeError, OSError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Asks the C library to return its free memory, where it can."""
    with contextlib.suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)
