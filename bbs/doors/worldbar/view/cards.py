"""How countries, guests and waiters look, wherever they appear."""

from functools import cache
from typing import NamedTuple

from bbs.ansi import BLINK, Colour, Screen, Theme
from bbs.doors.worldbar.rules import Country, Guest, Sex


class Look(NamedTuple):
    """How a country is drawn."""

    colour: Colour
    closed: bool

    @property
    def bright(self) -> Colour:
        return Colour(self.colour + Colour.DARK_GREY)

    @property
    def style(self) -> int:
        if not self.closed:
            return self.bright
        return (Colour.BLACK if self.colour is Colour.GREY else Colour.WHITE).on(self.colour)


LOOKS = {
    Country.AFR: Look(Colour.BLUE, closed=True),
    Country.ITA: Look(Colour.RED, closed=True),
    Country.CHN: Look(Colour.GREEN, closed=True),
    Country.ESP: Look(Colour.MAGENTA, closed=True),
    Country.USR: Look(Colour.CYAN, closed=True),
    Country.TUR: Look(Colour.GREY, closed=True),
    Country.IND: Look(Colour.BLUE, closed=False),
    Country.FRA: Look(Colour.RED, closed=False),
    Country.GER: Look(Colour.GREEN, closed=False),
    Country.USA: Look(Colour.MAGENTA, closed=False),
    Country.CUB: Look(Colour.CYAN, closed=False),
    Country.GBR: Look(Colour.GREY, closed=False),
}
# The PC's brown is other terminals' yellow, and only dark ink reads on both.
_FREE = Colour.BLACK.on(Colour.BROWN)
_SEX_LETTERS = {Sex.MAN: "m", Sex.WOMAN: "w"}
# An m and a w are nearly the same shape, so their ink differs too. On pale paper it is dark.
_SEX_INKS = {Sex.MAN: Colour.WHITE, Sex.WOMAN: Colour.YELLOW}
_SEX_INKS_ON: dict[int, dict[Sex, Colour]] = {
    Colour.GREY: {Sex.MAN: Colour.BLACK, Sex.WOMAN: Colour.RED},
    Colour.BROWN: {Sex.MAN: Colour.BLACK, Sex.WOMAN: Colour.BLUE},
}

BADGES = (
    ("♥", Colour.BRIGHT_RED),
    ("♠", Colour.BRIGHT_CYAN),
    ("♦", Colour.YELLOW),
    ("♣", Colour.BRIGHT_GREEN),
)
ARROW = Colour.YELLOW | BLINK
POINTED = Colour.BLACK.on(Colour.GREY)


def code(guest: Guest) -> str:
    """Four characters that say everything about a guest, without colour."""
    country = guest.country.name if guest.country else "***"
    return (country.lower() if guest.free else country) + _SEX_LETTERS[guest.sex]


@cache
def card(guest: Guest) -> Screen:
    style = LOOKS[guest.country].style if guest.country and not guest.free else _FREE
    face = Screen(4, 1)
    face.write(0, 0, code(guest), style)
    ink = _SEX_INKS_ON.get(style >> 4, _SEX_INKS)[guest.sex]
    face.write(3, 0, _SEX_LETTERS[guest.sex], ink.on(style >> 4))
    return face


def points_style(points: int) -> Colour:
    return Theme.BAD if points < 0 else Theme.GOOD
