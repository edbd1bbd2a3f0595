"""Numbered lines, freed of what mail programs, spreadsheets and terminals wrap around them."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bbs.doors.kit import Work

LINES_PER_SLICE = 25
NARROWEST_MAIL = 40
"""A shorter line than this wasn't broken by a mail program."""

_SQUARE = r"""["' ]{0,4}+(?:XX|[-–—]{1,2}+|<>|BB|F[1-4E]|[AD][0-9])[|"' ]{0,4}+"""
_ROW_OF_CELLS = re.compile(rf"^[ ,;\t|]*+{_SQUARE}([,;\t]){_SQUARE}\1{_SQUARE}", re.I | re.M)
_PADDED_ROW = re.compile(rf'^(?:"?\|[^,;\t\n]++|(?:{_SQUARE}){{3,}}+)([,;\t])\1*+$', re.I | re.M)


class Line(NamedTuple):
    """A line, with the number that its author sees."""

    number: int
    text: str


class Sheet(NamedTuple):
    """A file's lines, and the separator if a spreadsheet saved it."""

    lines: list[Line]
    delimiter: str
    """What parts the cells of a spreadsheet, or nothing for plain text."""


def split_lines(text: str) -> Work[Sheet]:
    """The lines that hold anything. Cells lose their quotes, and a row its empty cells."""
    raw = text.split("\n")
    delimiter = yield from _find_delimiter(raw)
    lines = []
    for count, (number, content) in enumerate(_unquoted(raw, delimiter)):
        if content := content.strip(" \t" + delimiter).strip():
            lines.append(Line(number, content))
        if count % LINES_PER_SLICE == 0:
            yield
    return Sheet(lines, delimiter)


def _find_delimiter(raw: list[str]) -> Work[str]:
    for pattern in (_ROW_OF_CELLS, _PADDED_ROW):
        for at in range(0, len(raw), LINES_PER_SLICE):
            if found := pattern.search("\n".join(raw[at : at + LINES_PER_SLICE])):
                return found[1]
            yield
    return ""


def _unquoted(raw: list[str], delimiter: str) -> Iterator[Line]:
    at = 0
    quotes_are_sound = True
    while at < len(raw):
        text = raw[at]
        used = 1
        if quotes_are_sound and '"' in text and (delimiter or text.startswith('"')):
            # A quoted cell may run over several lines.
            rest = (raw[index] + "\n" for index in range(at, len(raw)))
            reader = csv.reader(rest, delimiter=delimiter or ",", strict=True)
            try:
                text = (delimiter or ",").join(next(reader))
                used = reader.line_num
            except csv.Error:
                # Prose with a quotation in it. One that never closes is looked for only once.
                quotes_are_sound = reader.line_num == 1
        for offset, part in enumerate(text.split("\n")):
            yield Line(at + offset + 1, part)
        at += used
