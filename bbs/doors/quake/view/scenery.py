"""A map's fixed picture, prepared twice: as it looks in sight, and out of it."""

from dataclasses import dataclass
from functools import lru_cache

from bbs.ansi import Colour, Screen, Sprite, sprite
from bbs.doors.quake.rules.level import Level, Style
from bbs.doors.quake.view.sprites import TILES, stamp

_MASONRY = {
    Style.BRICK: (Colour.BROWN, "brick"),
    Style.STEEL: (Colour.CYAN, "steel"),
    Style.MOSS: (Colour.GREEN, "brick"),
}
"""A wall's colour, and the tile of the side that faces south."""

NOTHING = sprite("  ", Colour.GREY)
FLOOR, DARK, LAVA = map(TILES.sprite, ("floor", "dark", "lava"))
ROCKET_LIT = sprite("░░", Colour.YELLOW)
CHASM = sprite("││", Colour.BLUE)
CLIFF = sprite("▀▀", Colour.DARK_GREY)


@dataclass(frozen=True)
class Scenery:
    """A level's fixed picture, lit and unlit."""

    lit: Screen
    dim: Screen


@lru_cache(maxsize=8)
def scenery_of(level: Level) -> Scenery:
    """A level's scenery, which is painted once."""
    scenery = Scenery(Screen(2 * level.width, level.height), Screen(2 * level.width, level.height))
    for tile in range(level.width * level.height):
        x, y = level.place(tile)
        picture = _wall(level, tile) if tile in level.walls else _ground(level, tile)
        stamp(scenery.lit, x, y, picture)
        stamp(scenery.dim, x, y, NOTHING if picture == FLOOR else picture)
    return scenery


def _wall(level: Level, tile: int) -> Sprite:
    colour, side = _MASONRY[level.style]
    below = tile + level.width
    shows_side = below < level.width * level.height and below not in level.walls
    # The colour is the paper, or in ASCII a wall would be drawn just as the floor is.
    return TILES.sprite(side if shows_side else "rock", Colour.BLACK.on(colour))


def _ground(level: Level, tile: int) -> Sprite:
    if tile in level.lava:
        return LAVA
    if tile in level.chasm:
        return CHASM if tile - level.width in level.chasm else CLIFF
    return DARK if tile in level.dark else FLOOR
