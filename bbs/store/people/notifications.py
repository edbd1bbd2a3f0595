"""What the board tells a member: a rival's result, a verdict, the sysop's answer.

Their table is called `letters`. What members write to each other is in `messages`.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bbs.store.database import Db
from bbs.store.games.scores import TableKey

KEPT = 50
PAGE = "page"
"""The topic of a page that could not be shown."""
TROPHY = "trophy"
"""The topic of the news that a member has won a week."""
WORLD = "world "
"""With a world's name after it, the topic of that world's news."""


@dataclass(frozen=True)
class Notification:
    """A message that waits for a member."""

    id: int
    at: int
    text: str
    seen: bool
    table: TableKey | None
    about: str
    """The handle of the member whom it tells of, or "" if it tells of none."""
    topic: str


def send(
    db: Db,
    user_id: int,
    text: str,
    at: int,
    about_id: int | None = None,
    table_id: int | None = None,
    *,
    topic: str = "",
) -> None:
    """A running board delivers it within a second, whichever process sent it.

    Nothing is sent to a deleted member, or about one. Those that were read are pushed out first.
    """
    db.execute(
        """INSERT INTO letters (user_id, at, text, about_id, table_id, topic)
           SELECT id, ?, ?, ?, ?, ? FROM users WHERE id = ? AND ? IN (SELECT id FROM users)""",
        (at, text, about_id, table_id, topic, user_id, about_id or user_id),
    )
    db.execute(
        """DELETE FROM letters WHERE id IN (
               SELECT id FROM letters WHERE user_id = ?
               ORDER BY seen, id DESC LIMIT -1 OFFSET ?)""",
        (user_id, KEPT),
    )


def send_verdicts(db: Db, verdicts: Iterable[tuple[int, str]], day: str, at: int) -> None:
    """Tell members how a day's challenges ended, unless they have been told."""
    query = "SELECT 1 FROM letters WHERE user_id = ? AND text = ?"
    for user_id, text in verdicts:
        if not db.execute(query, (user_id, text)).fetchall():
            send(db, user_id, text, at, topic=f"daily {day}")


def withdraw_verdicts(db: Db, day: str) -> None:
    """For a day that was settled before it had ended."""
    db.execute("DELETE FROM letters WHERE topic = ?", (f"daily {day}",))


def count_unseen(db: Db, user_id: int, topic: str) -> int:
    """How many of a member's notifications on a topic are unread."""
    query = "SELECT count(*) FROM letters WHERE user_id = ? AND topic = ? AND NOT seen"
    return int(db.execute(query, (user_id, topic)).fetchone()[0])


def newest_unseen_page(db: Db, user_id: int) -> tuple[int, str] | None:
    """Its sender's id and its text. One from a guest or the sysop has no sender to give."""
    query = """SELECT about_id, text FROM letters
               WHERE user_id = ? AND topic = ? AND NOT seen AND about_id ORDER BY id DESC"""
    row = db.execute(query, (user_id, PAGE)).fetchone()
    return (row[0], row[1]) if row else None


def _select(db: Db, clause: str, value: int) -> list[tuple[int, Notification]]:
    rows = db.execute(
        f"""SELECT user_id, letters.id, at, text, seen, coalesce(handle, ''), topic,
                   door, name, variant, day
            FROM letters
            LEFT JOIN users ON users.id = about_id
            LEFT JOIN score_tables ON score_tables.id = table_id
            WHERE {clause} ORDER BY letters.id""",
        (value,),
    )
    found = []
    for user_id, notification_id, at, text, seen, about, topic, *key in rows:
        table = TableKey(*key) if key[0] else None
        notification = Notification(notification_id, at, text, bool(seen), table, about, topic)
        found.append((user_id, notification))
    return found


def of_member(db: Db, user_id: int) -> list[Notification]:
    """All of a member's notifications, read or not."""
    return [notification for _, notification in _select(db, "user_id = ?", user_id)]


def after(db: Db, notification_id: int) -> list[tuple[int, Notification]]:
    """Everyone's newer notifications, each with its member's id."""
    return _select(db, "letters.id > ?", notification_id)


def newest_id(db: Db) -> int:
    """The number of the newest notification, or 0."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM letters").fetchone()[0])


def mark_seen(db: Db, notification_ids: list[int]) -> None:
    """Notes that these notifications have been read."""
    query = "UPDATE letters SET seen = 1 WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(query, (str(notification_ids),))
