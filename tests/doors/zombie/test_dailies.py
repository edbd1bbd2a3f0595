"""The rota of dailies, the three-minute drill, and the marks."""

import json
from dataclasses import replace
from datetime import date, timedelta

import msgspec
import pytest

from bbs.ansi import Screen
from bbs.doors.kit import BotGame, Goal, Marks, Medal, at_once
from bbs.doors.testing import Playtest
from bbs.doors.zombie.bots.homesteaders import (
    biggest_number,
    creature_of_habit,
    planner,
    speculator,
    until_raid,
)
from bbs.doors.zombie.bots.house import BOTS
from bbs.doors.zombie.bots.lease_deal import deal_for, lease_marks
from bbs.doors.zombie.dailies import ROTA
from bbs.doors.zombie.door import DOOR
from bbs.doors.zombie.rules.daily_drill import LIFE_POINTS, SECONDS, DailyDrill, Twist
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Moment
from bbs.doors.zombie.rules.homestead.answers import Say
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.leases import Lease, start_lease
from bbs.doors.zombie.rules.horde import Kind, Zombie
from bbs.doors.zombie.rules.yard import CENTRE, Direction
from bbs.doors.zombie.tables import DAILY_DRILLS, DRILLS, LEASES, OLD_DRILLS
from bbs.doors.zombie.view import yard

DAYS = [date(2026, 1, 1) + timedelta(n) for n in range(3 * 365)]
COUNTDOWN = 3


def test_drills_and_homesteads_take_turns_and_no_title_comes_twice_in_a_week():
    dailies = [ROTA.on(day) for day in DAYS]
    for first in range(len(dailies) - 6):
        week = dailies[first : first + 7]
        assert len({daily.title for daily in week}) == 7
        assert {week[0].table, week[1].table} == {DAILY_DRILLS, LEASES}
    assert len({daily.title for daily in dailies[::7]}) == 10


def test_the_rules_of_earlier_releases_keep_their_places():
    assert [daily.table for daily in DOOR.dailies_on(DAYS[0])[:2]] == [OLD_DRILLS, DRILLS]


@pytest.mark.parametrize("day", DAYS[:10], ids=lambda day: ROTA.on(day).title)
def test_each_day_has_a_card_that_fits_and_marks_that_the_house_reaches(day):
    daily = ROTA.on(day)
    assert len(daily.title) <= 24
    assert len(daily.brief) <= 70
    marks = at_once(daily.marks(5))
    assert 0 < marks.bronze < marks.silver < marks.gold
    scores = [at_once(daily.house(BotGame(bot, seed=5)))[0] for bot in BOTS[1:]]
    assert max(scores) >= marks.bronze


@pytest.mark.parametrize(("seed", "lease"), list(enumerate(Lease)))
def test_in_a_lease_habit_earns_nothing_reading_bronze_and_planning_gold(seed, lease):
    def medal(bot):
        farm = start_lease(at_once(deal_for(lease, seed, seed)).seed, lease, seed)
        at_once(until_raid(farm, bot))
        return Goal(LEASES, at_once(lease_marks(lease, seed, seed))).medal(farm.worth)

    habits = [creature_of_habit(crop, Say.YES) for crop in Crop]
    habits += map(speculator, Crop)
    assert {medal(habit) for habit in habits} == {Medal.NONE}
    assert medal(biggest_number) is Medal.BRONZE
    assert medal(planner) is Medal.GOLD


def test_every_table_has_three_marks_and_a_hint():
    for table in DOOR.tables:
        assert 0 < table.marks.bronze < table.marks.silver < table.marks.gold
        assert table.hint


def walk_into_a_barrier(drill):
    drill.fight.barriers.add(Direction.RIGHT.beyond(drill.fight.player))
    drill.step(Direction.RIGHT)


def test_a_barrier_costs_one_life_of_three():
    drill = DailyDrill.of_day(1, Twist.BUCKETS, 0)
    for lives in (2, 1):
        walk_into_a_barrier(drill)
        assert (drill.lives, drill.over) == (lives, False)
        drill.go_on()
    walk_into_a_barrier(drill)
    assert drill.over


def test_a_new_life_starts_on_clear_ground_in_the_same_wave_and_earns_nothing():
    drill = DailyDrill.of_day(1, Twist.BUCKETS, 0)
    drill.fight.player = (27, 10)
    drill.fight.slots[-2:] = Zombie(15, 10), Zombie(1, 1)
    drill.step(Direction.RIGHT)
    drill.go_on()
    assert (drill.fight.player, drill.fight.fate, drill.wave, drill.score) == (CENTRE, None, 1, 0)
    assert drill.fight.zombies == [Zombie(1, 1)]
    assert msgspec.json.decode(msgspec.json.encode(drill), type=DailyDrill) == drill


@pytest.mark.parametrize(("wave", "score"), [(1, 0), (2, 3 * LIFE_POINTS)])
def test_the_bell_ends_it_and_pays_for_the_lives_of_whoever_cleared_a_wave(wave, score):
    drill = DailyDrill.of_day(1, Twist.DARK, 0)
    drill.wave = wave
    drill.ticks = SECONDS * TICKS_PER_SECOND - 2
    drill.step(None)
    assert not drill.over
    drill.step(None)
    assert (drill.fight.fate, drill.over, drill.score) == (Fate.BELL, True, score)


def test_live_wires_grow_back():
    drill = DailyDrill.of_day(1, Twist.WIRES, 0)
    drill.fight.barriers.clear()
    for _ in range(20):
        drill.step(None)
    assert len(drill.fight.barriers) > 10


def test_the_dark_hides_far_zombies_but_no_spitter():
    drill = DailyDrill.of_day(1, Twist.DARK, 0)
    drill.score = 1868
    drill.fight.slots[:3] = Zombie(17, 10), Zombie(1, 1), Zombie(26, 1, kind=Kind.SPITTER)
    bout = yard.Bout("Wave 1", "", drill, Goal(DAILY_DRILLS, Marks(1000, 2000, 3000)))
    yard.draw(screen := Screen(), bout, drill.fight, Moment())
    lines = screen.text().split("\n")
    in_yard = "".join(line[:60] for line in lines)
    assert (in_yard.count("òó"), in_yard.count("°°")) == (1, 1)
    panel = " ".join("".join(line[61:79] for line in lines).split())
    assert "Wave 1 ♥♥♥ 3:00 Bronze 1,868 132 more for silver" in panel


async def in_the_daily(board, handle, keys="4yy"):
    caller = await board.member(handle)
    caller.type(keys)
    await board.settle()
    return caller


async def test_the_daily_drill_is_the_same_for_everyone_and_has_three_lives(board_on_a_day_of):
    board = await board_on_a_day_of("Track meet")
    alice, bob = [await in_the_daily(board, handle) for handle in ("alice", "bob")]
    seen = {alice.text.count("♥")}
    await board.advance(COUNTDOWN + 5)
    assert [line[:60] for line in alice.lines[:23]] == [line[:60] for line in bob.lines[:23]]
    while "Drill over" not in alice.text:
        seen.add(alice.text.count("♥"))
        await board.advance(1)
    assert seen >= {1, 2, 3}
    assert "more for bronze" in alice.text


async def test_a_daily_homestead_outlives_a_restart_and_is_scored(board_on_a_day_of):
    board = await board_on_a_day_of("Boom and bust")
    alice = await in_the_daily(board, "alice")
    await alice.sees(r"Your lease(?s:.*)more for bronze")
    alice.type("s")
    await alice.sees("A lease has no store.")
    alice.type("\r ")
    await board.settle()
    before = alice.lines[:23]
    await board.restart()
    alice = await in_the_daily(board, "alice", "4y")
    assert alice.lines[:23] == before
    while "Summary" not in alice.text:
        alice.type("\r ")
        await board.settle()
    [result] = json.loads((await board.command("scores", "list", "--json")).stdout)
    assert f"${result['score']:,} by Summer 1903" in alice.text


def test_a_daily_homestead_can_be_sent_and_keeps_its_twist():
    worn_out = next(daily for daily in map(ROTA.on, DAYS) if daily.title == "Worn-out land")
    with Playtest(replace(DOOR, daily=worn_out)) as playtest:
        ann = playtest.call("ann")
        playtest.call("bob").press("ctrl+x")
        ann.press("y", "y")
        almanac = [line[52:] for line in ann.text.splitlines()[5:12]]
        while "Summary" not in ann.text:
            ann.press("enter", " ")
        bob = playtest.send_game("ann", "bob")
        assert "ann made $" in bob.text
        assert bob.text.count("soil 50") == 4
        assert [line[52:] for line in bob.text.splitlines()[5:12]] == almanac
