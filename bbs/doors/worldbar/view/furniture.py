"""The empty room. Tables are wood and chairs are outlines, which leaves solid colour to guests."""

from enum import Enum
from functools import cache
from pathlib import Path

from bbs.ansi import Colour, Screen, read_picture
from bbs.doors.worldbar.rules import CHAIRS, STOOLS, TABLES, Chair, Country, Table
from bbs.doors.worldbar.view.cards import LOOKS

_LEFT, _TOP, _CELL_WIDTH = 1, 3, 5
_FIRST_STOOL, _STOOLS_TO_A_ROW = (5, 4), 5

_NORTH, _SOUTH, _WEST, _EAST = (-1, 0), (1, 0), (0, -1), (0, 1)
# A chair opens toward its table, and a shared one both ways.
_CHAIR_SHAPES: dict[tuple[tuple[int, int], ...], str] = {
    (_SOUTH,): "┌┐",
    (_NORTH,): "└┘",
    (_EAST,): " [",
    (_WEST,): "] ",
    (_NORTH, _SOUTH): "├┤",
    (_WEST, _EAST): "][",
}


class Setting(Enum):
    """How a table is drawn: its two ends, their colour, and the style of its name."""

    OPEN = ("▐▌", Colour.BROWN, Colour.BLACK.on(Colour.BROWN))
    POINTED_AT = ("██", Colour.WHITE, Colour.BLACK.on(Colour.BROWN))
    FULL = ("  ", Colour.BROWN, Colour.DARK_GREY)


def chair_at(chair: Chair) -> tuple[int, int]:
    return _cell_at(chair.row, chair.column)


def stool_at(stool: int) -> tuple[int, int]:
    rows, columns = divmod(stool, _STOOLS_TO_A_ROW)
    return _cell_at(_FIRST_STOOL[0] + rows, _FIRST_STOOL[1] + columns)


def table_at(table: Table) -> tuple[int, int]:
    return _cell_at(table.row, table.column)


def _cell_at(row: int, column: int) -> tuple[int, int]:
    return _LEFT + column * _CELL_WIDTH, _TOP + row


@cache
def empty_room() -> Screen:
    room = read_picture(Path(__file__).with_name("room.pic").read_text("utf-8"))
    for table in TABLES:
        draw_table(room, table, Setting.OPEN)
    for chair in CHAIRS:
        _draw_chair(room, chair)
    for stool, value in enumerate(STOOLS):
        x, y = stool_at(stool)
        x = room.write(x, y, f"{value:>+3}", Colour.GREEN if value > 0 else Colour.GREY)
        room.write(x, y, "╥", Colour.BROWN)
    return room


def draw_table(screen: Screen, table: Table, setting: Setting) -> None:
    x, y = table_at(table)
    screen.paste(_table_top(table.country, setting), x - 1, y)


@cache
def _table_top(country: Country, setting: Setting) -> Screen:
    top, ((left, right), ends, style) = Screen(6, 1), setting.value
    top.write(0, 0, f"{left}    {right}", ends)
    top.write(1, 0, f"{country.name}■", style)
    if setting is not Setting.FULL:
        top.write(4, 0, "■", LOOKS[country].bright.on(Colour.BROWN))
    return top


def _draw_chair(room: Screen, chair: Chair) -> None:
    x, y = chair_at(chair)
    ways = tuple((table.row - chair.row, table.column - chair.column) for table in chair.tables)
    shape = _CHAIR_SHAPES[ways]
    room.write(x + 1, y, shape[0], LOOKS[chair.tables[0].country].bright)
    room.write(x + 2, y, shape[1], LOOKS[chair.tables[-1].country].bright)
