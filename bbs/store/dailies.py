"""Tries at the daily challenges. The results are in `scores`, under a key with a day."""

from enum import Enum, auto

from bbs.store.database import Db


class Try(Enum):
    NONE = auto()
    OPEN = auto()
    ENDED = auto()


def state(db: Db, day: str, door: str, user_id: int) -> Try:
    query = "SELECT ended FROM daily_tries WHERE day = ? AND door = ? AND user_id = ?"
    row = db.execute(query, (day, door, user_id)).fetchone()
    return Try.NONE if row is None else Try.ENDED if row[0] else Try.OPEN


def begin(db: Db, day: str, door: str, user_id: int) -> None:
    query = "INSERT OR IGNORE INTO daily_tries (day, door, user_id) VALUES (?, ?, ?)"
    db.execute(query, (day, door, user_id))


def end(db: Db, day: str, door: str, user_id: int) -> bool:
    """Close the try, and say whether it was open, which is whether its result counts."""
    query = (
        "UPDATE daily_tries SET ended = 1 WHERE day = ? AND door = ? AND user_id = ? AND NOT ended"
    )
    return db.execute(query, (day, door, user_id)).rowcount == 1
