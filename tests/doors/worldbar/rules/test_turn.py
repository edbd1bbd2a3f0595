from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Refused
from bbs.doors.worldbar.rules import CHAIRS, CLASSIC, FULL, Seating, Swap, ToBar, Turn
from tests.doors.worldbar.positions import CHAIR, THREE_ITALIANS, guest, guests, played, seat, turn

both_rule_sets = pytest.mark.parametrize("rules", [FULL, CLASSIC], ids=lambda rules: rules.name)


@pytest.mark.parametrize(("rules", "one_country"), [(FULL, 8), (CLASSIC, 4)])
def test_the_worked_example(rules, one_country):
    def alone(room, code, place):
        return Turn(rules, room, guests(code)).play(seat(0, place))

    opening = turn("ITAm ITAw", rules=rules).play(seat(0, (0, 3)))
    assert (opening.points, opening.may_end) == (0, False)
    opening = opening.play(seat(1, (1, 4)))
    assert (opening.points, opening.finished) == (2, True)
    with pytest.raises(Refused, match="two women and no man at the ITA table"):
        alone(opening.room, "ITAw", (1, 6))
    second = alone(opening.room, "ITAm", (1, 6))
    third = alone(second.room, "ITAw", (1, 2))
    assert (second.points, third.points) == (2, 3)
    with pytest.raises(Refused, match="one man and three women"):
        alone(third.room, "ITAw", (2, 3))
    assert alone(third.room, "ITAm", (2, 3)).points == one_country
    assert alone(third.room, "GBRm", (2, 3)).points == 4


@both_rule_sets
@pytest.mark.parametrize(
    ("hand", "seated", "moves", "rule"),
    [
        ("GERm ITAw", {}, [seat(0, (2, 3))], "for guests from Italy or Great Britain"),
        ("***m ITAw", {}, [seat(0, (0, 3), "GBR")], "for guests from Italy"),
        ("***m ITAw", {}, [seat(0, (0, 3))], "for guests from Italy"),
        ("GERm ITAw", {}, [seat(0, (0, 3), "ITA")], "for guests from Italy"),
        ("ITAw", {(0, 3): "ITAm"}, [seat(0, (0, 3))], "taken"),
        ("ITAm", {(0, 3): "ITAm"}, [seat(0, (1, 2))], "two men and no woman"),
        ("ITAm", THREE_ITALIANS | {(1, 2): "ITAm"}, [seat(0, (2, 3))], "three men and one woman"),
        ("ITAw", {(0, 3): "ITAm", (0, 5): "ITAw"}, [seat(0, (1, 4))], "two women and no man"),
        ("ITAm GERw", {}, [seat(0, (0, 3))], "no guest who could join"),
        ("ITAm ITAw", {}, [seat(0, (0, 3)), seat(1, (0, 5))], "must join the first"),
        (
            "ITAm ITAw GERw",
            {(12, 3): "GERm"},
            [seat(0, (0, 3)), seat(2, (11, 4))],
            "must join the first",
        ),
        ("ITAm ITAw", {}, [seat(0, (0, 3)), ToBar(1)], "instead of seating"),
        ("ITAm ITAw ITAm", {}, [seat(0, (0, 3)), seat(1, (1, 4)), seat(2, (1, 2))], "is over"),
        ("ITAm ITAw", {}, [ToBar(0), ToBar(1)], "is over"),
        ("ITAm ITAw", {}, [seat(0, (0, 3)), seat(0, (1, 4))], "no card 1"),
        ("ITAm", {}, [ToBar(4)], "no card 5"),
        ("***w", {}, [ToBar(0)], "never go to the bar"),
    ],
)
def test_a_refusal_names_the_rule(rules, hand, seated, moves, rule):
    so_far = turn(hand, seated, rules)
    for move in moves[:-1]:
        so_far = so_far.play(move)
    with pytest.raises(Refused, match=rule):
        so_far.play(moves[-1])


def test_a_turn_cannot_end_unplayed_or_with_a_guest_alone():
    with pytest.raises(Refused, match="can't skip"):
        turn("ITAm ITAw").end()
    with pytest.raises(Refused, match="alone"):
        turn("ITAm ITAw").play(seat(0, (0, 3))).end()


@both_rule_sets
def test_a_shared_chair_scores_at_both_tables(rules):
    seated = {(0, 3): "ITAm", (1, 2): "ITAw", (3, 4): "GBRw"}
    assert turn("GBRm", seated, rules).play(seat(0, (2, 3))).points == 3 + 2


def test_a_second_guest_may_join_a_lone_one_at_either_table():
    first = turn("ITAm GBRw ITAw").play(seat(0, (2, 3)))
    assert first.play(seat(1, (3, 4))).points == first.play(seat(2, (0, 3))).points == 2


@both_rule_sets
def test_the_stools_in_order(rules):
    paid = [turn("ITAm", rules=rules, bar=taken).play(ToBar(0)).points for taken in range(20)]
    stools = "+1 +2 +3 +4 +5 -2 -4 -6 -8 -10 -4 -6 -8 -10 -12 -6 -8 -10 -12 -14"
    assert paid == [int(value) for value in stools.split()]


def test_classic_ends_the_turn_at_the_first_score():
    assert turn("ITAw ITAm", {(0, 3): "ITAm"}, CLASSIC).play(seat(0, (1, 2))).finished


def test_full_allows_a_second_guest_who_scores_too():
    first = turn("ITAw ITAm", {(0, 3): "ITAm"}).play(seat(0, (1, 2)))
    assert first.may_end
    assert not first.finished
    assert first.play(seat(1, (2, 3))).points == 2 + 3
    with pytest.raises(Refused, match="must score too"):
        first.play(seat(1, (0, 5)))


def test_a_free_guest_counts_as_the_country_given():
    assert turn("***m", THREE_ITALIANS).play(seat(0, (2, 3), "ITA")).points == 8
    assert turn("***m", THREE_ITALIANS).play(seat(0, (2, 3), "GBR")).points == 4
    with pytest.raises(Refused, match="three women"):
        turn("***w", THREE_ITALIANS).play(seat(0, (2, 3), "ITA"))


@pytest.mark.parametrize("code", ["ITAm", "GBRm"])
def test_a_swap_is_the_whole_turn_and_scores_nothing(code):
    before = turn(f"{code} ITAw", THREE_ITALIANS | {(2, 3): "itam"})
    after = before.play(Swap(0, CHAIR[2, 3]))
    assert (after.points, after.finished, after.hand) == (0, True, guests("***m ITAw"))
    assert after.room.guest_on(CHAIR[2, 3]) == guest(code)
    assert after.room.company == before.room.company


@pytest.mark.parametrize(
    ("rules", "code", "place", "rule"),
    [
        (CLASSIC, "ITAm", (2, 3), "Classic rules have no swaps"),
        (FULL, "ITAw", (2, 3), "a man for a man"),
        (FULL, "GERm", (2, 3), "for guests from"),
        (FULL, "***m", (2, 3), "other guests"),
        (FULL, "ITAm", (0, 3), "seated free guest"),
        (FULL, "ITAm", (0, 5), "seated free guest"),
    ],
)
def test_a_swap_is_refused(rules, code, place, rule):
    with pytest.raises(Refused, match=rule):
        turn(code, THREE_ITALIANS | {(2, 3): "itam"}, rules).play(Swap(0, CHAIR[place]))


def test_a_swap_cannot_follow_a_seating():
    first = turn("ITAw ITAm", {(0, 3): "itam"}).play(seat(0, (1, 2)))
    with pytest.raises(Refused, match="whole turn"):
        first.play(Swap(1, CHAIR[0, 3]))


def found_by_trying_everything(so_far):
    if so_far.may_end:
        yield so_far
    for card, held in enumerate(so_far.hand if so_far.may_go_on else ()):
        moves = [ToBar(card), *(Swap(card, chair) for chair in CHAIRS)]
        for chair in CHAIRS:
            countries = chair.countries if held and held.free else [None]
            moves += [Seating(card, chair, country) for country in countries]
        for move in moves:
            with suppress(Refused):
                yield from found_by_trying_everything(so_far.play(move))


@settings(max_examples=20, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([FULL, CLASSIC]), st.integers(0, 50))
def test_the_listed_turns_are_exactly_those_that_are_allowed(seed, rules, turns):
    positions = list(played(seed, rules))[:-1]
    start = positions[turns % len(positions)].turn()
    assert set(start.endings()) == set(found_by_trying_everything(start))
