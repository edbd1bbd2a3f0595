"""Callers' private comments to the sysop."""

from collections.abc import Iterator
from dataclasses import dataclass

from bbs.store.database import Db, listed


@dataclass(frozen=True)
class Comment:
    """A private note to the sysop."""

    id: int
    user_id: int | None
    handle: str
    at: int
    text: str
    answer: str | None
    """Empty once it has been read and needs no answer."""


def add(db: Db, user_id: int | None, text: str, at: int) -> None:
    """Stores a comment. A guest's has no member."""
    db.execute("INSERT INTO comments (user_id, at, text) VALUES (?, ?, ?)", (user_id, at, text))


def each_comment(db: Db, limit: int = -1, comment_id: int | None = None) -> Iterator[Comment]:
    """Those that wait come first, and then the newest."""
    rows = db.execute(
        """SELECT comments.id, user_id, coalesce(handle, 'guest'), at, text, answer FROM comments
           LEFT JOIN users ON users.id = user_id WHERE comments.id = coalesce(?, comments.id)
           ORDER BY answer IS NOT NULL, comments.id DESC LIMIT ?""",
        (comment_id, limit),
    )
    return (Comment(*row) for row in rows)


listing = listed(each_comment)


def count_waiting(db: Db) -> int:
    """How many comments have no answer."""
    return int(db.execute("SELECT count(*) FROM comments WHERE answer IS NULL").fetchone()[0])


def answer(db: Db, comment_id: int, text: str) -> None:
    """Stores the sysop's answer."""
    db.execute("UPDATE comments SET answer = ? WHERE id = ?", (text, comment_id))


def delete(db: Db, comment_id: int) -> None:
    """Deletes a comment and its answer."""
    db.execute("DELETE FROM comments WHERE id = ?", (comment_id,))
