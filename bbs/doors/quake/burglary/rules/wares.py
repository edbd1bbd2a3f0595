"""What money buys, and what it costs."""

from enum import StrEnum
from typing import NamedTuple

from bbs.doors.kit import counted
from bbs.doors.quake.burglary.rules.lot import FIRST_ROOMS, ROOMS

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
        return _CATALOGUE[self].most

    @property
    def is_piece(self) -> bool:
        """Whether it stands on a tile, and can be moved."""
        return self not in (Ware.ROOM, Ware.FRONT)

    def price(self, owned: int) -> int:
        """Each costs more than the last, so that a first of anything is soon within reach."""
        entry = _CATALOGUE[self]
        return entry.first_price + owned * entry.rise

    def counted(self, number: int) -> str:
        """Such as "an alcove" or "3 walls"."""
        one, many = _NOUNS.get(self, (f"a {self}", ""))
        return one if number == 1 else counted(number, self, many)


GUARDS = (Ware.WATCHMAN, Ware.BOUNCER, Ware.CAPTAIN)


class _Entry(NamedTuple):
    first_price: int
    rise: int
    most: int
    about: str


_CATALOGUE = {
    Ware.WALL: _Entry(5, 4, 48, "Blocks the way and the view."),
    Ware.ALCOVE: _Entry(15, 30, 10, "A box in the dark shows only from beside it."),
    Ware.DECOY: _Entry(30, 70, 5, "An empty box, whose bell calls a guard."),
    Ware.LAVA: _Entry(10, 10, 20, "Only a hook crosses it. Shots fly over."),
    Ware.DOOR: _Entry(40, 70, 6, "Takes eight blows of the axe."),
    Ware.WATCHMAN: _Entry(50, 70, 3, "A guard with a shotgun, who keeps his post."),
    Ware.BOUNCER: _Entry(180, 270, 2, "A guard with a super shotgun, who gives chase."),
    Ware.CAPTAIN: _Entry(500, 250, 2, "A tough guard with a nailgun, who gives chase."),
    Ware.ROOM: _Entry(40, 80, len(ROOMS) - FIRST_ROOMS, "More to search, and a post for a guard."),
    Ware.FRONT: _Entry(50, 140, len(FRONTS) - 1, "What everybody sees from the street."),
}
_NOUNS = {
    Ware.ALCOVE: ("an alcove", ""),
    Ware.LAVA: ("a pool of lava", "pools of lava"),
    Ware.WATCHMAN: ("a watchman", "watchmen"),
    Ware.FRONT: ("a better front", "better fronts"),
}
