"""The kinds of zombie, and what they leave lying in the yard."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bbs.doors.zombie.rules.yard import HEIGHT, Spot, in_yard, sign


class Kind(StrEnum):
    """The manual has only walkers, some of which are floating heads."""

    WALKER = "walker"
    BUCKET = "bucket"
    """The first shot only knocks the bucket off."""
    RUNNER = "runner"
    """Takes steps between its turns."""
    SPITTER = "spitter"
    """Never comes to be shot, and spits at where the player stands."""


class Item(StrEnum):
    """What can be picked up."""

    SHELLS = "shells"
    DYNAMITE = "dynamite"
    HORSESHOE = "horseshoe"


@dataclass(frozen=True, slots=True)
class Zombie:
    """One zombie, and what is left of it."""

    x: int
    y: int
    floating: bool = False
    kind: Kind = Kind.WALKER

    @property
    def head(self) -> Spot:
        """The cell of its head."""
        return self.x, self.y

    @property
    def parts(self) -> tuple[Spot, ...]:
        """The cells that it fills: a head, and a body unless it floats."""
        head = self.x, self.y
        return (head,) if self.floating else (head, (self.x, self.y + 1))

    def toward(self, prey: Spot) -> "Zombie":
        """Itself, a step closer. It lines up with its prey and then comes straight on.

        Barriers don't trouble the dead.
        """
        if self.kind is Kind.SPITTER:
            return self
        lowest = HEIGHT - (1 if self.floating else 2)
        across = prey[0] - self.x
        down = min(prey[1], lowest) - self.y
        if 0 < abs(across) < abs(down):
            down = 0
        elif 0 < abs(down) < abs(across):
            across = 0
        return Zombie(self.x + sign(across), self.y + sign(down), self.floating, self.kind)


@dataclass(frozen=True, slots=True)
class Body:
    """What a head shot leaves behind."""

    spot: Spot
    gone_at: int


@dataclass(frozen=True)
class Slime:
    """A spitter's shot. Its cells are marked until it lands, and deadly from then on."""

    centre: Spot
    lands_at: int
    gone_at: int

    @cached_property
    def cells(self) -> list[Spot]:
        """The cells that it covers, which make a cross."""
        x, y = self.centre
        cross = (x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        return [spot for spot in cross if in_yard(spot)]


@dataclass(frozen=True, slots=True)
class Pickup:
    """An item on the ground."""

    spot: Spot
    item: Item
    gone_at: int
