"""How good a house is: the same burglars try every plan, so that two can be compared."""

from dataclasses import dataclass

from bbs.doors.kit import Work, keeping
from bbs.doors.quake.burglary.rules.burglar import play_out, standard_burglar
from bbs.doors.quake.burglary.rules.plan import Plan
from bbs.doors.quake.burglary.rules.raid import SECONDS, Raid
from bbs.doors.quake.burglary.rules.ways import shared_ways

BURGLARS = 20
_MUCH_WEAKER = 0.8
_TRIALS_KEPT = 64


@dataclass(frozen=True)
class Trial:
    """A young house stops few burglars, so the time that it costs them is told too."""

    fell: int
    late: int
    getaways: tuple[int, ...]
    """The seconds that each took."""

    @property
    def seconds(self) -> int:
        """Of the mean getaway."""
        return round(sum(self.getaways) / len(self.getaways)) if self.getaways else SECONDS

    @property
    def strength(self) -> int:
        """The seconds that they all took, with a whole raid's for each who failed."""
        return sum(self.getaways) + (self.fell + self.late) * SECONDS

    def is_much_weaker_than(self, other: "Trial") -> bool:
        """By more than a fifth."""
        return self.strength < _MUCH_WEAKER * other.strength

    def report(self) -> str:
        """One line."""
        time = f" in about {self.seconds} seconds" if self.getaways else ""
        failures = f"{self.fell} fell and {self.late} ran out of time"
        return f"Of {BURGLARS} burglars, {len(self.getaways)} got away{time}, {failures}."

    def against(self, before: "Trial") -> str:
        """What a change has done."""
        stopped = _change(before.fell + before.late, self.fell + self.late)
        seconds = _change(before.seconds, self.seconds)
        return f"Burglars stopped, of {BURGLARS}: {stopped}. Seconds to get away: {seconds}."


def _change(old: int, new: int) -> str:
    if new == old:
        return f"still {new}"
    return f"{new}, {'up' if new > old else 'down'} from {old}"


@keeping(_TRIALS_KEPT)
def trial(plan: Plan) -> Work[Trial]:
    """The work is `BURGLARS` raids. It is kept, since a change is held against the plan before."""
    accounts = []
    ways = shared_ways()
    for seed in range(BURGLARS):
        raid = Raid(plan, seed)
        accounts.append((yield from play_out(raid, standard_burglar(raid, seed, ways))))
    getaways = tuple(account.seconds for account in accounts if account.escaped)
    fell = sum(bool(account.killer) for account in accounts)
    return Trial(fell, BURGLARS - fell - len(getaways), getaways)
