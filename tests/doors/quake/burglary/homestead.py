"""A door with one house and no street, and houses drawn in letters."""

from dataclasses import dataclass, replace

from bbs.doors.kit import Door, Mode, Refused
from bbs.doors.quake.burglary import BARE, Plan, RaidState, Ware, edit, play_raid, worth
from bbs.doors.quake.burglary.rules.lot import place_named
from bbs.doors.quake.burglary.rules.plan import Piece


def plan_of(box="H8", rooms=3, **wares):
    """Such as `plan_of(wall="H9 I8")`. Nothing is checked."""
    pieces = [
        Piece(Ware(ware), place_named(name))
        for ware, names in wares.items()
        for name in names.split()
    ]
    return replace(BARE, box=place_named(box), rooms=rooms, pieces=tuple(pieces))


@dataclass
class Homestead:
    """Enter raids the house, and E edits it."""

    plan: Plan = BARE
    cash: int = 0
    refusal: str = ""

    @property
    def door(self):
        editor = Mode("e", "edit", self._edit, watchable=False)
        return Door(name="home", title="Home", play=self._raid, modes=[editor])

    async def _raid(self, visit):
        new = RaidState(self.plan, 1, "Amy", 40)
        self.account = await play_raid(visit, await visit.resume(RaidState, lambda: new))

    async def _edit(self, visit):
        await edit(visit, self.plan, self.cash, self._keep)

    async def _keep(self, plan):
        if self.refusal:
            raise Refused(self.refusal)
        self.cash -= worth(plan) - worth(self.plan)
        self.plan = plan


# Each key, and the seconds to wait after it. A turn that is pressed early is taken at the next gap.
TO_THE_BOX = ("w", 1), ("d", 0.1), ("w", 2), ("a", 1)
TO_THE_DOOR = ("s", 1.5), ("d", 0.1), ("s", 3), ("a", 0.1), ("s", 1)
ROB_THE_BARE_HOUSE = TO_THE_BOX + TO_THE_DOOR


def run(board, caller, keys):
    for key, seconds in keys:
        caller.press(key)
        board.advance(seconds)
