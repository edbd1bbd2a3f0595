"""Reads a map's text: a few `name: value` lines, then one character for each tile."""

import re
from dataclasses import dataclass

from bbs.doors.kit import Refused, tidying
from bbs.doors.quake.rules.level import Level, Style
from bbs.doors.quake.rules.numbers import (
    FULL_HEALTH,
    GREEN_ARMOUR,
    MEGAHEALTH,
    RED_ARMOUR,
    YELLOW_ARMOUR,
    Ammo,
    AmmoBox,
    HealthBox,
    Item,
    Power,
    Weapon,
)

MAX_BYTES = 32 * 1024
MAX_COLUMNS, MAX_ROWS = 64, 48
MAX_ITEMS = 200
MIN_STARTS = 4
MAX_STARTS = 32
MAX_TITLE_LENGTH = 16

WALL, OUTSIDE, FLOOR, DARK, LAVA, CHASM, START = "# .%~_@"
ITEMS: dict[str, Item] = {
    "s": AmmoBox(Ammo.SHELLS, 20, coin=1),
    "S": AmmoBox(Ammo.SHELLS, 40, coin=2),
    "n": AmmoBox(Ammo.NAILS, 25, coin=1),
    "N": AmmoBox(Ammo.NAILS, 50, coin=2),
    "r": AmmoBox(Ammo.ROCKETS, 5, coin=1),
    "R": AmmoBox(Ammo.ROCKETS, 10, coin=2),
    "c": AmmoBox(Ammo.CELLS, 6, coin=1),
    "C": AmmoBox(Ammo.CELLS, 12, coin=2),
    "h": HealthBox(15, FULL_HEALTH, coin=1),
    "H": HealthBox(25, FULL_HEALTH, coin=2),
    "M": MEGAHEALTH,
    "G": GREEN_ARMOUR,
    "Y": YELLOW_ARMOUR,
    "A": RED_ARMOUR,
    "3": Weapon.SUPER_SHOTGUN,
    "4": Weapon.NAILGUN,
    "5": Weapon.SUPER_NAILGUN,
    "6": Weapon.GRENADE_LAUNCHER,
    "7": Weapon.ROCKET_LAUNCHER,
    "8": Weapon.THUNDERBOLT,
    "Q": Power.QUAD,
    "P": Power.PENTAGRAM,
    "I": Power.RING,
}
_FOOTING = FLOOR + DARK + START + "".join(ITEMS)
_LEGEND = _FOOTING + WALL + OUTSIDE + LAVA + CHASM
_HEADINGS = ("title", "style")
_HEADING = re.compile(r"\s*([A-Za-z]+)\s*[:=]\s*(.*)")


@dataclass(frozen=True)
class _Row:
    """A row of the map, with its line in the file."""

    line: int
    text: str


def read_map(name: str, data: bytes) -> Level:
    """Raises Refused, with the line and the cause."""
    if len(data) > MAX_BYTES:
        raise Refused(f"a map is at most {MAX_BYTES // 1024} KB")
    headings, rows = _split(
        tidying.without_letter(tidying.without_cells(tidying.tidy_file(data)), _is_content)
    )
    _check_rows(rows)
    width = max(len(row.text) for row in rows)
    grid = "".join(row.text.ljust(width) for row in rows)

    def tiles(marks: str) -> frozenset[int]:
        return frozenset(tile for tile, mark in enumerate(grid) if mark in marks)

    level = Level(
        name=name,
        title=headings.get("title", name),
        style=Style(headings.get("style", Style.BRICK).lower()),
        width=width,
        height=len(rows),
        walls=tiles(WALL + OUTSIDE),
        footing=tiles(_FOOTING),
        dark=tiles(DARK),
        lava=tiles(LAVA),
        chasm=tiles(CHASM),
        starts=tuple(sorted(tiles(START))),
        items={tile: ITEMS[mark] for tile, mark in enumerate(grid) if mark in ITEMS},
    )
    _check_enclosed(level, rows, tiles(OUTSIDE))
    _check_contents(level, rows)
    _check_joined(level, rows)
    return level


def _is_content(line: str) -> bool:
    heading = _HEADING.fullmatch(line)
    return (
        heading[1].lower() in _HEADINGS
        if heading
        else tidying.as_typed(line).strip().startswith(WALL)
    )


def _split(text: str) -> tuple[dict[str, str], list[_Row]]:
    headings: dict[str, str] = {}
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(";"):
            continue
        if heading := _HEADING.fullmatch(line):
            name = heading[1].lower()
            value = " ".join(heading[2].split())
            _check_heading(name, value, number)
            if headings.setdefault(name, value) != value:
                raise Refused(f"the map already has a {name}", number)
        else:
            rows.append(_Row(number, tidying.as_typed(line).rstrip().expandtabs()))
    return headings, rows


def _check_heading(name: str, value: str, line: int) -> None:
    if name not in _HEADINGS:
        raise Refused(f"{name[:20]!r} is no heading; there are title and style", line)
    if name == "title" and not 0 < len(value) <= MAX_TITLE_LENGTH:
        raise Refused(f"a title has 1 to {MAX_TITLE_LENGTH} characters, not {len(value)}", line)
    if name == "style" and value.lower() not in tuple(Style):
        raise Refused(f"{value[:20]!r} is no style; there are {', '.join(Style)}", line)


def _check_rows(rows: list[_Row]) -> None:
    if not rows:
        raise Refused("the file has no rows of tiles", 1)
    if len(rows) > MAX_ROWS:
        raise Refused(f"a map has at most {MAX_ROWS} rows", rows[MAX_ROWS].line)
    for row in rows:
        for column, mark in enumerate(row.text, 1):
            if mark not in _LEGEND:
                raise Refused(
                    f"{mark!r} in column {column} is no tile; a comment starts with ';'", row.line
                )
        if len(row.text) > MAX_COLUMNS:
            raise Refused(f"a row has at most {MAX_COLUMNS} tiles, not {len(row.text)}", row.line)


def _fault(level: Level, rows: list[_Row], tile: int, cause: str) -> Refused:
    x, y = level.place(tile)
    return Refused(f"{rows[y].text[x]!r} in column {x + 1} {cause}", rows[y].line)


def _check_enclosed(level: Level, rows: list[_Row], outside: frozenset[int]) -> None:
    ring = [level.tile(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    for tile in sorted(level.footing | level.lava | level.chasm):
        x, y = level.place(tile)
        on_edge = x in (0, level.width - 1) or y in (0, level.height - 1)
        if on_edge or any(tile + step in outside for step in ring):
            raise _fault(level, rows, tile, "is open to the outside; wall it in with '#'")


def _check_contents(level: Level, rows: list[_Row]) -> None:
    starts = level.starts
    last = rows[-1].line
    if len(starts) < MIN_STARTS:
        raise Refused(f"the map ends with {len(starts)} starts ('@') of {MIN_STARTS}", last)
    if len(starts) > MAX_STARTS:
        raise _fault(level, rows, starts[MAX_STARTS], f"is over the {MAX_STARTS} starts allowed")
    if len(level.items) > MAX_ITEMS:
        extra = list(level.items)[MAX_ITEMS]
        raise _fault(level, rows, extra, f"is over the {MAX_ITEMS} items allowed")
    if not any(isinstance(item, AmmoBox | HealthBox) for item in level.items.values()):
        raise Refused("the map ends with no ammunition or health, so no coin can appear", last)


def _check_joined(level: Level, rows: list[_Row]) -> None:
    first = level.starts[0]
    if sealed := level.footing.difference(level.spread(first)):
        raise _fault(level, rows, min(sealed), "is walled off from the first start")
    if marooned := set(level.starts).difference(level.spread(first, on_foot=True)):
        raise _fault(level, rows, min(marooned), "can't be reached on foot from the first start")
