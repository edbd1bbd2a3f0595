"""The names by which outside and remote doors know members.

Such a door files a character or an account under the name alone. So a member keeps theirs through
a rename, and it is not given out again when they are deleted. Only a digest of it stays then.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from bbs.store.database import Db, table_names
from bbs.text import Refused
from bbs.text.aliases import as_one_word

MAX_LENGTH = 20


@dataclass(frozen=True)
class GivenOut:
    """The names and numbers that a board has used, which a restore must not use again."""

    highest_id: int
    names: list[tuple[int, int, str]]
    """Each with its member's id and the time that they joined."""
    retired: list[bytes]


def of_member(db: Db, user_id: int) -> str | None:
    """The name that doors know a member by, if they have been given one."""
    row = db.execute("SELECT name FROM door_names WHERE user_id = ?", (user_id,)).fetchone()
    return str(row[0]) if row else None


def holder(db: Db, name: str) -> int | None:
    """The id of the member who has this name."""
    query = "SELECT user_id FROM door_names WHERE one_word = ?"
    row = db.execute(query, (_key(name),)).fetchone()
    return int(row[0]) if row else None


def was_given_out(db: Db, name: str) -> bool:
    """Whether doors know this name as a member's, even one who has been deleted."""
    retired = db.execute("SELECT 1 FROM retired_door_names WHERE digest = ?", (_digest(name),))
    return bool(retired.fetchall()) or holder(db, name) is not None


def assign(db: Db, user_id: int) -> str:
    """Fix a member's name: their handle, or if that has been another's, such as Amy-2."""
    if known := of_member(db, user_id):
        return known
    row = db.execute("SELECT handle FROM users WHERE id = ?", (user_id,)).fetchone()
    if not row:
        raise Refused("Your account has been deleted.")
    name = next(name for name in _candidates(row[0]) if _is_free(db, name, user_id))
    put(db, user_id, name)
    return name


def put(db: Db, user_id: int, name: str) -> None:
    """Give a member this name, whoever had it. Any that they had before is retired."""
    retire(db, user_id)
    db.execute("DELETE FROM retired_door_names WHERE digest = ?", (_digest(name),))
    db.execute("REPLACE INTO door_names VALUES (?, ?)", (user_id, name))


def retire(db: Db, user_id: int) -> None:
    """Keep a member's name from being given out again."""
    if name := of_member(db, user_id):
        db.execute("INSERT OR IGNORE INTO retired_door_names VALUES (?)", (_digest(name),))


def is_retired(db: Db, name: str) -> bool:
    """Whether this name was given up. After a restore, its member may have it again."""
    query = "SELECT 1 FROM retired_door_names WHERE digest = ?"
    return bool(db.execute(query, (_digest(name),)).fetchall())


def given_out(db: Db) -> GivenOut:
    """In a database from before names were recorded, any handle may have been one."""
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'users'"
    highest_id = db.execute(query).fetchone()[0]
    if "door_names" not in table_names(db):
        return GivenOut(highest_id, list(db.execute("SELECT id, joined_at, handle FROM users")), [])
    names = db.execute("SELECT id, joined_at, name FROM door_names JOIN users ON id = user_id")
    retired = [digest for (digest,) in db.execute("SELECT digest FROM retired_door_names")]
    return GivenOut(highest_id, list(names), retired)


def keep_given_out(db: Db, earlier: GivenOut) -> None:
    """Take over those of the database that this one replaces."""
    highest_id = max(earlier.highest_id, given_out(db).highest_id)
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'users'")
    db.execute("INSERT INTO sqlite_sequence VALUES ('users', ?)", (highest_id,))
    db.executemany(
        "INSERT OR IGNORE INTO door_names SELECT id, ? FROM users WHERE id = ? AND joined_at = ?",
        [(name, user_id, joined_at) for user_id, joined_at, name in earlier.names],
    )
    lost = [_digest(name) for *_, name in earlier.names if holder(db, name) is None]
    db.executemany(
        "INSERT OR IGNORE INTO retired_door_names VALUES (?)",
        [(digest,) for digest in (*earlier.retired, *lost)],
    )


def _candidates(handle: str) -> Iterator[str]:
    yield handle
    for number in count(2):
        ending = f"-{number}"
        yield handle[: MAX_LENGTH - len(ending)] + ending


def _is_free(db: Db, name: str, user_id: int) -> bool:
    others = db.execute("SELECT 1 FROM users WHERE handle = ? AND id != ?", (name, user_id))
    return not (others.fetchall() or was_given_out(db, name))


def _key(name: str) -> str:
    return as_one_word(name).lower()


def _digest(name: str) -> bytes:
    return hashlib.sha256(_key(name).encode()).digest()
