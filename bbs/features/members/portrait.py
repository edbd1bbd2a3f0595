"""A small face for each card, made from its name."""

import zlib
from functools import lru_cache

from bbs.ansi import Box, Colour, Screen, read_picture
from bbs.doors.kit import Dice

_HAIR = (
    (" ▄██████▄ ", "██▀▀▀▀▀▀██"),
    (" ▄██████▄ ", " ███▀▀  ▀ "),
    (" ▄ █▄▄█ ▄ ", " █▀▀▀▀▀▀█ "),
    ("  ██████  ", "▀▀▀▀▀▀▀▀▀▀"),
    ("   ▄██▄   ", " ▀  ▀▀  ▀ "),
)
_EYES = (" o  o ", " ■  ■ ", "▀█▀▀█▀", " ^  ^ ", " ■  - ", "-O--O-")
_MOUTHS = (" └──┘ ", " ╘══╛ ", " ───┘ ", " ▀▄▄▀ ", " ▄▀▀▄ ")
_HAIR_COLOURS = (Colour.YELLOW, Colour.DARK_GREY, Colour.BRIGHT_RED, Colour.WHITE, Colour.RED)
_CLOTHES = (Colour.BLUE, Colour.GREEN, Colour.CYAN, Colour.MAGENTA, Colour.BRIGHT_BLUE)
# The left half, in pixels. 1 is its paint and 2 its lamps.
_ROBOT = ("....2", "....w", ".wwww", ".w22w", "1w22w", ".wwww", ".w.W.", "..www", ".1111", "11121")


@lru_cache(maxsize=64)
def portrait(name: str, *, robot: bool) -> Screen:
    """10 cells by 5."""
    dice = Dice(zlib.crc32(name.lower().encode()))
    if robot:
        inks = str.maketrans("12", dice.choice("bgcmr") + dice.choice("CGMY"))
        return read_picture("\n".join((half + half[::-1]).translate(inks) for half in _ROBOT))
    face, skin = Screen(10, 5), dice.choice((Colour.BROWN, Colour.GREY))
    face.fill(Box(1, 1, 8, 3), " ", Colour.BLACK.on(skin))
    hair = dice.choice(_HAIR_COLOURS)
    for y, row in enumerate(dice.choice(_HAIR)):
        for x, glyph in enumerate(row):
            face.write(x, y, glyph, hair.on(face.style_at(x, y) >> 4))
    face.write(2, 2, dice.choice(_EYES), Colour.BLACK.on(skin))
    face.write(2, 3, dice.choice(_MOUTHS), Colour.BLACK.on(skin))
    clothes = dice.choice(_CLOTHES)
    face.write(0, 4, "▄▄▄▄▄▄▄▄▄▄", clothes)
    face.write(3, 4, "▄▄▄▄", clothes.on(skin))
    return face
