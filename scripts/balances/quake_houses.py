"""How often the standard bot robs a house, and whether thought and money tell."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import mean

from bbs.doors.kit import Dice, at_once
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.builder import move_box, on_order, spend
from bbs.doors.quake.burglary.rules.burglar import play_out, standard_burglar
from bbs.doors.quake.burglary.rules.check import DEAR_FROM, check
from bbs.doors.quake.burglary.rules.plan import (
    BARE,
    Fault,
    Piece,
    Plan,
    offers,
    with_box_at,
    with_piece,
    without_piece,
    worth,
)
from bbs.doors.quake.burglary.rules.raid import Raid
from bbs.doors.quake.burglary.rules.wares import GUARDS, Ware
from scripts.figure import Figure

DAYS = 60
MIDDLING_PAY, MIDDLING_DAYS = 60, 30
PAYS = {"one bronze": 10, "five bronzes": 50, "five silvers": 100, "five golds": 200}
HOUSES = 12
RAIDS = 25
CLIMBS, MOVES_A_CLIMB = 2, 500
_SEARCH_RAIDS = range(10_000, 10_036)
_EVERYTHING = 10**6


def getaways(plan: Plan, seeds: Sequence[int]) -> float:
    """In 100."""
    return 100 * mean(_gets_away(plan, seed) for seed in seeds)


def _gets_away(plan: Plan, seed: int) -> bool:
    raid = Raid(plan, seed)
    return at_once(play_out(raid, standard_burglar(raid, seed))).escaped


def grown(pay: int, days: int, seed: int) -> Iterator[Plan]:
    """The house on each day, of a member who only ever presses the key that spends."""
    plan = BARE
    for day in range(1, days + 1):
        plan = at_once(spend(plan, pay * day - worth(plan), seed * days + day))
        yield plan


def longest_wait(pay: int) -> int:
    """The most days from an empty box to the cheapest offer, however the money has been spent.

    Buying the cheapest every time leaves the dearest offers, so no other order waits longer.
    """
    plan = BARE
    longest = 0
    while worth(plan) < pay * DAYS:
        if not offers(plan):
            return DAYS
        ware, price = offers(plan)[0]
        longest = max(longest, math.ceil(price / pay))
        plan = on_order(plan, ware)
    return longest


def scattered(plan: Plan, dice: Dice) -> Plan:
    """The same pieces at random, with the box in one of the alcoves, as the check accepts."""
    places = sorted(lot.floor(plan.rooms))
    while True:
        built = with_box_at(replace(plan, pieces=()), dice.choice(places))
        while len(built.pieces) < len(plan.pieces):
            with suppress(Fault):
                built = with_piece(built, plan.pieces[len(built.pieces)].ware, dice.choice(places))
        with suppress(Fault):
            built = with_box_at(built, dice.choice(built.places(Ware.ALCOVE)))
            if at_once(check(built)).accepted:
                return built


def _changed(plan: Plan, dice: Dice) -> Plan:
    """One thing moved, a step or anywhere. Guards, doors and the box are moved most often."""
    anywhere = dice.choice(sorted(lot.floor(plan.rooms)))
    if dice.chance(0.1):
        return with_box_at(plan, dice.choice(plan.places(Ware.ALCOVE)))
    ware = dice.choice([*GUARDS, *GUARDS, *(ware for ware in Ware if ware.is_piece)])
    start = dice.choice(plan.places(ware) or [plan.box])
    end = dice.choice([anywhere, anywhere, dice.choice(start.neighbours())])
    if ware is Ware.DOOR and dice.chance(0.7):
        end = dice.choice(lot.doorways(plan.rooms))
    moved = with_piece(without_piece(plan, Piece(ware, start)), ware, end)
    if worth(moved) != worth(plan):
        raise Fault("There was none to move.")
    return with_box_at(moved, end) if start == plan.box else moved


def with_everything(dice: Dice) -> Plan:
    """A sensible house for which nothing more is on offer."""
    plan = BARE
    fruitless = 0
    while offers(plan):
        richer = at_once(spend(plan, _EVERYTHING, dice.below(_EVERYTHING)))
        fruitless = fruitless + 1 if richer == plan else 0
        plan = at_once(move_box(richer, dice.below(_EVERYTHING))) if fruitless else richer
        assert fruitless < 20, "the house can't be finished"
    return plan


def best_found(seed: int, budget: int | None = None) -> Plan:
    """Climbs from a sensible house, by default with everything, keeping each move no worse."""
    dice = Dice(seed)
    best = at_once(spend(BARE, budget, seed)) if budget else with_everything(dice)
    fewest = sum(_gets_away(best, each) for each in _SEARCH_RAIDS)
    for _ in range(MOVES_A_CLIMB):
        with suppress(Fault):
            plan = _changed(best, dice)
            if at_once(check(plan)).accepted and (count := _count_up_to(plan, fewest)) <= fewest:
                best, fewest = plan, count
    return best


def _count_up_to(plan: Plan, most: int) -> int:
    count = 0
    for seed in _SEARCH_RAIDS:
        count += _gets_away(plan, seed)
        if count > most:
            break
    return count


def figures() -> Iterator[Figure]:
    yield Figure(
        "everything for a house", f"${sum(w.price(n) for w in Ware for n in range(w.most)):,}"
    )
    for name, pay in PAYS.items():
        days = longest_wait(pay)
        yield Figure(
            f"longest wait to buy, on {name} a day", f"{days} days", "at most 3", days <= 3
        )
    yield Figure("getaways in 100 from a bare house", f"{getaways(BARE, range(100)):.0f}")
    houses = [list(grown(MIDDLING_PAY, MIDDLING_DAYS, seed))[-1] for seed in range(HOUSES)]
    sensible = _mean_getaways(houses)
    yield Figure("from a middling house", f"{sensible:.0f}", "35 to 65", 35 <= sensible <= 65)
    random = _mean_getaways([scattered(plan, Dice(seed)) for seed, plan in enumerate(houses)])
    yield Figure("from its pieces placed at random", f"{random:.0f}", "more", random > sensible)
    modest = getaways(best_found(0, DEAR_FROM - 1), range(300))
    what = f"from the best house under ${DEAR_FROM:,} that a search finds"
    yield Figure(what, f"{modest:.0f}", "at least 15", modest >= 15)
    # Other seeds than the search had, which it would otherwise have learnt.
    best = min(getaways(best_found(seed), range(300)) for seed in range(CLIMBS))
    yield Figure(
        "from the best house that a search finds", f"{best:.0f}", "at least 15", best >= 15
    )


def _mean_getaways(houses: Sequence[Plan]) -> float:
    return mean(getaways(plan, range(n * RAIDS, (n + 1) * RAIDS)) for n, plan in enumerate(houses))
