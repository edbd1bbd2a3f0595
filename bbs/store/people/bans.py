"""Banned handles, addresses and networks."""

from dataclasses import astuple, dataclass

from bbs.store.database import Db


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
    db.execute("DELETE FROM bans WHERE until <= ?", (ban.at,))
    db.execute("REPLACE INTO bans VALUES (?, ?, ?, ?)", astuple(ban))


def remove(db: Db, target: str) -> bool:
    return db.execute("DELETE FROM bans WHERE target = ?", (target,)).rowcount == 1
