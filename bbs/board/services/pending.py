"""The one queue by which whatever a member has earned reaches the disk.

A score, a dare's outcome, a rating or a badge can't be asked for again, so a write that the disk
refuses stays here and is tried again, in order, until it is taken. The writing is done by a task of
the board's, so that a caller who hangs up meanwhile loses nothing.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Coroutine, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bbs.board.services.tasks import Tasks
from bbs.store import StoreError

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_PENDING = 10_000


@dataclass(eq=False, kw_only=True)
class PendingWrite(Generic[T]):
    """One transaction that must not be lost."""

    attempt: Callable[[], Awaitable[T]]
    """Commits it, or raises StoreError and is called again later."""
    then: Callable[[T], Coroutine[Any, Any, object]] | None = None
    """Tells whoever should know, once it is committed."""
    member_ids: Collection[int] = ()
    """Whose it is."""
    ends: Hashable = None
    """The try that it uses up, which must not be offered again while this waits."""
    outcome: T | None = field(default=None, init=False)
    telling: asyncio.Task[object] | None = field(default=None, init=False)


class PendingWrites:
    """The writes that have yet to be committed, oldest first."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._queue: deque[PendingWrite[Any]] = deque()
        self._turn = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._queue)

    def ends(self, attempt: Hashable) -> bool:
        """Whether a write that waits here ends this try."""
        return any(write.ends == attempt for write in self._queue)

    def has_any_of(self, member_id: int | None) -> bool:
        """Whether something of this member's is still waiting for the disk."""
        return any(member_id in write.member_ids for write in self._queue)

    def add(self, write: PendingWrite[Any]) -> None:
        """Queue `write` for the next flush. Raises StoreError if the queue is full."""
        if len(self._queue) >= MAX_PENDING:
            raise StoreError(f"{MAX_PENDING:,} results wait for the disk already")
        self._queue.append(write)

    async def write(self, write: PendingWrite[T]) -> T | None:
        """Commit `write` now, and return its outcome. After a StoreError it is still queued."""
        self.add(write)
        await self.flush()
        if write.telling:
            await asyncio.wait([write.telling])
        return write.outcome

    async def flush(self) -> None:
        """Commit all that waits now. Raises StoreError."""
        if self._queue:
            failure = await asyncio.shield(self._tasks.spawn(self._flush_up_to(self._queue[-1])))
            if failure:
                raise failure

    async def _flush_up_to(self, last: PendingWrite[Any]) -> StoreError | None:
        async with self._turn:
            while last in self._queue:
                write = self._queue[0]
                try:
                    write.outcome = await write.attempt()
                except StoreError as error:
                    return error
                except Exception:
                    # Another try would fail in the same way, and hold up all the rest.
                    log.exception("a result could not be stored")
                else:
                    if write.then:
                        write.telling = self._tasks.spawn(write.then(write.outcome))
                self._queue.popleft()
        return None
