"""Worldbar's computer waiters against each other."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from bbs.doors.kit import Dice, at_once
from bbs.doors.worldbar import bots
from bbs.doors.worldbar.rules import FULL, RULE_SETS, Game, RuleSet
from scripts.figure import Figure

DEALS = 100
FOUR_WAITER_GAMES = 10


@dataclass
class Referee:
    """Plays games out, and keeps the CPU seconds of each of the look-ahead's turns."""

    thinking: list[float] = field(default_factory=list)

    def play(self, rules: RuleSet, waiters: list[bots.Bot], deal: int) -> Game:
        dice = Dice(deal)
        game = Game.deal(rules, len(waiters), dice)
        while not game.ending:
            bot, start = waiters[game.serving], time.process_time()
            game = game.after(at_once(bot(game, dice)))
            if bot is bots.looking_ahead:
                self.thinking.append(time.process_time() - start)
        return game

    def duel(
        self, rules: RuleSet, what: str, hero: bots.Bot, rival: bots.Bot, least: float
    ) -> Figure:
        """Each deal is played twice, with the seats swapped. A tie is not a win."""
        wins = sum(
            self.play(rules, waiters, deal).winners == [waiters.index(hero)]
            for deal in range(DEALS)
            for waiters in ([hero, rival], [rival, hero])
        )
        share = wins / (2 * DEALS)
        measured = f"{share:.1%} of {2 * DEALS} games"
        return Figure(f"{rules.name}, {what}", measured, f"at least {least:.0%}", share >= least)


def figures() -> Iterator[Figure]:
    referee = Referee()
    for rules in RULE_SETS.values():
        yield referee.duel(rules, "greedy beats random", bots.greedily, bots.at_random, 0.85)
        yield referee.duel(rules, "look-ahead beats greedy", bots.looking_ahead, bots.greedily, 0.6)
    yield _thinking("two waiters", referee.thinking)
    crowded = Referee()
    for deal in range(FOUR_WAITER_GAMES):
        crowded.play(FULL, [bots.looking_ahead] * 4, deal)
    yield _thinking("four waiters", crowded.thinking)


def _thinking(table: str, seconds: list[float]) -> Figure:
    measured = f"mean {fmean(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms"
    return Figure(f"look-ahead CPU a turn, {table}", measured, "under 1 s", max(seconds) < 1)
