"""Advice drawn from how a game goes: at a homestead's stops, and after a game below bronze."""

from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.homestead.rotations import CALENDARS

_POOR_SOIL = 60
_DEEP_GLUT = 45
"""The percentage off a price."""
_CROWDED_QUADS = 3
_SEASONS_TO_GAIN = 20
"""Advice that costs money is not given once fewer are left."""
_AFTER = {
    Fate.CAUGHT: "Let them line up with you, then step at them early: a step is a shot.",
    Fate.BARRIER: "You step before you fire, so shoot a barrier from two cells away.",
    Fate.FENCE: "Keep to the middle, and fire by stepping back and forth.",
    Fate.SLIMED: "Step off the marks at once, then line up on the spitter and shoot it.",
    Fate.BELL: "A wave ends only when its spitters are shot, and later waves pay more.",
}


def for_drill(drill: Drill) -> str:
    """How to avoid what ended it."""
    return _AFTER.get(drill.fight.fate or Fate.WON, "")


def for_farm(farm: Farm) -> str:
    """For the century."""
    if farm.sold:
        return "The marks are for a whole century. A farm that you only leave is kept."
    if not farm.books.wages:
        return "You hired nobody. Each hand shrinks bad luck and swells the good."
    return "Pick the job with the biggest number, and have quads seeded by Spring."


def at_stop(farm: Homestead) -> str:
    """What no card asks about and a newcomer overlooks, in 50 columns. It may be nothing."""
    if farm.terms.seasons - farm.season < _SEASONS_TO_GAIN:
        return ""
    tractor = farm.cost(Improvement.TRACTOR)
    if not farm.ledger.spent and tractor and tractor <= farm.money:
        return "You can afford a tractor. S opens the store."
    if farm.changes_left <= 0:
        return ""
    for crop, glut in farm.market.glut.items():
        quads = sum(crop in CALENDARS[rotation].values() for rotation in farm.rotations.values())
        if glut >= _DEEP_GLUT and quads >= _CROWDED_QUADS:
            return f"A glut of {crop}: 1-4 change a rotation."
    return ""


def for_homestead(farm: Homestead) -> str:
    """For a claim or a lease."""
    ledger = farm.ledger
    if farm.sold:
        return "You sold up early. A homestead that you only leave is kept for you."
    if not (farm.terms.lease or ledger.spent):
        return "You bought nothing. A tractor and a silo soon pay for themselves."
    if ledger.forfeits:
        return f"Contracts cost you ${ledger.forfeits:,}. Sign only for what you will grow."
    if sum(plot.soil <= _POOR_SOIL for plot in farm.plots.values()) > 1:
        return "Your soil wore out. Beans, manure and the drover's cattle bring it back."
    return f"Bad weather took {ledger.weather_losses:,} bushels. Sow what pays most each season."
