"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bbs.store import StoreError

log = logging.getLogger(__name__)


class Tasks(set[asyncio.Task[Any]]):
    """Those still running. A failure is logged, and shutdown waits for them."""

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Starts a task that is kept until it ends. If it fails, that is logged."""
        task = asyncio.create_task(work)
        self.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):
            log.error("the database failed: %s", error)
        elif error:
            log.error("a background task failed", exc_info=error)
