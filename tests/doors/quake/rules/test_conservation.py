"""Random play under random rules, in a room so small that everything happens all the time."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.doors.kit import Dice
from bbs.doors.quake.input import controls
from bbs.doors.quake.maps.map_file import read_map
from bbs.doors.quake.rules import game, movement
from bbs.doors.quake.rules.events import BoxUsed, Killed, Robbed
from bbs.doors.quake.rules.numbers import Money
from bbs.doors.quake.rules.pieces import Presence
from bbs.doors.quake.rules.ruleset import Ruleset

CROWDED = read_map(
    "crowded",
    b"""
##########
#@sH7Q%%~#
#S@R6#n.~#
#3C@8PM._#
#%A5@hN4_#
##########
""",
)
COMMANDS = [*controls.ORDERS, *[*controls.MOVES, controls.CASHBOX] * 5]


def money_in_play(world):
    carried = sum(player.cash for player in world.players)
    boxed = sum(box.dollars for box in world.boxes())
    dropped = sum(coin.dollars for pile in world.coins.values() for coin in pile)
    on_spots = sum(s.holds.dollars for s in world.spots.values() if isinstance(s.holds, Money))
    return carried + boxed + dropped + on_spots


def meddle(world, dice):
    if len(world.players) < 2 or (len(world.players) < 7 and dice.chance(0.02)):
        player = game.join(world, "P")
        player.cash = dice.below(200)
        world.ledger.minted += player.cash
    for player in list(world.players):
        if dice.chance(0.003):
            game.remove(world, player)
        elif player.presence is not Presence.HERE:
            if dice.chance(0.005):
                game.come_back(player)
        elif dice.chance(0.003):
            game.walk_out(world, player)
        elif (command := dice.choice(COMMANDS)) in controls.MOVES:
            movement.steer(world, player, controls.MOVES[command], single_step=dice.chance(0.3))
        else:
            controls.ORDERS[command](world, player)


def play(rules, seed, ticks):
    world = game.start(CROWDED, rules, seed)
    dice = Dice(seed)
    for _ in range(ticks):
        meddle(world, dice)
        yield world, game.step(world)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 255), st.integers(0, 2), st.sampled_from((1, 3)), st.integers(0, 2**32))
def test_money_is_conserved_at_every_tick(temp1, teamplay, deathmatch, seed):
    rules = Ruleset(temp1=temp1, teamplay=teamplay, deathmatch=deathmatch)
    for world, _ in play(rules, seed, 700):
        ledger = world.ledger
        assert ledger.minted == money_in_play(world) + ledger.expired + ledger.departed
        for player in world.players:
            assert player.cash >= 0
            assert min(player.body.ammo.values()) >= 0
            assert player.body.tile not in CROWDED.walls
        if rules.team_box:
            assert max(Counter(box.owner.team for box in world.boxes()).values(), default=1) == 1


def test_that_play_moves_money_in_every_way():
    kinds = set()
    for world, events in play(Ruleset(temp1=64), seed=1, ticks=3000):
        kinds |= {type(e) for e in events if getattr(e, "dollars", 0) or getattr(e, "spilled", 0)}
        ledger = world.ledger
    assert kinds >= {BoxUsed, Killed, Robbed}
    assert min(ledger.expired, ledger.departed) > 0


def test_the_same_seed_and_orders_give_the_same_match():
    def scores():
        return [[p.score for p in world.players] for world, _ in play(Ruleset(), 7, 400)]

    assert scores() == scores()
