from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Dice
from bbs.doors.worldbar import bots
from bbs.doors.worldbar.rules import (
    ALL_GUESTS,
    CHAIRS,
    CLASSIC,
    FULL,
    TABLES,
    Ending,
    Game,
    Sex,
    Swap,
    ToBar,
)
from tests.doors.worldbar.positions import (
    CHAIR,
    THREE_ITALIANS,
    game,
    guest,
    guests,
    played,
    seat,
)

FIVE = "ITAm GERm GERm GERm GERm"


def after(position, *moves):
    turn = position.turn()
    for move in moves:
        turn = turn.play(move)
    return position.after(turn)


def test_the_deal_follows_the_seed():
    dealt = Game.deal(FULL, 4, Dice(1))
    assert [len(waiter.hand) for waiter in dealt.waiters] == [5] * 4
    assert len(dealt.outside) == 80
    assert dealt == Game.deal(FULL, 4, Dice(1)) != Game.deal(FULL, 4, Dice(2))


@pytest.mark.parametrize(("rules", "waiters"), [(FULL, 1), (FULL, 5), (CLASSIC, 3)])
def test_the_number_of_waiters_is_limited(rules, waiters):
    with pytest.raises(ValueError, match=f"not for {waiters} waiters"):
        Game.deal(rules, waiters, Dice(1))


def test_newcomers_fill_the_gaps_and_the_next_waiter_serves():
    position = after(game("ITAm GERm ITAw", FIVE), seat(0, (0, 3)), seat(2, (1, 4)))
    assert position.waiters[0].hand == guests("USAm GERm USAm")
    assert (position.waiters[0].points, len(position.outside), position.serving) == (2, 48, 1)


def test_a_score_may_go_below_zero():
    assert after(game(FIVE, FIVE, bar=9), ToBar(0)).waiters[0].points == -10


@pytest.mark.parametrize(("rules", "cards"), [(FULL, 4), (CLASSIC, 5)])
def test_a_table_of_one_country_shrinks_a_full_hand_for_good(rules, cards):
    position = after(game(FIVE, FIVE, seated=THREE_ITALIANS, rules=rules), seat(0, (2, 3)))
    assert len(position.waiters[0].hand) == cards
    later = after(after(position, ToBar(0)), ToBar(0))
    assert [len(waiter.hand) for waiter in later.waiters] == [cards, 5]


def test_one_guest_can_fill_two_tables_of_one_country():
    seated = {(0, 3): "ITAm", (1, 2): "ITAw", (2, 3): "ITAw"}
    seated |= {(0, 5): "ITAm", (2, 5): "ITAw", (1, 6): "ITAw"}
    waiter = after(game(FIVE, FIVE, seated=seated), seat(0, (1, 4))).waiters[0]
    assert (waiter.points, waiter.hand_size, len(waiter.hand)) == (16, 3, 4)


def test_a_swap_draws_nobody_and_shrinks_nothing():
    position = game(FIVE, FIVE, seated=THREE_ITALIANS | {(2, 3): "gbrm"})
    position = after(position, Swap(0, CHAIR[2, 3]))
    assert position.waiters[0].hand == guests("***m GERm GERm GERm GERm")
    assert (position.waiters[0].hand_size, len(position.outside)) == (5, 50)


@pytest.mark.parametrize("rules", [FULL, CLASSIC])
def test_a_full_bar_ends_the_game(rules):
    position = after(game(FIVE, FIVE, rules=rules, bar=18), ToBar(0))
    assert position.ending is None
    assert after(position, ToBar(0)).ending is Ending.BAR_FULL


@pytest.mark.parametrize("rules", [FULL, CLASSIC])
def test_the_last_chair_ends_the_game(rules):
    position = game(FIVE, FIVE, seated=THREE_ITALIANS, rules=rules)
    last = CHAIR[2, 3]
    seated = [position.room.guest_on(chair) or guest("CUBm") for chair in CHAIRS]
    seated[last.number] = None
    position = replace(position, room=position.room._replace(seated=tuple(seated)))
    assert after(position, seat(0, (2, 3))).ending is Ending.CHAIRS_FULL


def test_a_waiter_out_of_guests_ends_a_full_game():
    position = after(game("ITAm", FIVE, seated=THREE_ITALIANS), seat(0, (2, 3)))
    assert (position.ending, position.totals) == (Ending.OUT_OF_GUESTS, [8, -25])


@pytest.mark.parametrize(
    ("rules", "outside", "ending"),
    [(FULL, 6, None), (FULL, 5, Ending.QUEUE_GONE), (CLASSIC, 5, None)],
)
def test_four_left_outside_end_a_full_game(rules, outside, ending):
    assert after(game(FIVE, FIVE, rules=rules, outside=outside), ToBar(0)).ending is ending


@pytest.mark.parametrize(("rules", "totals"), [(FULL, [-20, -5]), (CLASSIC, [0, 0])])
def test_guests_left_in_hand(rules, totals):
    assert game("ITAm ***w GERm", "ITAm", rules=rules).totals == totals


def test_most_points_win_and_ties_share():
    assert game("ITAm GERm", "ITAm", "GERw").winners == [1, 2]


def test_only_a_waiter_with_no_legal_move_passes():
    position = after(game(FIVE, "***m", "GERm"), ToBar(0))
    assert (position.serving, [w.passed for w in position.waiters]) == (2, [False, True, False])
    assert after(game(FIVE, "***m ***w", "GERm"), ToBar(0)).serving == 1


def test_the_game_ends_when_all_must_pass():
    position = replace(game("ITAm", "***m"), outside=guests("USAm " * 9 + "***w"))
    assert after(position, ToBar(0)).ending is Ending.ALL_PASS


@settings(max_examples=60, deadline=None)
@given(
    st.integers(0, 2**32),
    st.sampled_from([(CLASSIC, 2), (FULL, 2), (FULL, 3), (FULL, 4)]),
    st.sampled_from([bots.at_random, bots.greedily]),
)
def test_any_legal_game_ends_keeps_all_guests_and_breaks_no_ranking(seed, table, bot):
    # Each turn leaves a guest in the room for good, or seats one of the four free guests.
    for position in islice(played(seed, *table, bot), 200):
        room = position.room
        everyone = [*filter(None, room.seated), *room.bar, *position.outside]
        everyone += [held for waiter in position.waiters for held in waiter.hand]
        assert Counter(each.posing_as(None) for each in everyone) == Counter(ALL_GUESTS)
        assert not any(each.free for each in room.bar)
        for chair, sitter in zip(CHAIRS, room.seated, strict=True):
            assert not sitter or sitter.country in chair.countries
            assert not sitter or any(room.heads(shared) > 1 for shared in chair.tables)
        for each in TABLES:
            sexes = [sitter.sex for sitter in map(room.guest_on, each.chairs) if sitter]
            assert abs(sexes.count(Sex.MAN) - sexes.count(Sex.WOMAN)) <= 1
    assert position.ending
