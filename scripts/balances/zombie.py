"""Zombie MOTIF: does thought pay on the farm, can a person win the fights, are the marks fair?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations_with_replacement
from statistics import mean, median, quantiles

import msgspec

from bbs.doors.kit import Dice, Goal, Medal, Table, Work, at_once
from bbs.doors.zombie import farmhand, fighter
from bbs.doors.zombie.bots import farmers
from bbs.doors.zombie.bots.homesteaders import (
    SHOPPING,
    Homesteader,
    biggest_number,
    creature_of_habit,
    planner,
)
from bbs.doors.zombie.bots.lease_deal import deal_for, lease_marks
from bbs.doors.zombie.dailies import drill_marks
from bbs.doors.zombie.homestead.play import SEASONS_PER_SECOND
from bbs.doors.zombie.rules.daily_drill import DailyDrill, Twist
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight
from bbs.doors.zombie.rules.homestead.answers import Answer, Say
from bbs.doors.zombie.rules.homestead.crops import Crop, Weather
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease
from bbs.doors.zombie.rules.homestead.records import Matter, Stop
from bbs.doors.zombie.rules.homestead.rotations import FIRST_ROTATIONS, Rotation
from bbs.doors.zombie.rules.land import QUADS
from bbs.doors.zombie.tables import DAILY_DRILLS, DRILLS, FARMS, HOMESTEADS, LEASES
from scripts.bots.zombie import (
    Loop,
    blind_loop,
    drill_blind,
    drill_out,
    farm_out,
    fight_out,
    fought,
    homestead_out,
    newcomer,
    vary,
)
from scripts.figure import Figure

SEEDS = 100
SEARCH_SEEDS = range(SEEDS, SEEDS + 42)
"""A search for mindless play is made on these, so that it can't learn the seeds that judge it."""
LOOPS = 50
VARIATIONS = 120
MAX_TICKS = 2000
SLOW_REACTION_MS = 650
NEWCOMER_REACTION_MS = 800
MONDAY = 0
SUNDAY = 6
DECISION_SECONDS = 10
FIGHT_SCREENS_SECONDS = 10
"""Assumed: to make a decision, and to get through the screens before and after a fight."""


def figures() -> Iterator[Figure]:
    yield from _farming()
    yield from _fighting()
    yield from _drilling()
    yield from _homesteading()
    yield from _delegating()
    yield from _daily_drills()
    yield from _leases()


def _tally(medals: Sequence[Medal]) -> str:
    counts = Counter(medals)
    return ", ".join(f"{medal.word} {counts[medal]}" for medal in Medal)


def _medals(table: Table, scores: Sequence[int]) -> str:
    return _tally([Goal(table, table.marks_for()).medal(score) for score in scores])


def _bronzes(table: Table, scores: Sequence[int]) -> int:
    return sum(not Goal(table, table.marks_for()).falls_short(score) for score in scores)


def _mindless(who: str, medals: int) -> Figure:
    return Figure(f"medals won by {who}", f"{medals} of {SEEDS}", "at most 20", medals <= SEEDS / 5)


def _week(who: str, monday: int, sunday: int) -> Figure:
    return Figure(
        f"medals won by {who} on Mondays and on Sundays",
        f"{monday} and {sunday} of {SEEDS}",
        "most on Mondays, and fewer on Sundays",
        monday > max(sunday, SEEDS / 2),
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
    yield Figure("medals of the good farmer", _medals(FARMS, [farm.money for farm in good]))
    yield _mindless("a random farmer", _bronzes(FARMS, [farm.money for farm in idle]))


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


def _best_blind_loop(fights: list[Fight]) -> int:
    return max(sum(_loop_wins(blind_loop(n), fight) for fight in fights) for n in range(LOOPS))


def _loop_wins(loop: Loop, start: Fight) -> bool:
    fight = msgspec.json.decode(msgspec.json.encode(start), type=Fight)
    while not fight.fate and fight.ticks < MAX_TICKS:
        fight.step(loop[fight.ticks % len(loop)])
    return fight.fate is Fate.WON


def _drilling() -> Iterator[Figure]:
    for reaction_ms in fighter.HUMAN_REACTION_MS, NEWCOMER_REACTION_MS:
        drills = [drill_out(Drill.start(seed), reaction_ms) for seed in range(SEEDS)]
        waves = [drill.wave for drill in drills]
        yield Figure(
            f"wave that ends the drill at {reaction_ms} ms, and the medals",
            f"median {median(waves):g}, from {min(waves)} to {max(waves)}; "
            + _medals(DRILLS, [drill.score for drill in drills]),
        )


def _claims(
    bot: Homesteader,
    shopping: Sequence[Improvement] = (),
    rotations: Sequence[Rotation] = tuple(FIRST_ROTATIONS.values()),
    seeds: range = range(SEEDS),
    *,
    delegating: bool = False,
) -> list[int]:
    farms = (Homestead(seed, rotations=dict(zip(QUADS, rotations, strict=True))) for seed in seeds)
    return [homestead_out(farm, bot, shopping, delegating=delegating).worth for farm in farms]


def _best_rotations_alone(
    shopping: Sequence[Improvement], *, delegating: bool = False
) -> list[int]:
    """All 70 sets of four are tried on a few seeds, and the best three on all."""
    worths = partial(_claims, creature_of_habit(), shopping, delegating=delegating)
    sets = sorted(
        combinations_with_replacement(Rotation, len(QUADS)),
        key=lambda rotations: mean(worths(rotations, range(6))),
    )
    return max(map(worths, sets[-3:]), key=mean)


def _homesteading() -> Iterator[Figure]:
    raids: list[list[bytes]] = [[] for _ in range(SEEDS)]
    planned = [
        homestead_out(Homestead(seed), planner, SHOPPING, raids=raids[seed])
        for seed in range(SEEDS)
    ]
    worths = [farm.worth for farm in planned]
    alone = _best_rotations_alone(())
    ratio = mean(worths) / mean(alone)
    yield Figure(
        "mean worth of the planner and of the best rotations alone",
        f"${mean(worths):,.0f} and ${mean(alone):,.0f}, {ratio:.2f}x",
        "at least 1.5x",
        ratio >= 1.5,
    )
    stocked = mean(_best_rotations_alone(SHOPPING))
    yield Figure(
        "the best rotations with the planner's purchases, and the planner beside that",
        f"${stocked:,.0f}, {mean(worths) / stocked:.2f}x",
    )
    yield Figure("mean worth of a planner that shuns the store", f"${mean(_claims(planner)):,.0f}")
    decisions = [_decisions(farm) for farm in planned]
    yield Figure(
        "the planner's decisions",
        f"mean {mean(decisions):.0f}, most {max(decisions)}",
        "at most 60",
        max(decisions) <= 60,
    )
    low, middle, high = quantiles(worths, n=10)[::4]
    yield Figure(
        "the planner's 10th and 90th percentiles, from its median",
        f"{low / middle - 1:+.0%} and {high / middle - 1:+.0%}",
        "within 30%",
        low >= 0.7 * middle and high <= 1.3 * middle,
    )
    yield Figure("medals of the planner", _medals(HOMESTEADS, worths))
    by_the_cards = _claims(biggest_number, SHOPPING)
    yield Figure("medals of the biggest-number bot", _medals(HOMESTEADS, by_the_cards))
    yield _mindless("the best rotations alone", _bronzes(HOMESTEADS, alone))
    yield from _raids(raids, mean(decisions))


def _decisions(farm: Homestead) -> int:
    """Each stop, purchase and change of rotation. The deed counts as five: itself and each quad."""
    ledger = farm.ledger
    purchases = 0 if farm.terms.lease else sum(farm.grades.values())
    return 1 + len(QUADS) + ledger.visitors + ledger.almanac_stops + ledger.changes + purchases


def _raids(raids: list[list[bytes]], decisions: float) -> Iterator[Figure]:
    starts = [start for game in raids for start in game]
    for reaction_ms in fighter.HUMAN_REACTION_MS, SLOW_REACTION_MS:
        won = sum(fought(start, reaction_ms).fate is Fate.WON for start in starts)
        yield Figure(f"the planner's raids won at {reaction_ms} ms", f"{won} of {len(starts)}")
    ticks = sum(fought(start, fighter.HUMAN_REACTION_MS).ticks for start in starts)
    fighting = (ticks / TICKS_PER_SECOND + len(starts) * FIGHT_SCREENS_SECONDS) / SEEDS
    rolling = Homestead(0).terms.seasons / SEASONS_PER_SECOND
    minutes = (fighting + rolling + decisions * DECISION_SECONDS) / 60
    yield Figure(
        f"length of the planner's homestead, at {DECISION_SECONDS} s a decision",
        f"{minutes:.0f} minutes, {fighting / 60:.0f} of them in raids",
        "about 15",
        12 <= minutes <= 18,
    )
    # One of the planner's fights from each seed, early and late ones alike.
    sample = [game[seed % len(game)] for seed, game in enumerate(raids)]
    best = _best_blind_loop([msgspec.json.decode(start, type=Fight) for start in sample])
    yield Figure(
        f"Homestead fights won by the best of {LOOPS} blind loops of keys",
        f"{best} of {SEEDS}",
        "at most 10%",
        best <= SEEDS / 10,
    )


def _delegating() -> Iterator[Figure]:
    """With every fight left to the farmhand, thought must still pay, and nothing else."""
    won = len(_fights_won(farmhand.REACTION_MS))
    yield Figure("century fights won by the farmhand", f"{won} of {SEEDS}")
    good = [
        farm_out(Farm(Dice(seed)), farmers.good_farmer, farmhand.REACTION_MS).money
        for seed in range(SEEDS)
    ]
    yield Figure("medals of the good farmer with the farmhand", _medals(FARMS, good))
    idle = [
        farm_out(Farm(Dice(seed)), farmers.random_farmer(Dice(SEEDS + seed)), farmhand.REACTION_MS)
        for seed in range(SEEDS)
    ]
    yield _mindless("a random farmer with the farmhand", _bronzes(FARMS, [f.money for f in idle]))
    for who, bot in ("biggest-number bot", biggest_number), ("planner", planner):
        worths = _claims(bot, SHOPPING, delegating=True)
        yield Figure(
            f"mean worth and medals of the {who} with the farmhand",
            f"${mean(worths):,.0f}; {_medals(HOMESTEADS, worths)}",
        )
    for what, shopping in ("alone", ()), ("and the planner's purchases", SHOPPING):
        worths = _best_rotations_alone(shopping, delegating=True)
        yield _mindless(
            f"the best rotations {what}, with the farmhand", _bronzes(HOMESTEADS, worths)
        )


def _drill_medal(drill: Drill, weekday: int) -> Medal:
    return Goal(DAILY_DRILLS, drill_marks(weekday)).medal(drill.score)


def _daily_drills() -> Iterator[Figure]:
    """Seeds take the weekdays in turn, and also the twists, unless one is named."""
    twists = list(Twist)

    def played(reaction_ms: int, weekdays: Sequence[int]) -> list[tuple[Drill, int]]:
        days = [(seed, weekdays[seed % len(weekdays)]) for seed in range(SEEDS)]
        return [
            (drill_out(DailyDrill.of_day(seed, twists[seed % len(twists)], day), reaction_ms), day)
            for seed, day in days
        ]

    monday, sunday = (
        sum(bool(_drill_medal(*game)) for game in played(NEWCOMER_REACTION_MS, [weekday]))
        for weekday in (MONDAY, SUNDAY)
    )
    yield _week(f"a daily driller at {NEWCOMER_REACTION_MS} ms", monday, sunday)
    longest = 0.0
    for reaction_ms in NEWCOMER_REACTION_MS, 500, fighter.HUMAN_REACTION_MS:
        games = played(reaction_ms, range(7))
        medals = [_drill_medal(*game) for game in games]
        yield Figure(f"daily drill medals at {reaction_ms} ms", _tally(medals))
        for drill, _ in games:
            seconds = drill.ticks / TICKS_PER_SECOND + (drill.wave + 2) * FIGHT_SCREENS_SECONDS
            longest = max(longest, seconds)
    yield Figure("longest daily drill", f"{longest / 60:.1f} minutes", "at most 5", longest <= 300)
    for twist in Twist:
        loop = _best_loop_for(twist)
        drills = [(DailyDrill.of_day(seed, twist, seed % 7), seed % 7) for seed in range(SEEDS)]
        won = sum(bool(_drill_medal(drill_blind(drill, loop), day)) for drill, day in drills)
        yield _mindless(f"the best blind loop in {twist}", won)


def _best_loop_for(twist: Twist) -> Loop:
    """The best of the usual loops, and then of variations on the best so far."""

    def score(loop: Loop) -> int:
        drills = (DailyDrill.of_day(seed, twist, seed % 7) for seed in SEARCH_SEEDS[:14])
        # One lucky game mustn't outweigh many that are near bronze.
        return sum(
            min(drill_blind(drill, loop).score, 2 * drill_marks(MONDAY).bronze) for drill in drills
        )

    best = max(map(blind_loop, range(LOOPS)), key=score)
    to_beat = score(best)
    dice = Dice(0)
    for _ in range(VARIATIONS):
        loop = vary(best, dice)
        if (scored := score(loop)) >= to_beat:
            best = loop
            to_beat = scored
    return best


@cache
def _lease_day(lease: Lease, weekday: int, seed: int) -> tuple[int, Goal]:
    """The seed that is dealt on a day, and its marks."""
    deal = at_once(deal_for(lease, weekday, seed))
    return deal.seed, Goal(LEASES, at_once(lease_marks(lease, weekday, seed)))


def _leases() -> Iterator[Figure]:
    leases = list(Lease)

    def played(bot: Homesteader, weekdays: Sequence[int]) -> Iterator[tuple[Homestead, Medal]]:
        for seed in range(SEEDS):
            lease = leases[seed % len(leases)]
            weekday = weekdays[seed % len(weekdays)]
            dealt, goal = _lease_day(lease, weekday, seed)
            farm = homestead_out(start_lease(dealt, lease, weekday), bot)
            yield farm, goal.medal(farm.worth)

    monday, sunday = (
        sum(bool(medal) for _, medal in played(newcomer(Dice(0)), [weekday]))
        for weekday in (MONDAY, SUNDAY)
    )
    yield _week("a newcomer in a lease", monday, sunday)
    read = [medal for _, medal in played(biggest_number, range(7))]
    yield Figure(
        "lease medals of the biggest-number bot",
        _tally(read),
        "a medal in at least 95, and gold in at most 10",
        read.count(Medal.NONE) <= SEEDS / 20 and read.count(Medal.GOLD) <= SEEDS / 10,
    )
    planned = list(played(planner, range(7)))
    yield Figure("lease medals of the planner", _tally([medal for _, medal in planned]))
    most = max(_decisions(farm) for farm, _ in planned)
    minutes = (most * DECISION_SECONDS + planned[0][0].season / SEASONS_PER_SECOND) / 60
    yield Figure(
        "longest lease", f"{most} decisions, {minutes:.1f} minutes", "at most 5", minutes <= 5
    )
    for lease in Lease:
        habits = _best_habits_for(lease)
        won, _ = _by_habit(habits, lease, range(SEEDS))
        yield _mindless(f"the best habits in {lease}", won)


@dataclass(frozen=True)
class _Habits:
    """Rotations for the deed, and one answer to each kind of stop, whatever its figures."""

    rotations: dict[int, Rotation]
    answers: dict[Matter, Answer]


_HABITS: dict[Matter, Sequence[Answer]] = {
    Matter.FORECAST: (*Crop, Say.MANURE),
    Matter.DROVER: QUADS,
    Matter.RAINMAKER: (Weather.WET, Weather.DRY),
    Matter.PRICE: (Say.YES,),
    Matter.BUYER: (Say.YES,),
    Matter.MERCHANT: (Say.YES,),
}


def _by_habit(habits: _Habits, lease: Lease, seeds: range) -> tuple[int, int]:
    """The medals that the habits win on those days, and the farms' total worth."""

    def answer(farm: Homestead, stop: Stop) -> Work[Answer]:
        return creature_of_habit(habits.answers.get(stop.matter, Say.NO))(farm, stop)

    medals = 0
    total = 0
    for seed in seeds:
        dealt, goal = _lease_day(lease, seed % 7, seed)
        farm = start_lease(dealt, lease, seed % 7)
        farm.rotations |= habits.rotations
        worth = homestead_out(farm, answer).worth
        medals += bool(goal.medal(worth))
        total += worth
    return medals, total


def _best_habits_for(lease: Lease) -> _Habits:
    """Improves one answer or one rotation at a time, and goes through them all twice."""
    score = partial(_by_habit, lease=lease, seeds=SEARCH_SEEDS)
    best = _Habits({}, {})
    for _ in range(2):
        for matter, choices in _HABITS.items():
            tries = [
                replace(best, answers=best.answers | {matter: each}) for each in (*choices, Say.NO)
            ]
            best = max(tries, key=score)
        for quad in QUADS:
            tries = [replace(best, rotations=best.rotations | {quad: each}) for each in Rotation]
            best = max(tries, key=score)
    return best
