import pytest

from bbs.doors.quake.rules import movement, sight
from bbs.doors.quake.rules.combat import damage, weapons
from bbs.doors.quake.rules.events import Burst, Denied, Fired, Killed, Why
from bbs.doors.quake.rules.numbers import Ammo, Hazard, Power, Weapon, seconds
from bbs.doors.quake.rules.pieces import Team
from tests.doors.quake.rig import EAST, NORTH, SOUTH, WEST, Rig, only

TOUGH = 1000


def harm_done(rig, shooter, victim, direction=EAST, time=0.9):
    """Health over 100 drains on the second, so this stops short of one."""
    rig.world.now += -rig.world.now % seconds(1)
    before = victim.body.health
    rig.fire(shooter, direction, time)
    return before - victim.body.health


@pytest.mark.parametrize(
    ("weapon", "harm", "shots_in_28_seconds", "ammo_used"),
    [
        (Weapon.AXE, [20], 56, 0),
        (Weapon.SHOTGUN, [24], 56, 1),
        (Weapon.SUPER_SHOTGUN, [56], 40, 2),
        (Weapon.NAILGUN, [9], 280, 1),
        (Weapon.SUPER_NAILGUN, [18], 280, 2),
        (Weapon.GRENADE_LAUNCHER, [120], 47, 1),
        (Weapon.ROCKET_LAUNCHER, range(100, 121), 35, 1),
        (Weapon.THUNDERBOLT, [30], 280, 1),
    ],
)
def test_each_weapons_figures(weapon, harm, shots_in_28_seconds, ammo_used):
    rig = Rig()
    shooter = rig.player(4, 4, weapon=weapon)
    victim = rig.player(5, 4, health=TOUGH)
    shooter.body.powers[Power.PENTAGRAM] = 10**6
    assert harm_done(rig, shooter, victim) in harm
    assert 400 - sum(shooter.body.ammo.values()) == ammo_used
    shooter.body.ammo = dict.fromkeys(Ammo, 1000)
    shots = 0
    for _ in range(seconds(28)):
        for _ in range(3):
            weapons.pull_trigger(rig.world, shooter, NORTH)
        shots += len(only(Fired, rig.step()))
    assert shots == shots_in_28_seconds


def test_changing_weapon_is_no_way_round_a_reload():
    rig = Rig()
    shooter = rig.player(4, 4, weapon=Weapon.ROCKET_LAUNCHER)
    rig.fire(shooter, EAST)
    weapons.select(rig.world, shooter, Weapon.SHOTGUN)
    assert not only(Fired, rig.fire(shooter, EAST))


@pytest.mark.parametrize(
    ("weapon", "reach"), [(Weapon.AXE, 1), (Weapon.THUNDERBOLT, 9)], ids=["axe", "thunderbolt"]
)
def test_reach(weapon, reach):
    def hits(distance):
        rig = Rig(["." * 20])
        shooter = rig.player(1, 1, weapon=weapon)
        victim = rig.player(1 + distance, 1, health=TOUGH)
        return any(harm_done(rig, shooter, victim) for _ in range(10))

    assert (hits(reach), hits(reach + 1)) == (True, False)


def test_a_shot_goes_to_the_nearest_visible_enemy_on_that_side():
    rig = Rig(["........", "....#...", "........", "........", "........"])
    shooter = rig.player(4, 2)
    behind, walled, aimed_at, further = (rig.player(*at) for at in [(3, 2), (6, 2), (6, 4), (7, 5)])
    rig.fire(shooter, EAST)
    assert [p.body.health < 100 for p in (behind, walled, aimed_at, further)] == [0, 0, 1, 0]


def test_spread_grows_with_distance_and_is_wider_for_the_super_shotgun():
    def share_that_hits(weapon, distance, most):
        rig = Rig()
        shooter = rig.player(1, 4, weapon=weapon)
        victim = rig.player(1 + distance, 4, health=9999)
        return sum(harm_done(rig, shooter, victim) for _ in range(20)) / 20 / most

    near, far = (share_that_hits(Weapon.SHOTGUN, distance, 24) for distance in (2, 10))
    assert 1 == near > far > share_that_hits(Weapon.SUPER_SHOTGUN, 10, 56) > 0


@pytest.mark.parametrize("weapon", [Weapon.NAILGUN, Weapon.ROCKET_LAUNCHER])
@pytest.mark.parametrize("dodges", [False, True])
def test_nails_and_rockets_can_be_dodged(weapon, dodges):
    rig = Rig()
    shooter = rig.player(1, 2, weapon=weapon)
    victim = rig.player(7, 2, health=TOUGH)
    rig.fire(shooter, EAST)
    if dodges:
        movement.steer(rig.world, victim, SOUTH)
    rig.wait(0.9)
    assert (victim.body.health == TOUGH) is dodges


@pytest.mark.parametrize(
    ("weapon", "ticks"), [(Weapon.ROCKET_LAUNCHER, 23), (Weapon.GRENADE_LAUNCHER, 40)]
)
def test_time_to_fly_eighteen_tiles(weapon, ticks):
    rig = Rig(["." * 20])
    shooter = rig.player(1, 1, weapon=weapon)
    _ = rig.player(19, 1)
    events = rig.fire(shooter, EAST)
    while not only(Burst, events):
        events = rig.step()
    assert rig.world.now == pytest.approx(ticks, abs=1)


def test_a_grenade_bounces_and_bursts_at_two_and_a_half_seconds():
    rig = Rig()
    shooter = rig.player(17, 4, weapon=Weapon.GRENADE_LAUNCHER)
    assert not only(Burst, rig.fire(shooter, EAST, 2.5))
    (burst,) = only(Burst, rig.step())
    assert rig.level.place(burst.tile)[0] < 17


def test_splash_fades_with_distance_stops_at_walls_and_pushes():
    rig = Rig(["........", "...#....", "........", "........"])
    shooter = rig.player(3, 3)
    near, far, beyond, walled = (rig.player(*at) for at in [(2, 2), (3, 4), (1, 4), (5, 2)])
    damage.burst(rig.world, rig.level.tile(3, 2), shooter, Weapon.ROCKET_LAUNCHER)
    harm = [100 - player.body.health for player in (near, far, beyond, walled, shooter)]
    assert harm == [88, 56, 0, 0, 44]
    assert rig.where(near) == (1, 2)


def test_a_push_into_the_chasm_is_the_shooters_kill():
    rig = Rig(["....._.."])
    shooter = rig.player(1, 1)
    victim = rig.player(5, 1)
    damage.burst(rig.world, rig.level.tile(4, 1), shooter, Weapon.ROCKET_LAUNCHER)
    assert only(Killed, rig.step()) == [Killed(victim, shooter, Hazard.CHASM, 0)]


@pytest.mark.parametrize(("teamplay", "harm"), [(1, 0), (2, 24)])
def test_only_teamplay_2_has_friendly_fire(teamplay, harm):
    rig = Rig(teamplay=teamplay)
    shooter = rig.player(4, 4, team=Team.RED)
    mate = rig.player(5, 4, team=Team.RED)
    assert harm_done(rig, shooter, mate) == harm
    damage.burst(rig.world, mate.body.tile, shooter, Weapon.ROCKET_LAUNCHER)
    assert mate.alive is (teamplay == 1)


def test_a_weapon_that_is_missing_or_empty_is_refused_and_an_empty_one_is_put_away():
    rig = Rig()
    player = rig.player(4, 4, weapon=Weapon.NAILGUN)
    player.body.ammo[Ammo.NAILS] = 1
    rig.fire(player, EAST)
    for weapon in (Weapon.NAILGUN, Weapon.THUNDERBOLT):
        weapons.select(rig.world, player, weapon)
    assert [denied.why for denied in only(Denied, rig.step())] == [Why.NO_AMMO, Why.NO_WEAPON]
    assert player.body.weapon is Weapon.SHOTGUN


@pytest.mark.parametrize(
    ("held", "shells", "box", "then"),
    [
        (Weapon.AXE, 0, "s", Weapon.SHOTGUN),
        (Weapon.AXE, 5, "s", Weapon.AXE),
        (Weapon.HOOK, 0, "s", Weapon.HOOK),
        (Weapon.SHOTGUN, 5, "n", Weapon.NAILGUN),
        (Weapon.AXE, 0, "r", Weapon.AXE),
    ],
)
def test_ammunition_rearms_only_a_player_who_was_making_do(held, shells, box, then):
    rig = Rig([f".{box}."])
    player = rig.player(1, 1)
    body = player.body
    body.weapons |= {Weapon.NAILGUN, Weapon.ROCKET_LAUNCHER}
    body.weapon = held
    body.ammo[Ammo.SHELLS] = shells
    rig.walk(player, EAST)
    assert body.weapon is then


def test_the_dead_come_back_as_everyone_starts():
    rig = Rig()
    player = rig.player(4, 4, weapon=Weapon.THUNDERBOLT)
    damage.kill(rig.world, player, None, Hazard.LAVA)
    rig.wait(2)
    body = player.body
    assert (player.alive, body.health, body.weapon) == (True, 100, Weapon.SHOTGUN)
    assert body.weapons == {Weapon.AXE, Weapon.HOOK, Weapon.SHOTGUN}
    assert (body.ammo[Ammo.SHELLS], sum(body.ammo.values())) == (25, 25)
    assert body.tile in rig.level.starts


@pytest.mark.parametrize(
    ("mark", "health", "points"), [("G", 30, 70), ("Y", 60, 90), ("A", 80, 120)]
)
def test_armour_absorbs_its_share_of_100_damage(mark, health, points):
    rig = Rig([f".{mark}......"])
    player = rig.player(1, 1)
    rig.walk(player, EAST)
    damage.hurt(rig.world, player, None, 100, Hazard.LAVA)
    assert (player.body.health, player.body.armour_points) == (health, points)


def test_worse_armour_is_left_lying():
    rig = Rig([".AG....."])
    rig.run(rig.player(1, 1), EAST, 1)
    assert rig.world.spots[rig.level.tile(3, 1)].holds


def test_health_stops_at_100_and_megahealth_at_250_and_drains():
    rig = Rig([".hH.MM.."])
    player = rig.player(1, 1, health=70)
    readings = []
    for _ in range(4):
        rig.walk(player, EAST)
        readings.append(player.body.health)
    assert readings == [85, 100, 100, 200]
    rig.walk(player, EAST)
    assert player.body.health in (249, 250)
    rig.run(player, EAST, 160)
    assert player.body.health == 100


def test_ammunition_is_capped():
    rig = Rig([".SSNNNNNRRRRRRRRRRRCCCCCCCCC."])
    player = rig.player(1, 1)
    rig.run(player, EAST, 7)
    assert list(player.body.ammo.values()) == [100, 200, 100, 100]


@pytest.mark.parametrize(
    ("mark", "wait"), [("G", 20), ("7", 30), ("Q", 60), ("P", 300), ("I", 300)]
)
def test_items_return(mark, wait):
    rig = Rig([f".{mark}......"], timelimit=10)
    spot = rig.world.spots[rig.level.tile(2, 1)]
    rig.run(rig.player(1, 1), EAST, wait)
    assert spot.holds is None
    rig.step()
    assert spot.holds == spot.stock


@pytest.mark.parametrize(("deathmatch", "shared"), [(1, False), (3, True)])
def test_in_deathmatch_3_weapons_stay_but_can_be_had_only_once(deathmatch, shared):
    rig = Rig([".7......"], deathmatch=deathmatch)
    first = rig.player(1, 1)
    rig.walk(first, EAST, WEST, EAST, EAST)
    assert (first.body.weapon, first.body.ammo[Ammo.ROCKETS]) == (Weapon.ROCKET_LAUNCHER, 5)
    second = rig.player(1, 1)
    rig.walk(second, EAST)
    assert (Weapon.ROCKET_LAUNCHER in second.body.weapons) is shared


def test_the_quad_hits_four_times_as_hard_for_thirty_seconds():
    rig = Rig([".Q......"])
    shooter = rig.player(1, 1)
    victim = rig.player(3, 1, health=TOUGH)
    rig.walk(shooter, EAST)
    rig.wait(27)
    assert [harm_done(rig, shooter, victim) for _ in range(3)] == [96, 96, 24]


def test_the_pentagram_stops_all_harm():
    rig = Rig([".P......"])
    holder = rig.player(1, 1)
    shooter = rig.player(3, 1)
    rig.walk(holder, EAST)
    assert harm_done(rig, shooter, holder, WEST) == 0


def test_the_ring_hides_its_wearer_from_all_but_the_nearest():
    rig = Rig([".I......"])
    holder = rig.player(1, 1)
    near = rig.player(4, 1)
    far = rig.player(5, 1)
    rig.walk(holder, EAST)
    assert [sight.sees_player(rig.world, other, holder) for other in (near, far)] == [True, False]


def test_a_backpack_holds_the_ammunition_and_only_the_weapon_in_hand():
    rig = Rig()
    looter = rig.player(4, 4)
    victim = rig.player(5, 4, weapon=Weapon.NAILGUN, health=1)
    victim.body.weapons.add(Weapon.THUNDERBOLT)
    victim.body.ammo = {Ammo.SHELLS: 1, Ammo.NAILS: 2, Ammo.ROCKETS: 3, Ammo.CELLS: 4}
    rig.fire(looter, EAST)
    rig.walk(looter, EAST)
    assert list(looter.body.ammo.values()) == [25, 2, 3, 4]
    assert looter.body.weapons == {Weapon.AXE, Weapon.HOOK, Weapon.SHOTGUN, Weapon.NAILGUN}
