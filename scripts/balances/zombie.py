"""Zombie MOTIF: does skill pay on the farm, and can a person win the fights?"""

from collections.abc import Iterator
from statistics import mean, median

from bbs.doors.kit import Dice
from bbs.doors.zombie import bots
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight
from scripts.figure import Figure

FARMS, FIGHTS, DRILLS = 30, 200, 30
SLOW_REACTION_MS = 650


def figures() -> Iterator[Figure]:
    yield from _farming()
    yield from _fighting()
    waves = [bots.drill_out(Drill.start(seed)).wave for seed in range(DRILLS)]
    yield Figure(
        f"wave that ends the drill, over {DRILLS} drills",
        f"median {median(waves):g}, from {min(waves)} to {max(waves)}",
    )


def _farming() -> Iterator[Figure]:
    good = [bots.farm_out(Farm(Dice(seed)), bots.good_farmer) for seed in range(FARMS)]
    idle = [
        bots.farm_out(Farm(Dice(seed)), bots.random_farmer(Dice(FARMS + seed)))
        for seed in range(FARMS)
    ]
    rich, poor = mean(farm.money for farm in good), mean(farm.money for farm in idle)
    yield Figure(
        f"mean money of a good farmer and a random one, over {FARMS} centuries each",
        f"${rich:,.0f} and ${poor:,.0f}, {rich / poor:.1f}x",
        "at least 2x",
        rich >= 2 * poor,
    )
    invasions = mean(len(farm.books.invasions) for farm in good + idle)
    yield Figure("invasions in a century", f"{invasions:.1f}", "5 to 8", 5 <= invasions <= 8)


def _fighting() -> Iterator[Figure]:
    won = _fights_won(bots.HUMAN_REACTION_MS)
    yield Figure(
        f"fights won with a reaction time of {bots.HUMAN_REACTION_MS} ms",
        f"{len(won)} of {FIGHTS}",
        "most, but not all",
        FIGHTS / 2 < len(won) < FIGHTS,
    )
    seconds = median(fight.ticks for fight in won) / TICKS_PER_SECOND
    yield Figure("median length of those", f"{seconds:.0f} s", "60 to 80 s", 60 <= seconds <= 80)
    slow = len(_fights_won(SLOW_REACTION_MS))
    yield Figure(f"fights won at {SLOW_REACTION_MS} ms", f"{slow} of {FIGHTS}")


def _fights_won(reaction_ms: int) -> list[Fight]:
    fights = [Fight.start(Dice(seed)) for seed in range(FIGHTS)]
    for fight in fights:
        bots.fight_out(fight, fight.step, reaction_ms)
    return [fight for fight in fights if fight.fate is Fate.WON]
