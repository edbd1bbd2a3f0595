"""The badges that members have earned. Their titles are in their doors' declarations."""

from bbs.store.database import Db

Earned = dict[tuple[str, str], int]
"""When, by the names of door and badge. The newest comes first."""


def award(db: Db, user_id: int, door: str, name: str, at: int) -> bool:
    """Whether it is new to them."""
    query = "INSERT OR IGNORE INTO badges SELECT id, ?, ?, ? FROM users WHERE id = ?"
    return db.execute(query, (door, name, at, user_id)).rowcount == 1


def of_member(db: Db, user_id: int) -> Earned:
    """When a member earned each of their badges, newest first."""
    query = "SELECT door, name, at FROM badges WHERE user_id = ? ORDER BY at DESC"
    return {(door, name): at for door, name, at in db.execute(query, (user_id,))}
