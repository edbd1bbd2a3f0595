"""Draws the league's first three on a podium."""

from collections.abc import Sequence

from bbs.ansi import Colour, Screen, Theme, clip, write_markup
from bbs.board.services.league import BoardStanding
from bbs.text import counted

MEDALS = {1: Colour.YELLOW, 2: Colour.WHITE, 3: Colour.BRIGHT_RED}

_WIDTH = 24
_STEPS = ((28, 3, Colour.BROWN), (4, 2, Colour.CYAN), (52, 1, Colour.RED))
"""For first to third: the column, the height and the colour."""
_CUP = ("{Y}▄▀{W}█{Y}████▀▄", "{Y} ▀▀██{y}█{Y}▀▀ ", "{Y}  ▄▄█▄▄  ")
_CUP_WIDTH = 9


def draw_podium(screen: Screen, floor: int, standings: Sequence[BoardStanding]) -> None:
    """In the seven rows above `floor`. A step stays empty until a board has points for it."""
    scoring = [standing for standing in standings[: len(_STEPS)] if standing.points]
    for place, (x, height, paper) in enumerate(_STEPS):
        top = floor - height
        holder = scoring[place] if place < len(scoring) else None
        for y in range(top, floor):
            screen.write(x, y, "▓▒░" + " " * (_WIDTH - 6) + "░▒▓", MEDALS[place + 1].on(paper))
        if holder:
            screen.write(x, top - 1, clip(holder.name, _WIDTH).center(_WIDTH), MEDALS[place + 1])
            points = counted(holder.points, "point").center(_WIDTH - 6)
            screen.write(x + 3, floor - 1 - height // 2, points, Colour.WHITE.on(paper))
        else:
            screen.write(x, top - 1, "up for grabs".center(_WIDTH), Theme.LABEL)
    x, height, _ = _STEPS[0]
    for y, line in enumerate(_CUP, floor - height - 1 - len(_CUP)):
        write_markup(screen, x + (_WIDTH - _CUP_WIDTH) // 2, y, line)
