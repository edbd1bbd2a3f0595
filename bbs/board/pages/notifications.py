"""Marks letters as read, for the pages that show them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bbs.board.node.caller import Caller
from bbs.board.services.board import Records
from bbs.store import Db, notifications

T = TypeVar("T")


def mark_seen(board: Records, caller: Caller, read: list[notifications.Notification]) -> None:
    """Nobody waits for the write, since a disk that fails costs only a second reading."""
    if ids := [notification.id for notification in read if not notification.seen]:
        inbox = caller.inbox
        inbox.notifications = [
            replace(x, seen=True) if x.id in ids else x for x in inbox.notifications
        ]
        write_behind(board, notifications.mark_seen, ids)


def write_behind(board: Records, change: Callable[[Db, T], None], value: T) -> None:
    """Start a write that no page should wait for, or be closed by."""

    async def write() -> None:
        await board.store.write(change, value)

    board.tasks.spawn(write())
