"""A raid's rules, its bot, and a caller's raid on a real board."""

from dataclasses import replace

import msgspec
import pytest

from bbs.doors.kit import at_once
from bbs.doors.quake import sounds
from bbs.doors.quake.burglary import BARE, Ending, RaidState, bot_raid, spend
from bbs.doors.quake.burglary.rules.burglar import play_out, standard_burglar
from bbs.doors.quake.burglary.rules.lot import place_named, place_of
from bbs.doors.quake.burglary.rules.raid import BLOWS_TO_BREAK, FIRST_AID, Raid
from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import Weapon, seconds
from bbs.doors.testing import Playtest
from tests.doors.quake.burglary.homestead import (
    ROB_THE_BARE_HOUSE,
    TO_THE_BOX,
    TO_THE_DOOR,
    Homestead,
    plan_of,
    run,
)

NORTH, EAST, SOUTH, WEST = Direction


@pytest.fixture(scope="module")
def middling():
    return at_once(spend(BARE, 1800, 1))


def raid_at(name, plan):
    raid = Raid(plan, 1)
    raid.raider.body.tile = place_named(name).tile
    raid.look()
    return raid


def wait(raid, time, firing=None):
    for _ in range(seconds(time)):
        if firing:
            weapons.pull_trigger(raid.world, raid.raider, firing, ticks=1)
        if not raid.account:
            raid.step()


def walk(raid, way, time):
    movement.steer(raid.world, raid.raider, way)
    wait(raid, time)
    return place_of(raid.raider.body.tile).name


def test_a_door_stops_a_run_and_the_view_until_the_axe_has_broken_it():
    raid = raid_at("K15", plan_of(door="K13"))
    assert walk(raid, NORTH, 1) == "K14"
    wait(raid, (BLOWS_TO_BREAK - 1) / 2, firing=NORTH)
    assert raid.doors
    assert not raid.seen >> place_named("K12").tile & 1
    wait(raid, 0.5, firing=NORTH)
    assert walk(raid, NORTH, 2) == "K8"
    assert raid.raider.body.weapon is Weapon.SHOTGUN


def test_a_run_stops_at_lava_and_a_shot_across_it_is_the_hook():
    raid = raid_at("K15", plan_of(lava="K13"))
    assert walk(raid, NORTH, 1) == "K14"
    wait(raid, 0.1, firing=NORTH)
    wait(raid, 1.5)
    assert (place_of(raid.raider.body.tile).name, raid.raider.body.health) == ("K8", 100)


def test_a_box_in_an_alcove_shows_only_from_beside_it():
    raid = raid_at("L8", plan_of(alcove="H8", wall="H9"))
    assert not raid.spotted
    walk(raid, WEST, 0.5)
    assert raid.spotted == {BARE.box.tile}
    assert not raid.raider.cash


def test_a_decoy_calls_a_guard_who_would_otherwise_keep_his_post():
    plan = plan_of(decoy="H18", watchman="R14")
    quiet = Raid(plan, 1)
    wait(quiet, 30)
    assert quiet.raider.body.health == 100
    rung = Raid(plan, 1)
    walk(rung, WEST, 30)
    assert (rung.account.ending, rung.account.killer) == (Ending.KILLED, "a watchman")
    assert rung.account.story("Al").startswith("Al fell for a decoy and fell to a watchman after")


def test_a_felled_guard_stays_down_and_leaves_his_gun_and_first_aid():
    raid = raid_at("N15", plan_of(bouncer="P15"))
    wait(raid, 2, firing=EAST)
    raid.raider.body.health = 10
    walk(raid, EAST, 10)
    assert raid.world.players == [raid.raider]
    assert raid.raider.body.health == 10 + FIRST_AID
    assert raid.raider.body.weapon is Weapon.SUPER_SHOTGUN


def test_the_front_door_ends_nothing_without_the_box_and_the_clock_does():
    raid = Raid(BARE, 1)
    assert walk(raid, SOUTH, 89.9) == "J19"
    assert raid.account is None
    wait(raid, 0.1)
    assert raid.account.story("Al") == "Al ran out of time looking for the box."


def test_the_bot_cannot_tell_where_the_box_is_until_it_sees_it():
    def steps_until_a_box_shows(box):
        raid = Raid(plan_of(box, alcove="H8 R18 R14"), 5)
        burglar = standard_burglar(raid, 5)
        steps = []
        while not raid.spotted:
            burglar.act()
            raid.step()
            steps.append(raid.raider.body.tile)
        return steps

    shorter, longer = sorted(map(steps_until_a_box_shows, ["H8", "R18"]), key=len)
    assert len(longer) > len(shorter) > 10
    assert longer[: len(shorter)] == shorter


def test_the_bot_always_robs_a_bare_house_and_sometimes_a_middling_one(middling):
    assert all(at_once(bot_raid(BARE, seed)).escaped for seed in range(10))
    assert {at_once(bot_raid(middling, seed)).escaped for seed in range(15)} == {True, False}


def test_a_filmed_raid_goes_the_same_way_and_ends_on_its_story():
    plan = plan_of(door="K13", watchman="H9")
    frames = []

    def tape(screen, time):
        frames.append((screen.text(), time))

    account = at_once(bot_raid(plan, 3, name="Al", owner="Amy", on_frame=tape))
    assert account == at_once(bot_raid(plan, 3))
    assert "Amy's house" in frames[0][0]
    assert "Al chopped through a door" in frames[-1][0]
    assert sum(time for _, time in frames[:-1]) == pytest.approx(account.seconds, abs=1.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_raid_that_is_stored_at_any_moment_comes_back_as_it_was(middling, seed):
    state = RaidState(middling, seed)
    raid = state.raid()
    burglar = standard_burglar(raid, seed)
    while raid.account is None:
        burglar.act()
        raid.step()
        state.note(raid)
        if raid.world.now % 37 == 0:
            stored = msgspec.json.decode(msgspec.json.encode(state), type=RaidState)
            again = replace(stored)
            resumed = stored.raid()
            again.note(resumed)
            assert again == state
    assert at_once(play_out(resumed, standard_burglar(resumed, seed))).seconds <= 90


def go_in(board):
    ann = board.call("ann")
    ann.press("enter")
    ann.press("enter")
    return ann


def test_a_caller_robs_the_bare_house_by_the_arenas_keys():
    home = Homestead()
    with Playtest(home.door) as board:
        ann = board.call("ann")
        ann.press("enter")
        board.advance(20)
        ann.press("enter")
        assert "1:30 left" in ann.text
        assert "It is worth $40" in ann.text
        assert ann.text.count("■$") == 1, "only the key to the signs shows a box"
        run(board, ann, TO_THE_BOX)
        assert "You have the cashbox" in ann.text
        assert "• " in ann.text
        run(board, ann, TO_THE_DOOR)
        ann.press("w", " ", "up")
        assert "You got away with the box in 10 seconds" in ann.text
        assert sounds.HEIST in ann.sounds
        ann.press("enter")
    assert home.account.escaped


def test_a_dropped_line_stops_the_clock_and_leaving_keeps_the_raid():
    home = Homestead()
    with Playtest(home.door) as board:
        ann = go_in(board)
        run(board, ann, ROB_THE_BARE_HOUSE[:3])
        ann.drop()
        board.advance(100)
        ann = board.call("ann")
        run(board, ann, ROB_THE_BARE_HOUSE[3:4] * 2)
        ann.press("ctrl+x")
        ann.press("1", "enter")
        assert "You are still inside, with 85 seconds left" in ann.text
        ann.press("enter")
        run(board, ann, TO_THE_DOOR)
        assert "Clean away" in ann.text


def test_in_time_a_tip_off_marks_the_room_and_not_the_tile():
    def screen_at_the_tip_off(box):
        with Playtest(Homestead(plan_of(box, alcove="H8 L8")).door) as board:
            ann = go_in(board)
            board.advance(39)
            assert "??" not in ann.text
            board.advance(1.1)
            return ann.text

    text = screen_at_the_tip_off("H8")
    assert "A tip-off!" in text
    assert "??????" in text.splitlines()[7]
    assert text == screen_at_the_tip_off("L8")


def test_esc_and_the_help_pause_and_only_a_yes_gives_up():
    home = Homestead()
    with Playtest(home.door) as board:
        ann = go_in(board)
        ann.press("esc")
        board.advance(100)
        ann.press("n", "?")
        board.advance(100)
        ann.press("esc")
        board.advance(1.05)
        assert "1:29 left" in ann.text
        ann.press("esc", "y", "enter")
    assert home.account.ending is Ending.FLED
