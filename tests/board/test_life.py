"""A game's own task ends with the call, as if it were a part of the call's."""

import asyncio

import pytest

from bbs.board.node.life import Life
from bbs.runtime.clock import Clock


async def call(life, game):
    life.begin()
    await life.run_apart(game)


async def test_ending_the_call_cancels_the_game_and_waits_for_it_to_tidy_up():
    life = Life(Clock())
    began = asyncio.Event()
    saved = []

    async def game():
        try:
            began.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            saved.append(life.task.done())

    task = asyncio.create_task(call(life, game()))
    await began.wait()
    life.end("")
    with pytest.raises(asyncio.CancelledError):
        await task
    assert saved == [False]


async def test_a_game_that_ends_its_own_call_is_not_cancelled():
    life = Life(Clock())

    async def game():
        life.end("Goodbye")
        await asyncio.sleep(0)

    await asyncio.create_task(call(life, game()))
    assert life.farewell == "Goodbye"
