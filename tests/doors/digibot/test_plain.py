"""Digibot in plain lines, over a real socket."""

import re

import pytest

from bbs.board.play.daily import daily_seed
from bbs.doors.digibot.daily import challenge_on
from bbs.doors.kit import at_once
from bbs.store import texts


async def test_a_listener_mends_a_program_and_enters_the_table(board):
    caller = await board.plain("ann")
    await caller.enter("5", "", "")
    assert "robot at 1, floor 2 to 3, end flag at 4" in await caller.enter("row 1")
    assert "2: left 3: forward 2" in await caller.enter("forward", "left; forward 2")
    assert "Rolled east to 2,1. Bumped north into wall. Line 3:" in await caller.enter("run")
    assert "Line 1: I roll forward. I am at 2,1" in await caller.enter("delete 2", "step")
    assert "Stopped. I am at 1,1" in await caller.enter("stop")
    solved = await caller.enter("run")
    assert "Gold medal: 2 statements, 3 steps" in solved
    assert "You are number 1 here" in solved
    assert solved.count("Gold") == solved.count("3 steps") == 1
    assert "For the campaign: " in solved


@pytest.mark.parametrize("typed", ["9", "open sesame"])
async def test_the_track_that_is_named_is_the_one_that_opens(board, typed):
    caller = await board.plain("ann")
    assert "8. Heave ho 9. Open sesame" in await caller.enter("5", "t")
    assert "9. Open sesame" in await caller.enter(typed)
    assert "First steps" not in caller.text


async def test_a_row_that_is_named_with_a_key_gives_its_own_hiscores(board):
    caller = await board.plain("ann")
    await caller.enter("5", "t")
    assert "Open sesame" in await caller.enter("9 h")


async def test_a_slip_is_pointed_out_as_it_is_typed_but_an_open_block_is_not(board):
    caller = await board.plain("ann")
    await caller.enter("5", "", "")
    assert await caller.enter("repeat 2") == "1: repeat 2 >"
    assert 'Line 2: write "two" in digits' in await caller.enter("forward two")
    assert await caller.enter("left") == "3: left >"
    assert await caller.enter("change 2 forward 2") == "2: forward 2 >"


async def test_a_listener_hears_of_no_key_or_picture_that_a_line_lacks(board):
    caller = await board.plain("ann")
    heard = await caller.enter("5", "", "")
    for lines in ["?"], ["options", "legend"], ["esc", "options", "language card"]:
        heard += await caller.enter(*lines)
    assert "run: run the program" in heard
    assert "Walls block" in heard
    assert "Four ask what is just ahead" in heard
    assert not re.search(r"F\d|Ctrl\+[RTZ]|speed|arrows|\.\.\.", heard)


async def test_a_run_names_its_flags_and_passes_the_end_flag_in_silence(board):
    caller = await board.plain("ann")
    await caller.enter("5", "t", "5", "", "back 2; forward 6; back 2")
    assert (await caller.enter("run")).startswith(
        "Rolled west to 0,2. Too early for flag 2. Rolled east to 6,2. Took flag 1. "
        "Rolled west to 4,2. Line 3:"
    )
    await caller.enter("options", "choose another track", "7", "")
    assert "Row 0: all hole." in await caller.enter("track")
    assert "Rows 3 to 4: hole at 0" in caller.text


async def test_a_listener_types_the_dailys_par_line_by_line_for_gold(board):
    day = board.inner.calendar.today()
    seed = daily_seed(await board.store.write(texts.secret), day, "digibot")
    puzzle = at_once(challenge_on(day).make(seed)).puzzle
    caller = await board.plain("ann")
    await caller.enter("5", "y", "y", "")
    assert "The chalk line, from" in await caller.enter("chalk")
    caller.client.type(*filter(None, puzzle.solution.split("\n")), "run")
    await caller.hears("Gold medal")
    assert "ann" in await caller.enter("hand it in")


async def test_a_listener_draws_a_track_and_proves_it(board):
    caller = await board.plain("ann")
    await caller.enter("5", "m")
    assert "robot starts here" in await caller.enter("put wall 1,1")
    await caller.enter("put wall 0,2 to 11,2", "put end flag 3,1")
    assert "Row 2: all wall." in await caller.enter("row 2")
    assert "1 statement, 2 steps" in await caller.enter("", "forward 2", "run")
