"""What money buys, and what it costs."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bbs.doors.kit import counted

FRONTS = ("shack", "cottage", "terrace", "town house", "villa", "manor", "mansion", "castle")


class Ware(StrEnum):
    """The values are stored in plans, so they never change."""

    WALL = "wall"
    ALCOVE = "alcove"
    DECOY = "decoy"
    LAVA = "lava"
    DOOR = "door"
    WATCHMAN = "watchman"
    BOUNCER = "bouncer"
    CAPTAIN = "captain"
    ROOM = "room"
    FRONT = "front"

    @property
    def label(self) -> str:
        """Its name in a list."""
        return self.capitalize()

    @property
    def about(self) -> str:
        """What it does, in at most 48 characters."""
        return _CATALOGUE[self].about

    @property
    def most(self) -> int:
        """How many a house can buy."""
        return len(_CATALOGUE[self].prices)

    @property
    def is_piece(self) -> bool:
        """Whether it stands on a tile, and can be moved."""
        return self not in (Ware.ROOM, Ware.FRONT)

    def price(self, owned: int) -> int:
        """Each costs more than the last, so that a first of anything is soon within reach."""
        return _CATALOGUE[self].prices[owned]

    def counted(self, number: int) -> str:
        """Such as "an alcove" or "3 walls"."""
        one, many = _NOUNS.get(self, (f"a {self}", ""))
        return one if number == 1 else counted(number, self, many)


GUARDS = (Ware.WATCHMAN, Ware.BOUNCER, Ware.CAPTAIN)


class _Entry(NamedTuple):
    prices: Sequence[int]
    """Of the first, the second and so on, up to the most that a house can have."""
    about: str


# The first $600 comes in steps of $30 or less, which is three days of one bronze. Later prices
# rise slowly enough that whoever reaches them within 60 days earns one in three days.
_WALLS = (*range(5, 31), *range(32, 76, 2))
_LAVA = (*range(10, 80, 5), *range(100, 400, 50))
_CATALOGUE = {
    Ware.WALL: _Entry(_WALLS, "Blocks the way and the view."),
    Ware.ALCOVE: _Entry(range(15, 300, 30), "A box in the dark shows only from beside it."),
    Ware.DECOY: _Entry(range(30, 320, 70), "An empty box, whose bell calls a guard."),
    Ware.LAVA: _Entry(_LAVA, "Only a hook crosses it. Shots fly over."),
    Ware.DOOR: _Entry(range(40, 400, 70), "Takes eight blows of the axe."),
    Ware.WATCHMAN: _Entry((50, 120, 190), "A guard with a shotgun, who keeps his post."),
    Ware.BOUNCER: _Entry((180, 450), "A guard with a super shotgun, who gives chase."),
    Ware.CAPTAIN: _Entry((500, 750), "A tough guard with a nailgun, who gives chase."),
    Ware.ROOM: _Entry(range(40, 700, 80), "More to search, and a post for a guard."),
    Ware.FRONT: _Entry(range(50, 900, 140), "What everybody sees from the street."),
}
_NOUNS = {
    Ware.ALCOVE: ("an alcove", ""),
    Ware.LAVA: ("a pool of lava", "pools of lava"),
    Ware.WATCHMAN: ("a watchman", "watchmen"),
    Ware.FRONT: ("a better front", "better fronts"),
}
