"""The kinds of zombie and the pickups that the manual doesn't have, and keys that are let go."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import Held, Released, Screen
from bbs.doors.kit import Dice
from bbs.doors.zombie.fighter import Fighter
from bbs.doors.zombie.joystick import Joystick
from bbs.doors.zombie.rules.drill import NEWCOMERS, Drill
from bbs.doors.zombie.rules.fight import (
    SHELLS_TICKS,
    SLIME_FLIGHT_TICKS,
    SPIT_TICKS,
    Fate,
    Fight,
)
from bbs.doors.zombie.rules.horde import Item, Kind, Pickup, Zombie
from bbs.doors.zombie.rules.yard import Direction, distance
from bbs.doors.zombie.view import yard

UP = Direction.UP
LEFT = Direction.LEFT
RIGHT = Direction.RIGHT


def still_yard(*zombies, **state):
    """A fight in which no slot is ever served. The player is at 14,10."""
    return Fight(Dice(0), slots=[*zombies, None], haste=0, kinds=NEWCOMERS, **state)


def test_a_bucket_takes_two_shots():
    fight = still_yard(Zombie(25, 10, kind=Kind.BUCKET))
    assert (fight.step(RIGHT).buckets, fight.heads) == ([(25, 10)], 0)
    assert fight.step(RIGHT).heads == [(25, 10)]


def test_a_runner_comes_on_between_its_turns():
    fight = still_yard(Zombie(25, 10, kind=Kind.RUNNER), Zombie(2, 10))
    for _ in range(20):
        fight.step(None)
    assert [zombie.x for zombie in fight.zombies] == [21, 2]


@pytest.mark.parametrize(("steps", "fate"), [(0, Fate.SLIMED), (1, Fate.SLIMED), (2, None)])
def test_slime_is_marked_first_and_kills_whoever_stays_under_it(steps, fate):
    fight = still_yard(Zombie(2, 2, kind=Kind.SPITTER))
    assert any(fight.step(None).spat for _ in range(SPIT_TICKS))
    for tick in range(SLIME_FLIGHT_TICKS):
        assert fight.fate is None
        fight.step(RIGHT if tick < steps else None)
    assert fight.fate is fate


def test_shells_fire_three_ways_for_a_while():
    fight = still_yard(pickups=[Pickup((15, 10), Item.SHELLS, 99)])
    assert set(fight.step(RIGHT).beams) == {RIGHT, Direction.UP_RIGHT, Direction.DOWN_RIGHT}
    for _ in range(SHELLS_TICKS):
        fight.step(None)
    assert set(fight.step(RIGHT).beams) == {RIGHT}


def test_dynamite_clears_what_is_near_buckets_and_all():
    near = Zombie(10, 4, kind=Kind.BUCKET)
    far = Zombie(1, 3)
    fight = still_yard(near, far, pickups=[Pickup((15, 10), Item.DYNAMITE, 99)])
    fight.step(RIGHT)
    assert (fight.zombies, fight.pickups, fight.best_shot) == ([far], [], 0)


@pytest.mark.parametrize(
    "danger", [{"barriers": {(15, 10)}}, {"player": (27, 10)}], ids=["barrier", "fence"]
)
def test_a_horseshoe_saves_one_life(danger):
    fight = still_yard(horseshoe=True, **danger)
    fight.step(RIGHT)
    assert (fight.fate, fight.horseshoe) == (None, False)
    for _ in range(20):
        fight.step(RIGHT)
    assert fight.fate is Fate.FENCE


def test_a_horseshoe_that_takes_the_last_zombie_wins_the_fight():
    fight = Fight(Dice(0), slots=[Zombie(15, 10)], quota=1, kinds=NEWCOMERS, horseshoe=True)
    fight.step(None)
    assert fight.fate is Fate.WON


@settings(max_examples=10, deadline=None)
@given(st.integers(0, 2**64 - 1), st.integers(100, 400))
def test_any_mixed_fight_can_be_drawn_and_saved_and_nothing_outruns_the_player(seed, haste):
    fight = Fight.start(Dice(seed), haste, NEWCOMERS, 12)
    bot = Fighter()
    screen = Screen()
    while not fight.fate and fight.ticks < 300:
        before = fight.zombies
        moment = fight.step(bot.choose(fight))
        yard.draw(screen, yard.Bout("", ""), fight, moment)
        origins = [zombie.head for zombie in (*before, *moment.risen)]
        assert all(min(distance(z.head, at) for at in origins) <= 1 for z in fight.zombies)
    assert msgspec.json.decode(msgspec.json.encode(fight), type=Fight) == fight


@pytest.mark.parametrize(("mixed", "counts"), [(True, [1, 2, 3, 3]), (False, [0] * 4)])
def test_each_wave_brings_a_new_kind_except_under_the_old_rules(mixed, counts):
    drill = Drill.start(1, mixed=mixed)
    assert not drill.fight.kinds
    assert [drill.go_on() or len(drill.fight.kinds) for _ in counts] == counts


def steps(*ticks, player=(14, 10)):
    joystick = Joystick()
    taken = []
    for keys in ticks:
        for key in keys:
            joystick.press(key)
        taken.append(joystick.take(player))
    return taken


def test_a_key_runs_until_it_is_released_at_one_step_a_tick():
    d = Held("d")
    assert steps([d], [], [d] * 5, [d, Released("d")], []) == [RIGHT, RIGHT, RIGHT, None, None]


def test_a_tap_within_one_tick_is_one_step():
    assert steps([Held("d"), Released("d")], []) == [RIGHT, None]


def test_letting_go_of_the_newer_key_goes_back_to_the_older():
    assert steps([Held("s")], [Held("e")], [], [Released("e")]) == [LEFT, UP, UP, LEFT]


def test_a_key_that_is_still_down_stops_at_the_fence():
    joystick = Joystick()
    joystick.press(Held("d"))
    assert [joystick.take((x, 10)) for x in (26, 27, 27)] == [RIGHT, None, None]
