"""Plans, their prices, the check and the key that spends."""

from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from bbs.doors.kit import Dice, Refused, at_once
from bbs.doors.quake.burglary import (
    BARE,
    FRONTS,
    Plan,
    Ware,
    bot_raid,
    bought,
    check,
    move_box,
    offers,
    spend,
    trial,
    why_unspent,
    worth,
)
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.builder import SHIFT, fills_a_shift
from bbs.doors.quake.burglary.rules.burglar import play_out, standard_burglar
from bbs.doors.quake.burglary.rules.check import RUNS, SECONDS_ALLOWED
from bbs.doors.quake.burglary.rules.lot import place_named
from bbs.doors.quake.burglary.rules.plan import Piece
from bbs.doors.quake.burglary.rules.raid import Raid
from bbs.doors.quake.burglary.rules.trial import BURGLARS
from bbs.doors.quake.rules.numbers import seconds
from scripts.balances.quake_houses import longest_wait
from tests.doors.quake.burglary.homestead import plan_of


def test_a_plan_of_version_1_is_read_as_it_was_stored():
    stored = b"""{"version":1,"rooms":4,"front":2,"box":[13,7],
        "pieces":[["alcove",[13,7]],["door",[10,12]],["watchman",[17,17]]]}"""
    plan = msgspec.json.decode(stored, type=Plan)
    assert plan == replace(plan_of("N8", 4, alcove="N8", door="K13", watchman="R18"), front=2)
    assert at_once(check(plan)).accepted
    names = [place.name for place in lot.doorways(len(lot.ROOMS))]
    assert " ".join(names) == "G17 K13 G9 I7 M15 O13 M11 Q7 C13 E7 G5 M3 S17 W13 S9 U7 S5"


def test_each_piece_costs_more_than_the_last_and_worth_is_what_was_paid():
    plan = plan_of(wall="H9 H10", alcove="H8", rooms=4)
    assert worth(BARE) == 0
    assert Ware.ROOM.most == len(lot.ROOMS) - BARE.rooms
    assert Ware.FRONT.most == len(FRONTS) - 1
    assert worth(plan) == 5 + 6 + 15 + 40
    assert dict(offers(plan))[Ware.WALL] == 7
    assert bought(BARE, plan) == "2 walls, an alcove and a room"


def test_a_guard_is_on_offer_only_while_a_room_is_free():
    full = plan_of(watchman="H9 R18")
    assert Ware.BOUNCER not in dict(offers(full))
    assert Ware.BOUNCER in dict(offers(replace(full, rooms=4)))


def test_something_new_is_never_more_than_three_days_away_on_any_medals():
    assert max(map(longest_wait, range(10, 201, 10))) == 3


@pytest.mark.parametrize(
    ("plan", "why", "where"),
    [
        (plan_of(wall="H9 I8"), "no way to the cashbox", "H8"),
        (plan_of("J10", lava="I10 K10 J9 J11"), "no way to the cashbox", "J10"),
        (plan_of(lava="I8 H9", wall="J8 I9 H10"), "no way to the cashbox", "H8"),
        (plan_of(lava="H9 I8 I9", wall="J8"), "", ""),
        (plan_of(wall="J18"), "must stay clear", "J18"),
        (plan_of(wall="A1"), "no part of your floor", "A1"),
        (plan_of(lava="H8"), "Your cashbox is at H8", "H8"),
        (plan_of(wall="I9", door="I9"), "There is a wall at I9", "I9"),
        (plan_of(watchman="H14"), "No guard stands in the hall", "H14"),
        (plan_of(watchman="H9 L12"), "has a guard already", "L12"),
        (plan_of(watchman="L12 N14"), "7 steps apart", "N14"),
        (plan_of(alcove="H8 I9", decoy="I9", door="K13"), "", ""),
    ],
)
def test_the_check_says_why_and_where(plan, why, where):
    verdict = at_once(check(plan))
    assert verdict.accepted == (not why)
    assert why in verdict.why
    assert (verdict.place.name if verdict.place else "") == where


def test_lava_that_a_raider_could_cross_only_one_way_is_refused():
    assert at_once(check(plan_of(lava="K13"))).accepted
    # The hook that would bring them back ends over the second pool.
    verdict = at_once(check(plan_of(lava="K13 K18")))
    assert "can't get back" in verdict.why


def test_a_way_that_takes_too_long_is_refused_within_the_limit_on_work():
    doors = "K13 K12 K11 K10 K9 K8"
    plan = plan_of("H12", door=doors, wall="J9 J10 J11 J12 L9 L10 L11 L12")
    verdict = at_once(check(plan))
    assert f"after the {SECONDS_ALLOWED} seconds allowed" in verdict.why
    assert verdict.place.name in verdict.why
    assert sum(1 for _ in check(plan)) <= RUNS * seconds(SECONDS_ALLOWED) + 3


@pytest.mark.parametrize(
    "plan",
    [
        replace(BARE, version=2),
        replace(BARE, rooms=99),
        replace(BARE, rooms=0),
        replace(BARE, front=-1),
        replace(BARE, box=lot.Place(-4, 900)),
        replace(BARE, pieces=(Piece(Ware.ROOM, place_named("I9")),)),
        replace(BARE, pieces=(Piece(Ware.WALL, place_named("I9")),) * 1000),
    ],
)
def test_a_plan_that_no_editor_made_is_refused_before_any_raid(plan):
    assert not at_once(check(plan)).accepted
    assert list(check(plan)) == []


@pytest.mark.parametrize("name", ["", "Z1", "A0", "A20", "1A", "A１", "J18 "])
def test_a_place_off_the_lot_is_refused(name):
    with pytest.raises(Refused, match="from A1 to Y19"):
        place_named(name)


@pytest.mark.parametrize("seed", range(3))
def test_spending_keeps_within_the_money_and_leaves_every_piece_where_it_was(seed):
    dice = Dice(seed)
    plan = BARE
    for _ in range(6):
        cash = dice.below(400)
        richer = at_once(spend(plan, cash, dice.below(99)))
        assert 0 <= worth(richer) - worth(plan) <= cash
        assert richer.pieces[: len(plan.pieces)] == plan.pieces
        assert at_once(check(richer)).accepted
        plan = richer
    assert plan.box in plan.places(Ware.ALCOVE)
    assert plan.owned(Ware.WATCHMAN)
    assert plan.owned(Ware.ROOM)


def test_a_shift_ends_only_in_a_dear_house_and_the_next_goes_on():
    assert at_once(spend(BARE, 200, 1, one_shift=True)) == at_once(spend(BARE, 200, 1))
    first = at_once(spend(BARE, 20_000, 1, one_shift=True))
    second = at_once(spend(first, 20_000, 1, one_shift=True))
    assert fills_a_shift(BARE, first)
    assert sum(second.owned(ware) - first.owned(ware) for ware in Ware) == SHIFT


def test_burglars_who_share_their_ways_fare_as_they_would_alone():
    plan = plan_of(alcove="H8 R18", door="K13", lava="J15")
    raids = [Raid(plan, seed) for seed in range(BURGLARS)]
    alone = [at_once(play_out(raid, standard_burglar(raid, n))) for n, raid in enumerate(raids)]
    assert at_once(trial(plan)).getaways == tuple(each.seconds for each in alone if each.escaped)


def test_a_first_bronze_buys_something_and_small_change_is_saved():
    plan = at_once(spend(BARE, 10, 1))
    assert worth(plan)
    assert at_once(spend(plan, 3, 1)) == plan
    assert why_unspent(plan, 3).startswith("Better to save")


@pytest.mark.parametrize("plan", [BARE, plan_of(alcove="H8 R18 R14")])
def test_the_box_is_moved_for_nothing_and_to_an_alcove_if_there_is_one(plan):
    moved = [at_once(move_box(plan, seed)) for seed in range(6)]
    boxes = {each.box for each in moved}
    assert len(boxes) > 1
    assert plan.box not in boxes
    assert all(each.pieces == plan.pieces for each in moved)
    assert not plan.pieces or boxes < set(plan.places(Ware.ALCOVE))


def test_a_box_that_is_moved_keeps_its_only_alcove_and_its_strength():
    plan = plan_of(alcove="H8", watchman="J9")
    for seed in range(4):
        moved = at_once(move_box(plan, seed))
        assert moved.places(Ware.ALCOVE) == [moved.box] != [plan.box]
        assert not at_once(trial(moved)).is_much_weaker_than(at_once(trial(plan)))


def test_a_first_watchman_often_stops_the_bungler_and_a_bare_house_never():
    def getaways(plan):
        return sum(at_once(bot_raid(plan, seed, bungles=True)).escaped for seed in range(20))

    assert getaways(BARE) == 20
    assert 4 <= getaways(at_once(spend(BARE, 150, 1))) <= 16


def test_a_dear_maze_that_only_an_insider_can_rob_is_refused():
    """A search for the hardest house found this one."""
    signs = dict(zip("X%d~+WBC", Ware, strict=False))
    rows = Path(__file__).with_name("maze.txt").read_text().splitlines()
    tiles = [(sign, lot.Place(x, y)) for y, row in enumerate(rows) for x, sign in enumerate(row)]
    box = next(place for sign, place in tiles if sign == "$")
    pieces = [Piece(signs[sign], place) for sign, place in tiles if sign in signs]
    verdict = at_once(check(Plan(rooms=12, box=box, pieces=(*pieces, Piece(Ware.ALCOVE, box)))))
    assert "Too few of the best burglars" in verdict.why
    assert verdict.place.name in verdict.why
