"""Who called, when and from where."""

from dataclasses import dataclass

from bbs.store import outages
from bbs.store.database import Db
from bbs.store.people import users

KEPT_SECONDS = 90 * 86400
QUARTER_SECONDS = 900
"""The period of each row in `call_counts`."""


@dataclass(frozen=True)
class Call:
    """A line of the last callers."""

    handle: str
    transport: str
    at: int


def begin(db: Db, user_id: int | None, household: str, transport: str, at: int) -> int:
    """The call's id, or 0 and no record for a member who has been deleted meanwhile."""
    if user_id and not users.by_id(db, user_id):
        return 0
    _count(db, user_id, at)
    row = db.execute(
        "INSERT INTO calls (user_id, household, transport, at) VALUES (?, ?, ?, ?)",
        (user_id, household, transport, at),
    )
    return row.lastrowid or 0


def claim(db: Db, call_id: int, user_id: int, at: int) -> None:
    """The guest on this call has signed up."""
    _count(db, user_id, at)
    db.execute("UPDATE calls SET user_id = ? WHERE id = ?", (user_id, call_id))


def _count(db: Db, user_id: int | None, at: int) -> None:
    db.execute("UPDATE users SET calls = calls + 1, last_call_at = ? WHERE id = ?", (at, user_id))


def end(db: Db, call_id: int, seconds: int) -> None:
    """Stores how long a call lasted."""
    db.execute("UPDATE calls SET seconds = ? WHERE id = ?", (seconds, call_id))


def seconds_since(db: Db, user_id: int, since: int) -> int:
    """How long a member has been on, in calls that began since a moment."""
    query = "SELECT total(seconds) FROM calls WHERE user_id = ? AND at >= ?"
    return int(db.execute(query, (user_id, since)).fetchone()[0])


def has_called_from(db: Db, user_id: int, household: str) -> bool:
    """Whether one of a member's stored calls came from this household."""
    query = "SELECT 1 FROM calls WHERE user_id = ? AND household = ? LIMIT 1"
    return db.execute(query, (user_id, household)).fetchone() is not None


def last_callers(db: Db, limit: int) -> list[Call]:
    """Members only, once each, newest first."""
    rows = db.execute(
        """SELECT handle, transport, at FROM (
               SELECT user_id, transport, at, max(id) AS id FROM (
                   SELECT * FROM calls INDEXED BY calls_of_members WHERE user_id IS NOT NULL
                   ORDER BY id DESC LIMIT 200
               ) GROUP BY user_id
           ) AS last JOIN users ON users.id = user_id ORDER BY last.id DESC LIMIT ?""",
        (limit,),
    )
    return [Call(*row) for row in rows]


def forget_old(db: Db, now: int) -> None:
    """Deletes the calls and counts that are past their time."""
    cutoff = outages.cutoff(db, now, KEPT_SECONDS)
    db.execute("DELETE FROM calls WHERE at < ?", (cutoff,))
    db.execute("DELETE FROM call_counts WHERE quarter < ?", (cutoff // QUARTER_SECONDS,))
