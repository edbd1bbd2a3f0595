from dataclasses import replace

import pytest

from bbs.doors.kit import Dice, at_once
from bbs.doors.worldbar import bots
from bbs.doors.worldbar.opponents import BY_NAME
from bbs.doors.worldbar.rules import CLASSIC, FULL, Swap, ToBar
from tests.doors.worldbar.positions import THREE_ITALIANS, game, played


def choice(bot, position, seed=1):
    return at_once(bot(position, Dice(seed)))


@pytest.mark.parametrize("name", BY_NAME)
@pytest.mark.parametrize(("rules", "waiters"), [(CLASSIC, 2), (FULL, 4)])
def test_every_move_of_a_computer_is_legal(name, rules, waiters):
    for position in list(played(5, rules, waiters, bots.greedily))[-2::-4]:
        chosen = choice(BY_NAME[name].bot, position)
        replayed = position.turn()
        for served in chosen.served:
            replayed = replayed.play(served.move)
        assert replayed.end() == chosen


def test_the_random_waiter_varies():
    position = game("ITAm ITAw GERm", "CUBm")
    assert len({choice(bots.at_random, position, seed) for seed in range(20)}) > 10


def test_the_greedy_waiter_takes_the_most_points():
    assert choice(bots.greedily, game("GERm GBRm ITAm", "CUBm", seated=THREE_ITALIANS)).points == 8


def test_the_look_ahead_does_not_set_up_an_opponents_table():
    position = game("ITAm GERm", "ITAw CUBm", seated={(0, 3): "ITAm", (1, 2): "ITAw"})
    assert choice(bots.greedily, position).points == 3
    assert isinstance(choice(bots.looking_ahead, position).served[0].move, ToBar)


def test_the_look_ahead_pays_for_the_last_stool_when_that_wins():
    position = game("ITAw GERm", "CUBm CUBw", seated={(0, 3): "ITAm"}, rules=CLASSIC, bar=19)
    leader, other = position.waiters
    position = replace(position, waiters=(replace(leader, points=15), other))
    assert position.after(choice(bots.looking_ahead, position)).ending


def test_the_look_ahead_cannot_see_the_order_of_the_queue():
    for position in list(played(2, bot=bots.greedily))[-2::-3]:
        reordered = replace(position, outside=position.outside[::-1])
        assert choice(bots.looking_ahead, position) == choice(bots.looking_ahead, reordered)


def test_the_barfly_drinks_while_it_pays_and_stops_as_soon_as_he_scores():
    hands = "ITAm ITAw", "CUBm"
    assert choice(bots.lazily, game(*hands, seated=THREE_ITALIANS)).points == 1
    for seed in range(10):
        chosen = choice(bots.lazily, game(*hands, seated={(0, 3): "ITAm"}, bar=5), seed)
        assert sum(served.points > 0 for served in chosen.served) == 1


def test_the_thrifty_waiter_swaps_for_a_free_guest():
    position = game("ITAw GERm", "CUBm", seated={(0, 3): "ITAm", (1, 2): "itaw"})
    assert isinstance(choice(bots.thriftily, position).served[0].move, Swap)
