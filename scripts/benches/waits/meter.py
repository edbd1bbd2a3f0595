"""Runs a board in this process, and measures the processor time from a request until all is quiet.

The board's clock moves only between measurements, so no tick or chore is counted in one. The short
timers of the loop itself, such as the one that spaces out a phone's pages, are skipped to.
"""

import asyncio
import selectors
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Executor
from dataclasses import astuple, dataclass
from datetime import datetime
from typing import Any, TypeVar, TypeVarTuple

from typing_extensions import override

from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.testing.clock import ManualClock
from bbs.features.house.scheduler import BotScheduler
from bbs.runtime.tuning import tune_interpreter
from bbs.server import Server, running

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

REPEATS = 3
_LONGEST_SKIP = 0.6
_STEP_SECONDS = 0.25


@dataclass(frozen=True, order=True)
class Cost:
    """In seconds of the processor."""

    wait: float
    """Of the whole process."""
    turn: float
    """Of the loop's longest turn, for which every other caller is held up."""
    answer: float = 0
    """Until the caller's screen first changed, if it did."""

    @staticmethod
    def median(costs: Sequence["Cost"]) -> "Cost":
        return Cost(*map(statistics.median, zip(*map(astuple, costs), strict=True)))


class _Selector(selectors.DefaultSelector):
    """The loop comes here between its turns, and to wait."""

    def __init__(self) -> None:
        super().__init__()
        self.is_busy: Callable[[], object] = lambda: False
        self.quiet: asyncio.Future[None] | None = None
        self.skipped = 0.0
        self.longest_turn = 0.0
        self.turn_began = time.thread_time()

    @override
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self.longest_turn = max(self.longest_turn, time.thread_time() - self.turn_began)
        if timeout == 0 or not self.quiet or self.quiet.done() or self.is_busy():
            events = super().select(timeout)
        elif not (events := super().select(0)):
            if timeout is not None and timeout < _LONGEST_SKIP:
                self.skipped += timeout
            else:
                self.quiet.set_result(None)
        self.turn_began = time.thread_time()
        return events


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self.selector = _Selector()
        self.jobs: set[asyncio.Future[Any]] = set()
        super().__init__(self.selector)

    @override
    def time(self) -> float:
        return super().time() + self.selector.skipped

    @override
    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        job = super().run_in_executor(executor, func, *args)
        self.jobs.add(job)
        job.add_done_callback(self.jobs.discard)
        return job


class MeteredBoard:
    def __init__(self, server: Server, clock: ManualClock, loop: _Loop) -> None:
        self.server = server
        self.inner = board = server.board
        self._clock = clock
        self._selector = loop.selector
        self._selector.is_busy = lambda: loop.jobs or board.store.busy or board.accounts.busy

    async def settle(self) -> None:
        self._selector.quiet = asyncio.get_running_loop().create_future()
        await self._selector.quiet

    async def pass_time(self, seconds: float = _STEP_SECONDS) -> None:
        await self.settle()
        self._clock.jump(seconds)
        for _ in self._clock.steps(0):
            await self.settle()

    async def measure_time(self) -> Cost:
        """Of the ticks that are due in the next moment."""
        self._clock.jump(_STEP_SECONDS)
        return await self.measure(lambda: list(self._clock.steps(0)))

    async def measure(self, request: Callable[[], object]) -> Cost:
        self._selector.longest_turn = 0
        self._selector.turn_began = time.thread_time()
        start = time.process_time()
        request()
        await self.settle()
        cost = Cost(time.process_time() - start, self._selector.longest_turn)
        await self.pass_time()
        return cost


def run(data: DataFolder, now: datetime, work: Callable[[MeteredBoard], Awaitable[T]]) -> T:
    """Starts the board in a loop of its own, and gives it to `work` once it has caught up."""

    async def main() -> T:
        loop = asyncio.get_running_loop()
        assert isinstance(loop, _Loop)
        clock = ManualClock(now)
        async with running(data, load_config(data), clock) as server:
            # Or the house's bots would play in the midst of the measurements.
            (house,) = (each for each in server.additions.supplies if type(each) is BotScheduler)
            house.busy = True
            board = MeteredBoard(server, clock, loop)
            await board.pass_time(1)
            tune_interpreter()
            return await work(board)

    with asyncio.Runner(loop_factory=_Loop) as runner:
        return runner.run(main())
