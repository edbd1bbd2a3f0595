"""Zombie MOTIF: does skill pay on the farm, and can a person win the fights?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from statistics import mean, median, quantiles

import msgspec

from bbs.doors.kit import Dice
from bbs.doors.zombie.bots import farmers, fighter
from bbs.doors.zombie.bots.homesteaders import SHOPPING, biggest_number, planner, shop
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight
from bbs.doors.zombie.rules.homestead.farm import JOBS_PER_SEASON, SEASONS, Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.yard import Direction
from scripts.bots.zombie import Homesteader, drill_out, farm_out, fight_out
from scripts.figure import Figure

SEEDS = 100
LOOPS = 50
MAX_TICKS = 2000
SLOW_REACTION_MS = 650
JOB_SECONDS = 4
RAID_SCREENS_SECONDS = 10
"""Assumed: to choose a job, and to get through the screens before and after a fight."""


def figures() -> Iterator[Figure]:
    yield from _farming()
    yield from _homesteading()
    yield from _fighting()
    waves = [drill_out(Drill.start(seed)).wave for seed in range(SEEDS)]
    yield Figure(
        f"wave that ends the drill, over {SEEDS} drills",
        f"median {median(waves):g}, from {min(waves)} to {max(waves)}",
    )


def _farming() -> Iterator[Figure]:
    good = [farm_out(Farm(Dice(seed)), farmers.good_farmer) for seed in range(SEEDS)]
    idle = [
        farm_out(Farm(Dice(seed)), farmers.random_farmer(Dice(SEEDS + seed)))
        for seed in range(SEEDS)
    ]
    rich = mean(farm.money for farm in good)
    poor = mean(farm.money for farm in idle)
    yield Figure(
        f"mean money of a good farmer and a random one, over {SEEDS} centuries each",
        f"${rich:,.0f} and ${poor:,.0f}, {rich / poor:.1f}x",
        "at least 2x",
        rich >= 2 * poor,
    )
    invasions = mean(len(farm.books.invasions) for farm in good + idle)
    yield Figure("invasions in a century", f"{invasions:.1f}", "5 to 8", 5 <= invasions <= 8)


def _homesteading() -> Iterator[Figure]:
    planned = [_homestead(seed, planner) for seed in range(SEEDS)]
    worths = [farm.worth for farm in planned]
    greedy = mean(_homestead(seed, biggest_number).worth for seed in range(SEEDS))
    yield Figure(
        f"mean worth of the planner and the biggest-number bot, over {SEEDS} homesteads",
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
    slow = [_homestead(seed, planner, reaction_ms=SLOW_REACTION_MS) for seed in range(SEEDS)]
    for reaction_ms, farms in (fighter.HUMAN_REACTION_MS, planned), (SLOW_REACTION_MS, slow):
        raids = sum(len(farm.ledger.raids) for farm in farms)
        won = sum(farm.ledger.fights_won for farm in farms)
        yield Figure(
            f"fights that the planner wins at {reaction_ms} ms, and its mean worth",
            f"{won} of {raids}, ${mean(farm.worth for farm in farms):,.0f}",
        )
    thrifty = mean(_homestead(seed, planner, ()).worth for seed in range(SEEDS))
    yield Figure("mean worth of a planner that buys nothing", f"${thrifty:,.0f}")
    met: list[list[Fight]] = [[] for _ in range(SEEDS)]
    for seed, fights in enumerate(met):
        _homestead(seed, planner, met=fights)
    yield _length(met)
    yield _purchase_orders()
    # One of the planner's fights from each seed, early and late ones alike.
    best = _best_blind_loop([fights[seed % len(fights)] for seed, fights in enumerate(met)])
    yield Figure(
        f"Homestead fights won by the best of {LOOPS} blind loops of keys",
        f"{best} of {SEEDS}",
        "at most 10%",
        best <= SEEDS / 10,
    )


def _length(met: list[list[Fight]]) -> Figure:
    ticks = mean(
        sum(_fought(msgspec.json.encode(each), fighter.HUMAN_REACTION_MS).ticks for each in fights)
        for fights in met
    )
    fighting = ticks / TICKS_PER_SECOND + mean(map(len, met)) * RAID_SCREENS_SECONDS
    minutes = (fighting + SEASONS * JOBS_PER_SEASON * JOB_SECONDS) / 60
    return Figure(
        f"length of the planner's homestead, at {JOB_SECONDS} s a job",
        f"{minutes:.0f} minutes, {fighting / 60:.0f} of them in raids",
        "about 20",
        15 <= minutes <= 25,
    )


def _purchase_orders() -> Figure:
    """Every choice of the first two purchases, with the other four shuffled."""
    orders = []
    dice = Dice(0)
    for opening in permutations(Improvement, 2):
        rest = [each for each in Improvement if each not in opening]
        dice.shuffle(rest)
        orders.append((*opening, *rest))
    bests = [
        max((_homestead(seed, planner, order).worth, order) for order in orders)[1]
        for seed in range(SEEDS)
    ]
    most = max(Counter(bests).values())
    firsts = Counter(order[0] for order in bests)
    return Figure(
        f"seeds on which any one of {len(orders)} purchase orders is best, and any first purchase",
        f"at most {most}; " + ", ".join(f"{first} {n}" for first, n in firsts.most_common()),
        "none over half",
        max(firsts.values()) <= SEEDS / 2,
    )


def _best_blind_loop(fights: list[Fight]) -> int:
    return max(sum(_loop_wins(_loop(seed), fight) for fight in fights) for seed in range(LOOPS))


def _loop(seed: int) -> list[Direction | None]:
    """It ends where it began, since any other walks into the fence."""
    dice = Dice(seed)
    out = [dice.choice(list(Direction)) for _ in range(dice.between(1, 4))]
    steps = out + [Direction((-way.value[0], -way.value[1])) for way in out]
    run = dice.between(1, 3)
    rests = dice.below(2)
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
    reaction_ms: int = fighter.HUMAN_REACTION_MS,
) -> Homestead:
    farm = Homestead(seed)
    while not farm.over:
        if farm.raid:
            if met is not None:
                met.append(farm.raid.fight)
            farm.raid.fight = _fought(msgspec.json.encode(farm.raid.fight), reaction_ms)
            farm.back_to_work()
        else:
            shop(farm, order)
            bot(farm)
    return farm


@cache
def _fought(start: bytes, reaction_ms: int) -> Fight:
    """The same raids come up on a seed whoever farms it, and fighting is most of the work."""
    fight = msgspec.json.decode(start, type=Fight)
    fight_out(fight, fight.step, reaction_ms)
    return fight


def _copy(fight: Fight) -> Fight:
    return msgspec.json.decode(msgspec.json.encode(fight), type=Fight)


def _fighting() -> Iterator[Figure]:
    won = _fights_won(fighter.HUMAN_REACTION_MS)
    yield Figure(
        f"fights won with a reaction time of {fighter.HUMAN_REACTION_MS} ms",
        f"{len(won)} of {SEEDS}",
        "most, but not all",
        SEEDS / 2 < len(won) < SEEDS,
    )
    seconds = median(fight.ticks for fight in won) / TICKS_PER_SECOND
    yield Figure("median length of those", f"{seconds:.0f} s", "60 to 80 s", 60 <= seconds <= 80)
    slow = len(_fights_won(SLOW_REACTION_MS))
    yield Figure(f"fights won at {SLOW_REACTION_MS} ms", f"{slow} of {SEEDS}")
    blind = _best_blind_loop([Fight.start(Dice(seed)) for seed in range(SEEDS)])
    yield Figure(f"fights won by the best of {LOOPS} blind loops", f"{blind} of {SEEDS}")


def _fights_won(reaction_ms: int) -> list[Fight]:
    fights = [Fight.start(Dice(seed)) for seed in range(SEEDS)]
    for fight in fights:
        fight_out(fight, fight.step, reaction_ms)
    return [fight for fight in fights if fight.fate is Fate.WON]
