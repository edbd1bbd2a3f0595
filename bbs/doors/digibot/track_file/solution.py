"""Puts a solution's lines back as they were before a spreadsheet or a mail program had them."""

import re

from bbs.doors.digibot.rules.language import MAX_STATEMENTS
from bbs.doors.digibot.rules.words import SENSES
from bbs.doors.digibot.track_file.lines import LINES_PER_SLICE, NARROWEST_MAIL, Line
from bbs.doors.kit import Work

MAX_COMMENTED = 8000
"""A solution of more characters than this is kept without its comments."""

_MAX_CELLS = 5 * MAX_STATEMENTS
_PART_OF_STATEMENT = re.compile(rf"(?:\d+|not|{'|'.join(SENSES)})\b", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?<![\w-])(?:if|while|not|to)$", re.IGNORECASE)


def read_solution(lines: list[Line], delimiter: str) -> Work[list[Line]]:
    """The solution's lines, without cell marks and with wrapped lines joined."""
    is_long = sum(len(line.text) + 1 for line in lines) > MAX_COMMENTED
    code: list[Line] = []
    previous = ""
    for count, (number, raw) in enumerate(lines):
        text = _without_cells(raw, delimiter)
        if is_long:
            text = text.partition("#")[0].strip("; \t")
        if code and _is_wrapped(previous, text):
            code[-1] = Line(code[-1].number, f"{code[-1].text} {text}")
        elif text:
            code.append(Line(number, text))
        previous = raw
        if count % LINES_PER_SLICE == 0:
            yield
    return code or [Line(lines[0].number, "")]


def _is_wrapped(previous: str, text: str) -> bool:
    """Whether a long line was broken in the middle of a statement, which no program may be."""
    if len(previous) < NARROWEST_MAIL or "#" in previous:
        return False
    return text[:1].isdecimal() or bool(_UNFINISHED.search(previous[-NARROWEST_MAIL:]))


def _without_cells(text: str, delimiter: str) -> str:
    """A spreadsheet may have made cells of the statements, or of their words."""
    code, hash_mark, comment = text.partition("#")
    if not delimiter or delimiter not in code:
        return text
    first, *cells = [*filter(None, map(str.strip, code.split(delimiter, _MAX_CELLS)))] or [""]
    parts = [first]
    for cell in cells:
        goes_on = parts[-1].lower() == "to" or _PART_OF_STATEMENT.match(cell)
        parts += [" " if goes_on else "; ", cell]
    return f"{''.join(parts)} {hash_mark}{comment}".strip()
