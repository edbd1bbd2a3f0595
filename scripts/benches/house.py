"""What the house's games cost a board that nobody is on: at first, and then each day.

The board runs in this process. The bots play in real time, and its clock is moved between days.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace

from bbs.board.play.board import Board
from bbs.board.setup.config import load_config
from bbs.doors.testing.clock import ManualClock
from bbs.features.house.scheduler import LOOK_SECONDS, BotScheduler
from bbs.server import running
from bbs.store.games import house
from scripts.benches import rig
from scripts.figure import Figure

MAX_FIRST_SECONDS = 300
DAYS = 5


async def _pass(clock: ManualClock, seconds: float) -> None:
    clock.jump(seconds)
    for _ in clock.steps(0):
        await asyncio.sleep(0)


async def _rested(keeper: BotScheduler) -> None:
    while keeper.busy:  # noqa: ASYNC110
        await asyncio.sleep(0.25)


async def _unplayed_doors(board: Board) -> set[str]:
    played = await board.store.read(house.played_tables)
    return set(board.catalog.doors) - {key.door for key in played}


async def figures() -> AsyncIterator[Figure]:
    clock = ManualClock()
    with rig.board_folder(0) as data:
        config = load_config(data)
        config = replace(config, nightly=replace(config.nightly, backups=0))
        config = replace(config, board=replace(config.board, house=True))
        async with running(data, config, clock) as server:
            board = server.board
            start = time.perf_counter()
            cpu = time.process_time()
            keeper = next(
                each for each in server.additions.supplies if isinstance(each, BotScheduler)
            )
            await _pass(clock, LOOK_SECONDS)
            while await _unplayed_doors(board) and keeper.busy:  # noqa: ASYNC110
                await asyncio.sleep(0.25)
            taken = time.perf_counter() - start
            used = time.process_time() - cpu
            met = taken <= MAX_FIRST_SECONDS and not await _unplayed_doors(board)
            measured = f"{taken:.0f} s, with {used:.0f} s of CPU"
            yield Figure("a score in every door", measured, f"within {MAX_FIRST_SECONDS} s", met)
            await _rested(keeper)
            yield Figure("every table and daily", f"{time.process_time() - cpu:.0f} s of CPU")
            cpu = time.process_time()
            for _ in range(DAYS):
                await _pass(clock, 86400)
                await _rested(keeper)
            yield Figure("each later day", f"{(time.process_time() - cpu) / DAYS:.0f} s of CPU")
