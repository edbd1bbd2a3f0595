"""Turns SGR sequences into one of the PC's styles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from bbs.ansi.colours import ANSI_ORDER, BLINK, Colour

_BRIGHT = 8
_SWITCHES = {1: ("bold", True), 5: ("blink", True), 6: ("blink", True), 7: ("reverse", True)}
_SWITCHES |= {8: ("hidden", True), 2: ("bold", False), 22: ("bold", False)}
_SWITCHES |= {25: ("blink", False), 27: ("reverse", False), 28: ("hidden", False)}
_INKS = {30 + n: ANSI_ORDER[n] for n in range(8)} | {39: int(Colour.GREY)}
_INKS |= {90 + n: ANSI_ORDER[n] | _BRIGHT for n in range(8)}
_PAPERS = {number + 10: colour for number, colour in _INKS.items()} | {49: int(Colour.BLACK)}
_ANY_INK = 38
_ANY_PAPER = 48
_BY_INDEX = 5
_CUBE = (0, 95, 135, 175, 215, 255)
_VGA = [tuple(170 * (n >> bit & 1) + 85 * (n >> 3) for bit in (2, 1, 0)) for n in range(16)]
_VGA[Colour.BROWN] = (170, 85, 0)


@dataclass
class Pen:
    """The colours and attributes in force."""

    ink: int = Colour.GREY
    paper: int = Colour.BLACK
    bold: bool = False
    blink: bool = False
    reverse: bool = False
    hidden: bool = False

    @property
    def style(self) -> int:
        """The style that text gets now."""
        ink, paper = (self.paper, self.ink) if self.reverse else (self.ink, self.paper)
        paper &= 7
        ink = paper if self.hidden else ink | _BRIGHT * self.bold
        return ink | paper << 4 | BLINK * self.blink

    def select(self, parameters: Sequence[int]) -> None:
        """Applies the numbers of one SGR sequence."""
        numbers = iter(parameters)
        for number in numbers:
            if number == 0:
                self.ink = Colour.GREY
                self.paper = Colour.BLACK
                self.bold = False
                self.blink = False
                self.reverse = False
                self.hidden = False
            elif number in _INKS:
                self.ink = _INKS[number]
            elif number in _PAPERS:
                self.paper = _PAPERS[number]
            elif number in _SWITCHES:
                setattr(self, *_SWITCHES[number])
            elif number == _ANY_INK:
                self.ink = _any_colour(numbers)
            elif number == _ANY_PAPER:
                self.paper = _any_colour(numbers)


def _any_colour(numbers: Iterator[int]) -> int:
    """The nearest of the sixteen to one of xterm's 256 colours, or to red, green and blue."""
    if next(numbers, 0) != _BY_INDEX:
        return _nearest(*islice(numbers, 3))
    index = min(255, next(numbers, 0))
    if index < 16:
        return ANSI_ORDER[index & 7] | index & _BRIGHT
    if index >= 232:
        return _nearest(*[8 + 10 * (index - 232)] * 3)
    return _nearest(*(_CUBE[(index - 16) // step % 6] for step in (36, 6, 1)))


@lru_cache(maxsize=1024)
def _nearest(*levels: int) -> int:
    return min(
        range(16), key=lambda n: sum((a - b) ** 2 for a, b in zip(_VGA[n], levels, strict=False))
    )
