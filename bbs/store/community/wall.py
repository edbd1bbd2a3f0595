"""The one-liner wall, and whom each member has muted."""

from dataclasses import dataclass

from bbs.store.database import Db

KEPT = 200


@dataclass(frozen=True)
class OneLiner:
    """A line on the wall."""

    id: int
    user_id: int
    handle: str
    at: int
    text: str


def latest(db: Db, limit: int = KEPT) -> list[OneLiner]:
    """The newest lines, newest first."""
    rows = db.execute(
        """SELECT one_liners.id, user_id, handle, at, text FROM one_liners
           JOIN users ON users.id = user_id ORDER BY one_liners.id DESC LIMIT ?""",
        (limit,),
    )
    return [OneLiner(*row) for row in rows]


def post(db: Db, user_id: int, text: str, at: int) -> None:
    """Stores a line, and drops the oldest past the limit."""
    db.execute("INSERT INTO one_liners (user_id, at, text) VALUES (?, ?, ?)", (user_id, at, text))
    db.execute(
        """DELETE FROM one_liners WHERE id IN (
               SELECT id FROM one_liners ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (KEPT,),
    )


def delete(db: Db, one_liner_id: int) -> bool:
    """Deletes a line. False if there was none."""
    return db.execute("DELETE FROM one_liners WHERE id = ?", (one_liner_id,)).rowcount == 1


def muted(db: Db, user_id: int) -> dict[int, str]:
    """The handles that this member has muted, by id."""
    query = "SELECT id, handle FROM mutes JOIN users ON id = muted_id WHERE user_id = ?"
    return dict(db.execute(query, (user_id,)).fetchall())


def set_muted(db: Db, user_id: int, muted_id: int, mute: bool) -> None:
    """Stores or removes one member's mute of another."""
    insert = "INSERT OR IGNORE INTO mutes SELECT ?, id FROM users WHERE id = ?"
    remove = "DELETE FROM mutes WHERE user_id = ? AND muted_id = ?"
    db.execute(insert if mute else remove, (user_id, muted_id))
