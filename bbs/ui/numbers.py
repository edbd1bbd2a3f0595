"""The number that follows a command, as in "section 2"."""

from bbs.text import Refused

_MOST_DIGITS = 6


def numbered(typed: str, count: int) -> int:
    """The index of one of `count` things, which are numbered from 1. Raises Refused."""
    if typed.isdecimal() and len(typed) <= _MOST_DIGITS and 1 <= int(typed) <= count:
        return int(typed) - 1
    raise Refused(f"Give a number from 1 to {count}.")
