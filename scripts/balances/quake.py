"""How a newcomer fares among the bots, and whether the cashbox matters."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from statistics import mean

from bbs.doors.quake.bots import Bot
from bbs.doors.quake.bots.skills import EASY, HARD, STANDARD, Skill
from bbs.doors.quake.maps.atlas import STOCK_MAPS
from bbs.doors.quake.play.arena import Arena, Programme
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import BoxUsed, Killed, Robbed
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.numbers import seconds
from bbs.doors.quake.rules.pieces import BoxAction
from bbs.doors.quake.rules.ruleset import Ruleset
from scripts.figure import Figure

MATCHES = 100
CARRIER = replace(STANDARD, stashes_from=10**9)
NEWCOMER = Skill(
    thinks_every=seconds(0.6),
    reaction=seconds(0.6),
    fires=0.6,
    fires_at_the_rich=0.6,
    misses=0.5,
    dawdles=0.4,
    searches=False,
    stashes_from=15,
)
"""It takes 600 ms to react, fires to the wrong side half the time, and often stands to think."""


@dataclass
class Outcome:
    stashers: list[int] = field(default_factory=list)
    carriers: list[int] = field(default_factory=list)
    heists: list[int] = field(default_factory=list)
    stashes: int = 0
    kills: int = 0


def play(level: Level, rules: Ruleset, seed: int) -> Outcome:
    """Two bots that stash and two that don't, alike in all else. They swap seats by the seed."""
    world = game.start(level, rules, seed)
    outcome = Outcome()
    habits = [(seat + seed) % 2 == 0 for seat in range(4)]
    bots = [
        Bot(
            world,
            game.join(world, f"Bot {seat}"),
            seed * 4 + seat,
            STANDARD if stashes else CARRIER,
        )
        for seat, stashes in enumerate(habits)
    ]
    while not world.over:
        for bot in bots:
            bot.act()
        for event in game.step(world):
            match event:
                case BoxUsed(action=BoxAction.HALF):
                    outcome.stashes += 1
                case Robbed(dollars=dollars):
                    outcome.heists.append(dollars)
                case Killed():
                    outcome.kills += 1
    for bot, stashes in zip(bots, habits, strict=True):
        (outcome.stashers if stashes else outcome.carriers).append(bot.player.score)
    return outcome


def visit(skill: Skill, among: Skill, seed: int) -> tuple[bool, int, int]:
    """One bot among three others: whether it beat two of them, its dollars and its deaths."""
    levels = list(STOCK_MAPS.values())
    arena = Arena(Programme(Ruleset(), [levels[seed % len(levels)]], skill=among), seed)
    world = arena.world
    me = game.join(world, "Visitor")
    bot = Bot(world, me, seed, skill)
    while not world.over:
        bot.act()
        arena.step()
    return sum(other.score < me.score for other in world.players) >= 2, me.score, me.tally.deaths


def figures() -> Iterator[Figure]:
    placed, measured = _placings(NEWCOMER, EASY)
    yield Figure("a newcomer among easy bots", measured, "a third or more", 3 * placed >= MATCHES)
    yield Figure("a newcomer among standard bots", _placings(NEWCOMER, STANDARD)[1])
    yield Figure("a hard bot among standard bots", _placings(HARD, STANDARD)[1])
    yield from _stashing()


def _placings(skill: Skill, among: Skill) -> tuple[int, str]:
    visits = (visit(skill, among, seed) for seed in range(MATCHES))
    placed, dollars, deaths = zip(*visits, strict=True)
    means = f"${mean(dollars):.0f} and {mean(deaths):.1f} deaths on average"
    return sum(placed), f"top half in {sum(placed)} of {MATCHES}, with {means}"


def _stashing() -> Iterator[Figure]:
    levels = islice(cycle(STOCK_MAPS.values()), MATCHES)
    outcomes = [play(level, Ruleset(), seed) for seed, level in enumerate(levels)]
    stashes = mean(outcome.stashes for outcome in outcomes)
    heists = [dollars for outcome in outcomes for dollars in outcome.heists]
    stashers = mean(score for outcome in outcomes for score in outcome.stashers)
    carriers = mean(score for outcome in outcomes for score in outcome.carriers)
    ahead = sum(sum(outcome.stashers) > sum(outcome.carriers) for outcome in outcomes)
    yield Figure(f"deaths a match, over {MATCHES}", f"{mean(o.kills for o in outcomes):.1f}")
    yield Figure("stashes a match", f"{stashes:.1f}", "at least 1", stashes >= 1)
    yield Figure(
        "boxes robbed a match",
        f"{len(heists) / MATCHES:.1f}, of ${mean(heists or [0]):.0f} on average",
        "at least 1",
        len(heists) >= MATCHES,
    )
    yield Figure(
        "mean finish",
        f"${stashers:.0f} for a bot that stashes, ${carriers:.0f} for one that never does",
        "stashing is richer",
        stashers > carriers,
    )
    yield Figure("matches in which the stashers finish ahead", f"{ahead} of {MATCHES}")
