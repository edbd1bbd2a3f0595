"""Worldbar's tables as callers play at them, over real sockets."""

import re
from dataclasses import replace

import pytest

from bbs.doors.worldbar import bots, opponents
from tests.doors.worldbar.calling import (
    CLOCK,
    MY_TURN,
    a_pair,
    enter_door,
    is_choosing,
    listed,
    outside,
    play_to_the_end,
    start,
    total_of,
    two_members,
)
from tests.support.board import MENU

WITH_A_MOUSE = "syncterm fonts mouse"


async def test_a_newcomers_enter_leads_to_rita_and_after_that_to_a_table_with_no_clock(board):
    caller = await board.member("alice")
    await enter_door(caller)
    caller.press("enter")
    await caller.sees(rf"Random Rita[\s\S]*{MY_TURN}")
    await play_to_the_end(board, caller)
    caller.press("enter")
    await caller.sees("your next")
    caller.press("ctrl+x")
    await caller.sees(MENU)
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
    totals = {caller.handle: total_of(caller.handle, caller) for caller in callers}
    assert totals == {handle: total_of(handle, callers[0]) for handle in totals}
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
    caller.type("c")
    await caller.sees("Classic rules")
    await play_to_the_end(board, caller)
    assert await listed(board, "best-game", "Classic") == {"alice": total_of("alice", caller)}
    assert await listed(board, "best-game", "Full") == await listed(board, "ladder") == {}


async def test_four_waiters_with_three_kinds_of_computer_finish(board):
    add_each = ["c", "enter", "c", "down", "enter", "c", "up", "enter"]
    [caller] = await start(board, await board.guest(), options=add_each)
    await play_to_the_end(board, caller)
    assert all(name in caller.text for name in ("Greedy Gus", "Random Rita", "Sharp Sasha"))


async def test_a_refusal_names_the_rule_and_takes_the_turn_back_for_everyone(board):
    first, second = await two_members(board)
    untouched = second.lines[:21]
    first.press(a_pair(first), "enter")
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
    await board.advance(5)  # Until the title's tune is over.
    while is_choosing(caller):
        caller.press("enter")
        await board.settle()
    reports = []
    tunes = len(caller.tunes)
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

    monkeypatch.setitem(opponents.BY_NAME, "Greedy Gus", replace(opponents.GUS, bot=slow_thinker))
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
    first.press(a_pair(first), "enter", "a")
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
    report = other.lines[22].strip()
    waiting = outside(other)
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


async def test_a_dropped_caller_has_a_minute_and_is_then_stood_in_for_and_gets_the_seat_back(board):
    first, second = await two_members(board)
    first.drop()
    await second.sees(f"{first.handle} away")
    await board.advance(59)
    assert ("They have a minute" in second.text, outside(second)) == (True, 90)
    await board.advance(5)
    assert MY_TURN in second.text
    back = await board.member(first.handle, lands_on="outside")
    while is_choosing(second):
        second.press("enter")
        await board.settle()
    await back.sees(MY_TURN)
    assert "away" not in second.text


async def test_a_caller_who_is_back_within_the_minute_plays_their_own_turn(board):
    first, second = await two_members(board)
    first.drop()
    await board.advance(50)
    back = await board.member(first.handle, lands_on=MY_TURN)
    await board.advance(30)
    assert (MY_TURN in back.text, outside(second)) == (True, 90)


async def test_nobody_waits_for_a_caller_who_chose_to_leave(board):
    first, second = await two_members(board)
    first.press("ctrl+x", "y")
    await board.advance(4)
    assert MY_TURN in second.text


async def test_a_rated_game_has_no_coach(board):
    first, _ = await two_members(board)
    first.type("c")
    await first.sees("There is no coach in a rated game")
    assert not re.search(r"\+0|chair pays|Coach", first.text)


async def test_a_lone_caller_comes_back_to_the_middle_of_their_turn(board):
    [caller] = await start(board, await board.member("alice"))
    caller.press(a_pair(caller), "enter", "enter")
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
    host = callers["alice"]
    other = callers["bob"]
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


async def test_the_mouse_sends_and_cancels_talk(board):
    first = await board.member("alice", terminal=WITH_A_MOUSE)
    second = await board.member("bob")
    await start(board, first, second)
    for words, button in ("never mind", "Esc cancel"), ("cheers", "Enter send"):
        first.click_on("T talk")
        first.type(words)
        await first.sees(f"Say: {words}")
        first.click_on(button)
        await board.settle()
        assert "Say: " not in first.text
    assert "alice: cheers" in second.lines[23]


async def test_the_mouse_works_the_keys_under_the_bill(board):
    caller = await board.member("alice", terminal=WITH_A_MOUSE)
    await enter_door(caller)
    caller.press("enter")
    await caller.sees(MY_TURN)
    await play_to_the_end(board, caller)
    caller.click(caller.lines[22].index("B see"), 22)
    await caller.sees("this was .* better")
    caller.press("esc")
    await caller.sees("Closing time")
    caller.click(caller.lines[22].index("go on"), 22)
    await caller.sees("your next")
