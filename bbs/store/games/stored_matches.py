"""Matches between callers that are under way, as a board that has stopped needs them."""

from dataclasses import dataclass

import msgspec

from bbs.store import Db


@dataclass(frozen=True)
class StoredSeat:
    """A member's seat has only their id, so that deleting them leaves no name here."""

    member_id: int | None
    computer: str | None
    address_groups: list[str]


@dataclass(frozen=True)
class StoredMatch:
    """Stored as JSON, so a field may be added but never renamed."""

    door: str
    seed: int
    options: dict[str, str]
    seats: list[StoredSeat]
    state: str | None
    """The door's own JSON. Without any, the match can't be resumed."""
    stopped_at: int | None = None
    """When the board found it waiting, if it has not been resumed since."""


def by_key(db: Db) -> dict[str, StoredMatch]:
    """Every stored match, oldest first."""
    rows = db.execute("SELECT key, data FROM matches ORDER BY rowid")
    return {key: msgspec.json.decode(data, type=StoredMatch) for key, data in rows}


def put(db: Db, key: str, match: StoredMatch) -> None:
    """Stores a match, in place of what its key held."""
    db.execute("REPLACE INTO matches VALUES (?, ?)", (key, msgspec.json.encode(match)))


def delete(db: Db, key: str) -> None:
    """Forgets a match."""
    db.execute("DELETE FROM matches WHERE key = ?", (key,))
