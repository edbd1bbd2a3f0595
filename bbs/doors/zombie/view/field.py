"""The land: the season's scene, four quads with lanes between, and what luck did to them."""

from functools import cache, lru_cache
from itertools import product

from bbs.ansi import Box, Colour, Screen, Theme, cell
from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.land import ALL_CELLS, QUAD_SIDE, QUADS, SIDE, Ground, Square
from bbs.doors.zombie.rules.luck import Luck, Report
from bbs.doors.zombie.rules.seasons import Season, season_of
from bbs.doors.zombie.view.art import LAND, YARD, picture

WIDTH = 52
TOP = 6
LANE_ROW = TOP + QUAD_SIDE
SKY = Box(0, 0, WIDTH, TOP)
"""The season's scene, over which luck's cards are drawn."""
_CELL_WIDTH = 3
_QUAD_WIDTH = QUAD_SIDE * _CELL_WIDTH
_C = Colour


def _texture(glyphs: str, style: int) -> list[int]:
    """Cells to scatter at random, so a glyph is as common on the field as it is here."""
    return [cell(glyph, style) for glyph in glyphs]


_TEXTURES = {
    Ground.UNBROKEN: {"unbroken-1": 22, "unbroken-2": 2, "unbroken-3": 2},
    Ground.PLOWED: {"plowed": 1},
    Ground.SEEDLINGS: {"seedling-1": 1, "seedling-2": 1},
    Ground.CROPS: {"leafy-1": 3, "leafy-2": 2},
    Ground.STUBBLE: {"unbroken-1": 5, "stubble": 2},
    Ground.FOULED: {"fouled-1": 1, "fouled-2": 1},
}
"""The tiles of each ground, and how common each is."""
_VERGES = {
    Season.SUMMER: _texture('░░░"', _C.BRIGHT_GREEN.on(_C.GREEN)),
    Season.AUTUMN: _texture("▒▒▒░", _C.BROWN.on(_C.GREEN)),
    Season.WINTER: _texture("██▓", _C.WHITE.on(_C.GREY)),
    Season.SPRING: _texture("     *∙", _C.YELLOW.on(_C.GREEN)),
}
_SNOW_ONE_IN = 14
_MARKS = {
    Luck.DROUGHT: cell("≡", _C.YELLOW.on(_C.RED)),
    Luck.TRACTOR: cell("»", _C.WHITE.on(_C.BROWN)),
    Luck.BIRDS: cell("V", _C.BLACK.on(_C.BROWN)),
    Luck.SELF_SEEDING: cell("∙", _C.WHITE.on(_C.BROWN)),
    Luck.INSECTS: cell("¥", _C.BLACK.on(_C.BROWN)),
    Luck.RAIN: cell("/", _C.BRIGHT_CYAN),
    Luck.ZOMBIES: cell("☻", _C.BRIGHT_GREEN),
    Luck.FREE_HAND: cell("♥", _C.WHITE.on(_C.RED)),
    Luck.TAX: cell("$", _C.WHITE.on(_C.RED)),
    Luck.WINDFALL: cell("$", _C.YELLOW.on(_C.GREEN)),
}
# Luck that changes no cell is strewn on every so many.
_STREWN_APART = 11


def draw(screen: Screen, farm: Farm) -> None:
    """Draws the field as it is now."""
    season = season_of(farm.season)
    screen.paste(backdrop(season))
    for first in range(0, len(ALL_CELLS), QUAD_SIDE):
        grounds = tuple(farm.ground[first : first + QUAD_SIDE])
        screen.paste(_strip(first, grounds, season is Season.WINTER), *_place(first))
    for report in farm.news:
        _draw_luck(screen, report)


def quad_box(quad: int) -> Box:
    """The cells that a quad takes on the screen."""
    square = Square.of_quad(quad)
    return Box(*_place(square.y * SIDE + square.x), _QUAD_WIDTH, QUAD_SIDE)


def quad_with_verges(quad: int) -> Box:
    """A quad's half of the field's width, which has its number at the edge."""
    return quad_box(quad)._replace(x=0 if quad % 2 else WIDTH // 2, width=WIDTH // 2)


def quad_at(x: int, y: int) -> int:
    """The quad that is nearest to a cell of the screen."""
    leftmost = 3 if y > LANE_ROW else 1
    return leftmost + 1 if x >= WIDTH // 2 else leftmost


def _place(at: int) -> tuple[int, int]:
    """A cell's first column and its row on the screen."""
    y, x = divmod(at, SIDE)
    return 1 + x * _CELL_WIDTH + 2 * (x // QUAD_SIDE), TOP + y + y // QUAD_SIDE


@cache
def backdrop(season: Season) -> Screen:
    """The verges and the quads' numbers in a season, which are drawn once."""
    scene = Screen(WIDTH, TOP + SIDE + 1)
    dice = Dice(season)
    for y, x in product(range(TOP, scene.height), range(WIDTH)):
        scene.put(x, y, dice.choice(_VERGES[season]))
    for quad in QUADS:
        x = 0 if quad % 2 else WIDTH - 1
        y = quad_box(quad).y + 2
        scene.fill(Box(x, y, 1, 3), " ", Theme.CHOSEN)
        scene.write(x, y + 1, str(quad), Theme.CHOSEN)
    scene.paste(picture(season.name.lower()))
    return scene


@cache
def _tiles(ground: Ground) -> list[int]:
    return [LAND.sprite(name)[0] for name, count in _TEXTURES[ground].items() for _ in range(count)]


@lru_cache(maxsize=1024)
def _strip(first: int, grounds: tuple[Ground, ...], snowy: bool) -> Screen:
    """One row of one quad. The same row always gets the same cracks and leaves."""
    strip = Screen(_QUAD_WIDTH, 1)
    dice = Dice(first)
    for x in range(_QUAD_WIDTH):
        strip.put(x, 0, dice.choice(_tiles(grounds[x // _CELL_WIDTH])))
        if dice.below(_SNOW_ONE_IN) == 0 and snowy:
            strip.write(x, 0, "*", strip.style_at(x, 0) | _C.WHITE)
    return strip


def _draw_luck(screen: Screen, report: Report) -> None:
    square = report.square
    cells = report.cells if square else ALL_CELLS[::_STREWN_APART]
    for at in cells:
        x, y = _place(at)
        screen.put(x + 1, y, _MARKS[report.luck])
    if square:
        _outline(screen, square, _C.BRIGHT_RED if report.luck.bad else _C.BRIGHT_CYAN)


def draw_horde(screen: Screen, quad: int) -> None:
    """Scatters zombies' heads over a quad."""
    for at in Square.of_quad(quad).cells()[QUAD_SIDE + 2 : -QUAD_SIDE : 3]:
        screen.paste(YARD.picture("head"), *_place(at))


def write_on_lane(screen: Screen, text: str, style: int) -> None:
    """Writes a line on the lane across the middle of the field."""
    screen.write((WIDTH - len(text) - 2) // 2, LANE_ROW, f" {text} ", style)


def _outline(screen: Screen, square: Square, colour: Colour) -> None:
    """Brackets at the corners, which leave the ground between them in view."""
    cells = square.cells()
    (left, top) = _place(cells[0])
    (right, bottom) = _place(cells[-1])
    screen.write(left, top, "╔══", colour)
    screen.write(right, top, "══╗", colour)
    screen.write(left, bottom, "╚══", colour)
    screen.write(right, bottom, "══╝", colour)
    for x in (left, right + _CELL_WIDTH - 1):
        for y in (top + 1, bottom - 1):
            screen.write(x, y, "║", colour)
