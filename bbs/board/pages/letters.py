"""Marks letters as read, for the pages that show them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bbs.board.node.caller import Caller
from bbs.board.services.board import Records
from bbs.store import Db, letters

T = TypeVar("T")


def mark_seen(board: Records, caller: Caller, read: list[letters.Letter]) -> None:
    """Nobody waits for the write, since a disk that fails costs only a second reading."""
    if ids := [letter.id for letter in read if not letter.seen]:
        inbox = caller.inbox
        inbox.letters = [replace(x, seen=True) if x.id in ids else x for x in inbox.letters]
        write_behind(board, letters.mark_seen, ids)


def write_behind(board: Records, change: Callable[[Db, T], None], value: T) -> None:
    """Start a write that no page should wait for, or be closed by."""

    async def write() -> None:
        await board.store.write(change, value)

    board.tasks.spawn(write())
