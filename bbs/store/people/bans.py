"""Banned handles, addresses and networks."""

from dataclasses import astuple, dataclass

from bbs.store import outages
from bbs.store.database import Db

_KEPT_SECONDS = 3600
"""After it has ended, in case that was only the clock being wrong."""


@dataclass(frozen=True)
class Ban:
    """A ban on a handle, an address or a network."""

    target: str
    reason: str
    at: int
    until: int | None


def in_force(db: Db, now: int) -> list[Ban]:
    query = "SELECT * FROM bans WHERE until IS NULL OR until > ? ORDER BY at DESC"
    return [Ban(*row) for row in db.execute(query, (now,))]


def add(db: Db, ban: Ban) -> None:
    db.execute("DELETE FROM bans WHERE until <= ?", (outages.cutoff(db, ban.at, _KEPT_SECONDS),))
    db.execute("REPLACE INTO bans VALUES (?, ?, ?, ?)", astuple(ban))


def remove(db: Db, target: str) -> bool:
    return db.execute("DELETE FROM bans WHERE target = ?", (target,)).rowcount == 1
