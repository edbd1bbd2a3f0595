import pytest

from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.events import Denied, Killed, Why
from bbs.doors.quake.rules.numbers import Ammo, Hazard, Weapon
from bbs.doors.quake.rules.pieces import Team
from bbs.doors.quake.rules.ruleset import Rule
from tests.doors.quake.rig import EAST, NORTH, SOUTH, WEST, Rig, only


def test_a_run_covers_five_tiles_a_second_until_a_wall():
    rig = Rig()
    player = rig.player(1, 1)
    rig.run(player, EAST, 2)
    assert rig.where(player) == (11, 1)
    rig.wait(5)
    assert (rig.where(player), player.body.run) == ((20, 1), None)


def test_space_stops_a_run_and_firing_does_not():
    rig = Rig()
    player = rig.player(1, 3)
    movement.steer(rig.world, player, EAST)
    rig.fire(player, NORTH, 1)
    movement.stop(player)
    rig.wait(1)
    assert rig.where(player) == (6, 3)


def test_an_early_turn_is_taken_at_the_next_opening():
    rig = Rig(["........", ".####.##", ".####.##", ".#######"])
    player = rig.player(1, 1)
    rig.run(player, EAST, 0.3)
    rig.run(player, SOUTH, 3)
    assert rig.where(player) == (6, 3)


@pytest.mark.parametrize("single_step", [False, True])
@pytest.mark.parametrize("stops_too", [False, True])
def test_faster_keys_give_no_more_speed(single_step, stops_too):
    rig = Rig()
    player = rig.player(1, 1)
    for _ in range(40):
        for _ in range(5):
            if stops_too:
                movement.stop(player)
            movement.steer(rig.world, player, EAST, single_step=single_step)
        rig.step()
    assert rig.where(player) == (11, 1)


def test_a_single_step_is_one_tile():
    rig = Rig()
    player = rig.player(1, 1)
    movement.steer(rig.world, player, EAST, single_step=True)
    rig.wait(1)
    assert rig.where(player) == (2, 1)


@pytest.mark.parametrize(("other_team", "end"), [(Team.BLUE, 4), (Team.RED, 11)])
def test_opponents_block_the_way_and_teammates_do_not(other_team, end):
    rig = Rig(teamplay=1)
    player = rig.player(1, 1, team=Team.RED)
    _ = rig.player(5, 1, team=other_team)
    rig.run(player, EAST, 2)
    assert rig.where(player) == (end, 1)


@pytest.mark.parametrize("hazard", "~_")
def test_a_run_stops_at_the_edge_and_a_rocket_jump_crosses(hazard):
    rig = Rig([f"...{hazard * 2}..."])
    player = rig.player(1, 1, weapon=Weapon.ROCKET_LAUNCHER)
    rig.run(player, EAST, 2)
    assert rig.where(player) == (3, 1)
    weapons.rocket_jump(rig.world, player)
    rig.wait(1)
    assert (rig.where(player), player.body.health) == ((6, 1), 40)
    assert player.body.ammo[Ammo.ROCKETS] == 99


def test_a_rocket_jump_needs_the_launcher_a_rocket_and_a_reload():
    rig = Rig()
    unarmed = rig.player(20, 1)
    dry = rig.player(20, 7, weapon=Weapon.ROCKET_LAUNCHER)
    dry.body.ammo[Ammo.ROCKETS] = 0
    hasty = rig.player(1, 1, weapon=Weapon.ROCKET_LAUNCHER)
    for player in (unarmed, dry, hasty, hasty):
        weapons.rocket_jump(rig.world, player)
    refusals = [denied.why for denied in only(Denied, rig.step())]
    assert refusals == [Why.NO_JUMP, Why.NO_JUMP, Why.NOT_RELOADED]


@pytest.mark.parametrize("hazard", "~_")
def test_the_hook_crosses_and_its_owner_hangs_until_a_move_key(hazard):
    rig = Rig([f"..{hazard * 6}", "........"])
    player = rig.player(1, 1, weapon=Weapon.HOOK)
    rig.fire(player, EAST, 5)
    assert (rig.where(player), player.body.health) == ((8, 1), 100)
    weapons.select(rig.world, player, Weapon.SHOTGUN)
    rig.fire(player, WEST, 1)
    assert (player.body.ammo[Ammo.SHELLS], player.body.grip) == (99, EAST)
    rig.walk(player, SOUTH)
    assert (rig.where(player), player.body.grip, player.body.health) == ((8, 2), None, 100)


@pytest.mark.parametrize(("hazard", "cause"), [("~", Hazard.LAVA), ("_", Hazard.CHASM)])
def test_letting_go_over_a_hazard_is_fatal(hazard, cause):
    rig = Rig([f"..{hazard * 6}"])
    player = rig.player(1, 1, weapon=Weapon.HOOK)
    rig.fire(player, EAST, 2)
    movement.stop(player)
    assert only(Killed, rig.wait(2.2)) == [Killed(player, None, cause, 0)]


def test_whoever_is_in_lava_can_wade_out():
    rig = Rig(["..~~~..."])
    player = rig.player(4, 1)
    rig.run(player, EAST, 1)
    assert rig.where(player)[0] > 5
    assert 0 < player.body.health < 100


def test_the_hook_is_never_auto_aimed():
    rig = Rig()
    player = rig.player(1, 3, weapon=Weapon.HOOK)
    enemy = rig.player(5, 5)
    rig.fire(player, EAST, 3)
    assert (rig.where(player), enemy.body.health) == ((20, 3), 100)


@pytest.mark.parametrize(("temp1", "in_hand"), [(0, Weapon.HOOK), (Rule.NO_HOOK, Weapon.AXE)])
@pytest.mark.parametrize("way", ["axe twice", "cycling", "by name"])
def test_three_ways_select_the_hook_unless_it_is_disabled(temp1, in_hand, way):
    rig = Rig(temp1=temp1)
    player = rig.player(1, 1)
    weapons.select(rig.world, player, Weapon.AXE)
    if way == "cycling":
        weapons.cycle(player, 1)
        weapons.cycle(player, 1)
    else:
        weapons.select(rig.world, player, Weapon.AXE if way == "axe twice" else Weapon.HOOK)
    assert player.body.weapon is in_hand
