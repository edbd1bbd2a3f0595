"""Sorts a file's lines into its fields and its rows, in whatever order they come."""

import re

from bbs.doors.digibot.rules.track import MAX_ROWS, SMALLEST_SIDE
from bbs.doors.digibot.track_file.grid import continues_row, is_row, is_rule, width_of
from bbs.doors.digibot.track_file.labels import Field, Label, read_label
from bbs.doors.digibot.track_file.lines import LINES_PER_SLICE, Line, Sheet
from bbs.doors.kit import Refused, Work, tidying

_UNDERLINE = re.compile("_{3,}+")
_DECORATION = re.compile(r"[\s|¦+=*~─-╿]++|-{3,}+ ?[a-z]{4,}+(?: [a-z]++)++ ?-{3,}+", re.I)
_MAX_ROW_LINES = 4 * MAX_ROWS


class Sections:
    """Sorts a file's lines into fields and rows."""

    def __init__(self, proper: set[Field | None]) -> None:
        """`proper` are the fields with a proper label, beside which a loose one is just text."""
        self.fields: dict[Field, list[Line]] = {}
        """Each starts with what follows its label, which may be nothing."""
        self.rows: list[Line] = []
        self._proper = proper
        self._open: Field | None = None
        self._has_squares = False
        self._after_rows: Line | None = None

    def add(self, line: Line, label: Label | None) -> None:
        """Files the next line as the start of a field, a row or more of a field."""
        if label and self._begins_field(line, label):
            self._add_label(line, label)
        elif line.text == "|" and self.rows and not self._after_rows:
            # Mail has wrapped a row just before its last bar.
            self.rows[-1] = Line(self.rows[-1].number, f"{self.rows[-1].text} |")
        elif _DECORATION.fullmatch(line.text):
            pass
        elif self._is_row(line.text):
            self._add_row(line)
        elif not is_rule(line.text):
            self._add_text(line)

    def _begins_field(self, line: Line, label: Label) -> bool:
        if label.is_proper:
            is_prose = self._open is Field.DESCRIPTION and label.word.islower()
            return not (is_prose and label.field in self.fields)
        if label.field in self._proper or label.field in self.fields:
            return False
        is_code = line.text.startswith("#") or not label.value
        return not (is_code and self._open is Field.SOLUTION)

    def _add_label(self, line: Line, label: Label) -> None:
        if label.field in self.fields:
            first = self.fields[label.field][0].number
            raise Refused(f"there is already a {label.field}, on line {first}", line.number)
        if not self.fields and len(self.rows) < SMALLEST_SIDE:
            self._forget_rows()
        self._open = label.field
        if label.field:
            self.fields[label.field] = [Line(line.number, label.value)]
        self._end_rows(line)

    def _add_text(self, line: Line) -> None:
        self._end_rows(line)
        # No sign-off is a program, so none cuts a solution short.
        is_sign_off = self._open is Field.SOLUTION and tidying.SIGN_OFF.match(line.text)
        if is_sign_off or tidying.SIGNATURE.fullmatch(line.text) or _UNDERLINE.fullmatch(line.text):
            self._open = None
        elif self._open:
            self.fields[self._open].append(line)

    def _is_row(self, text: str) -> bool:
        if self._has_squares and self._open is Field.SOLUTION:
            return False
        if self.rows and not self._after_rows and continues_row(self.rows[-1].text, text):
            return True
        return not text.startswith("#") and is_row(text)

    def _add_row(self, line: Line) -> None:
        if self._after_rows and is_rule(line.text):
            return
        if self._after_rows and self._follows_stray_row(line):
            self._forget_rows()
        if self._after_rows:
            raise Refused(
                "this line is among the rows of squares, but isn't one", self._after_rows.number
            )
        if len(self.rows) == _MAX_ROW_LINES:
            raise Refused(f"a track has at most {MAX_ROWS} rows", self.rows[MAX_ROWS].number)
        self.rows.append(line)
        if not is_rule(line.text):
            self._has_squares = True
            self._open = None

    def _follows_stray_row(self, line: Line) -> bool:
        if self.fields or len(self.rows) > 1:
            return False
        return width_of(self.rows[0].text) != width_of(line.text)

    def _end_rows(self, line: Line) -> None:
        if self._has_squares:
            self._after_rows = self._after_rows or line

    def _forget_rows(self) -> None:
        """They were stray lines above the track, which only looked like rows."""
        self.rows = []
        self._has_squares = False
        self._after_rows = None


def sort_lines(sheet: Sheet) -> Work[Sections]:
    """Sorts all of a file's lines."""
    labels = []
    for count, line in enumerate(sheet.lines):
        labels.append(read_label(line.text, sheet.delimiter))
        if count % LINES_PER_SLICE == 0:
            yield
    sections = Sections({label.field for label in labels if label and label.is_proper})
    for line, label in zip(sheet.lines, labels, strict=True):
        sections.add(line, label)
        yield
    return sections
