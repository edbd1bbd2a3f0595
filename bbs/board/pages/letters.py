"""Marks letters as read, for the pages that show them."""

from contextlib import suppress
from dataclasses import replace

from bbs.board.node.caller import Caller
from bbs.board.services.board import Records
from bbs.store import StoreError, letters


async def mark_seen(board: Records, caller: Caller, read: list[letters.Letter]) -> None:
    """A disk that fails costs only a second reading."""
    if ids := [letter.id for letter in read if not letter.seen]:
        inbox = caller.inbox
        inbox.letters = [replace(x, seen=True) if x.id in ids else x for x in inbox.letters]
        with suppress(StoreError):
            await board.store.write(letters.mark_seen, ids)
