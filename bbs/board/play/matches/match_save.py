"""Keeps one match's row in the database up to date."""

import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import msgspec

from bbs.board.play.save_slots import MAX_SAVE_BYTES
from bbs.board.services.board import BoardServices
from bbs.board.services.pending import PendingWrite
from bbs.store import Db, StoreError, notifications
from bbs.store.games import stored_matches
from bbs.store.games.stored_matches import StoredMatch

T = TypeVar("T")


class MatchSave:
    """The door's state, and the seats around it. It is autosaved with the callers' own games."""

    def __init__(
        self, board: BoardServices, describe: Callable[[str | None], StoredMatch | None]
    ) -> None:
        """`describe` takes the door's JSON, and gives None for a match that needs no row."""
        self._board = board
        self._describe = describe
        self.key = secrets.token_hex(8)
        self._state: object = None
        self._latest: StoredMatch | None = None
        self._written: StoredMatch | None = None

    @property
    def can_resume(self) -> bool:
        """Whether the game has state from which a restarted board could go on."""
        return self._state is not None or bool(self._latest and self._latest.state)

    def adopt(self, key: str, stored: StoredMatch) -> None:
        """Carry on the row that a stopped board left."""
        self.key = key
        self._latest = stored
        self._written = stored

    def remember(self, kind: type[T], new: Callable[[], T]) -> T:
        """As the kit's `Match.remember`."""
        saved = self._latest.state if self._latest else None
        state = msgspec.json.decode(saved, type=kind) if saved else new()
        self._state = state
        return state

    def note_changes(self) -> None:
        """Takes a snapshot for the next write. Raises ValueError if it is too big."""
        if self._state is None:
            state = self._latest.state if self._latest else None
        else:
            state = msgspec.json.encode(self._state).decode()
        if state and len(state) > MAX_SAVE_BYTES:
            raise ValueError(f"a match's state is over {MAX_SAVE_BYTES} bytes")
        self._latest = self._describe(state)

    @contextmanager
    def pending_write(self) -> Iterator[Callable[[Db], None] | None]:
        """A transaction for whatever has changed, which is offered again if it fails."""
        latest = self._latest
        if latest is None or latest == self._written:
            yield None
            return
        before = self._written
        self._written = latest
        try:
            yield lambda db: stored_matches.put(db, self.key, latest)
        except StoreError:
            self._written = before
            raise

    def keep(self, member_ids: Collection[int]) -> None:
        """Write the match as it stands, since the board is stopping."""
        self.note_changes()
        if self._latest:
            attempt = partial(self._board.store.write, stored_matches.put, self.key, self._latest)
            self._board.pending.add(PendingWrite(attempt=attempt, member_ids=member_ids))

    def delete(self, absent_ids: Collection[int], notification: str) -> None:
        """Behind the match's results, so that a killed board has either those or the match."""
        if self._written:
            write = deletion(self._board, self.key, absent_ids, notification)
            self._board.tasks.spawn(self._board.pending.write(write))


def deletion(
    board: BoardServices, key: str, absent_ids: Collection[int], notification: str
) -> PendingWrite[None]:
    """Deletes a match's row, and tells the members who were not there to see it end."""
    now = board.calendar.now()

    def commit(db: Db) -> None:
        stored_matches.delete(db, key)
        for member_id in absent_ids:
            notifications.send(db, member_id, notification, now)

    return PendingWrite(attempt=partial(board.store.write, commit))
