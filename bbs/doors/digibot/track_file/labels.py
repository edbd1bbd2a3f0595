"""Tells the lines that begin a field, such as "Title: ...", from all others."""

import re
from enum import StrEnum
from typing import NamedTuple


class Field(StrEnum):
    """A part of a track file."""

    TITLE = "Title"
    DESCRIPTION = "Description"
    START = "Start"
    DIRECTION = "Direction"
    SOLUTION = "Solution"


class Label(NamedTuple):
    """A line that names a field."""

    field: Field | None
    """None for a heading that people add, which ends the field above it."""
    word: str
    value: str
    is_proper: bool
    """Its usual name and a colon. Anything looser might be prose, a comment or a procedure."""


_NAMES: dict[str, Field | None] = {
    **{field.lower(): field for field in Field},
    **dict.fromkeys(("start position", "starting position", "starting point"), Field.START),
    **dict.fromkeys(("start direction", "facing"), Field.DIRECTION),
    **dict.fromkeys(("author", "date", "track", "grid", "map")),
}
_NICKNAMES = {
    "name": Field.TITLE,
    "desc": Field.DESCRIPTION,
    "start at": Field.START,
    "heading": Field.DIRECTION,
    "program": Field.SOLUTION,
}
_FIELDS = _NAMES | _NICKNAMES
_LABEL = re.compile(
    r"(?P<bullet>(?:#++|[-•·]|\*(?=\s))\s*+)?\**+"
    rf"(?P<word>{'|'.join(sorted(_FIELDS, key=len, reverse=True))})\b\**+"
    r"(?:\s*+\([^\d()]{1,40}\)(?=:))?"
    r"(?:\s*+(?P<colon>[:=：])(?:\*\*)?|\s++(?P<dash>[-–—])\s)?",
    re.IGNORECASE | re.ASCII,
)
_NUMBER_FIRST = re.compile(r"\W*+\d")


def read_label(text: str, delimiter: str) -> Label | None:
    """The field that a line begins, or None if it begins none."""
    found = _LABEL.match(text)
    if not found:
        return None
    word = found["word"]
    rest = text[found.end() :]
    field = _FIELDS[word.lower()]
    is_proper = bool(found["colon"]) and not found["bullet"] and word.lower() in _NAMES
    is_set_off = found["colon"] or found["dash"] or rest[:1] in ("", "\t", delimiter)
    if is_proper or (field and is_set_off) or (field is Field.START and _NUMBER_FIRST.match(rest)):
        return Label(field, word, rest.strip().lstrip(delimiter).strip(), is_proper)
    return None
