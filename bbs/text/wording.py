"""Counts and lengths of time, as people say them."""

import math
from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 step" or "1,200 steps". Give `plural` where it isn't the noun and an s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last_word: str = "and") -> str:
    """Such as "Ann" or "Ann, Bob and Cleo". There must be a word."""
    *others, last = words
    return f"{', '.join(others)} {last_word} {last}" if others else last


def span(seconds: float) -> str:
    """Rounded up, so that whoever waits that long has waited long enough."""
    if seconds <= 90:
        return counted(math.ceil(seconds), "second")
    if seconds <= 90 * 60:
        return counted(math.ceil(seconds / 60), "minute")
    if seconds <= 48 * 3600:
        return counted(math.ceil(seconds / 3600), "hour")
    return counted(math.ceil(seconds / 86400), "day")


def time_left(seconds: float) -> str:
    """For a deadline. Rounded down, so that nobody is promised more than there is."""
    for size, unit, fewest in (86400, "day", 3), (3600, "hour", 2), (60, "minute", 2):
        if seconds >= fewest * size:
            return counted(int(seconds // size), unit)
    return counted(max(0, int(seconds)), "second")


def clock_face(seconds: int) -> str:
    """Minutes and seconds, such as "1:05"."""
    return f"{seconds // 60}:{seconds % 60:02}"


def ago(seconds: float) -> str:
    """A time past in its largest unit, such as "3h ago"."""
    for size, unit in (86400, "d"), (3600, "h"), (60, "m"):
        if seconds >= size:
            return f"{int(seconds // size)}{unit} ago"
    return "just now"
