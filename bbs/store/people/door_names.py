"""The names by which outside and remote doors know members.

Such a door files a character or an account under the name alone. So a member keeps theirs through
a rename, and it is not given out again when they are deleted. Only a digest of it stays then.
"""

import hashlib
from collections.abc import Iterator
from itertools import count

from bbs.store import Db
from bbs.text import Refused

MAX_LENGTH = 20


def of_member(db: Db, user_id: int) -> str | None:
    row = db.execute("SELECT name FROM door_names WHERE user_id = ?", (user_id,)).fetchone()
    return str(row[0]) if row else None


def holder(db: Db, name: str) -> int | None:
    """The id of the member who has this name."""
    row = db.execute("SELECT user_id FROM door_names WHERE name = ?", (name,)).fetchone()
    return int(row[0]) if row else None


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


def _candidates(handle: str) -> Iterator[str]:
    yield handle
    for number in count(2):
        ending = f"-{number}"
        yield handle[: MAX_LENGTH - len(ending)] + ending


def _is_free(db: Db, name: str, user_id: int) -> bool:
    taken = db.execute(
        """SELECT 1 FROM door_names WHERE name = :name
           UNION ALL SELECT 1 FROM retired_door_names WHERE digest = :digest
           UNION ALL SELECT 1 FROM users WHERE handle = :name AND id != :member""",
        {"name": name, "digest": _digest(name), "member": user_id},
    )
    return not taken.fetchall()


def _digest(name: str) -> bytes:
    return hashlib.sha256(name.lower().encode()).digest()
