import pytest

from bbs.doors.quake.maps.map_file import ITEMS
from bbs.doors.quake.rules import coins, game
from bbs.doors.quake.rules.combat import damage
from bbs.doors.quake.rules.events import Hurt, Killed
from bbs.doors.quake.rules.numbers import Hazard, Money, Power, Weapon, seconds
from bbs.doors.quake.rules.pieces import Presence, Team
from bbs.doors.quake.rules.ruleset import Rule
from tests.doors.quake.rig import EAST, WEST, Rig, only


@pytest.mark.parametrize("mark", "snrchSNRCHM")
def test_a_coin_and_a_box_take_turns_on_a_spot(mark):
    dollars = 1 if mark.islower() else 2
    rig = Rig([f".{mark}......"])
    player = rig.player(1, 1)
    spot = rig.world.spots[rig.level.tile(2, 1)]
    rig.walk(player, EAST, WEST)
    rig.step(seconds(5) - 8)
    assert spot.holds is None
    rig.step()
    assert spot.holds == Money(dollars)
    rig.wait(30)
    rig.walk(player, EAST, WEST)
    assert player.score == dollars
    rig.step(seconds(10) - 8)
    assert spot.holds is None
    rig.step()
    assert spot.holds == ITEMS[mark]


def test_a_kill_scores_nothing_and_the_dead_drop_all_they_carry():
    rig = Rig()
    killer = rig.player(2, 4)
    victim = rig.player(5, 4, cash=84, health=1)
    (death,) = only(Killed, rig.fire(killer, EAST))
    assert (death.spilled, rig.on_floor(), victim.score, killer.score) == (84, 84, 0, 0)
    assert len(rig.world.coins) > 8
    rig.wait(0.5)
    killer.body.tile = next(iter(rig.world.coins))
    rig.step()
    assert killer.cash > 0
    assert killer.cash + rig.on_floor() == 84


def test_a_runner_sweeps_a_lane_three_tiles_wide():
    rig = Rig()
    runner = rig.player(1, 4)
    victim = rig.player(10, 4, cash=84)
    damage.kill(rig.world, victim, None, Hazard.LAVA)
    rows_before = {rig.level.place(tile)[1] for tile in rig.world.coins}
    rig.run(runner, EAST, 3)
    assert rows_before == {2, 3, 4, 5, 6}
    assert {rig.level.place(tile)[1] for tile in rig.world.coins} == {2, 6}


def test_change_comes_in_every_denomination_and_adds_up():
    assert set(coins.make_change(84)) == {1, 5, 10, 25}
    assert all(sum(coins.make_change(dollars)) == dollars for dollars in range(500))


def test_the_more_a_coin_is_worth_the_sooner_it_goes_and_the_backpack_outlasts_them():
    rig = Rig()
    victim = rig.player(5, 4, cash=84)
    damage.kill(rig.world, victim, None, Hazard.LAVA)
    game.remove(rig.world, victim)
    last_seen = {}
    while rig.world.coins:
        last_seen |= {c.dollars: rig.world.now + 1 for p in rig.world.coins.values() for c in p}
        rig.step()
    assert last_seen == {25: seconds(6), 10: seconds(10), 5: seconds(15), 1: seconds(20)}
    assert rig.world.ledger.expired == 84
    rig.wait(99.9)
    assert rig.world.backpacks
    rig.wait(0.1)
    assert not rig.world.backpacks


def test_coins_from_a_fall_land_on_the_floor():
    rig = Rig(["..____..", "..____.."])
    rig.player(4, 1, cash=60)
    rig.step()
    assert rig.on_floor() == 60
    assert set(rig.world.coins) <= rig.level.footing


@pytest.mark.parametrize(
    ("temp1", "health", "harm", "dropped"),
    [(64, 90, 45, 42), (64, 100, 11, 9), (64, 100, 10, 0), (0, 90, 45, 0)],
)
def test_a_hit_of_over_a_tenth_drops_that_share_of_84_dollars(temp1, health, harm, dropped):
    rig = Rig(temp1=temp1)
    attacker = rig.player(1, 1)
    victim = rig.player(5, 4, cash=84, health=health)
    damage.hurt(rig.world, victim, attacker, harm, Weapon.AXE)
    assert (victim.cash, rig.on_floor()) == (84 - dropped, dropped)


def test_pellets_count_as_one_hit():
    rig = Rig(temp1=Rule.DROP_WHEN_HIT)
    attacker = rig.player(4, 4)
    _ = rig.player(5, 4, cash=100)
    assert [hit.spilled for hit in only(Hurt, rig.fire(attacker, EAST))] == [24]


def test_hurting_yourself_drops_nothing():
    rig = Rig(temp1=Rule.DROP_WHEN_HIT)
    player = rig.player(1, 4, cash=84, weapon=Weapon.ROCKET_LAUNCHER)
    rig.fire(player, WEST, 0.5)
    assert (player.body.health, player.cash) == (40, 84)


def test_coins_replace_the_quad_and_the_pentagram_but_not_the_ring():
    rig = Rig([".QPI...."], temp1=Rule.NO_QUAD_OR_PENTAGRAM)
    player = rig.player(1, 1)
    rig.walk(player, EAST)
    assert player.cash == 5
    rig.run(player, EAST, 60)
    assert (player.cash, player.body.powers) == (15, {})
    assert [rig.world.spots[rig.level.tile(x, 1)].coming for x in (2, 3, 4)] == [
        None,
        Money(10),
        Power.RING,
    ]
    assert rig.world.spots[rig.level.tile(2, 1)].holds == Money(5)


@pytest.mark.parametrize(
    ("temp1", "cash", "tiles"), [(0, 500, 40), (1, 0, 40), (1, 50, 30), (1, 100, 20), (1, 900, 20)]
)
def test_heavy_money_slows_a_run(temp1, cash, tiles):
    rig = Rig(["." * 60], temp1=temp1)
    player = rig.player(1, 1, cash=cash)
    rig.run(player, EAST, 8)
    assert rig.where(player)[0] - 1 == tiles


def test_the_match_ends_at_the_time_limit():
    rig = Rig(timelimit=1)
    rig.step(seconds(60) - 1)
    assert not rig.world.over
    rig.step()
    assert rig.world.over


@pytest.mark.parametrize(
    ("teamplay", "purses", "over"),
    [(0, (99, 99), False), (0, (100, 0), True), (1, (50, 49), False), (1, (50, 50), True)],
)
def test_the_match_ends_when_a_player_or_a_team_reaches_the_dollar_limit(teamplay, purses, over):
    rig = Rig(teamplay=teamplay, fraglimit=100)
    for x, cash in enumerate(purses, 1):
        rig.player(x, 1, cash=cash, team=Team.RED)
    rig.step()
    assert rig.world.over is over


def test_a_leaver_can_be_shot_for_five_seconds():
    rig = Rig()
    killer = rig.player(4, 4)
    leaver = rig.player(5, 4, cash=30, health=1)
    game.walk_out(rig.world, leaver)
    rig.wait(4.9)
    rig.fire(killer, EAST, 3)
    assert (rig.on_floor() + killer.cash, leaver.alive) == (30, False)


def test_after_that_the_leavers_money_goes_with_them():
    rig = Rig()
    leaver = rig.player(5, 4, cash=30)
    game.walk_out(rig.world, leaver)
    rig.wait(5)
    assert (leaver.presence, leaver.alive, leaver.cash) == (Presence.AWAY, False, 0)
    assert rig.world.ledger.departed == 30
