"""Reads .tiles files: pixel sprites, each with the CP437 glyphs that stand in for it.

    # A comment
    tile ghost |{Wb}òó|     a name, and the stand-in as markup; |one|two| has two rows
    ..####.. ..##....       16 lines for each row of cells, and 8 pixels for each cell
    tile ghost-left |{Wb}óò|
    like ghost mirrored     an earlier tile's pixels: as they are, mirrored, flipped or turned

A pixel is # for the stand-in's ink, a dot for its paper, or a colour letter. A cell has two
colours, of which one is dark. A cell of = signs shows its stand-in on every terminal.
"""

import re
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bbs.ansi.colours import LETTERS, Colour
from bbs.ansi.markup import write_markup
from bbs.ansi.output import fonts
from bbs.ansi.screen import HEIGHT, WIDTH, Screen, cell
from bbs.ansi.sprites import Sprite
from bbs.ansi.tile_cells import MAX_TILE_CELLS, TileForm, tile_cell

_CELL_WIDTH, _CELL_HEIGHT = 8, 16
_INK = "#"
_PAPER = "."
_AS_TEXT = "="
_PIXELS = frozenset((_INK, _PAPER, _AS_TEXT, *LETTERS))
_HEADING = re.compile(r"tile\s+(?P<name>\S+)\s+\|(?P<rows>.+)\|")
_CHANGES: dict[str, Callable[[list[str]], list[str]]] = {
    "mirrored": lambda lines: [line[::-1] for line in lines],
    "flipped": lambda lines: lines[::-1],
    "turned": lambda lines: ["".join(column) for column in zip(*lines[::-1], strict=True)],
}


class _Drawing(NamedTuple):
    """One cell's pixels, and the letters of its two colours."""

    bitmap: bytes
    ink: str
    paper: str

    def in_place_of(self, plain: int) -> int:
        style = plain >> 8
        ink = Colour(LETTERS.get(self.ink, style & 0x0F))
        return tile_cell(TileForm(self.bitmap, ink.on(LETTERS.get(self.paper, style >> 4)), plain))


@dataclass
class _Tile:
    """A tile as its file has it."""

    line: int
    stand_in: Screen
    pixels: list[str] = field(default_factory=list)
    drawings: dict[tuple[int, int], _Drawing] = field(default_factory=dict)


class Tiles:
    """The tiles of one file, by name. What it returns is shared, so never change that."""

    def __init__(self, tiles: dict[str, _Tile]) -> None:
        self._tiles = tiles
        self._dressed = lru_cache(maxsize=MAX_TILE_CELLS)(self._dress)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tiles)

    def picture(self, name: str, style: int | None = None, glyphs: str | None = None) -> Screen:
        """The tile, to `paste`. `style` and `glyphs` replace those of its stand-in."""
        return self._dressed(name, style, glyphs)

    def sprite(self, name: str, style: int | None = None, glyphs: str | None = None) -> Sprite:
        """The cells of a tile that is one row high."""
        return self._dressed(name, style, glyphs).rows[0]

    def _dress(self, name: str, style: int | None, glyphs: str | None) -> Screen:
        tile = self._tiles[name]
        picture = tile.stand_in.copy()
        if glyphs is not None and len(glyphs) != picture.width * picture.height:
            raise ValueError(f"{glyphs!r} is not one glyph for each cell of the tile {name}")
        for y, row in enumerate(picture.rows):
            for x in range(picture.width):
                glyph = glyphs[y * picture.width + x] if glyphs else picture.glyph_at(x, y)
                plain = cell(glyph, picture.style_at(x, y) if style is None else style)
                drawing = tile.drawings.get((x, y))
                row[x] = drawing.in_place_of(plain) if drawing else plain
        return picture


def read_tiles(source: str) -> Tiles:
    """Call it once, as the door is imported. Raises ValueError, naming the line."""
    tiles: dict[str, _Tile] = {}
    for number, line in enumerate(source.removeprefix("\ufeff").splitlines(), 1):
        try:
            _read_line(tiles, number, line.strip())
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    for name, tile in tiles.items():
        try:
            _cut_into_cells(tile)
        except ValueError as error:
            raise ValueError(f"line {tile.line}: the tile {name} {error}") from None
    fonts.declare(each.bitmap for tile in tiles.values() for each in tile.drawings.values())
    return Tiles(tiles)


def _read_line(tiles: dict[str, _Tile], number: int, line: str) -> None:
    first, *rest = line.split() or ["#"]
    if first == "#":
        return
    if first == "tile" or not tiles:
        if not (heading := _HEADING.fullmatch(line)):
            raise ValueError("expected 'tile NAME |STAND-IN|'")
        if heading["name"] in tiles:
            raise ValueError(f"there is a tile called {heading['name']} already")
        tiles[heading["name"]] = _Tile(number, _stand_in(heading["rows"].split("|")))
        return
    tile = next(reversed(tiles.values()))
    lines = _borrowed(tiles, *rest) if first == "like" else ["".join(line.split())]
    for pixels in lines:
        if unknown := set(pixels) - _PIXELS:
            raise ValueError(f"{min(unknown)!r} is not #, a dot, = or a colour letter")
        if len(pixels) != (wanted := tile.stand_in.width * _CELL_WIDTH):
            raise ValueError(f"{len(pixels)} pixels, where the stand-in's width needs {wanted}")
    tile.pixels += lines


def _stand_in(rows: list[str]) -> Screen:
    drawn = Screen(WIDTH, len(rows))
    widths = {write_markup(drawn, 0, y, row) for y, row in enumerate(rows)}
    if len(widths) > 1 or not 0 < max(widths) <= WIDTH or len(rows) > HEIGHT:
        raise ValueError("the stand-in's rows must be of one width, and fit on the screen")
    picture = Screen(max(widths), len(rows))
    picture.rows = [array("H", row[: picture.width]) for row in drawn.rows]
    return picture


def _borrowed(tiles: dict[str, _Tile], name: str = "", *changes: str) -> list[str]:
    if name not in tiles or not set(changes) <= set(_CHANGES):
        raise ValueError(f"expected 'like', an earlier tile, and any of: {', '.join(_CHANGES)}")
    lines = tiles[name].pixels
    for change in changes:
        lines = _CHANGES[change](lines)
    return lines


def _cut_into_cells(tile: _Tile) -> None:
    if len(tile.pixels) != (wanted := tile.stand_in.height * _CELL_HEIGHT):
        raise ValueError(f"has {len(tile.pixels)} lines of pixels, and needs {wanted}")
    for y in range(tile.stand_in.height):
        lines = tile.pixels[y * _CELL_HEIGHT :][:_CELL_HEIGHT]
        for x in range(tile.stand_in.width):
            pixels = "".join(line[x * _CELL_WIDTH :][:_CELL_WIDTH] for line in lines)
            if set(pixels) != {_AS_TEXT}:
                tile.drawings[x, y] = _drawing(pixels, f"cell {x + 1} of row {y + 1}")


def _drawing(pixels: str, where: str) -> _Drawing:
    used = sorted(set(pixels))
    papers = [each for each in used if each == _PAPER or each.islower()] or [_PAPER]
    inks = [each for each in used if each != papers[0]]
    if len(inks) > 1 or _AS_TEXT in used:
        raise ValueError(f"has {' '.join(used)} in {where}; a cell has two colours, one dark")
    ink = inks[0] if inks else _INK
    bits = int("".join("01"[pixel == ink] for pixel in pixels), 2)
    return _Drawing(bits.to_bytes(_CELL_HEIGHT), ink, papers[0])
