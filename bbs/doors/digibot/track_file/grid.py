"""Tells rows of squares from other lines, and makes a grid of them."""

import html
import re
import unicodedata
from collections import Counter

from bbs.doors.digibot.rules.track import GOAL, KINDS, Grid, check_size
from bbs.doors.digibot.track_file.lines import Line
from bbs.doors.kit import Refused

# Word makes one long dash of two hyphens; other programs make a long dash of each.
_LONG = "‐‑‒–—―−"
_LONG_DASH = re.compile(f"[{_LONG}]")
_LONE_LONG_DASH = re.compile(f"(?<![-{_LONG}])[{_LONG}](?![-{_LONG}])")
_CELL = re.compile(r"""[^\s|¦│,;:./\\"'`‘’“”\[\]()=+]+""")
_ONLY_DASHES = re.compile(f"[-{_LONG}]+")
_LONGEST_ROW = 600
_NARROWEST_MAIL = 60


def is_row(text: str) -> bool:
    """Whether the line is meant as a row, though a square of it may be misspelt."""
    if len(text) > _LONGEST_ROW:
        return False
    squares = _squares(text, "--")
    known = sum(square in KINDS for square in squares)
    return known >= 2 and known * 2 > len(squares)


def is_rule(text: str) -> bool:
    """Whether the line is all dashes, but not in pairs as the squares of a spaced row are."""
    cells = _CELL.findall(text[:_LONGEST_ROW])
    return any(len(cell) > 2 for cell in cells) and all(map(_ONLY_DASHES.fullmatch, cells))


def read_grid(lines: list[Line]) -> Grid:
    rows = _unwrapped(_without_rules(lines))
    if not rows:
        raise Refused("there are no rows of squares, such as | XX | -- | FE |")
    lone = any(_LONE_LONG_DASH.search(row.text) for row in rows)
    readings = [_read(rows, dash) for dash in (("--",) if lone else ("-", "--"))]
    grid = next((grid for grid in readings if len(set(map(len, grid))) == 1), readings[0])
    _check_squares(grid, rows)
    check_size(len(grid[0]), len(grid), rows[0].number)
    _check_goal(grid, rows)
    return grid


def _read(rows: list[Line], long_dash: str) -> Grid:
    return tuple(_squares(row.text, long_dash) for row in rows)


def _squares(text: str, long_dash: str) -> tuple[str, ...]:
    squares: list[str] = []
    plain = unicodedata.normalize("NFKC", _LONG_DASH.sub(long_dash, html.unescape(text))).upper()
    for cell in _CELL.findall(plain):
        pairs = [cell[at : at + 2] for at in range(0, len(cell), 2)]
        is_packed = len(cell) > 3 and any(pair in KINDS for pair in pairs)
        squares += pairs if is_packed else [cell]
    return tuple(squares)


def _without_rules(lines: list[Line]) -> list[Line]:
    """A line of dashes is a row of floor only among rows that have no separators either."""
    rows = [line for line in lines if not is_rule(line.text)]
    if not rows or len(_CELL.findall(rows[0].text)) > 1:
        return rows
    width = len(_squares(rows[0].text, "--"))
    between = range(rows[0].number, rows[-1].number)
    return [
        line
        for line in lines
        if line in rows or line.number in between or len(_squares(line.text, "--")) == width
    ]


def _unwrapped(rows: list[Line]) -> list[Line]:
    """Join rows that a mail program has broken in two."""
    heads, tails = rows[::2], rows[1::2]
    if not tails or len(heads) != len(tails):
        return rows
    if min(len(head.text) for head in heads) < _NARROWEST_MAIL:
        return rows
    if max(len(_squares(tail.text, "--")) for tail in tails) >= len(_squares(heads[0].text, "--")):
        return rows
    pairs = zip(heads, tails, strict=True)
    return [Line(head.number, f"{head.text} {tail.text}") for head, tail in pairs]


def continues_row(previous: str, text: str) -> bool:
    """Whether `text` is the last square or so of a long row, wrapped on to a line of its own."""
    squares = _squares(text[:_LONGEST_ROW], "--")
    return len(previous) >= _NARROWEST_MAIL and len(squares) == 1 and squares[0] in KINDS


def _check_squares(grid: Grid, rows: list[Line]) -> None:
    width = Counter(map(len, grid)).most_common(1)[0][0]
    for squares, row in zip(grid, rows, strict=True):
        for column, square in enumerate(squares):
            if square not in KINDS:
                known = "--, XX, <>, BB, F1 to F4, FE, A0 to A9 and D0 to D9"
                cause = f"{square!r} in column {column} is not a square. There are {known}"
                raise Refused(cause, row.number)
        if len(squares) != width:
            cause = f"this row has {len(squares)} squares, but others have {width}"
            raise Refused(cause, row.number)


def _check_goal(grid: Grid, rows: list[Line]) -> None:
    goals = [
        row.number
        for squares, row in zip(grid, rows, strict=True)
        for square in squares
        if square == GOAL
    ]
    if not goals:
        raise Refused("the track needs an end flag, FE", rows[0].number)
    if len(goals) > 1:
        raise Refused("here is a second end flag, FE. A track has exactly one", goals[1])
