"""Takes each hook's runs one after another, so that nothing on the board waits for them."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from bbs.board.play.board import Board
from bbs.features.hooks import facts, failures
from bbs.features.hooks.facts import Facts
from bbs.features.hooks.running import command_of, run
from bbs.store import StoreError

log = logging.getLogger(__name__)

MAX_WAITING = 100


class Hooks:
    """A slow hook holds up only its own later runs."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._queues: dict[str, deque[Facts]] = {}
        """Only of the hooks that are running."""

    @property
    def busy(self) -> bool:
        """Whether any command is running, or is about to."""
        return bool(self._queues)

    def fire(self, name: str, own: Facts) -> None:
        """Has the hook run with these facts, if the sysop has set it."""
        board = self._board
        if not command_of(board.config, name):
            return
        if name not in self._queues:
            self._queues[name] = deque()
            board.tasks.spawn(self._work(name))
        if len(self._queues[name]) < MAX_WAITING:
            self._queues[name].append(facts.common(name, board.calendar) | own)
        else:
            log.error("a run of the %s hook is dropped, since %d are waiting", name, MAX_WAITING)

    async def _work(self, name: str) -> None:
        board = self._board
        queue = self._queues[name]
        try:
            # A reload may take the hook away.
            while queue and (command := command_of(board.config, name)):
                try:
                    failure = await run(command, queue.popleft(), board.data.folder, board.calendar)
                except asyncio.CancelledError:
                    await self._note(name, "the board stopped before it had finished")
                    raise
                await self._note(name, failure)
        finally:
            del self._queues[name]

    async def _note(self, name: str, failure: str) -> None:
        if failure:
            log.warning("the %s hook failed: %s", name, failure)
        # The problem hook must go on working when the disk doesn't.
        with suppress(StoreError):
            await self._board.store.write(failures.note, name, failure, self._board.calendar.now())
