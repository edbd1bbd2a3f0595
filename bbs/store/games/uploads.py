"""What members have made for the doors, and what the sysop said to it."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Any

from bbs.store.database import Db, listed

REJECTED_KEPT = 20
"""For each member and kind."""


class Status(StrEnum):
    """What the sysop made of an upload."""

    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Content:
    """A file as its door checked it."""

    title: str
    fingerprint: str
    remark: str
    text: str
    public_text: str


@dataclass(frozen=True)
class Entry:
    """An upload as it is stored."""

    id: int
    kind: str
    user_id: int | None
    author: str
    at: int
    status: Status
    reason: str
    content: Content


def _each_row(db: Db, clause: str, *values: Any) -> Iterator[Entry]:
    rows = db.execute(
        f"""SELECT uploads.id, kind, user_id, coalesce(handle, 'sysop'), at, status, reason,
                   title, fingerprint, remark, text, public_text
            FROM uploads LEFT JOIN users ON users.id = user_id {clause}""",
        values,
    )
    return (
        Entry(upload_id, kind, user_id, author, at, Status(status), reason, Content(*content))
        for upload_id, kind, user_id, author, at, status, reason, *content in rows
    )


_entries = listed(_each_row)


def by_id(db: Db, upload_id: int) -> Entry | None:
    """An upload by its number, whatever its status."""
    return next(iter(_entries(db, "WHERE uploads.id = ?", upload_id)), None)


def by_title(db: Db, kind: str, title: str) -> Entry | None:
    """The one that holds the title, or else the last to be rejected with it."""
    clause = "WHERE kind = ? AND title_key = ? ORDER BY status = 'rejected', uploads.id DESC"
    return next(iter(_entries(db, clause, kind, title.casefold())), None)


def each_of_kind(db: Db, kind: str, status: Status | None = None) -> Iterator[Entry]:
    """Oldest first."""
    clause = "WHERE kind = ? AND status = coalesce(?, status) ORDER BY uploads.id"
    return _each_row(db, clause, kind, status)


of_kind = listed(each_of_kind)


def of_member(db: Db, kind: str, user_id: int) -> list[Entry]:
    """Newest first."""
    return _entries(db, "WHERE user_id = ? AND kind = ? ORDER BY uploads.id DESC", user_id, kind)


def for_review(db: Db, limit: int) -> list[Entry]:
    """Those that wait, oldest first, and then the newest of the rest."""
    order = "ORDER BY CASE status WHEN 'waiting' THEN uploads.id END NULLS LAST, uploads.id DESC"
    return _entries(db, f"{order} LIMIT ?", limit)


def count_waiting(db: Db) -> int:
    """How many uploads wait for the sysop."""
    return int(db.execute("SELECT count(*) FROM uploads WHERE status = 'waiting'").fetchone()[0])


def twin(db: Db, kind: str, content: Content) -> Entry | None:
    """A waiting or approved upload that is the same thing, under whatever title."""
    clause = "WHERE kind = ? AND fingerprint = ? AND status != 'rejected'"
    return next(iter(_entries(db, clause, kind, content.fingerprint)), None)


def title_taken(db: Db, kind: str, content: Content) -> bool:
    """Whether something else holds this title, or was ever approved with it."""
    found = db.execute(
        """SELECT 1 FROM uploads WHERE kind = :kind AND title_key = :key AND status != 'rejected'
               AND fingerprint != :fingerprint
           UNION SELECT 1 FROM published_titles WHERE kind = :kind AND title_key = :key
               AND fingerprint != :fingerprint""",
        {"kind": kind, "key": content.title.casefold(), "fingerprint": content.fingerprint},
    )
    return bool(found.fetchall())


def add(db: Db, kind: str, user_id: int | None, content: Content, at: int) -> int:
    """The id of the new upload, which waits."""
    added = db.execute(
        """INSERT INTO uploads (kind, user_id, at, status, title_key,
                                title, fingerprint, remark, text, public_text)
           VALUES (?, ?, ?, 'waiting', ?, ?, ?, ?, ?, ?)""",
        (kind, user_id, at, content.title.casefold(), *astuple(content)),
    )
    assert added.lastrowid is not None
    return added.lastrowid


def approve(db: Db, upload_id: int) -> None:
    """Publishes an upload, and remembers which content its title stands for."""
    db.execute("UPDATE uploads SET status = 'approved', reason = '' WHERE id = ?", (upload_id,))
    db.execute(
        """REPLACE INTO published_titles
           SELECT kind, title_key, fingerprint FROM uploads WHERE id = ?""",
        (upload_id,),
    )


def reject(db: Db, entry: Entry, reason: str) -> None:
    """Rejects an upload, and drops its author's oldest rejected ones."""
    db.execute(
        """DELETE FROM uploads WHERE id IN (
               SELECT id FROM uploads WHERE user_id IS ? AND kind = ? AND status = 'rejected'
               AND id != ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (entry.user_id, entry.kind, entry.id, REJECTED_KEPT - 1),
    )
    db.execute(
        "UPDATE uploads SET status = 'rejected', reason = ? WHERE id = ?", (reason, entry.id)
    )


def withdraw(db: Db, upload_id: int, user_id: int) -> bool:
    """Delete a member's upload, unless it has been approved."""
    query = "DELETE FROM uploads WHERE id = ? AND user_id = ? AND status != 'approved'"
    return bool(db.execute(query, (upload_id, user_id)).rowcount)
