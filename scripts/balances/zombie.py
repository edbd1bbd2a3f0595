"""Zombie MOTIF: does skill pay on the farm, and can a person win the fights?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import mean, median, quantiles

import msgspec

from bbs.doors.kit import Dice
from bbs.doors.zombie.bots import farmers, fighter
from bbs.doors.zombie.bots.homesteaders import SHOPPING, Homesteader, biggest_number, planner, shop
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.yard import Direction
from scripts.figure import Figure

FARMS, FIGHTS, DRILLS = 30, 200, 30
HOMESTEADS, LOOPS, MAX_TICKS = 100, 50, 2000
SLOW_REACTION_MS = 650


def figures() -> Iterator[Figure]:
    yield from _farming()
    yield from _homesteading()
    yield from _fighting()
    waves = [fighter.drill_out(Drill.start(seed)).wave for seed in range(DRILLS)]
    yield Figure(
        f"wave that ends the drill, over {DRILLS} drills",
        f"median {median(waves):g}, from {min(waves)} to {max(waves)}",
    )


def _farming() -> Iterator[Figure]:
    good = [farmers.farm_out(Farm(Dice(seed)), farmers.good_farmer) for seed in range(FARMS)]
    idle = [
        farmers.farm_out(Farm(Dice(seed)), farmers.random_farmer(Dice(FARMS + seed)))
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


def _homesteading() -> Iterator[Figure]:
    planned = [_homestead(seed, planner) for seed in range(HOMESTEADS)]
    worths = [farm.worth for farm in planned]
    greedy = mean(_homestead(seed, biggest_number).worth for seed in range(HOMESTEADS))
    yield Figure(
        f"mean worth of the planner and the biggest-number bot, over {HOMESTEADS} homesteads",
        f"${mean(worths):,.0f} and ${greedy:,.0f}, {mean(worths) / greedy:.1f}x",
        "at least 1.5x",
        mean(worths) >= 1.5 * greedy,
    )
    low, middle, high = quantiles(worths, n=10)[::4]
    yield Figure(
        "the planner's 10th and 90th percentiles, from its median",
        f"{low / middle - 1:+.0%} and {high / middle - 1:+.0%}",
        "within 30%",
        low >= 0.7 * middle and high <= 1.3 * middle,
    )
    raids = [len(farm.ledger.raids) for farm in planned]
    won = sum(farm.ledger.fights_won for farm in planned)
    yield Figure("fights that the planner wins", f"{won} of {sum(raids)}")
    thrifty = mean(_homestead(seed, planner, ()).worth for seed in range(HOMESTEADS))
    yield Figure("mean worth of a planner that buys nothing", f"${thrifty:,.0f}")
    yield _purchase_orders()
    yield _blind_loops()


def _purchase_orders() -> Figure:
    """Each improvement has a turn at being bought first."""
    orders = [SHOPPING[first:] + SHOPPING[:first] for first in range(len(SHOPPING))]
    bests = Counter(
        max((_homestead(seed, planner, order).worth, order[0]) for order in orders)[1]
        for seed in range(HOMESTEADS)
    )
    return Figure(
        "seeds on which each purchase order is best, by what it buys first",
        ", ".join(f"{first} {count}" for first, count in bests.most_common()),
        "none over half",
        max(bests.values()) <= HOMESTEADS / 2,
    )


def _blind_loops() -> Figure:
    """On one of the planner's fights from each seed, early and late ones alike."""
    fights: list[Fight] = []
    for seed in range(HOMESTEADS):
        met: list[Fight] = []
        _homestead(seed, planner, met=met)
        fights.append(met[seed % len(met)])
    best = max(sum(_loop_wins(_loop(seed), fight) for fight in fights) for seed in range(LOOPS))
    return Figure(
        f"Homestead fights won by the best of {LOOPS} blind loops of keys",
        f"{best} of {len(fights)}",
        "at most 10%",
        best <= len(fights) / 10,
    )


def _loop(seed: int) -> list[Direction | None]:
    """It ends where it began, since any other walks into the fence."""
    dice = Dice(seed)
    out = [dice.choice(list(Direction)) for _ in range(dice.between(1, 4))]
    steps = out + [Direction((-way.value[0], -way.value[1])) for way in out]
    run, rests = dice.between(1, 3), dice.below(2)
    return [key for way in steps for _ in range(run) for key in (way, *[None] * rests)]


def _loop_wins(loop: list[Direction | None], start: Fight) -> bool:
    fight = _copy(start)
    while not fight.fate and fight.ticks < MAX_TICKS:
        fight.step(loop[fight.ticks % len(loop)])
    return fight.fate is Fate.WON


def _homestead(
    seed: int,
    bot: Homesteader,
    order: Sequence[Improvement] = SHOPPING,
    met: list[Fight] | None = None,
) -> Homestead:
    farm = Homestead(seed)
    while not farm.over:
        if farm.raid:
            if met is not None:
                met.append(farm.raid.fight)
            farm.raid.fight = _fought(msgspec.json.encode(farm.raid.fight))
            farm.back_to_work()
        else:
            shop(farm, order)
            bot(farm)
    return farm


@cache
def _fought(start: bytes) -> Fight:
    """The same raids come up on a seed whoever farms it, and fighting is most of the work."""
    fight = msgspec.json.decode(start, type=Fight)
    fighter.fight_out(fight, fight.step)
    return fight


def _copy(fight: Fight) -> Fight:
    return msgspec.json.decode(msgspec.json.encode(fight), type=Fight)


def _fighting() -> Iterator[Figure]:
    won = _fights_won(fighter.HUMAN_REACTION_MS)
    yield Figure(
        f"fights won with a reaction time of {fighter.HUMAN_REACTION_MS} ms",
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
        fighter.fight_out(fight, fight.step, reaction_ms)
    return [fight for fight in fights if fight.fate is Fate.WON]
