"""Digibot in plain lines, over a real socket."""

from bbs.board.play.daily import daily_seed
from bbs.doors.digibot.daily import challenge_on
from bbs.doors.kit import at_once
from bbs.store import texts


async def test_a_listener_mends_a_program_and_enters_the_table(board):
    caller = await board.plain("ann")
    await caller.enter("5", "", "")
    assert "robot at 1, floor 2 to 3, end flag at 4" in await caller.enter("row 1")
    assert "2: left 3: forward 2" in await caller.enter("forward", "left; forward 2")
    assert "Rolled east to 2,1. Bumped at 2,1. Line 3:" in await caller.enter("run")
    assert "Line 1: I roll forward. I am at 2,1" in await caller.enter("delete 2", "step")
    solved = await caller.enter("run")
    assert "Gold medal: 2 statements, 3 steps" in solved
    assert "You are number 1 here" in solved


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
    assert "Row 2: wall 0 to 11." in await caller.enter("row 2")
    assert "1 statement, 2 steps" in await caller.enter("", "forward 2", "run")
