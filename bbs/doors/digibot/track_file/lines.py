"""Numbered lines, freed of what mail programs, spreadsheets and terminals wrap around them."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bbs.doors.kit import Work

LINES_PER_SLICE = 25

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
_MAIL_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_SQUARE = r"""["' ]{0,4}+(?:XX|[-–—]{1,2}+|<>|BB|F[1-4E]|[AD][0-9])[|"' ]{0,4}+"""
_ROW_OF_CELLS = re.compile(rf"^[ ,;\t|]*+{_SQUARE}([,;\t]){_SQUARE}\1{_SQUARE}", re.I | re.M)
_PADDED_ROW = re.compile(r'^"?\|[^,;\t\n]++([,;\t])\1*+$', re.M)


class Line(NamedTuple):
    number: int
    text: str


class Sheet(NamedTuple):
    lines: list[Line]
    delimiter: str
    """What parts the cells of a spreadsheet, or nothing for plain text."""


def split_lines(text: str) -> Work[Sheet]:
    """The lines that hold anything. Cells lose their quotes, and a row its empty cells."""
    text = _MAIL_QUOTE.sub("", _COLOUR_CODE.sub("", text))
    yield
    found = _ROW_OF_CELLS.search(text) or _PADDED_ROW.search(text)
    delimiter = found[1] if found else ""
    lines = []
    for count, (number, content) in enumerate(_unquoted(text.split("\n"), delimiter)):
        if content := content.strip(" \t" + delimiter).strip():
            lines.append(Line(number, content))
        if count % LINES_PER_SLICE == 0:
            yield
    return Sheet(lines, delimiter)


def _unquoted(raw: list[str], delimiter: str) -> Iterator[Line]:
    at, quotes_are_sound = 0, True
    while at < len(raw):
        text, used = raw[at], 1
        if quotes_are_sound and '"' in text and (delimiter or text.startswith('"')):
            # A quoted cell may run over several lines.
            rest = (raw[index] + "\n" for index in range(at, len(raw)))
            reader = csv.reader(rest, delimiter=delimiter or ",", strict=True)
            try:
                text, used = (delimiter or ",").join(next(reader)), reader.line_num
            except csv.Error:
                # Prose with a quotation in it. One that never closes is looked for only once.
                quotes_are_sound = reader.line_num == 1
        for offset, part in enumerate(text.split("\n")):
            yield Line(at + offset + 1, part)
        at += used
