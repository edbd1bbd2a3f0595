"""Plays Zombie MOTIF's games to their ends, with no screen."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle

import msgspec

from bbs.doors.kit import Dice, Work, at_once
from bbs.doors.zombie import farmhand
from bbs.doors.zombie.bots.farmers import Farmer, do_a_job
from bbs.doors.zombie.bots.homesteaders import Homesteader, biggest_number, until_raid
from bbs.doors.zombie.fighter import HUMAN_REACTION_MS, Fighter
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fight, Moment
from bbs.doors.zombie.rules.homestead.answers import Answer, Say
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.improvements import Improvement
from bbs.doors.zombie.rules.homestead.records import Stop
from bbs.doors.zombie.rules.yard import Direction

Loop = list[Direction | None]
"""Keys that are pressed over and over, one a tick, without a look at the yard."""


def fight_out(
    fight: Fight,
    step: Callable[[Direction | None], Moment],
    reaction_ms: int = HUMAN_REACTION_MS,
) -> None:
    """Play `fight` to its end, through the `step` of whatever holds it."""
    fighter = Fighter(reaction_ms)
    while not fight.fate:
        step(fighter.choose(fight))


@cache
def fought(start: bytes, reaction_ms: int = HUMAN_REACTION_MS) -> Fight:
    """The end of a fight, from its JSON. The same raids come up on a seed whoever farms it."""
    fight = msgspec.json.decode(start, type=Fight)
    fight_out(fight, fight.step, reaction_ms)
    return fight


def drill_out(drill: Drill, reaction_ms: int = HUMAN_REACTION_MS) -> Drill:
    """Plays a drill to its end."""
    while True:
        fight_out(drill.fight, drill.step, reaction_ms)
        if drill.over:
            return drill
        drill.go_on()


def drill_blind(drill: Drill, loop: Loop) -> Drill:
    """Plays a drill that has a clock to its end, starting the loop afresh after each countdown."""
    while True:
        keys = cycle(loop)
        while not drill.fight.fate:
            drill.step(next(keys))
        if drill.over:
            return drill
        drill.go_on()


def blind_loop(seed: int) -> Loop:
    """It ends where it began, since any other walks into the fence."""
    dice = Dice(seed)
    out = [dice.choice(list(Direction)) for _ in range(dice.between(1, 4))]
    steps = out + [opposite(way) for way in out]
    run = dice.between(1, 3)
    rests = dice.below(2)
    return [key for way in steps for _ in range(run) for key in (way, *[None] * rests)]


def vary(loop: Loop, dice: Dice) -> Loop:
    """Adds a step and its opposite, takes such a pair out, or moves one key."""
    varied = list(loop)
    key = dice.choice(varied)
    match dice.below(3):
        case 0:
            way = dice.choice(list(Direction))
            for added in way, opposite(way):
                varied.insert(dice.below(len(varied) + 1), added)
        case 1 if len(varied) > 2:
            varied.remove(key)
            if key:
                varied.remove(opposite(key))
        case _:
            varied.remove(key)
            varied.insert(dice.below(len(varied) + 1), key)
    return varied


def opposite(way: Direction) -> Direction:
    """The way back."""
    return Direction((-way.value[0], -way.value[1]))


def farm_out(farm: Farm, farmer: Farmer, reaction_ms: int = HUMAN_REACTION_MS) -> Farm:
    """Plays a farm to its end."""
    while not farm.over:
        if farm.invasion:
            fight_out(farm.invasion.fight, farm.defend, reaction_ms)
            farm.back_to_work()
        else:
            do_a_job(farm, farmer)
    return farm


def newcomer(dice: Dice) -> Homesteader:
    """Takes the biggest number, but at one stop in six presses Enter without reading the card."""

    def answer(farm: Homestead, stop: Stop) -> Work[Answer]:
        if dice.below(6):
            return (yield from biggest_number(farm, stop))
        return Say.NO

    return answer


def homestead_out(
    farm: Homestead,
    bot: Homesteader,
    shopping: Sequence[Improvement] = (),
    *,
    delegating: bool = False,
    raids: list[bytes] | None = None,
) -> Homestead:
    """Plays a homestead to its end. `raids` is given the JSON of each fight as it starts.

    With `delegating`, every raid is left to the farmhand.
    """
    while not farm.over:
        at_once(until_raid(farm, bot, shopping))
        if farm.raid:
            start = msgspec.json.encode(farm.raid.fight)
            if raids is not None:
                raids.append(start)
            if delegating:
                farm.delegate(fought(start, farmhand.REACTION_MS))
            else:
                farm.raid.fight = fought(start)
            farm.back_to_work()
    return farm
