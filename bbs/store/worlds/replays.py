"""Who may see each of the worlds' replays."""

from bbs.store import outages
from bbs.store.database import Db

KEPT_SECONDS = 10 * 86400


def add(db: Db, one_id: int, other_id: int, at: int) -> int:
    """The number of a new replay, which is private to two residents."""
    query = "INSERT INTO world_replays (at, one_id, other_id) VALUES (?, ?, ?)"
    return db.execute(query, (at, one_id, other_id)).lastrowid or 0


def set_public(db: Db, replay_id: int, is_public: bool) -> None:
    """Open it to everybody, or close it again."""
    db.execute("UPDATE world_replays SET public = ? WHERE id = ?", (is_public, replay_id))


def may_see(db: Db, replay_id: int, resident_id: int | None) -> bool | None:
    """None if there is no such replay."""
    query = "SELECT public OR ? IN (one_id, other_id) FROM world_replays WHERE id = ?"
    row = db.execute(query, (resident_id, replay_id)).fetchone()
    return bool(row[0]) if row else None


def forget_old(db: Db, now: int) -> None:
    """Delete those that are past their time."""
    db.execute("DELETE FROM world_replays WHERE at < ?", (outages.cutoff(db, now, KEPT_SECONDS),))


def all_ids(db: Db) -> set[int]:
    """Of every world."""
    return {replay_id for (replay_id,) in db.execute("SELECT id FROM world_replays")}
