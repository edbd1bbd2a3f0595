from itertools import groupby

import pytest

from bbs.doors.quake.bots import Bot
from bbs.doors.quake.maps.atlas import STOCK_MAPS
from bbs.doors.quake.rules import cashbox, game, movement
from bbs.doors.quake.rules.events import BoxUsed, Killed, Robbed, Took
from bbs.doors.quake.rules.numbers import Money, Weapon, seconds
from bbs.doors.quake.rules.pieces import Team
from bbs.doors.quake.rules.ruleset import Ruleset
from tests.doors.quake.rig import NORTH, Rig, only

NOOK = ["..........#%", "..........#%", "..........%%"]


def play(world, bots, time):
    events = []
    for _ in range(seconds(time)):
        for bot in bots:
            bot.act()
        events += game.step(world)
    return events


def leave_a_box(rig, x, y, *, high=False):
    owner = rig.player(x, y, cash=40, weapon=Weapon.HOOK)
    if high:
        rig.fire(owner, NORTH, 0.5)
    for _ in range(3):
        cashbox.press(rig.world, owner)
    movement.stop(owner)
    game.walk_out(rig.world, owner)
    rig.wait(5)
    return owner


@pytest.mark.parametrize("temp1", [0, 8])
def test_a_bot_stashes_at_the_far_end_of_an_alcove(temp1):
    rig = Rig(NOOK, temp1=temp1)
    player = rig.player(1, 1, cash=30)
    play(rig.world, [Bot(rig.world, player, 1)], 6)
    assert (rig.level.place(player.box.tile), player.box.dollars) == ((12, 1), 30)
    assert player.box.high is bool(temp1)


@pytest.mark.parametrize("seed", range(4))
def test_teammates_who_pick_the_same_alcove_both_find_a_place(seed):
    rig = Rig(["%%........%%", "##.......###", "........####"], teamplay=1)
    mates = [rig.player(x, 2, cash=30, team=Team.RED) for x in (5, 6)]
    play(rig.world, [Bot(rig.world, mate, seed) for mate in mates], 8)
    assert [mate.box.dollars for mate in mates] == [30, 30]


@pytest.mark.parametrize("temp1", [0, 8, 128, 136])
def test_a_bot_searches_alcoves_and_robs_what_it_finds(temp1):
    rig = Rig(NOOK, temp1=temp1)
    owner = leave_a_box(rig, 12, 1, high=bool(temp1 & 8))
    thief = rig.player(8, 2)
    events = play(rig.world, [Bot(rig.world, thief, 1)], 30)
    assert only(Robbed, events) == [Robbed(thief, owner, 40)]


def test_a_bot_acts_the_same_until_it_could_see_a_box():
    def trail(box_at):
        rig = Rig(["%%%.........%%%"] * 2)
        leave_a_box(rig, *box_at)
        player = rig.player(8, 1)
        bot = Bot(rig.world, player, 1)
        tiles = []
        while 2 < rig.where(player)[0] < 14:
            play(rig.world, [bot], 0.05)
            tiles.append(player.body.tile)
        return tiles

    assert trail((1, 1)) == trail((15, 1))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("mint", Ruleset()),
        ("gulf", Ruleset(temp1=216, teamplay=2)),
        ("crypt", Ruleset(temp1=135, teamplay=1, deathmatch=3)),
    ],
)
def test_bots_collect_fight_and_stash_and_never_stick(name, rules):
    world = game.start(STOCK_MAPS[name], rules, 1)
    bots = [Bot(world, game.join(world, f"B{seed}"), seed) for seed in range(4)]
    events = []
    trails = []
    for _ in range(150):
        events += play(world, bots, 1)
        trails.append([bot.player.body.tile for bot in bots])
    assert any(isinstance(took.thing, Money) for took in only(Took, events))
    assert only(Killed, events)
    assert any(used.dollars for used in only(BoxUsed, events))
    stays = (len(list(same)) for trail in zip(*trails, strict=True) for _, same in groupby(trail))
    assert max(stays) < 20
