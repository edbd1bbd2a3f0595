"""Waits until a board has nothing left to do."""

import asyncio

from bbs.board.play.board import Board

PATIENCE = 30
"""Seconds before a test gives up waiting. Nothing that passes waits this long."""


async def settle(board: Board) -> None:
    """Every key sent has then been dealt with, and every frame has arrived."""
    loop, quiet = asyncio.get_running_loop(), 0
    async with asyncio.timeout(PATIENCE):
        # Loopback delivers at once, so a few idle turns of the loop mean nothing is in flight.
        while quiet < 3:
            waiting = _waits_on_a_thread_or_a_key(board)
            await asyncio.sleep(0.0002 if waiting else 0)
            quiet = 0 if waiting or vars(loop)["_ready"] else quiet + 1


def _waits_on_a_thread_or_a_key(board: Board) -> bool:
    if board.store.busy or board.accounts.busy or board.replays.busy:
        return True
    nodes = [*board.nodes, *board.nodes.arriving]
    return any(node.terminal and node.terminal.undecided for node in nodes)
