"""Waits until a board has nothing left to do.

An event loop with nothing to run asks its selector to wait. `SettlingLoop` brings a selector of its
own, and so learns of that moment. Loopback delivers at once, so nothing is then in flight.
"""

import asyncio
import selectors

from typing_extensions import override

from bbs.board.play.board import Board

PATIENCE = 30
"""Seconds before a test gives up waiting. Nothing that passes waits this long."""
_THREAD_POLL_SECONDS = 0.0002


class _IdleSelector(selectors.DefaultSelector):
    """In place of waiting, it wakes whoever has asked to hear that the loop would."""

    def __init__(self) -> None:
        super().__init__()
        self.waiters: list[asyncio.Future[None]] = []

    @override
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout == 0 or not self.waiters:
            return super().select(timeout)
        events = super().select(0)
        while self.waiters and not events:
            waiter = self.waiters.pop()
            if not waiter.done():
                waiter.set_result(None)
        return events


class SettlingLoop(asyncio.SelectorEventLoop):
    """The event loop that `settle` needs."""

    def __init__(self) -> None:
        self._idle_selector = _IdleSelector()
        super().__init__(self._idle_selector)

    def when_idle(self) -> asyncio.Future[None]:
        """Done once no callback is ready, and no socket has anything to give."""
        waiter = self.create_future()
        self._idle_selector.waiters.append(waiter)
        return waiter


async def settle(board: Board) -> None:
    """Every key sent has then been dealt with, and every frame has arrived."""
    loop = asyncio.get_running_loop()
    assert isinstance(loop, SettlingLoop)
    async with asyncio.timeout(PATIENCE):
        while True:
            # A thread that ends between two looks has left work for the loop.
            was_waiting = _waits_on_a_thread_or_a_key(board)
            await loop.when_idle()
            if _waits_on_a_thread_or_a_key(board):
                await asyncio.sleep(_THREAD_POLL_SECONDS)
            elif not was_waiting:
                return


def _waits_on_a_thread_or_a_key(board: Board) -> bool:
    if board.store.busy or board.accounts.busy or board.replays.busy:
        return True
    nodes = [*board.nodes, *board.nodes.arriving]
    return any(node.terminal and node.terminal.undecided for node in nodes)
