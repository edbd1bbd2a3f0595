"""What sysops have done."""

from collections.abc import Iterator
from dataclasses import dataclass

from bbs.store.database import Db, listed


@dataclass(frozen=True)
class AuditEntry:
    """An entry in the audit log."""

    at: int
    actor: str
    action: str
    handle: str
    """The member it concerned. Stored by id, so that deleting them leaves no name here."""
    detail: str


def record(
    db: Db, at: int, actor: str, action: str, detail: str = "", user_id: int | None = None
) -> None:
    """Notes an act, with the member whom it was done to."""
    db.execute(
        """INSERT INTO audit (at, actor, action, detail, user_id)
           VALUES (?, ?, ?, ?, (SELECT id FROM users WHERE id = ?))""",
        (at, actor, action, detail, user_id),
    )


def each_entry(db: Db, limit: int = -1) -> Iterator[AuditEntry]:
    """The acts, newest first, read as they are needed."""
    rows = db.execute(
        """SELECT at, actor, action, coalesce(handle, ''), detail FROM audit
           LEFT JOIN users ON users.id = user_id ORDER BY audit.id DESC LIMIT ?""",
        (limit,),
    )
    return (AuditEntry(*row) for row in rows)


latest = listed(each_entry)


def rename_actor(db: Db, old: str, new: str) -> None:
    """Changes a sysop's name on all their acts."""
    db.execute("UPDATE audit SET actor = ? WHERE actor = ?", (new, old))
