"""How a raid went, in figures and in words."""

from dataclasses import dataclass
from enum import StrEnum

from bbs.doors.kit import counted, listed


class Ending(StrEnum):
    """The values are stored, so they never change."""

    ESCAPED = "escaped"
    KILLED = "killed"
    CAUGHT = "caught"
    """The time ran out."""
    FLED = "fled"
    """The raider gave up."""


@dataclass(frozen=True)
class Account:
    """It names no place, so it gives no hiding place away."""

    ending: Ending
    seconds: int
    found: bool = False
    """Whether the raider got hold of any money."""
    decoys: int = 0
    doors: int = 0
    guards: int = 0
    killer: str = ""
    """Such as "a bouncer" or "the lava"."""

    @property
    def escaped(self) -> bool:
        """Whether all the money left by the front door."""
        return self.ending is Ending.ESCAPED

    def story(self, who: str) -> str:
        """One sentence."""
        deeds = []
        if self.doors:
            deeds.append(f"chopped through {_some(self.doors, 'door')}")
        if self.guards:
            deeds.append(f"felled {_some(self.guards, 'guard')}")
        if self.decoys:
            deeds.append(f"fell for {_some(self.decoys, 'decoy')}")
        return f"{who} {listed([*deeds, self._end()])}."

    def _end(self) -> str:
        time = counted(self.seconds, "second")
        holding = " with the box in hand" if self.found else ""
        return {
            Ending.ESCAPED: f"got away with the box in {time}",
            Ending.KILLED: f"fell to {self.killer}{holding} after {time}",
            Ending.CAUGHT: f"ran out of time{holding or ' looking for the box'}",
            Ending.FLED: f"gave up after {time}",
        }[self.ending]


def _some(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else counted(number, noun)
