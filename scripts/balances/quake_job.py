"""Whether the job's marks are out of reach of mindless play, and within reach of good play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from bbs.doors.kit import Dice, Goal, Medal, at_once
from bbs.doors.quake.bots.skills import HARD, STANDARD, Skill
from bbs.doors.quake.burglary.daily import JOBS
from bbs.doors.quake.burglary.rules.burglar import Burglar, play_out
from bbs.doors.quake.burglary.rules.job import deal, marks_of
from bbs.doors.quake.burglary.rules.raid import Raid
from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import DIRECTIONS, Direction
from scripts.figure import Figure

DAYS = 60
PLAYERS = {
    "a newcomer": replace(STANDARD, fires=0.5, dawdles=0.55),
    "a fair player": replace(STANDARD, fires=0.6, dawdles=0.3),
    "a good player": replace(HARD, dawdles=0.05),
}

Habit = Callable[[Raid, Dice], Direction | None]
"""The move key to press on this tick. It looks at nothing but the clock and the nearest walls."""


def _at_random(every: int, raid: Raid, dice: Dice) -> Direction | None:
    return None if raid.world.now % every else dice.choice(DIRECTIONS)


def _in_circles(every: int, raid: Raid, dice: Dice) -> Direction | None:
    return None if raid.world.now % every else DIRECTIONS[raid.world.now // every % 4]


def _along_a_wall(hand: int, raid: Raid, dice: Dice) -> Direction | None:
    body = raid.raider.body
    level = raid.world.level
    if body.stride_left > 0:
        return None
    facing = DIRECTIONS.index(body.heading)
    for turn in hand, 0, -hand, 2:
        way = DIRECTIONS[(facing + turn) % 4]
        if level.beside(body.tile, way) in level.footing:
            return way
    return None


MINDLESS: dict[str, Habit] = {
    **{f"a random key every {n} ticks": partial(_at_random, n) for n in (2, 6, 14)},
    **{f"the next key round every {n} ticks": partial(_in_circles, n) for n in (3, 10, 20)},
    "one hand on the right wall": partial(_along_a_wall, 1),
    "one hand on the left wall": partial(_along_a_wall, -1),
}


def haul(seed: int, habit: Habit) -> int:
    """Of somebody who has this habit, and fires all round without a pause."""
    raid = at_once(deal(seed)).raid()
    dice = Dice(seed)
    while raid.account is None:
        if way := habit(raid, dice):
            movement.steer(raid.world, raid.raider, way)
        weapons.pull_trigger(raid.world, raid.raider, dice.choice(DIRECTIONS))
        raid.step()
    return raid.carried_out


def _haul_of_a_bot(seed: int, skill: Skill) -> int:
    raid = at_once(deal(seed)).raid()
    at_once(play_out(raid, Burglar(raid, DAYS + seed, skill)))
    return raid.carried_out


def figures() -> Iterator[Figure]:
    marks = [at_once(marks_of(seed)) for seed in range(DAYS)]
    middle = [f"${median(each.of(medal) for each in marks):.0f}" for medal in Medal if medal]
    yield Figure(f"the job's middle marks, over {DAYS} days", ", ".join(middle))

    def days_with(play: Callable[[int], int]) -> list[int]:
        won = [Goal(JOBS, each).medal(play(seed)) for seed, each in enumerate(marks)]
        return [sum(each >= medal for each in won) for medal in Medal if medal]

    bronzes = {name: days_with(partial(haul, habit=habit))[0] for name, habit in MINDLESS.items()}
    best = max(bronzes, key=bronzes.__getitem__)
    what = f"days of bronze for the best mindless play, {best}"
    yield Figure(what, str(bronzes[best]), "none", not bronzes[best])
    for name, skill in PLAYERS.items():
        reached = days_with(partial(_haul_of_a_bot, skill=skill))
        yield Figure(f"days of bronze, silver and gold for {name}", str(reached))
