"""Plays one bot's game in the board's spare moments, and records it."""

import asyncio
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from bbs.board.play.board import Board
from bbs.board.play.results import MAX_SCORE
from bbs.board.replays.recorder import GameTime
from bbs.doors.kit import BotGame
from bbs.doors.kit.house import BotPlay

MAX_CALLERS = 10
"""With more on than this, the board is not quiet, and the game waits."""
MAX_WORK_SECONDS = 300
_SLICE_SECONDS = 0.001
_REST_SECONDS = 0.001
_BUSY_SECONDS = 0.25


class Stopped(Exception):
    """The board is closing, or the house has been turned off."""


@dataclass(frozen=True)
class Played:
    """How a bot's game went."""

    game: BotGame
    result: tuple[int, int] | None
    replay: bytes


async def play_out(board: Board, play: BotPlay, game: BotGame) -> Played:
    """Plays a game to its end, and returns its result and its replay."""
    clock = GameTime()
    with closing(board.replays.recorder(clock, enabled=True)) as recorder:
        game.on_frame = partial(clock.record, recorder)
        result = await _in_spare_moments(board, play, game)
        if result and max(map(abs, result)) > MAX_SCORE:
            raise ValueError("a score must fit in 63 bits")
        recorder.frame(game.screen, final=True)
        return Played(game, result, recorder.so_far() if result else b"")


async def _in_spare_moments(board: Board, play: BotPlay, game: BotGame) -> tuple[int, int] | None:
    with closing(play(game)) as work:
        spent = 0.0
        while spent < MAX_WORK_SECONDS:
            await _wait_for_quiet(board)
            began = time.thread_time()
            pause_at = time.perf_counter() + _SLICE_SECONDS
            try:
                next(work)
                while time.perf_counter() < pause_at:
                    next(work)
            except StopIteration as done:
                result: tuple[int, int] | None = done.value
                return result
            spent += time.thread_time() - began
    raise TimeoutError(f"{game.bot.name}'s game took over {MAX_WORK_SECONDS} s of the processor")


async def _wait_for_quiet(board: Board) -> None:
    """These rests share out the processor, so they are in real time whatever the board's clock."""
    await asyncio.sleep(_REST_SECONDS if len(board.nodes) else 0)
    while board.config.board.house and not board.closing:
        if len(board.nodes) <= MAX_CALLERS:
            return await board.clock.wait_until_idle()
        await asyncio.sleep(_BUSY_SECONDS)
    raise Stopped
