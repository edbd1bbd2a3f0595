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
    """The bans that have not run out, newest first."""
    query = "SELECT * FROM bans WHERE until IS NULL OR until > ? ORDER BY at DESC"
    return [Ban(*row) for row in db.execute(query, (now,))]


def add(db: Db, ban: Ban) -> None:
    """Stores a ban in place of any on its target, and drops those that have run out."""
    db.execute("DELETE FROM bans WHERE until <= ?", (ban.at,))
    db.execute("REPLACE INTO bans VALUES (?, ?, ?, ?)", astuple(ban))


def make_up_for_outage(db: Db, now: int, seconds: int) -> None:
    """A ban that was running has as long left as it had before.

    Its start moves too, or after a step back it would seem to be from within the next outage.
    """
    db.execute(
        """UPDATE bans SET until = until + :seconds, at = at + :seconds
           WHERE until > :began AND (at <= :began OR :seconds < 0)""",
        {"seconds": seconds, "began": now - seconds},
    )


def remove(db: Db, target: str) -> bool:
    """Lifts a ban. False if there was none."""
    return db.execute("DELETE FROM bans WHERE target = ?", (target,)).rowcount == 1
