"""Sorts a file's lines into its fields and its rows, in whatever order they come."""

import re
from enum import StrEnum

from bbs.doors.digibot.rules.track import MOST_ROWS
from bbs.doors.digibot.track_file.grid import continues_row, is_row, is_rule
from bbs.doors.digibot.track_file.lines import Line
from bbs.doors.kit import Refused


class Field(StrEnum):
    TITLE = "Title"
    DESCRIPTION = "Description"
    START = "Start"
    DIRECTION = "Direction"
    SOLUTION = "Solution"


_SPELLINGS = {
    **{field.lower(): field for field in Field},
    "start position": Field.START,
    "starting position": Field.START,
    "start direction": Field.DIRECTION,
    "facing": Field.DIRECTION,
}
# Headings that people add. They end the field above them, and are otherwise ignored.
_EXTRAS = ("author", "date", "track", "grid", "map")
_NAMES = "|".join(sorted([*_SPELLINGS, *_EXTRAS], key=len, reverse=True))
_LABEL = re.compile(rf"\**({_NAMES})\b\**\s*+(?:([:=：])(?:\*\*)?)?\s*+(.*)", re.I | re.A)
_SIGNATURE = re.compile(r"--|[–—]|_{3,}+")
_FENCE = "```"
_MOST_ROW_LINES = 4 * MOST_ROWS


class Sections:
    def __init__(self, delimiter: str) -> None:
        self.fields: dict[Field, list[Line]] = {}
        """Each starts with what follows its label, which may be nothing."""
        self.rows: list[Line] = []
        self._delimiter = delimiter
        self._open: Field | None = None
        self._has_squares = False
        self._after_rows: Line | None = None

    def add(self, line: Line) -> None:
        if line.text.startswith(_FENCE) or self._add_label(line):
            return
        if self._is_row(line.text):
            self._add_row(line)
            return
        if self._has_squares and not is_rule(line.text):
            self._after_rows = self._after_rows or line
        if _SIGNATURE.fullmatch(line.text):
            self._open = None
        elif self._open and not is_rule(line.text):
            self.fields[self._open].append(line)

    def _add_label(self, line: Line) -> bool:
        label = _LABEL.fullmatch(line.text)
        if not label:
            return False
        field = _SPELLINGS.get(label[1].lower())
        if not label[2] and not self._is_bare_label(field, line.text[label.end(1) :]):
            return False
        if field is None:
            self._open = None
        elif field not in self.fields:
            self._open = field
            self.fields[field] = [Line(line.number, label[3].lstrip(self._delimiter).strip())]
        elif self._open is Field.DESCRIPTION and label[1].islower():
            return False
        else:
            first = self.fields[field][0].number
            raise Refused(f"there is already a {field}, on line {first}", line.number)
        if self._has_squares:
            self._after_rows = self._after_rows or line
        return True

    def _is_bare_label(self, field: Field | None, rest: str) -> bool:
        """A label needs no colon if it is alone in its line or cell, and can't be a procedure."""
        if field is None or field in self.fields or self._open is Field.SOLUTION:
            return False
        if field is Field.START and re.match(r"\W*\d", rest):
            return True
        return not rest or rest[0] in "\t" + self._delimiter

    def _is_row(self, text: str) -> bool:
        if self._has_squares and self._open is Field.SOLUTION:
            return False
        if self.rows and not self._after_rows and continues_row(self.rows[-1].text, text):
            return True
        return not text.startswith("#") and is_row(text)

    def _add_row(self, line: Line) -> None:
        if self._after_rows and is_rule(line.text):
            return
        if self._after_rows:
            raise Refused(
                "this line is among the rows of squares, but isn't one", self._after_rows.number
            )
        if len(self.rows) == _MOST_ROW_LINES:
            raise Refused(f"a track has at most {MOST_ROWS} rows", self.rows[MOST_ROWS].number)
        self.rows.append(line)
        if not is_rule(line.text):
            self._has_squares, self._open = True, None
