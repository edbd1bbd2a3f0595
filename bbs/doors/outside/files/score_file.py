"""Reads the score that a door leaves in its node's folder."""

import re
from pathlib import Path

from bbs.doors.kit import Refused
from bbs.doors.outside.files.reading import read_plain_file
from bbs.text.tidying import tidy_prose

NAME = "score.txt"
MAX_BYTES = 1024

_SCORE = re.compile(r"[+-]?[0-9]{1,15}")


def read_score(folder: Path) -> int | None:
    """None if the door left no file. Raises Refused for a bad one, without quoting it."""
    if (data := read_plain_file(folder, NAME, MAX_BYTES)) is None:
        return None
    first_line = tidy_prose(data).strip().partition("\n")[0].strip()
    if not _SCORE.fullmatch(first_line):
        raise Refused(f"the first line of {NAME} must be a whole number of at most 15 digits")
    return int(first_line)
