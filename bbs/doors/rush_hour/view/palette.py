"""The colours that tie a car to where it is going."""

from typing import NamedTuple

from bbs.ansi import Colour
from bbs.doors.rush_hour.maps.plan import Plan

GRASS = Colour.GREEN
ASPHALT = Colour.BLACK
PAVEMENT = Colour.DARK_GREY


class Livery(NamedTuple):
    """A business's walls, and the paint of the cars bound for it."""

    wall: Colour
    paint: Colour


THROUGH_TRAFFIC = Livery(Colour.GREY, Colour.WHITE)
LIVERIES = (
    Livery(Colour.MAGENTA, Colour.BRIGHT_MAGENTA),
    Livery(Colour.CYAN, Colour.BRIGHT_CYAN),
    Livery(Colour.BLUE, Colour.BRIGHT_BLUE),
    Livery(Colour.BROWN, Colour.YELLOW),
    Livery(Colour.RED, Colour.BRIGHT_RED),
)


def livery_of(plan: Plan, letter: str) -> Livery:
    """The colours of a business and its cars, or those of through traffic."""
    letters = [business.letter for business in plan.businesses]
    if letter not in letters:
        return THROUGH_TRAFFIC
    return LIVERIES[letters.index(letter) % len(LIVERIES)]
