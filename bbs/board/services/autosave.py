"""Saves games in progress, several to a transaction, which buys 3% under 120 callers."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import Protocol

from bbs.board.services.tasks import Tasks
from bbs.runtime.clock import Clock
from bbs.store import Db, Store

log = logging.getLogger(__name__)

AUTOSAVE_SECONDS = 8
"""With a commit's time to spare, a killed board takes back under 10 seconds of play."""
_BATCH_SIZE = 24
"""A batch is encoded in one turn of the loop."""


class Saveable(Protocol):
    """One caller's games in one door."""

    def note_changes(self) -> None:
        """Takes a snapshot of the game as it is."""

    def pending_write(self) -> AbstractContextManager[Callable[[Db], None] | None]:
        """Gives the write that stores the snapshot, or None if nothing has changed."""


class Autosaves:
    """The batches of a board. Each has a timer of its own, which stops once it is empty."""

    def __init__(self, clock: Clock, store: Store, tasks: Tasks) -> None:
        self._clock = clock
        self._store = store
        self._tasks = tasks
        self._batches: list[set[Saveable]] = []

    def add(self, games: Saveable) -> None:
        """Save these every few seconds from now on, with the smallest batch."""
        if any(games in batch for batch in self._batches):
            return
        if all(len(batch) >= _BATCH_SIZE for batch in self._batches):
            new: set[Saveable] = set()
            self._batches.append(new)
            self._clock.call_later(AUTOSAVE_SECONDS, partial(self._fall_due, new))
        min(self._batches, key=len).add(games)

    def discard(self, games: Saveable) -> None:
        """Stop saving these."""
        for batch in self._batches:
            batch.discard(games)

    def _fall_due(self, batch: set[Saveable]) -> None:
        if batch:
            self._clock.call_later(AUTOSAVE_SECONDS, partial(self._fall_due, batch))
            self._tasks.spawn(_save(self._store, batch))
        else:
            self._batches = [other for other in self._batches if other is not batch]


async def _save(store: Store, batch: set[Saveable]) -> None:
    with ExitStack() as stack:
        writes = []
        for games in batch:
            try:
                games.note_changes()
            except Exception:
                # One door's fault must not cost the others their saves.
                log.exception("a game could not be saved")
            writes.append(stack.enter_context(games.pending_write()))
        if any(writes):
            await store.write(lambda db: [write(db) for write in writes if write])
