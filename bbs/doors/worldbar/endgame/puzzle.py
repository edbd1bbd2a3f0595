"""Picks the day's endgame from several that are set at random, and works out its marks."""

from dataclasses import dataclass
from statistics import fmean

from bbs.doors.kit import Dice, Marks, Work, keeping
from bbs.doors.worldbar import bots
from bbs.doors.worldbar.endgame.kinds import Grade, Kind, Theme, any_play
from bbs.doors.worldbar.endgame.setting import set_endgame
from bbs.doors.worldbar.endgame.solver import Solution, TooBig, best_play, good_play
from bbs.doors.worldbar.endgame.yardsticks import MINDLESS, MINDLESS_CROWD, guest_by_guest, total_of
from bbs.doors.worldbar.rules import Game

_PATIENCE = 190
"""Each endgame that is set lets the next be further from its grade. After so many, any will do."""
_SETTINGS_FOR_A_THEME = 100
_MOST_POSITIONS = 1200
_COUNTING_TRIES = 2
_GREEDY_TRIES = 3
_LEAST_SCORE = 12
_LEAST_GAIN = 3
"""What looking ahead must be worth, which also keeps the three marks apart."""
_PUZZLES_KEPT = 4


@dataclass(frozen=True)
class Puzzle:
    """An endgame, its best play, and what earns a medal in it."""

    game: Game
    best: Solution
    marks: Marks


@dataclass(frozen=True)
class _Candidate:
    game: Game
    mindless: int
    """The most that a waiter who doesn't count was seen to score."""
    counting: int
    """The least that one who takes the best-paid chair was seen to score."""
    greedy: int
    greedy_share: float
    """How much of a good line's score the greedy waiter gets, on average."""


@keeping(_PUZZLES_KEPT)
def puzzle_for(kind: Kind, grade: Grade, seed: int) -> Work[Puzzle]:
    """Sets endgames until one is near enough to the grade, and the solver can finish it.

    Always the same for the same three. The last few are kept, as everybody plays today's.
    """
    dice = Dice(seed)

    def distance(candidate: _Candidate) -> float:
        return abs(candidate.greedy_share - grade.greedy_share)

    candidates: list[_Candidate] = []
    settings = 0
    while True:
        settings += 1
        game = set_endgame(kind, grade.turns + kind.extra_turns, dice)
        yield
        theme = kind.theme if settings <= _SETTINGS_FOR_A_THEME else any_play
        if candidate := (yield from _assess(game, theme, dice)):
            candidates.append(candidate)
            candidates.sort(key=distance)
        if candidates and distance(candidates[0]) <= (settings / _PATIENCE) ** 2:
            nearest = candidates.pop(0)
            if puzzle := (yield from _confirm(nearest, grade, dice)):
                return puzzle


def _assess(game: Game, theme: Theme, dice: Dice) -> Work[_Candidate | None]:
    """None unless counting beats not counting, and looking ahead beats both."""
    totals = []
    for _ in range(_COUNTING_TRIES):
        totals.append((yield from total_of(guest_by_guest, game, dice)))
        if totals[-1] < _LEAST_SCORE:
            return None
    counting = min(totals)
    mindless = 0
    for bot in MINDLESS:
        mindless = max(mindless, (yield from total_of(bot, game, dice)))
        if mindless >= counting:
            return None
    greedy_totals = [(yield from total_of(bots.greedily, game, dice))]
    greedy = max(*totals, *greedy_totals)
    good = yield from good_play(game)
    if good.score < greedy + _LEAST_GAIN or not theme(good.moves):
        return None
    # The greedy waiter draws lots between equal turns, so one game says little about the grade.
    for _ in range(_GREEDY_TRIES - 1):
        greedy_totals.append((yield from total_of(bots.greedily, game, dice)))
    return _Candidate(game, mindless, counting, greedy, fmean(greedy_totals) / good.score)


def _confirm(candidate: _Candidate, grade: Grade, dice: Dice) -> Work[Puzzle | None]:
    """None if luck can match counting after all, or if the solver would take too long.

    Bronze takes counting, silver some looking ahead, and gold the best play or nearly.
    """
    totals = []
    for bot in MINDLESS_CROWD:
        totals.append((yield from total_of(bot, candidate.game, dice)))
        # One fluke is forgiven.
        if sum(total >= candidate.counting for total in totals) > 1:
            return None
    mindless = max(candidate.mindless, *(total for total in totals if total < candidate.counting))
    try:
        best = yield from best_play(candidate.game, _MOST_POSITIONS)
    except TooBig:
        return None
    bronze = max(mindless + 1, round(grade.bronze_share * candidate.counting))
    gain = best.score - candidate.greedy
    marks = Marks(bronze, candidate.greedy + gain // 3, best.score - gain // 8)
    return Puzzle(candidate.game, best, marks)
