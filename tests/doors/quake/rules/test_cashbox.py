import pytest

from bbs.doors.quake.rules import cashbox, game, movement, sight
from bbs.doors.quake.rules.cashbox import KeyShown
from bbs.doors.quake.rules.combat import damage
from bbs.doors.quake.rules.events import BoxHit, BoxUsed, Denied, Robbed, Why
from bbs.doors.quake.rules.numbers import Hazard, Weapon
from bbs.doors.quake.rules.pieces import BoxAction, Team
from bbs.doors.quake.rules.ruleset import Rule
from tests.doors.quake.rig import EAST, NORTH, SOUTH, WEST, Rig, only


def press(rig, player, times=1):
    for _ in range(times):
        cashbox.press(rig.world, player)
    return rig.step()


def stash(rig, x, y, cash, team=None):
    owner = rig.player(x, y, cash=cash, team=team)
    press(rig, owner, 3)
    rig.walk(owner, SOUTH, SOUTH)
    return owner


def test_three_presses_drop_it_then_deposit_half_then_all():
    rig = Rig()
    player = rig.player(3, 3, cash=85)
    seen = []
    for _ in range(4):
        key = cashbox.key_shown(rig.world, player)
        action = cashbox.next_action(rig.world, player)
        press(rig, player)
        seen.append((key, action, player.cash, player.box.dollars, player.score))
    assert seen == [
        (None, BoxAction.DROP, 85, 0, 85),
        (KeyShown.SILVER, BoxAction.HALF, 43, 42, 85),
        (KeyShown.SILVER, BoxAction.ALL, 0, 85, 85),
        (KeyShown.GOLD, BoxAction.CHECK, 0, 85, 85),
    ]


@pytest.mark.parametrize(("carried", "key"), [(41, "silver"), (40, "silver"), (39, "gold")])
def test_the_key_is_gold_only_for_more_than_half(carried, key):
    rig = Rig()
    owner = stash(rig, 3, 3, 40)
    owner.cash = carried
    assert cashbox.key_shown(rig.world, owner) == key


def test_dropping_it_stops_the_run():
    rig = Rig()
    player = rig.player(1, 3)
    rig.run(player, EAST, 0.5)
    press(rig, player)
    rig.wait(1)
    assert player.body.tile == player.box.tile


def test_away_from_it_a_press_only_checks_and_a_touch_picks_it_up():
    rig = Rig()
    player = rig.player(3, 3, cash=40)
    press(rig, player, 2)
    rig.walk(player, EAST)
    assert only(BoxUsed, press(rig, player)) == [BoxUsed(player, BoxAction.CHECK, 20)]
    assert player.cash == 20
    rig.walk(player, WEST)
    assert (player.box, player.cash, cashbox.key_shown(rig.world, player)) == (None, 40, None)


def test_it_outlives_its_owner():
    rig = Rig()
    player = rig.player(3, 3, cash=40)
    press(rig, player, 2)
    damage.kill(rig.world, player, None, Hazard.LAVA)
    rig.wait(3)
    assert (player.alive, player.score, rig.on_floor()) == (True, 20, 20)
    assert cashbox.next_action(rig.world, player) is BoxAction.CHECK


def test_a_finder_gets_all_of_it_and_the_owner_can_drop_another():
    rig = Rig()
    owner = stash(rig, 3, 3, 40)
    thief = rig.player(2, 3)
    assert only(Robbed, rig.walk(thief, EAST)) == [Robbed(thief, owner, 40)]
    assert (thief.cash, thief.tally.biggest_heist, owner.score) == (40, 40, 0)
    press(rig, owner)
    assert owner.box.tile == owner.body.tile


def test_a_dark_alcove_hides_it_until_someone_is_beside_it():
    rig = Rig(["......%%", ".######.", ".######."])
    owner = stash(rig, 8, 1, 10)
    seeker = rig.player(6, 1)
    assert sight.known_boxes(rig.world, seeker) == []
    assert sight.known_boxes(rig.world, owner) == [owner.box]
    rig.walk(seeker, EAST)
    assert sight.known_boxes(rig.world, seeker) == [owner.box]


def test_a_rocket_lights_the_alcove_for_a_moment():
    rig = Rig(["......%%", ".######.", ".######."])
    owner = stash(rig, 8, 1, 10)
    seeker = rig.player(1, 1, weapon=Weapon.ROCKET_LAUNCHER)
    rig.fire(seeker, EAST, 0.6)
    assert sight.known_boxes(rig.world, seeker) == [owner.box]
    rig.wait(2)
    assert sight.known_boxes(rig.world, seeker) == []


def test_twenty_axe_hits_in_ten_seconds_break_in_and_the_owner_is_warned():
    rig = Rig(temp1=Rule.BREAK_IN)
    owner = stash(rig, 3, 3, 40)
    thief = rig.player(2, 3, weapon=Weapon.AXE)
    assert not only(Robbed, rig.walk(thief, EAST, WEST))
    events = [event for _ in range(19) for event in rig.fire(thief, EAST, 0.5)]
    assert [blow.warns for blow in only(BoxHit, events)] == [True] + [False] * 18
    assert owner.score == 40
    assert only(Robbed, rig.fire(thief, EAST, 0.5)) == [Robbed(thief, owner, 40)]


def test_an_owner_needs_no_axe_and_a_gun_is_no_use_to_a_thief():
    rig = Rig(temp1=Rule.BREAK_IN)
    owner = stash(rig, 3, 3, 40)
    thief = rig.player(3, 2)
    assert not only(BoxHit, rig.fire(thief, SOUTH))
    rig.walk(owner, NORTH, NORTH)
    assert (owner.box, owner.cash) == (None, 40)


def test_two_boxes_never_share_a_tile():
    rig = Rig(temp1=Rule.BREAK_IN)
    stash(rig, 3, 3, 40)
    other = rig.player(3, 3)
    assert only(Denied, press(rig, other)) == [Denied(other, Why.BOX_IN_THE_WAY)]


def hang_a_box(rig):
    owner = rig.player(3, 4, cash=30, weapon=Weapon.HOOK)
    rig.fire(owner, NORTH, 1)
    return owner, press(rig, owner, 3)


def test_with_anti_gravity_only_a_hook_reaches_a_box_on_the_wall():
    rig = Rig(temp1=Rule.ANTI_GRAVITY)
    owner, _ = hang_a_box(rig)
    movement.stop(owner)
    rig.wait(1)
    assert (owner.box.high, owner.box.dollars) == (True, 30)
    rig.run(owner, EAST, 2)
    thief = rig.player(2, 1, weapon=Weapon.HOOK)
    assert not only(Robbed, rig.walk(thief, EAST))
    assert only(Robbed, rig.fire(thief, NORTH, 0.5))


def test_its_owner_hooks_up_again_to_fetch_it():
    rig = Rig(temp1=Rule.ANTI_GRAVITY)
    owner, _ = hang_a_box(rig)
    movement.stop(owner)
    rig.fire(owner, NORTH, 0.5)
    assert (owner.box, owner.cash) == (None, 30)


def test_a_box_cannot_be_left_in_mid_air():
    rig = Rig(temp1=Rule.ANTI_GRAVITY)
    player = rig.player(1, 4, weapon=Weapon.HOOK)
    rig.fire(player, EAST, 1.5)
    refusals = only(Denied, press(rig, player))
    rig.fire(player, NORTH)
    refusals += only(Denied, press(rig, player))
    assert (refusals, player.box) == ([Denied(player, Why.IN_FLIGHT)] * 2, None)


def test_without_anti_gravity_it_drops_to_the_floor():
    rig = Rig()
    owner, _ = hang_a_box(rig)
    rig.run(owner, EAST, 2)
    assert only(Robbed, rig.walk(rig.player(2, 1), EAST))


@pytest.mark.parametrize(("temp1", "boxed"), [(0, False), (Rule.ANTI_GRAVITY, True)])
def test_over_lava_only_anti_gravity_holds_it(temp1, boxed):
    owner, events = hang_a_box(Rig([".~~~...."] + ["........"] * 3, temp1=temp1))
    assert bool(owner.box) is boxed
    assert (Denied(owner, Why.NO_FLOOR) in events) is not boxed


def test_teammates_have_a_box_each_and_cannot_rob_one_another():
    rig = Rig(teamplay=1)
    owner = stash(rig, 3, 3, 40, Team.RED)
    mate = rig.player(2, 3, cash=5, team=Team.RED)
    rig.walk(mate, EAST, EAST)
    press(rig, mate, 3)
    assert (owner.box.dollars, mate.box.dollars) == (40, 5)
    assert [rig.world.team_score(team) for team in Team] == [45, 0]


def test_a_team_box_is_the_only_one_and_belongs_to_whoever_dropped_it_last():
    rig = Rig(teamplay=1, temp1=Rule.TEAM_BOX)
    owner = stash(rig, 3, 3, 40, Team.RED)
    mate = rig.player(2, 3, cash=5, team=Team.RED)
    assert only(BoxUsed, press(rig, mate)) == [BoxUsed(mate, BoxAction.CHECK, 40)]
    assert cashbox.key_shown(rig.world, mate) is KeyShown.GOLD
    assert stash(rig, 9, 3, 7, Team.BLUE).box
    rig.walk(mate, EAST)
    press(rig, mate, 3)
    assert (owner.score, mate.score, mate.box.dollars) == (0, 45, 45)


def test_a_team_keeps_its_box_when_the_dropper_goes():
    rig = Rig(teamplay=1, temp1=Rule.TEAM_BOX)
    owner = stash(rig, 3, 3, 40, Team.RED)
    mate = rig.player(9, 3, team=Team.RED)
    game.remove(rig.world, owner)
    assert (mate.score, mate.box.owner, rig.world.ledger.departed) == (40, mate, 0)


def test_the_team_box_bit_does_nothing_without_teams():
    rig = Rig(temp1=Rule.TEAM_BOX)
    assert stash(rig, 3, 3, 1).box is not stash(rig, 6, 3, 2).box
    assert len(rig.world.boxes()) == 2
