"""Saved games, by member, door and slot."""

from collections.abc import Mapping
from dataclasses import dataclass

from bbs.store.database import Db


@dataclass(frozen=True)
class Save:
    """A door's JSON, and the version of its shape."""

    version: int
    data: bytes


def load(db: Db, user_id: int, door: str) -> dict[str, Save]:
    """A member's saves in a door, by slot."""
    query = "SELECT slot, version, data FROM saves WHERE user_id = ? AND door = ?"
    return {slot: Save(version, data) for slot, version, data in db.execute(query, (user_id, door))}


def store(db: Db, user_id: int, door: str, changes: Mapping[str, Save | None]) -> None:
    """None deletes a slot. A member who has been deleted meanwhile gets nothing."""
    for slot, save in changes.items():
        if save is None:
            query = "DELETE FROM saves WHERE user_id = ? AND door = ? AND slot = ?"
            db.execute(query, (user_id, door, slot))
        else:
            query = "REPLACE INTO saves SELECT id, ?, ?, ?, ? FROM users WHERE id = ?"
            db.execute(query, (door, slot, save.version, save.data, user_id))
