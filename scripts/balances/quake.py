"""Whether the cashbox matters: bots that stash against bots that never do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from statistics import mean

from bbs.doors.quake.atlas import STOCK_MAPS
from bbs.doors.quake.bots import Bot
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import BoxUsed, Killed, Robbed
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.pieces import BoxAction
from bbs.doors.quake.rules.ruleset import Ruleset
from scripts.figure import Figure

MATCHES = 50


@dataclass
class Outcome:
    stashers: list[int] = field(default_factory=list)
    carriers: list[int] = field(default_factory=list)
    heists: list[int] = field(default_factory=list)
    stashes: int = 0
    kills: int = 0


def play(level: Level, rules: Ruleset, seed: int) -> Outcome:
    """Two bots that stash and two that don't, alike in all else. They swap seats by the seed."""
    world, outcome = game.start(level, rules, seed), Outcome()
    habits = [(seat + seed) % 2 == 0 for seat in range(4)]
    bots = [
        Bot(world, game.join(world, f"Bot {seat}"), seed * 4 + seat, stashes=stashes)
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


def figures() -> Iterator[Figure]:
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
