"""The chat room's scrollback."""

from dataclasses import dataclass

from bbs.store import outages
from bbs.store.database import Db

KEPT = 300
KEPT_DAYS = 30


@dataclass(frozen=True)
class ChatLine:
    """Something said in the room."""

    id: int
    user_id: int | None
    handle: str
    address_group: str
    """Only a guest's is kept."""
    at: int
    text: str


def recent(db: Db) -> list[ChatLine]:
    """The oldest first."""
    rows = db.execute(
        """SELECT chat_lines.id, user_id, coalesce(handle, guest), address_group, at, text
           FROM chat_lines LEFT JOIN users ON users.id = user_id ORDER BY chat_lines.id"""
    )
    return [ChatLine(*row) for row in rows]


def add(db: Db, user_id: int | None, handle: str, group: str, at: int, text: str) -> ChatLine:
    """Stores a line, and drops the oldest past the limit."""
    guest, group = ("", "") if user_id else (handle, group)
    query = "INSERT INTO chat_lines VALUES (NULL, ?, ?, ?, ?, ?)"
    line_id = db.execute(query, (user_id, guest, group, at, text)).lastrowid or 0
    db.execute(
        """DELETE FROM chat_lines WHERE id IN (
               SELECT id FROM chat_lines ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (KEPT,),
    )
    return ChatLine(line_id, user_id, handle, group, at, text)


def delete(db: Db, line_id: int) -> bool:
    """Deletes a line. False if there was none."""
    return db.execute("DELETE FROM chat_lines WHERE id = ?", (line_id,)).rowcount == 1


def delete_all_by(db: Db, user_id: int | None, group: str) -> int:
    """A member's lines, or with no member, those of the guests in an address group."""
    query = "DELETE FROM chat_lines WHERE user_id = ? OR (user_id IS NULL AND address_group = ?)"
    return db.execute(query, (user_id, group)).rowcount


def forget_old(db: Db, now: int) -> None:
    """Deletes the lines that are past their time."""
    db.execute("DELETE FROM chat_lines WHERE at < ?", (outages.cutoff(db, now, KEPT_DAYS * 86400),))
