"""How the things in a house look."""

from bbs.ansi import Colour, Sprite, sprite
from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.doors.quake.view.scenery import DARK, LAVA
from bbs.doors.quake.view.sprites import TILES


def _box(paper: Colour, sign: str) -> Sprite:
    return TILES.sprite("box", Colour.YELLOW.on(paper), f"■{sign}")


def _guard(paper: Colour, initial: str) -> Sprite:
    return TILES.sprite("enemy", Colour.WHITE.on(paper), f"☻{initial}")


BOX = _box(Colour.GREEN, "$")
"""A raider sees a decoy as this too."""
WAY_OUT = sprite("▼▼", Colour.BLACK.on(Colour.GREEN))
SEARCHED = sprite("░░", Colour.BLUE)
SPLINTERED = sprite("╫·", Colour.YELLOW.on(Colour.RED))
TIP = sprite("??", Colour.YELLOW)
FOOTPRINT = sprite("• ", Colour.BRIGHT_GREEN)
PIECES = {
    Ware.WALL: TILES.sprite("brick", Colour.GREY.on(Colour.BROWN)),
    Ware.ALCOVE: DARK,
    Ware.DECOY: _box(Colour.MAGENTA, "?"),
    Ware.LAVA: LAVA,
    Ware.DOOR: sprite("╫╫", Colour.BLACK.on(Colour.BROWN)),
    Ware.WATCHMAN: _guard(Colour.BLUE, "W"),
    Ware.BOUNCER: _guard(Colour.MAGENTA, "B"),
    Ware.CAPTAIN: _guard(Colour.RED, "C"),
}
