"""Time in which nobody could call, which counts towards nothing's age.

Whatever is deleted or lapses with age asks `cutoff` for its limit. So a clock that is wrong for a
moment, a suspend or a week with the board off makes nothing expire.
"""

from bbs.store import Db

KEPT = 1000


def add(db: Db, ended_at: int, seconds: int) -> None:
    """Note an outage. `seconds` is negative if the clock went back."""
    db.execute("INSERT INTO outages VALUES (NULL, ?, ?)", (ended_at, seconds))
    db.execute("DELETE FROM outages WHERE id <= (SELECT max(id) FROM outages) - ?", (KEPT,))


def has_just_lost_a_day(db: Db, now: int) -> bool:
    """Whether a long outage ended within the hour, so that the clock may well be wrong."""
    query = "SELECT 1 FROM outages WHERE abs(seconds) >= 86400 AND abs(ended_at - ?) <= 3600"
    return bool(db.execute(query, (now,)).fetchall())


def cutoff(db: Db, now: int, age: int) -> int:
    """The latest moment that is `age` seconds ago, both by the clock and in time spent running."""
    moment = now
    remaining = age
    outages = db.execute("SELECT ended_at, seconds FROM outages ORDER BY id DESC").fetchall()
    for ended_at, seconds in outages:
        ran_since = max(0, moment - ended_at)
        if ran_since >= remaining:
            break
        remaining -= ran_since
        moment = ended_at - seconds
    return min(moment - remaining, now - age)
