"""The field: 16 by 16 cells, numbered row by row, and what can be done to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

from bbs.doors.kit import Dice

SIDE = 16
QUAD_SIDE = SIDE // 2
QUADS = (1, 2, 3, 4)


class Ground(IntEnum):
    """The state of a plot."""

    UNBROKEN = 0
    PLOWED = 1
    SEEDLINGS = 2
    CROPS = 3
    STUBBLE = 4
    FOULED = 5


class Change(NamedTuple):
    """What work or luck does to a plot."""

    before: frozenset[Ground]
    after: Ground


def change(before: Ground, after: Ground) -> Change:
    """Whatever works on unbroken ground works on stubble."""
    also = [Ground.STUBBLE] if before is Ground.UNBROKEN else []
    return Change(frozenset([before, *also]), after)


class Chore(Enum):
    """What a hand can be set to do."""

    PLOW = change(Ground.UNBROKEN, Ground.PLOWED)
    SEED = change(Ground.PLOWED, Ground.SEEDLINGS)
    REAP = change(Ground.CROPS, Ground.STUBBLE)


RIPEN = change(Ground.SEEDLINGS, Ground.CROPS)
FOUL = Change(frozenset(Ground) - {Ground.FOULED}, Ground.FOULED)


@dataclass(frozen=True)
class Square:
    """A part of the field."""

    x: int
    y: int
    side: int

    @staticmethod
    def anywhere(side: int, dice: Dice) -> "Square":
        """A random square that lies within the field, or is the whole of it."""
        side = min(side, SIDE)
        return Square(dice.between(0, SIDE - side), dice.between(0, SIDE - side), side)

    @staticmethod
    def of_quad(quad: int) -> "Square":
        """The square of the field that is quad 1, 2, 3 or 4."""
        row, column = divmod(quad - 1, 2)
        return Square(column * QUAD_SIDE, row * QUAD_SIDE, QUAD_SIDE)

    def cells(self) -> list[int]:
        """The numbers of its cells."""
        span = range(self.side)
        return [(self.y + down) * SIDE + self.x + across for down in span for across in span]


QUAD_CELLS = {quad: Square.of_quad(quad).cells() for quad in QUADS}
ALL_CELLS = range(SIDE * SIDE)


def ready(field: list[Ground], work: Change, cells: Iterable[int]) -> list[int]:
    """Those of `cells` that `work` would change."""
    before = work.before
    return [at for at in cells if field[at] in before]


def apply(field: list[Ground], work: Change, cells: Iterable[int]) -> bytes:
    """Do `work` on `cells`, and return those that changed, a byte each."""
    changed = ready(field, work, cells)
    for at in changed:
        field[at] = work.after
    return bytes(changed)
