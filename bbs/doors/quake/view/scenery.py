"""A map's fixed picture, prepared twice: as it looks in sight, and out of it."""

from dataclasses import dataclass
from functools import lru_cache

from bbs.ansi import Colour, Screen
from bbs.doors.quake.rules.level import Level, Style
from bbs.doors.quake.view.sprites import Sprite, sprite, stamp


@dataclass(frozen=True)
class _Masonry:
    top: Sprite
    faces: tuple[Sprite, Sprite]
    """The side that faces the viewer, in two patterns that alternate."""


_MASONRY = {
    Style.BRICK: _Masonry(
        sprite("  ", Colour.BLACK.on(Colour.BROWN)),
        (sprite("╤╧", Colour.BLACK.on(Colour.RED)), sprite("╤╧", Colour.BLACK.on(Colour.RED))),
    ),
    Style.STEEL: _Masonry(
        sprite("  ", Colour.BLACK.on(Colour.CYAN)),
        (sprite("╥─", Colour.CYAN.on(Colour.BLUE)), sprite("╥─", Colour.CYAN.on(Colour.BLUE))),
    ),
    Style.MOSS: _Masonry(
        sprite("▒▒", Colour.GREEN),
        (sprite("╤╧", Colour.BLACK.on(Colour.GREEN)), sprite("╤╧", Colour.BLACK.on(Colour.GREEN))),
    ),
}

NOTHING = sprite("  ", Colour.GREY)
FLOOR = sprite("░░", Colour.DARK_GREY)
DARK = sprite("::", Colour.BLUE)
ROCKET_LIT = sprite("░░", Colour.BROWN)
LAVA = (sprite("≈~", Colour.YELLOW.on(Colour.RED)), sprite("~≈", Colour.BRIGHT_RED.on(Colour.RED)))
CHASM = sprite("░░", Colour.BLUE)
CLIFF = sprite("▀▀", Colour.DARK_GREY)


@dataclass(frozen=True)
class Scenery:
    lit: Screen
    dim: Screen


@lru_cache(maxsize=8)
def scenery_of(level: Level) -> Scenery:
    scenery = Scenery(Screen(2 * level.width, level.height), Screen(2 * level.width, level.height))
    for tile in range(level.width * level.height):
        x, y = level.place(tile)
        picture = _wall(level, tile) if tile in level.walls else _ground(level, tile)
        stamp(scenery.lit, x, y, picture)
        stamp(scenery.dim, x, y, NOTHING if picture is FLOOR else picture)
    return scenery


def _wall(level: Level, tile: int) -> Sprite:
    masonry, (x, y) = _MASONRY[level.style], level.place(tile)
    if y + 1 < level.height and tile + level.width not in level.walls:
        return masonry.faces[x % 2]
    return masonry.top


def _ground(level: Level, tile: int) -> Sprite:
    if tile in level.lava:
        return LAVA[sum(level.place(tile)) % 2]
    if tile in level.chasm:
        return CHASM if tile - level.width in level.chasm else CLIFF
    return DARK if tile in level.dark else FLOOR
