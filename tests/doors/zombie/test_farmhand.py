"""The farmhand, who fights when the caller won't or can't."""

from itertools import islice

import msgspec
import pytest

from bbs.doors.kit import Dice, Refused, at_once
from bbs.doors.zombie import farmhand
from bbs.doors.zombie.farmhand import fought_by_farmhand
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fate, Fight
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.records import Raid
from bbs.doors.zombie.rules.horde import Zombie
from bbs.doors.zombie.rules.land import Ground
from scripts.bots.zombie import fight_out
from tests.doors.zombie.test_door import committed, invaded, playing, send

CORNERED = {
    "slots": [Zombie(15, 10)] * 3,
    "barriers": {(x, y) for x in (13, 14, 15) for y in (9, 10, 11)} - {(14, 10)},
}


@pytest.mark.parametrize("seed", range(3))
def test_he_fights_as_the_middling_bot_would_and_at_the_same_cost(seed):
    by_bot, by_hand = (invaded(dice=Dice(seed)) for _ in range(2))
    fight_out(by_bot.invasion.fight, by_bot.defend, farmhand.REACTION_MS)
    by_hand.delegate(at_once(fought_by_farmhand(by_hand.invasion.fight)))
    by_bot.invasion.delegated = True
    assert by_hand == by_bot


def test_a_fight_that_is_cut_short_leaves_no_trace_and_ends_the_same_way_next_time():
    fight = Fight.start(Dice(4))
    saved = msgspec.json.encode(fight)
    whole = at_once(fought_by_farmhand(fight))
    assert len(list(islice(fought_by_farmhand(fight), 50))) == 50
    assert msgspec.json.encode(fight) == saved
    assert at_once(fought_by_farmhand(msgspec.json.decode(saved, type=Fight))) == whole


def test_he_does_not_give_up_on_a_fight_that_the_caller_drew_out():
    fight = Fight(Dice(0), slots=[Zombie(20, 10)], quota=1, ticks=5000)
    assert at_once(fought_by_farmhand(fight)).fate is Fate.WON


def test_a_fight_that_has_ended_cannot_be_handed_to_him():
    lost = Fight(Dice(0), fate=Fate.CAUGHT)
    for farm in invaded(fate=Fate.CAUGHT), Homestead(1, raid=Raid(1, lost)), Farm(Dice(0)):
        with pytest.raises(Refused, match="nobody to fight"):
            farm.delegate(Fight(Dice(0), fate=Fate.WON))


@pytest.mark.parametrize(
    ("hands", "fight", "ending", "fouled"),
    [
        (0, {"slots": [Zombie(20, 10)], "quota": 1}, "A farmhand held quad", 0),
        (0, CORNERED, "A farmhand was caught", 16),
        (1, CORNERED, r"HERE LIES(?s:.*)Katie Sue was caught", 4),
    ],
)
async def test_f_hands_him_the_fight_and_a_restart_changes_nothing(
    board, hands, fight, ending, fouled
):
    caller = await playing(board, invaded(hands, **fight))
    await caller.sees("F leave it to a farmhand")
    await send(board, caller, "f")
    await caller.sees(ending)
    assert (await committed(board)).ground.count(Ground.FOULED) == fouled
    await board.restart()
    await (await playing(board)).sees(ending)
