"""Tells rows of squares from other lines, and makes a grid of them."""

import re
from collections import Counter

from bbs.doors.digibot.rules.track import GOAL, KINDS, MAX_COLUMNS, SMALLEST_SIDE, Grid, check_size
from bbs.doors.digibot.track_file.lines import NARROWEST_MAIL, Line
from bbs.doors.kit import Refused, Work, tidying

# Word makes one long dash of two hyphens; other programs make a long dash of each.
_LONE_LONG_DASH = re.compile(
    f"(?<![-{tidying.LONG_DASHES}])[{tidying.LONG_DASHES}](?![-{tidying.LONG_DASHES}])"
)
_CELL = re.compile(r"""[^\s|¦│┃║,;:./\\"'`‘’“”\[\]()=+]+""")
_ONLY_DASHES = re.compile(f"[-{tidying.LONG_DASHES}]+")
_MAX_ROW_LENGTH = 600
_BARS = ("|", "¦", "│")


def is_row(text: str) -> bool:
    """Whether the line is meant as a row, though a square of it may be misspelt."""
    if len(text) > _MAX_ROW_LENGTH:
        return False
    squares = _squares(text, "--")
    known = sum(square in KINDS for square in squares)
    if known >= 2 and known * 2 > len(squares):
        return True
    # Between bars one good square is enough, or a badly misspelt row would pass for prose.
    is_barred = text.startswith(_BARS) and len(squares) >= SMALLEST_SIDE
    return is_barred and (known > 0 or "-" in squares) and max(map(len, squares)) <= 2


def width_of(text: str) -> int:
    """How many squares a line would hold, if it were a row."""
    return len(_squares(text, "--"))


def is_rule(text: str) -> bool:
    """Whether the line is all dashes, but not in pairs as the squares of a spaced row are."""
    cells = _CELL.findall(text[:_MAX_ROW_LENGTH])
    return any(len(cell) > 2 for cell in cells) and all(map(_ONLY_DASHES.fullmatch, cells))


def read_grid(lines: list[Line]) -> Work[Grid]:
    """Makes a grid of rows. Refused, with the line, if they don't form one."""
    rows = _unwrapped(_without_rules(lines))
    if not rows:
        raise Refused("there are no rows of squares, such as | XX | -- | FE |")
    lone = any(_LONE_LONG_DASH.search(row.text) for row in rows)
    readings = []
    long_dashes = ("--",) if lone else ("-", "--")
    for long_dash in long_dashes:
        readings.append((yield from _read(rows, long_dash)))
    grid = next((grid for grid in readings if len(set(map(len, grid))) == 1), readings[0])
    _check_squares(grid, rows)
    check_size(len(grid[0]), len(grid), rows[0].number)
    _check_goal(grid, rows)
    return grid


def _read(rows: list[Line], long_dash: str) -> Work[Grid]:
    grid = []
    for row in rows:
        grid.append(_squares(row.text, long_dash))
        yield
    return tuple(grid)


def _squares(text: str, long_dash: str) -> tuple[str, ...]:
    squares: list[str] = []
    plain = tidying.as_typed(text, long_dash).upper()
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
    width = width_of(rows[0].text)
    between = range(rows[0].number, rows[-1].number)
    return [
        line
        for line in lines
        if line in rows or line.number in between or width_of(line.text) == width
    ]


def _unwrapped(rows: list[Line]) -> list[Line]:
    """Join rows that a mail program has broken in two or three."""
    for count in (2, 3):
        groups = [rows[at : at + count] for at in range(0, len(rows), count)]
        if len(rows) % count == 0 and all(map(_is_one_row, groups)):
            return [Line(each[0].number, " ".join(part.text for part in each)) for each in groups]
    return rows


def _is_one_row(parts: list[Line]) -> bool:
    head = parts[0].text
    tail = parts[-1].text
    if any(len(part.text) < NARROWEST_MAIL for part in parts[:-1]) or width_of(head) > MAX_COLUMNS:
        return False
    # Parts of one length are told from whole rows by the bar that is missing at the break.
    is_cut = head.endswith(_BARS) != parts[1].text.startswith(_BARS)
    is_barred = head.startswith(_BARS) and tail.endswith(_BARS)
    return width_of(tail) < width_of(head) or (is_cut and is_barred)


def continues_row(previous: str, text: str) -> bool:
    """Whether `text` is the last square or so of a long row, wrapped on to a line of its own."""
    squares = _squares(text[:_MAX_ROW_LENGTH], "--")
    return len(previous) >= NARROWEST_MAIL and len(squares) == 1 and squares[0] in KINDS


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
