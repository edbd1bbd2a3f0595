"""A small face for each card, made from its name."""

import zlib
from functools import lru_cache

from bbs.ansi import Screen, read_picture
from bbs.doors.kit import Dice

# Left halves, in pixels. 1 is clothes or paint, 2 hair or lamps, 3 skin and 4 the backdrop.
# 5 is beside the face, where long hair hangs.
_SHORT_HAIR = (
    ("44422", "44222", "42222", "42333"),
    ("44111", "44111", "11111", "42333"),
    ("44444", "44333", "42333", "42333"),
    ("42424", "42222", "42222", "42323"),
)
_LONG_HAIR = (("44422", "44222", "42222", "22233"), ("44442", "44222", "42222", "22333"))
_EYES = (("533k3", "53333"), ("53wk3", "53333"), ("5kkkk", "53kk3"))
_MOUTHS = (("53k33", "553kk"), ("53333", "5533k"), ("533ww", "55333"))
_WHISKERS = (("53222", "55333"), ("52333", "5222k"))
_SHOULDERS = ("44133", "41111")
_ROBOT = ("....2", "....w", ".wwww", ".w22w", "1w22w", ".wwww", ".w.W.", "..www", ".1111", "11121")


@lru_cache(maxsize=64)
def portrait(name: str, *, robot: bool) -> Screen:
    """10 cells by 5."""
    dice = Dice(zlib.crc32(name.lower().encode()))
    if robot:
        return _mirrored(_ROBOT, dice.choice("bgcmr") + dice.choice("CGMY") + "...")
    top = dice.choice(_SHORT_HAIR + _LONG_HAIR)
    is_long = top in _LONG_HAIR
    mouth = dice.choice(_MOUTHS if is_long else _MOUTHS + _WHISKERS)
    clothes_and_backdrop = dice.choice(("Gb", "Cb", "bc", "mc", "bg", "mg", "Cm", "Gm"))
    hair_and_skin = dice.choice(("yR", "rR", "wR", "YR", "wy", "Ky", "ry"))
    beside = hair_and_skin[0] if is_long else clothes_and_backdrop[1]
    inks = clothes_and_backdrop[0] + hair_and_skin + clothes_and_backdrop[1] + beside
    return _mirrored((*top, *dice.choice(_EYES), *mouth, *_SHOULDERS), inks)


def _mirrored(halves: tuple[str, ...], inks: str) -> Screen:
    colours = str.maketrans("12345", inks)
    return read_picture("\n".join((half + half[::-1]).translate(colours) for half in halves))
