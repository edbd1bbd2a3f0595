"""The farmhand, who fights for a caller as the house's middling bot would."""

import msgspec

from bbs.doors.kit import Work
from bbs.doors.zombie.fighter import Fighter
from bbs.doors.zombie.rules.fight import Fight

REACTION_MS = 500


def fought_by_farmhand(fight: Fight) -> Work[Fight]:
    """How `fight` ends, which depends on nothing but where it stands now.

    It is fought on a copy. What the farmhand has seen is in no save, so a fight that a hang-up
    cut short would otherwise go on differently, and that would be a second throw of the dice.
    """
    copy = msgspec.json.decode(msgspec.json.encode(fight), type=Fight)
    fighter = Fighter(REACTION_MS)
    while not copy.fate:
        copy.step(fighter.choose(copy))
        yield
    return copy
