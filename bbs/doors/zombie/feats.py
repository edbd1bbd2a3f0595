"""The door's badges, and what it tells the board."""

from bbs.doors.kit import Badge, Goal, Visit
from bbs.doors.zombie.rules.daily_drill import DailyDrill
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.fight import Fate, Fight
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.seasons import CENTURY

_HEADS = 5
_WAVES = 4
_SALE = 1000
_WORTH = 45_000
_RICHES = 12_000

SKEWER = Badge("skewer", "Shish kebab", f"Take {_HEADS} heads with one shot")
VETERAN = Badge("veteran", "Old soldier", f"Drive off wave {_WAVES} of the drill")
ALONE = Badge("alone", "Do it yourself", "Win a fight for a century farm with no hands")
CENTENARIAN = Badge("century", "Century farm", f"Reach the year 2000 with ${_RICHES:,}")
TOP_PRICE = Badge("top-price", "Top of the market", f"Get ${_SALE:,} for one sale in Homestead")
PROVED_UP = Badge("proved-up", "Proved up", f"Finish a homestead worth ${_WORTH:,}")
UNBEATEN = Badge("unbeaten", "Get off my land", "Fight and win every raid in Homestead")
BADGES = (SKEWER, VETERAN, ALONE, CENTENARIAN, TOP_PRICE, PROVED_UP, UNBEATEN)


def note_fight(visit: Visit, fight: Fight) -> None:
    """Awards the badge for many heads with one shot."""
    if fight.best_shot >= _HEADS:
        visit.award(SKEWER)


def note_invasion(visit: Visit, invasion: Invasion) -> None:
    """Awards the badge for an invasion beaten alone, or tells the board who died."""
    if invasion.fight.fate is Fate.WON:
        if not (invasion.by_a_hand or invasion.delegated):
            visit.award(ALONE)
    elif invasion.by_a_hand:
        visit.announce(f"{{who}} buried {invasion.fighter}. There was ham.", weight=2)
    elif not invasion.delegated:
        visit.announce("{who} died again, and is said to be improving.")


def note_wave(visit: Visit, drill: Drill, goal: Goal) -> None:
    """Awards the badge for many waves on one life, or tells the board how far the recruit got."""
    if isinstance(drill, DailyDrill):
        return
    if drill.wave >= _WAVES and not drill.over:
        visit.award(VETERAN)
    elif drill.wave > 2 and drill.over and not goal.falls_short(drill.score):
        visit.announce(f"{{who}} lasted until wave {drill.wave}, and was delicious.")


def note_farm(visit: Visit, farm: Farm) -> None:
    """Tells the board of a whole century, and awards the badge for a rich one."""
    if farm.season >= CENTURY:
        visit.announce(f"{{who}} farmed for a century, and has ${farm.money:,}.", weight=2)
        if farm.money >= _RICHES:
            visit.award(CENTENARIAN)


def note_sale(visit: Visit, farm: Homestead, earlier_best: int) -> None:
    """Awards the badge for a big sale, and tells the board of a game's first.

    A lease has neither: its prices are wilder, and the news would give the day's away.
    """
    dollars = farm.ledger.best_sale
    if dollars >= _SALE > earlier_best and not farm.terms.lease:
        visit.award(TOP_PRICE)
        visit.announce(f"{{who}} read the almanac, and sold a crop for ${dollars:,}.")


def note_homestead(visit: Visit, farm: Homestead, goal: Goal) -> None:
    """Awards the badges for a finished 25 years, and tells the board of them."""
    if farm.terms.lease:
        return
    if farm.worth >= _WORTH:
        visit.award(PROVED_UP)
    if farm.sold:
        return
    if farm.ledger.fights_won == len(farm.ledger.raids) and not farm.ledger.fights_delegated:
        visit.award(UNBEATEN)
    if not goal.falls_short(farm.worth):
        visit.announce(f"{{who}} proved up a homestead worth ${farm.worth:,}.", weight=2)
