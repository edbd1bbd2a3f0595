"""Letters from one member to another."""

from dataclasses import dataclass

from bbs.store.database import Db

KEPT = 50
"""For each reader, and for each writer. A new letter pushes out the oldest that has been read."""

_NOT_MUTED = "from_id NOT IN (SELECT muted_id FROM mutes WHERE user_id = to_id)"


@dataclass(frozen=True)
class Message:
    """A letter, with the present handles of its writer and reader."""

    id: int
    from_id: int
    writer: str
    to_id: int
    reader: str
    at: int
    text: str
    seen: bool
    reported: bool


def _select(db: Db, clause: str, *values: int) -> list[Message]:
    rows = db.execute(
        f"""SELECT mail.id, from_id, writer.handle, to_id, reader.handle, at, text, seen, reported
            FROM mail JOIN users AS writer ON writer.id = from_id
            JOIN users AS reader ON reader.id = to_id
            WHERE {clause} ORDER BY mail.id DESC LIMIT 500""",
        values,
    )
    return [Message(*row[:7], bool(row[7]), bool(row[8])) for row in rows]  # type: ignore[call-arg]


def received(db: Db, user_id: int) -> list[Message]:
    """The newest first, without those from members whom the reader has muted."""
    return _select(db, f"to_id = ? AND reader_keeps AND {_NOT_MUTED}", user_id)


def sent(db: Db, user_id: int) -> list[Message]:
    """The letters that a member has sent and kept."""
    return _select(db, "from_id = ? AND writer_keeps", user_id)[:KEPT]


def reported(db: Db) -> list[Message]:
    """The letters that their readers have reported to the sysop."""
    return _select(db, "reported")


def add(db: Db, from_id: int, to_id: int, at: int, text: str) -> bool:
    """Whether there was room, which there isn't while every letter is unread or reported."""
    query = "SELECT count(*) FROM mail WHERE to_id = ? AND reader_keeps"
    if db.execute(query, (to_id,)).fetchone()[0] >= KEPT:
        pushed_out = db.execute(
            f"""UPDATE mail SET reader_keeps = 0 WHERE id = (
                    SELECT min(id) FROM mail WHERE to_id = ? AND reader_keeps
                    AND NOT reported AND (seen OR NOT {_NOT_MUTED}))""",
            (to_id,),
        )
        if not pushed_out.rowcount:
            return False
    query = "INSERT INTO mail (from_id, to_id, at, text) VALUES (?, ?, ?, ?)"
    db.execute(query, (from_id, to_id, at, text))
    db.execute(
        """UPDATE mail SET writer_keeps = 0 WHERE id IN (
               SELECT id FROM mail WHERE from_id = ? AND writer_keeps
               ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (from_id, KEPT),
    )
    return True


def discard(db: Db, message_id: int, user_id: int) -> None:
    """Delete this member's copy of a letter. The other's stays."""
    db.execute(
        """UPDATE mail SET reader_keeps = reader_keeps AND to_id != :member,
           writer_keeps = writer_keeps AND from_id != :member WHERE id = :id""",
        {"member": user_id, "id": message_id},
    )


def mark_seen(db: Db, message_id: int) -> None:
    """Notes that a letter has been read."""
    db.execute("UPDATE mail SET seen = 1 WHERE id = ?", (message_id,))


def set_reported(db: Db, message_id: int, is_reported: bool) -> bool:
    """Reports a letter, or clears its report. False if nothing changed."""
    query = "UPDATE mail SET reported = :new WHERE id = :id AND reported != :new"
    return db.execute(query, {"new": is_reported, "id": message_id}).rowcount == 1


def delete(db: Db, message_id: int) -> bool:
    """Deletes a letter for both its writer and its reader. False if there was none."""
    return db.execute("DELETE FROM mail WHERE id = ?", (message_id,)).rowcount == 1


def delete_all_by(db: Db, from_id: int) -> int:
    """Deletes all that a member has written, and returns how many letters that was."""
    return db.execute("DELETE FROM mail WHERE from_id = ?", (from_id,)).rowcount
