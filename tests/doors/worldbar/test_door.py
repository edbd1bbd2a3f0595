"""Worldbar as callers play it, over real sockets."""

import re

import pytest

from bbs.doors.worldbar import bots
from bbs.doors.worldbar.door import DOOR
from bbs.store import scores
from tests.support.board import MENU

A_PAIR_IN_EACH_HAND = 5
MY_TURN = "Your turn"
CLOSED = "Closing time"
CLOCK = r"Time +(\d+)"


@pytest.fixture
async def board(start_board):
    board = await start_board(doors=[DOOR])
    board.seed(A_PAIR_IN_EACH_HAND)
    return board


async def enter_door(caller):
    caller.type("1")
    await caller.sees("Koelman")


async def take_a_seat(caller):
    await enter_door(caller)
    caller.press("enter")
    await caller.sees("Players, ")


async def start(board, *callers, options=()):
    """Start a table, and return the callers with whoever serves first in front."""
    for caller in callers:
        await take_a_seat(caller)
    callers[0].press(*options, "enter")
    for caller in callers:
        await caller.sees(r"\d+ outside")
    await board.settle()
    return sorted(callers, key=lambda caller: MY_TURN not in caller.text)


async def two_members(board, options=()):
    alice, bob = await board.member("alice"), await board.member("bob", "xterm", ssh=True)
    alice.handle, bob.handle = "alice", "bob"
    return await start(board, alice, bob, options=options)


def is_choosing(caller):
    return "Enter select" in caller.lines[23] or bool(re.search("Pick a|one more", caller.text))


async def play_to_the_end(board, *callers):
    """Enter alone always makes a legal move."""
    for _ in range(1000):
        if CLOSED in callers[0].text:
            return await board.settle()
        if serving := next(filter(is_choosing, callers), None):
            serving.press("enter")
            await board.settle()
        else:
            await board.advance(1)
    raise AssertionError(f"the game did not end:\n{callers[0].text}")


def total_of(handle, caller):
    return int(re.search(rf"{handle} +-?\d+ +-?\d+ +(-?\d+)", caller.text)[1])


async def listed(board, table, variant=""):
    ranking = await board.store.read(scores.ranking, scores.TableKey("worldbar", table, variant))
    return {entry.handle: entry.score for entry in ranking.top}


def outside(caller):
    return int(re.search(r"(\d+) outside", caller.text)[1])


async def test_a_lone_caller_serves_within_two_keys_with_no_clock(board):
    caller = await board.guest()
    await enter_door(caller)
    caller.press("enter", "enter")
    await caller.sees(MY_TURN)
    await board.advance(70)
    assert "Greedy Gus" in caller.text
    assert MY_TURN in caller.text
    assert not re.search(CLOCK, caller.text)


async def test_a_whole_game_between_telnet_and_ssh_is_scored_and_rated(board):
    callers = await two_members(board)
    await play_to_the_end(board, *callers)
    assert callers[0].lines[16:23] == callers[1].lines[16:23]
    totals = {caller.handle: total_of(caller.handle, caller) for caller in callers}
    winner = max(totals, key=totals.get)
    assert re.search(f"{winner} .*Winner", callers[0].text)
    assert await listed(board, "best-game", "Full") == totals
    ladder = await listed(board, "ladder")
    assert ladder[winner] > min(ladder.values())


@pytest.mark.parametrize("seed", [1, 2])
async def test_the_loser_is_not_told_the_winners_rank(board, seed):
    board.seed(seed)
    callers = await two_members(board)
    await play_to_the_end(board, *callers)
    loser = min(callers, key=lambda caller: total_of(caller.handle, caller))
    assert await rank_told(board, loser) == "2"


async def rank_told(board, caller):
    """Notices take turns on the bottom row."""
    for _ in range(20):
        if told := re.search(r"is number (\d)", caller.lines[23]):
            return told[1]
        await board.advance(1)
    raise AssertionError("no rank was announced")


async def test_a_classic_game_against_the_computer_has_its_own_table(board):
    [caller] = await start(board, await board.member("alice"), options=["right"])
    assert "Classic rules" in caller.text
    await play_to_the_end(board, caller)
    assert await listed(board, "best-game", "Classic") == {"alice": total_of("alice", caller)}
    assert await listed(board, "best-game", "Full") == await listed(board, "ladder") == {}


async def test_four_waiters_with_every_kind_of_computer_finish(board):
    add_each = ["c", "enter", "c", "down", "enter", "c", "up", "enter"]
    [caller] = await start(board, await board.guest(), options=add_each)
    await play_to_the_end(board, caller)
    assert all(name in caller.text for name in bots.COMPUTERS)


async def test_a_refusal_names_the_rule_and_takes_the_turn_back_for_everyone(board):
    first, second = await two_members(board)
    untouched = second.lines[:21]
    first.press("enter", "enter")
    await first.sees("Nobody may sit alone. Pick a second")
    await second.sees(f"{first.handle} seated")
    first.type("e")
    await first.sees("Turn taken back.*\n.*a second guest must join the first")
    await board.settle()
    assert second.lines[:21] == untouched


async def test_keys_out_of_turn_move_nothing_but_talk_works(board):
    first, second = await two_members(board)
    second.press("1", "enter", "enter")
    await second.sees("Wait for your turn")
    second.type("t{R}cheers\r")
    await first.sees(r"\{R\}cheers")
    assert (outside(first), MY_TURN in first.text) == (90, True)


async def test_the_computer_shows_one_guest_at_a_time_with_a_sound(board):
    [caller] = await start(board, await board.guest())
    while is_choosing(caller):
        caller.press("enter")
        await board.settle()
    reports, tunes = [], len(caller.tunes)
    for _ in range(2):
        await board.advance(0.75)
        reports.append(caller.lines[22])
    assert re.fullmatch(r" Greedy Gus seated \S+: .*", reports[0])
    assert re.fullmatch(r" Greedy Gus seated \S+ and \S+: .*", reports[1])
    assert len(caller.tunes) == tunes + 2
    await board.advance(0.75)
    assert MY_TURN in caller.text


async def test_keys_are_answered_while_a_computer_thinks(board, monkeypatch):
    thinking = True

    def slow_thinker(game, dice):
        while thinking:
            yield
        return (yield from bots.greedily(game, dice))

    monkeypatch.setitem(bots.COMPUTERS, "Greedy Gus", slow_thinker)
    bystander = await board.guest()
    [caller] = await start(board, await board.guest())
    caller.press(*["enter"] * 4)
    await caller.sees("Greedy Gus is serving")
    await enter_door(bystander)
    caller.type("x")
    await caller.sees("Wait for your turn")
    thinking = False
    await board.advance(3)
    await caller.sees(MY_TURN)


async def test_the_clock_has_the_computer_move_and_an_abort_does_not_reset_it(board):
    first, second = await two_members(board)
    await board.advance(59)
    first.press("enter", "enter", "a")
    await board.settle()
    assert re.search(CLOCK, first.text)[1] == re.search(CLOCK, second.text)[1] == "1"
    await board.advance(1)
    assert "Time is up" in first.text
    assert f"The computer is serving for {first.handle}" in second.text
    await board.advance(3)
    assert MY_TURN in second.text
    assert outside(second) < 90


async def test_a_caller_who_only_forgot_to_end_the_turn_keeps_their_move(board):
    callers = await two_members(board)
    for _ in range(100):
        serving = next(filter(is_choosing, callers))
        if "Seat one more guest" in serving.text:
            break
        serving.press("enter")
        await board.settle()
    [other] = [caller for caller in callers if caller is not serving]
    report, waiting = other.lines[22].strip(), outside(other)
    await board.advance(60)
    assert re.search(f"{MY_TURN}.*{re.escape(report)}", other.text)
    assert outside(other) == waiting - 1
    assert "your turn ends with the guest you seated" in serving.text


async def test_a_dozing_waiter_gets_a_short_clock_until_they_press_a_key(board):
    first, second = await two_members(board, options=["down", "right"])
    for _ in range(2):
        await board.advance(33)
        while is_choosing(second):
            second.press("enter")
            await board.settle()
    assert re.search(CLOCK, second.text)[1] == "10"
    first.type("x")
    await second.sees("Time +30")


async def test_the_clock_can_be_off(board):
    first, _ = await two_members(board, options=["down", "left"])
    await board.advance(130)
    assert MY_TURN in first.text


async def test_a_dropped_caller_is_stood_in_for_and_gets_the_seat_back(board):
    first, second = await two_members(board)
    first.drop()
    await second.sees(f"{first.handle} away")
    await board.advance(4)
    assert MY_TURN in second.text
    back = await board.member(first.handle, lands_on="outside")
    while is_choosing(second):
        second.press("enter")
        await board.settle()
    await back.sees(MY_TURN)
    assert "away" not in second.text


async def test_a_lone_caller_comes_back_to_the_middle_of_their_turn(board):
    [caller] = await start(board, await board.member("alice"))
    caller.press("enter", "enter", "enter")
    await caller.sees("Pick a place")
    await board.settle()
    before = caller.lines[:23]
    caller.drop()
    await board.advance(30)
    back = await board.member("alice", lands_on="Pick a place")
    await board.advance(2)
    assert back.lines[:23] == before


async def test_the_hosts_leaving_ends_nothing_and_counts_as_a_loss(board):
    callers = {caller.handle: caller for caller in await two_members(board)}
    host, other = callers["alice"], callers["bob"]
    for caller in [*sorted([host, other], key=lambda each: not is_choosing(each))] * 5:
        while not is_choosing(caller):
            await board.advance(1)
        while is_choosing(caller):
            caller.press("enter")
            await board.settle()
    host.press("ctrl+x")
    await host.sees("The computer will serve for you")
    host.type("y")
    await host.sees(MENU)
    await play_to_the_end(board, other)
    ladder = await listed(board, "ladder")
    assert ladder["bob"] > ladder["alice"]
    assert list(await listed(board, "best-game", "Full")) == ["bob"]


async def test_leaving_in_the_first_turns_moves_no_rating(board):
    leaver, other = await two_members(board)
    leaver.press("ctrl+x", "y")
    await play_to_the_end(board, other)
    assert await listed(board, "ladder") == {}


async def test_the_daily_challenge_is_the_same_game_for_everyone(board):
    endings = []
    for handle in ("alice", "carol"):
        caller = await board.member(handle)
        await enter_door(caller)
        caller.type("y")
        await caller.sees("Start it")
        caller.type("y")
        await caller.sees("Sharp Sasha")
        await play_to_the_end(board, caller)
        endings.append(caller.text.replace(handle, "").split("\n")[:23])
    assert endings[0] == endings[1]
