"""The empty room. Its furniture is wood and outlines, which leaves solid colour to the guests."""

from enum import Enum
from functools import cache

from bbs.ansi import Box, Colour, Screen, read_picture
from bbs.doors.worldbar.rules import STOOLS, Chair, Country, Table
from bbs.doors.worldbar.view.cards import FOLDER, LOOKS, TILES
from bbs.doors.worldbar.view.layout import CHAIR_SLOTS, STOOL_SLOTS, TABLE_BOXES

_NORTH = (-1, 0)
_SOUTH = (1, 0)
_WEST = (0, -1)
_EAST = (0, 1)
# By where a chair's tables are. One that two tables share has no back.
_CHAIR_TILES: dict[tuple[tuple[int, int], ...], str] = {
    (_SOUTH,): "chair",
    (_NORTH,): "chair",
    (_EAST,): "chair-east",
    (_WEST,): "chair-west",
    (_NORTH, _SOUTH): "bench",
    (_WEST, _EAST): "bench",
}
_PROPS = {"bottles": [(25, 6), (36, 6)], "barman": [(31, 5)], "palm": [(15, 7), (48, 7)]}


class TableState(Enum):
    """How a table is drawn: the colour of its wood, and the style of its name."""

    OPEN = (Colour.BROWN, Colour.BLACK.on(Colour.BROWN))
    POINTED_AT = (Colour.YELLOW, Colour.BLACK.on(Colour.BROWN))
    FULL = (Colour.DARK_GREY, Colour.DARK_GREY)


@cache
def empty_room() -> Screen:
    """The room before any guest has come, which is drawn once."""
    room = Screen()
    room.paste(read_picture((FOLDER / "room.pic").read_text("utf-8")))
    for name, places in _PROPS.items():
        for x, y in places:
            room.paste(TILES.picture(name), x, y)
    for table in TABLE_BOXES:
        draw_table(room, table, TableState.OPEN)
    for chair in CHAIR_SLOTS:
        draw_chair(room, chair)
    for slot, value in zip(STOOL_SLOTS, STOOLS, strict=True):
        room.write(slot.x, slot.y, f"{value:>+3}", Colour.GREEN if value > 0 else Colour.GREY)
        room.paste(TILES.picture("stool"), slot.x + 3, slot.y)
    return room


def draw_table(screen: Screen, table: Table, state: TableState) -> None:
    """Draws one table."""
    box = TABLE_BOXES[table]
    screen.paste(_table(table.country, state), box.x, box.y)


@cache
def _table(country: Country, state: TableState) -> Screen:
    picture = Screen(7, 2)
    (wood, label) = state.value
    picture.paste(TILES.picture(f"flag-{country.name}"), 2, 0)
    if state is not TableState.FULL:
        picture.paste(TILES.picture("glass"), 1, 0)
        picture.paste(TILES.picture("candle"), 5, 0)
    picture.paste(TILES.picture("table-west", wood), 0, 1)
    picture.write(2, 1, country.name, label)
    picture.paste(TILES.picture("table-east", wood), 5, 1)
    return picture


def draw_chair(screen: Screen, chair: Chair, colour: Colour | None = None) -> None:
    """With no colour given, each half takes that of one of its tables."""
    slot = CHAIR_SLOTS[chair]
    ways = tuple((table.row - chair.row, table.column - chair.column) for table in chair.tables)
    x = slot.x + (ways != (_WEST,))
    for half, table in enumerate((chair.tables[0], chair.tables[-1])):
        picture = TILES.picture(_CHAIR_TILES[ways], colour or LOOKS[table.country].bright)
        screen.paste(picture, x + half, slot.y + slot.height - 1, Box(half, 0, 1, 1))
