"""Waits until a board has nothing left to do.

An event loop with nothing to run asks its selector to wait. `SettlingLoop` brings a selector of its
own, and so learns of that moment. Loopback delivers at once, so nothing is then in flight.
"""

import asyncio
import selectors
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple, TypeVar, TypeVarTuple

from typing_extensions import override

from bbs.board.play.board import Board

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PATIENCE = 30
"""Seconds before a test gives up waiting. Nothing that passes waits this long."""
_LOOK_AGAIN_SECONDS = 0.001


class _Waiter(NamedTuple):
    """Wants to hear when the loop is idle, and no work is due from elsewhere."""

    future: asyncio.Future[None]
    expects_work: Callable[[], bool]


class _IdleSelector(selectors.DefaultSelector):
    """In place of waiting, it wakes whoever has asked to hear that the loop would."""

    def __init__(self) -> None:
        super().__init__()
        self.waiters: list[_Waiter] = []

    @override
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout == 0 or not self.waiters:
            return super().select(timeout)
        self.waiters = [each for each in self.waiters if not each.future.done()]
        # Asked before the sockets are, since a thread that ends leaves its work on one.
        idle = [each for each in self.waiters if not each.expects_work()]
        if events := super().select(0 if idle else _LOOK_AGAIN_SECONDS):
            return events
        for waiter in idle:
            waiter.future.set_result(None)
        return []


class SettlingLoop(asyncio.SelectorEventLoop):
    """The event loop that `settle` needs."""

    def __init__(self) -> None:
        self._idle_selector = _IdleSelector()
        super().__init__(self._idle_selector)
        self.on_threads: set[object] = set()
        """The work that has been sent to threads, and is still awaited."""

    @override
    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Arguments], T], *args: *Arguments
    ) -> asyncio.Future[T]:
        future = super().run_in_executor(executor, func, *args)
        # A test's own executor may be driving a browser that waits for the board to settle.
        if executor is None:
            self.on_threads.add(future)
            future.add_done_callback(self.on_threads.discard)
        return future

    def when_idle(self, expects_work: Callable[[], bool]) -> asyncio.Future[None]:
        """Done once no callback is ready, no socket has anything to give, and none is expected."""
        future = self.create_future()
        self._idle_selector.waiters.append(_Waiter(future, expects_work))
        return future


async def settle(board: Board) -> None:
    """Every key sent has then been dealt with, and every frame has arrived."""
    loop = asyncio.get_running_loop()
    assert isinstance(loop, SettlingLoop)
    async with asyncio.timeout(PATIENCE):
        await loop.when_idle(partial(_waits_on_a_thread_or_a_key, loop, board))


def _waits_on_a_thread_or_a_key(loop: SettlingLoop, board: Board) -> bool:
    if loop.on_threads or board.store.busy or board.accounts.busy:
        return True
    nodes = [*board.nodes, *board.nodes.arriving]
    return any(node.terminal and node.terminal.undecided for node in nodes)
