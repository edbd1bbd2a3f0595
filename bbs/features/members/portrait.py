"""A small face for each card, made from its name."""

import zlib
from functools import lru_cache

from bbs.ansi import Screen, read_picture
from bbs.doors.kit import Dice

# The left half of each part. 1 is hair, 2 skin, 3 clothes and 4 eyes.
_HAIR = (
    ("..111", ".1111", ".1222"),
    ("..111", "11111", "11122"),
    (".1.1.", ".1111", ".1212"),
    ("..333", ".3333", "33333"),
    ("....1", "..221", ".2222"),
)
_EYES = ((".2.22", ".2222"), ("12.22", "12222"), (".4.44", ".2222"), ("22.22", ".2222"))
_MOUTHS = ((".2.22", "..2.."), (".22..", "..222"), (".1211", "..111"), (".22WW", "..222"))
_SHOULDERS = ("...22", ".3332", "33333")
_ROBOT = ("....4", "....w", ".wwww", ".w44w", "3w44w", ".wwww", ".w.W.", "..www", ".3333", "33343")


@lru_cache(maxsize=64)
def portrait(name: str, *, robot: bool) -> Screen:
    """10 cells by 5."""
    dice = Dice(zlib.crc32(name.lower().encode()))
    hair_and_skin = dice.choice(("Yy", "Ky", "rw", "yw", "Wy", "Rw", "yR", "KR", "Yw"))
    inks = str.maketrans("1234", hair_and_skin + dice.choice("bgcmrB") + dice.choice("CGM"))
    face = (*dice.choice(_HAIR), *dice.choice(_EYES), *dice.choice(_MOUTHS), *_SHOULDERS)
    halves = _ROBOT if robot else face
    return read_picture("\n".join((half + half[::-1]).translate(inks) for half in halves))
