"""Both farms in plain text, on a line socket of 40 columns."""

import re

import msgspec
import pytest

from bbs.doors.kit import Dice, at_once
from bbs.doors.zombie.bots import farmers
from bbs.doors.zombie.bots.homesteaders import biggest_number
from bbs.doors.zombie.farmhand import fought_by_farmhand
from bbs.doors.zombie.homestead import cards
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.homestead.answers import settle
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.records import Matter, Stop
from bbs.doors.zombie.rules.homestead.stops import advance
from bbs.doors.zombie.rules.homestead.upgrade import VERSION
from bbs.store import dailies, saves
from bbs.store.games import duels
from bbs.store.games.saves import Save
from tests.doors.zombie.test_door import (
    QUIET_SEED,
    committed,
    invaded,
    playing,
    scores,
    to_the_yard,
)
from tests.support.board import PASSWORD


async def in_the_door(board, *lines):
    caller = await board.plain("alice")
    await caller.enter("4")
    await caller.enter(*lines)
    return caller


async def test_a_season_tells_only_what_changed_and_asking_takes_none(board):
    board.seed(QUIET_SEED)
    alice = await in_the_door(board, "")
    assert (
        await alice.enter("plow 1") == "Plowed 64 in quad 1. Autumn 1900, $0 Quad 1: 64 to seed >"
    )
    assert await alice.enter("b1") == "Seeded 64 in quad 1. Winter 1900, $0 Quad 1: 64 growing >"
    for line, answer in {
        "quad 2": "Quad 2: 64 to plow",
        "money": "Money: $0 Medal: $5,500 more for bronze.",
        "hands": "Hands: none For hire: Katie Sue, $250",
        "hire": "A hand costs $250, and you have $0.",
        "seed 5": "The quads are 1, 2, 3 and 4.",
        "quad ²": "The quads are 1, 2, 3 and 4.",
        "date": "Winter 1900: 398 seasons left",
    }.items():
        assert await alice.enter(line) == f"{answer} >"
    assert "Quad 1 has no ripe crops to reap." in await alice.enter("reap 1")
    assert "Spring 1901" in await alice.enter("yes")


async def test_a_whole_century_scores_what_the_rules_and_the_farmhand_make_of_it(board):
    board.seed(2)
    alice = await in_the_door(board, "")
    farm = Farm(Dice(2))
    while not farm.over:
        lines = []
        while not (farm.invasion or farm.over):
            lines += _order_a_season(farm)
        await alice.enter(*lines)
        if farm.invasion:
            farm.delegate(at_once(fought_by_farmhand(farm.invasion.fight)))
            assert f"{farm.invasion.fight.heads} heads" in await alice.enter("")
            farm.back_to_work()
            await alice.enter("")
    assert farm.books.invasions
    assert f"${farm.money:,} by Summer 2000" in alice.text
    assert await scores(board) == [farm.money]


def _order_a_season(farm):
    if not (job := farmers.good_farmer(farm)):
        farm.hire()
        return ["hire"]
    chore, quad = job
    order = f"{chore.name} {quad}"
    return [order] if farm.work(chore, quad) else [order, "y"]


async def test_a_whole_homestead_tells_every_answer_of_every_card(board):
    board.seed(3)
    alice = await in_the_door(board, "s")
    farm = Homestead(3)
    while not farm.over:
        if farm.raid:
            farm.delegate(at_once(fought_by_farmhand(farm.raid.fight)))
            farm.back_to_work()
            await alice.enter("", "")
        elif farm.stop:
            choices = cards.of_stop(farm, farm.stop).choices
            assert all(f"{each.key.title()}: {each.label}" in alice.text for each in choices)
            answer = at_once(biggest_number(farm, farm.stop))
            settle(farm, answer)
            await alice.enter(next(each.key for each in choices if each.value == answer))
        else:
            advance(farm)
    assert farm.ledger.raids
    assert await scores(board) == [farm.worth]


async def test_the_deed_is_read_once_and_each_panel_can_be_asked_about(board):
    board.seed(3)
    alice = await in_the_door(board, "s")
    await alice.enter("2", "x", "s", "g", "back")
    assert "Quad 2 now grows corn, pumpkins." in alice.text
    assert "That costs $1,170, and you have $150." in alice.text
    assert "25 years" not in alice.text
    told = await alice.enter("")
    assert "Autumn 1900. Sold beans $124. Frost: beans -58, pumpkins -61 bushels." in told
    assert "Enter gives the last answer" in told
    for line, answer in {
        "quad 2": r"Quad 2: \d+ corn, ripe in 1. Rotation corn, pumpkins. Soil \d+\.",
        "almanac": r"Now: \w+.* Autumn: .* Winter: .* Spring: .* Summer: [\w ,]+",
        "market": r"Wheat: \$\d\.\d\d, usually \$4\.00 .*",
        "money": r"Money: \$474 Worth: \$474 Medal: .* Seasons left: 96",
        "zombies": r"Zombies: 6 of 10\. At 10 they raid\.",
        "owned": "Bought: nothing yet",
    }.items():
        assert re.fullmatch(f"{answer} >", await alice.enter(line)), alice.text


async def test_a_crop_out_of_season_is_refused_with_the_reason(board):
    farm = Homestead(1, season=1, stop=Stop(Matter.FORECAST, (1,)))
    member = await board.add_member("alice")
    save = Save(VERSION, msgspec.json.encode(farm))
    await board.store.write(saves.store, member.id, "zombie", {"homestead": save})
    alice = await in_the_door(board, "s")
    assert await alice.enter("c") == "You can't sow corn: not in Autumn. >"


async def test_a_daily_homestead_is_played_to_its_table(board_on_a_day_of):
    board = await board_on_a_day_of("Boom and bust")
    alice = await in_the_door(board, "y", "y")
    assert "Prices: soar to 400%, slump to 20%" in await alice.enter("lease")
    assert (await alice.enter("help")).startswith("A daily Homestead is three years")
    assert not re.search("25 years|tractor|<", alice.text)
    assert "A lease has no store." in await alice.enter("s")
    while "The last harvest is in" not in alice.text:
        await alice.enter("")
    [score] = await scores(board)
    assert f"${score:,} by Summer 1903" in alice.text
    assert "Enter go on" in alice.text


def test_keeping_to_the_rotation_names_its_twin_or_each_quads_crop():
    farm = Homestead(1, stop=Stop(Matter.FORECAST, (2, 4)))
    *others, keep = cards.of_stop(farm, farm.stop).choices
    assert keep.note == "the same as B"
    [beans] = (each for each in others if each.key == "b")
    assert keep.row.split()[-2:] == beans.row.split()[-2:]
    mixed = cards.of_stop(farm, Stop(Matter.FORECAST, (2, 3, 4))).choices[-1]
    assert mixed.label == "Keep to beans in quads 2 and 4, pumpkins in quad 3"


@pytest.mark.parametrize("key", "dy")
async def test_a_drill_says_that_it_needs_a_screen_and_uses_no_try(board_on_a_day_of, key):
    board = await board_on_a_day_of("Track meet")
    alice = await in_the_door(board, key)
    assert "needs a screen" in alice.text
    today = board.inner.calendar.today().isoformat()
    assert await board.store.read(dailies.state, today, "zombie", 1) is dailies.Try.NONE


async def come_back_in_plain_text(board, caller):
    caller.drop()
    await board.advance(1)
    caller = await board.dial_plain()
    await caller.enter("alice", PASSWORD)
    await caller.enter(" ")
    await board.advance(30)
    await caller.read()
    return caller


async def test_a_fight_that_a_dropped_line_left_is_finished_by_the_farmhand(board):
    caller = await playing(board, invaded())
    await to_the_yard(board, caller)
    await board.advance(2)
    alice = await come_back_in_plain_text(board, caller)
    assert "Leave it to a farmhand" in alice.text
    assert (await committed(board)).invasion.fight.ticks == 12
    assert "heads" in await alice.enter("")


async def test_a_drill_that_a_dropped_line_left_is_kept(board):
    caller = await playing(board, Drill.start(1))
    await board.advance(5)
    alice = await come_back_in_plain_text(board, caller)
    assert "needs a screen" in alice.transcript.replace("\n", " ")
    await alice.enter("menu")
    assert (await committed(board, Drill)).ticks == 12


async def test_a_daily_homestead_that_is_sent_names_the_score_to_beat(board_on_a_day_of):
    board = await board_on_a_day_of("Worn-out land")
    alice = await in_the_door(board, "y", "y")
    await alice.enter("quit", "y")
    sender, receiver = [await board.add_member(handle) for handle in ("alice", "bob")]
    [game] = await board.store.read(duels.sendable, sender.id)
    await board.store.write(duels.send, game.result_id, receiver.id, board.inner.calendar.now())
    bob = await board.plain("bob")
    assert "To beat: alice made $150" in await bob.enter("v", "")
    while "The last harvest is in" not in bob.text:
        await bob.enter("")
    assert "alice" in await bob.enter("")


async def test_the_help_says_what_to_type_and_nothing_of_pictures_or_fights(board):
    alice = await in_the_door(board, "help")
    heard = alice.text
    while "Type more" in alice.text:
        heard += await alice.enter("more")
    assert "plow 1, seed 1 or reap 1" in heard
    assert "Beans: sown Spring to Autumn, ripe in 1, soil +15." in heard
    assert not re.search("[Cc]lick|Tap|Ctrl|arrows|<", heard)
