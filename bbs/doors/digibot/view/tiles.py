"""What each square looks like, at three sizes. A track is drawn in the largest that fits.

Tiles are rows of markup. In a tag, X and x stand for the bright and dim colour of the square's
digit, and Z for an ink that shows on x. In the picture, # stands for the digit and @ for the way
that the robot faces.
"""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cache

from bbs.ansi import Screen, write_markup


class Size(Enum):
    """Columns and rows of cells."""

    LARGE = (6, 3)
    MEDIUM = (4, 2)
    SMALL = (2, 1)


class Tile(Enum):
    """Each picture that a square can show."""

    FLOOR = auto()
    DARK_FLOOR = auto()
    TRAIL = auto()
    DARK_TRAIL = auto()
    WALL = auto()
    HOLE = auto()
    BOX = auto()
    FLAG = auto()
    TAKEN_FLAG = auto()
    GOAL = auto()
    STONE = auto()
    DOOR = auto()
    OPEN_DOOR = auto()
    ROBOT = auto()
    HAPPY_ROBOT = auto()
    FALLEN_ROBOT = auto()


_LARGE = {
    Tile.FLOOR: ("{Bb}      ", "{Bb}  ··  ", "{Bb}      "),
    Tile.DARK_FLOOR: ("{kb}░░░░░░", "{kb}░░{Bb}··{kb}░░", "{kb}░░░░░░"),
    Tile.TRAIL: ("{Bb}      ", "{Cb}  ■■  ", "{Bb}      "),
    Tile.DARK_TRAIL: ("{kb}░░░░░░", "{kb}░░{Cb}■■{kb}░░", "{kb}░░░░░░"),
    Tile.WALL: ("{Kw} ▄▄▄▄{K}▌", "{Kw}▐▓▓▓▓{K}▌", "{Kw}▐████{K}▌"),
    Tile.HOLE: ("{K}  __  ", "{K} (__) ", "{K}      "),
    Tile.BOX: ("{Yy}╔════╗", "{Yy}║{ky} >< {Yy}║", "{Yy}╚════╝"),
    Tile.FLAG: ("{Wb} ▐{Wr} # {Rb}►", "{Wb} ▐    ", "{wb} ▀▀   "),
    Tile.TAKEN_FLAG: ("{wb} ▐    ", "{wb} ▐{Wg} √ {Gb}►", "{wb} ▀▀   "),
    Tile.GOAL: ("{Yb}▐{Wk}▀▄▀▄▀", "{Yb}▐{Wk}▀▄▀▄▀", "{Yb}▐{Wb} END "),
    Tile.STONE: ("{Xb} ▄▄▄▄ ", "{Xb}▐{Zx} ## {Xb}▌", "{Xb} ▀▀▀▀ "),
    Tile.DOOR: ("{Xx}╔╦╦╦╦╗", "{Xx}╠╣{Wk}##{Xx}╠╣", "{Xx}╚╩╩╩╩╝"),
    Tile.OPEN_DOOR: ("{Xb}╔    ╗", "{Xb}      ", "{Xb}╚    ╝"),
    Tile.ROBOT: ("{Wb}▄{Wk}▀▀▀▀{Wb}▄", "{Wb}█{Gk}▐▌▐▌{Wb}█", "{Wb}▀{Yr} @@ {Wb}▀"),
    Tile.HAPPY_ROBOT: ("{Wb}▄{Wk}▀▀▀▀{Wb}▄", "{Wb}█{Gk}^  ^{Wb}█", "{Wb}▀{Wr} ♥♥ {Wb}▀"),
    Tile.FALLEN_ROBOT: ("{Y} \\  / ", "{w} ▐{Rk}xx{w}▌ ", "{K}  ▀▀  "),
}
_MEDIUM = {
    Tile.FLOOR: ("{Bb} .  ", "{Bb}    "),
    Tile.DARK_FLOOR: ("{kb}░{Bb}.{kb}░░", "{kb}░░░░"),
    Tile.TRAIL: ("{Cb} ■  ", "{Bb}    "),
    Tile.DARK_TRAIL: ("{kb}░{Cb}■{kb}░░", "{kb}░░░░"),
    Tile.WALL: ("{Kw} ▄▄{K}▌", "{Kw}▐██{K}▌"),
    Tile.HOLE: ("{K} __ ", "{K}(__)"),
    Tile.BOX: ("{Yy}╔══╗", "{Yy}╚══╝"),
    Tile.FLAG: ("{Wb}▐{Wr} #{Rb}►", "{Wb}▐   "),
    Tile.TAKEN_FLAG: ("{wb}▐   ", "{wb}▐{Wg} √{Gb}►"),
    Tile.GOAL: ("{Yb}▐{Wk}▀▄▀", "{Yb}▐{Wb}END"),
    Tile.STONE: ("{Xb}▐{Zx}##{Xb}▌", "{Xb} ▀▀ "),
    Tile.DOOR: ("{Xx}╔{Wk}##{Xx}╗", "{Xx}╚╩╩╝"),
    Tile.OPEN_DOOR: ("{Xb}╔  ╗", "{Xb}╚  ╝"),
    Tile.ROBOT: ("{Wb}█{Gk}■■{Wb}█", "{Yr} @@ "),
    Tile.HAPPY_ROBOT: ("{Wb}█{Gk}^^{Wb}█", "{Wr} ♥♥ "),
    Tile.FALLEN_ROBOT: ("{Y}\\  /", "{w}▐{Rk}xx{w}▌"),
}
_SMALL = {
    Tile.FLOOR: ("{Bb}· ",),
    Tile.DARK_FLOOR: ("{kb}░░",),
    Tile.TRAIL: ("{Cb}∙∙",),
    Tile.DARK_TRAIL: ("{Cb}∙{kb}░",),
    Tile.WALL: ("{Kw}▓▓",),
    Tile.HOLE: ("{K}()",),
    Tile.BOX: ("{Yy}[]",),
    Tile.FLAG: ("{Wr}F#",),
    Tile.TAKEN_FLAG: ("{Wg}F√",),
    Tile.GOAL: ("{Wk}▀▄",),
    Tile.STONE: ("{Zx}o#",),
    Tile.DOOR: ("{Xk}╬#",),
    Tile.OPEN_DOOR: ("{Xb}::",),
    Tile.ROBOT: ("{Yr}☻@",),
    Tile.HAPPY_ROBOT: ("{Wr}☺♥",),
    Tile.FALLEN_ROBOT: ("{R}xx",),
}
_SHEETS: dict[Size, Mapping[Tile, Sequence[str]]] = {
    Size.LARGE: _LARGE,
    Size.MEDIUM: _MEDIUM,
    Size.SMALL: _SMALL,
}

COLOURED_DIGITS = dict(zip("01234", "rgymc", strict=True))
UNMARKED = "?"
_TAG = re.compile(r"\{\w+\}")


def tile_markup(size: Size, which: Tile, mark: str = "") -> list[str]:
    """`mark` is the digit or the arrow, for a tile that has one."""
    dim = COLOURED_DIGITS.get(mark, "w")
    colours = str.maketrans("XxZ", dim.upper() + dim + ("k" if dim == "w" else "W"))
    rows = (_TAG.sub(lambda tag: tag[0].translate(colours), row) for row in _SHEETS[size][which])
    return [row.replace("##", "# ").replace("#", mark).replace("@", mark) for row in rows]


@cache
def tile(size: Size, which: Tile, mark: str = "") -> Screen:
    picture = Screen(*size.value)
    for row, markup in enumerate(tile_markup(size, which, mark)):
        write_markup(picture, 0, row, markup)
    return picture
