"""Reads the score that a door leaves in its node's folder. The door is not trusted to play fair."""

import os
import re
import stat
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.text.tidying import tidy_prose

NAME = "score.txt"
MAX_BYTES = 1024

_SCORE = re.compile(r"[+-]?[0-9]{1,15}")


def read_score(folder: Path) -> int | None:
    """None if the door left no file. Raises Refused for a bad one, without quoting it."""
    try:
        # A link could lead to the board's own files, and a pipe would never end.
        descriptor = os.open(folder / NAME, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except FileNotFoundError:
        return None
    except OSError:
        raise Refused(f"{NAME} must be a regular file that the board can read") from None
    try:
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            raise Refused(f"{NAME} must be a regular file")
        data = os.read(descriptor, MAX_BYTES + 1)
    finally:
        os.close(descriptor)
    if len(data) > MAX_BYTES:
        raise Refused(f"{NAME} may be {MAX_BYTES} bytes at most")
    first_line = tidy_prose(data).strip().partition("\n")[0].strip()
    if not _SCORE.fullmatch(first_line):
        raise Refused(f"the first line of {NAME} must be a whole number of at most 15 digits")
    return int(first_line)
