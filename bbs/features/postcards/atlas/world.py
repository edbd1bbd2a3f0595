"""Draws the map of the world, with its pins."""

from functools import cache
from pathlib import Path

from bbs.ansi import Colour, Screen, cell
from bbs.ansi.art.files import load_art
from bbs.features.postcards.atlas.globe import Point

HOME = "⌂"
PIN = "♦"
FARTHEST = "▲"
CHOSEN = "☻"

# The edges and the scale of world.pic, in degrees.
_WEST = -169
_NORTH = 79
_CELL_WIDTH, _CELL_HEIGHT = 4.5, 7.2
_ROUTE_STEPS = 120
_MARKS = {
    HOME: Colour.WHITE.on(Colour.MAGENTA),
    PIN: Colour.WHITE.on(Colour.RED),
    FARTHEST: Colour.YELLOW.on(Colour.RED),
    CHOSEN: Colour.YELLOW,
}


@cache
def world() -> Screen:
    """The map without pins."""
    return load_art(Path(__file__).with_name("world.pic"))


def cell_of(point: Point) -> tuple[int, int]:
    """The poles are off the map, so they get its first and last rows."""
    column = int((point.longitude - _WEST) % 360 / _CELL_WIDTH) % world().width
    row = int((_NORTH - point.latitude) / _CELL_HEIGHT)
    return column, max(0, min(row, world().height - 1))


def colours_at(point: Point, around: int = 0) -> set[int]:
    """The map's colours there, and in so many cells to each side."""
    x, y = cell_of(point)
    styles = [world().style_at(at % world().width, y) for at in range(x - around, x + around + 1)]
    return {colour for style in styles for colour in divmod(style, 16)} - {Colour.BLACK}


def mark(glyph: str) -> int:
    """The packed cell for one kind of pin."""
    return cell(glyph, _MARKS[glyph])


def draw_route(chart: Screen, start: Point, end: Point) -> None:
    """The way that a plane would fly, in dots over land and sea."""
    points = (start.towards(end, step / _ROUTE_STEPS) for step in range(1, _ROUTE_STEPS))
    for x, y in set(map(cell_of, points)):
        style = chart.style_at(x, y)
        if chart.glyph_at(x, y) not in _MARKS:
            chart.put(x, y, cell("∙", Colour.WHITE.on(style >> 4 or style)))
