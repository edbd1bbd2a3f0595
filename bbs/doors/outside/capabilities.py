"""Keeps the board's Linux capabilities, such as the one for low ports, from its doors."""

import ctypes

_VERSION_3 = 0x20080522
_INHERITABLE = (2, 5)
"""In the kernel's two triples of effective, permitted and inheritable bits."""

# Looked up now, since the call is made between fork and exec, where no lock may be taken.
_LIBC = ctypes.CDLL(None)
_CAPGET = getattr(_LIBC, "capget", None)
_CAPSET = getattr(_LIBC, "capset", None)
_Header = ctypes.c_uint32 * 2
_Sets = ctypes.c_uint32 * 6


def hand_down_no_capabilities() -> None:
    """Empty this thread's inheritable set, which empties its ambient set too."""
    header = _Header(_VERSION_3, 0)
    sets = _Sets()
    if _CAPGET and _CAPSET and _CAPGET(header, sets) == 0:
        for index in _INHERITABLE:
            sets[index] = 0
        _CAPSET(header, sets)
