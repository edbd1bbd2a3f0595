"""Short letters from the board to a member: a rival's result, a verdict, the sysop's answer."""

from collections.abc import Iterable
from dataclasses import dataclass

from bbs.store.database import Db
from bbs.store.games.scores import TableKey

KEPT = 50


@dataclass(frozen=True)
class Letter:
    """A message that waits for a member."""

    id: int
    at: int
    text: str
    seen: bool
    table: TableKey | None


def send(
    db: Db,
    user_id: int,
    text: str,
    at: int,
    about_id: int | None = None,
    table_id: int | None = None,
) -> None:
    """A running board delivers it within a second, whichever process sent it."""
    db.execute(
        "INSERT INTO letters (user_id, at, text, about_id, table_id) VALUES (?, ?, ?, ?, ?)",
        (user_id, at, text, about_id, table_id),
    )
    db.execute(
        """DELETE FROM letters WHERE id IN (
               SELECT id FROM letters WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (user_id, KEPT),
    )


def send_once(db: Db, letters: Iterable[tuple[int, str]], at: int) -> None:
    """Each text to its member, unless they have it already or have been deleted."""
    query = """SELECT 1 FROM users WHERE id = :member
               AND NOT EXISTS (SELECT 1 FROM letters WHERE user_id = :member AND text = :text)"""
    for user_id, text in letters:
        if db.execute(query, {"member": user_id, "text": text}).fetchone():
            send(db, user_id, text, at)


def _letters(db: Db, clause: str, value: int) -> list[tuple[int, Letter]]:
    rows = db.execute(
        f"""SELECT user_id, letters.id, at, text, seen, door, name, variant, day FROM letters
            LEFT JOIN score_tables ON score_tables.id = table_id
            WHERE {clause} ORDER BY letters.id""",
        (value,),
    )
    return [
        (user_id, Letter(letter_id, at, text, bool(seen), TableKey(*key) if key[0] else None))
        for user_id, letter_id, at, text, seen, *key in rows
    ]


def of_member(db: Db, user_id: int) -> list[Letter]:
    return [letter for _, letter in _letters(db, "user_id = ?", user_id)]


def after(db: Db, letter_id: int) -> list[tuple[int, Letter]]:
    """Everyone's newer letters, each with its member's id."""
    return _letters(db, "letters.id > ?", letter_id)


def newest_id(db: Db) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM letters").fetchone()[0])


def mark_seen(db: Db, letter_ids: list[int]) -> None:
    query = "UPDATE letters SET seen = 1 WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(query, (str(letter_ids),))
