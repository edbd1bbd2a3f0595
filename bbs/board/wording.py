"""Lengths of time, as people say them."""

import math

from bbs.doors.kit import counted


def span(seconds: float) -> str:
    """Rounded up, so that whoever waits that long has waited long enough."""
    if seconds <= 90:
        return counted(math.ceil(seconds), "second")
    if seconds <= 90 * 60:
        return counted(math.ceil(seconds / 60), "minute")
    if seconds <= 48 * 3600:
        return counted(math.ceil(seconds / 3600), "hour")
    return counted(math.ceil(seconds / 86400), "day")


def ago(seconds: float) -> str:
    for size, unit in (86400, "d"), (3600, "h"), (60, "m"):
        if seconds >= size:
            return f"{int(seconds // size)}{unit} ago"
    return "just now"
