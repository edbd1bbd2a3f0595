"""A door's points as a bar, thin enough to stack in rows."""

from bbs.ansi import Colour, Screen, Theme
from bbs.store.games.overall import MAX_DOOR_POINTS

WIDTH = 8


def draw_points(screen: Screen, x: int, y: int, points: int, colour: Colour) -> None:
    """Draws the bar, as a share of the most that a door can give."""
    screen.write(x, y, "·" * WIDTH, Theme.FAINT)
    screen.write(x, y, "■" * round(WIDTH * points / MAX_DOOR_POINTS), colour | Colour.DARK_GREY)
