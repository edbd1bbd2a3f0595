"""Keys on a terminal that says when they come up."""

import pytest

from bbs.ansi import Held, Released
from bbs.doors.quake.rules.numbers import Ammo, Weapon
from tests.doors.quake.rig import HALL, FakeMatch, level_of


@pytest.fixture
def match():
    return FakeMatch([level_of(HALL)])


@pytest.fixture
def ann(match):
    return match.join("ann", (1, 1))


def place(match, seat):
    return match.world.level.place(match.player(seat).body.tile)


def test_a_held_key_runs_as_fast_as_a_pressed_one_and_letting_go_stops(match, ann):
    bob = match.join("bob", (1, 3))
    match.host.press(bob, "d")
    match.press(ann, Held("d"))
    match.wait(1)
    assert place(match, ann)[0] == place(match, bob)[0] == 7
    match.press(ann, Released("d"))
    match.wait(1)
    assert (place(match, ann)[0], place(match, bob)[0]) == (7, 12)


def test_a_tap_within_one_tick_takes_one_step(match, ann):
    match.press(ann, Held("d"), Released("d"))
    match.wait(1)
    assert place(match, ann) == (2, 1)


def test_letting_go_of_the_later_key_goes_back_to_the_earlier(match, ann):
    for key in (Held("d"), Held("s"), Released("s")):
        match.press(ann, key)
        match.wait(0.35)
    assert place(match, ann) == (5, 3)


def test_a_release_while_the_console_is_open_stops_the_run(match, ann):
    match.press(ann, Held("d"))
    match.press(ann, "~", Released("d"))
    match.wait(1)
    assert place(match, ann) == (2, 1)


def test_a_held_fire_key_fires_until_it_comes_up(match, ann):
    ammo = match.player(ann).body.ammo
    match.press(ann, Held("right"))
    match.wait(1.2)
    match.press(ann, Released("right"))
    match.wait(1)
    assert ammo[Ammo.SHELLS] == 22


def test_neither_a_repeat_nor_a_release_lets_go_of_the_hook(match, ann):
    body = match.player(ann).body
    body.weapon = Weapon.HOOK
    match.press(ann, Held("d"), "down")
    match.wait(1.5)
    match.press(ann, Held("d"), Released("d"))
    assert body.grip
