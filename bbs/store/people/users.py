"""Members, and their SSH keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store.database import Db, table_names
from bbs.store.people import door_names, password_codes, requests, sign_ins
from bbs.text.aliases import likeness, look_alike, outline

_COLUMNS = "id, handle, password_hash, joined_at, sysop, locked, preferences, calls, last_call_at"
_HOLDING = "WHERE instr(lower(handle), lower(?)) ORDER BY handle LIMIT ?"


@dataclass(frozen=True)
class User:
    """A member."""

    id: int
    handle: str
    password_hash: str
    joined_at: int
    sysop: bool
    locked: bool
    preferences: str
    calls: int
    last_call_at: int | None

    @property
    def board(self) -> str:
        """The tag of the board that a visitor calls through, or "". Only their handles have @."""
        return self.handle.partition("@")[2]


class MemberRow(NamedTuple):
    """What the sysop's list shows of a member. The flags are 0 or 1."""

    id: int
    handle: str
    sysop: int
    locked: int
    calls: int
    joined_at: int
    last_call_at: int | None
    level: int


@dataclass(frozen=True)
class SshKey:
    """A public key, and how it is listed."""

    key: bytes
    label: str


def _users(db: Db, clause: str, *values: Any) -> list[User]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM users {clause}", values)
    return [User(*row[:4], bool(row[4]), bool(row[5]), *row[6:]) for row in rows]  # type: ignore[call-arg]


def by_id(db: Db, user_id: int) -> User | None:
    """A member by their number."""
    return next(iter(_users(db, "WHERE id = ?", user_id)), None)


def by_ids(db: Db, user_ids: list[int]) -> dict[int, User]:
    """Those of these members who exist, by number."""
    found = _users(db, "WHERE id IN (SELECT value FROM json_each(?))", str(user_ids))
    return {user.id: user for user in found}


def by_handle(db: Db, handle: str) -> User | None:
    """A member by their handle, in any case."""
    return next(iter(_users(db, "WHERE handle = ?", handle)), None)


def by_spelling(db: Db, handle: str) -> User | None:
    """The member with this handle, or else the oldest whose differs from it only in marks.

    Visitors are told apart by their own boards, so theirs must match.
    """
    exact = by_handle(db, handle)
    if exact or "@" in handle:
        return exact
    return next(iter(_users(db, "WHERE likeness = ? ORDER BY id", likeness(handle))), None)


def look_alikes(db: Db, handle: str) -> list[User]:
    """The members whose handles are this one, or could be taken for it. The oldest is first."""
    near = _users(db, "WHERE outline = ? ORDER BY id", outline(handle))
    return [member for member in near if look_alike(member.handle, handle)]


def search(db: Db, part: str = "", limit: int = -1) -> list[User]:
    """The members whose handles hold some text, in order."""
    return _users(db, _HOLDING, part, limit)


def listing(db: Db, part: str, limit: int) -> Iterator[MemberRow]:
    """The same members for the sysop's list, read as they are needed."""
    rows = db.execute(
        f"""SELECT id, handle, sysop, locked, calls, joined_at, last_call_at, coalesce(level, ?)
            FROM users LEFT JOIN security_levels ON user_id = id {_HOLDING}""",
        (MEMBER_LEVEL, part, limit),
    )
    return map(MemberRow._make, rows)


def all_ids(db: Db) -> list[int]:
    """Every member's and visitor's id, in a database of any release."""
    if "users" not in table_names(db):
        return []
    return [user_id for (user_id,) in db.execute("SELECT id FROM users")]


def any_sysop(db: Db) -> bool:
    """Whether the board has a sysop."""
    return bool(_users(db, "WHERE sysop LIMIT 1"))


def add(db: Db, handle: str, password_hash: str, at: int, sysop: bool = False) -> User | None:
    """The new member, or None if the handle is taken or looks like one that is."""
    is_visitor = "@" in handle
    if by_handle(db, handle) if is_visitor else look_alikes(db, handle):
        return None
    db.execute(
        "INSERT INTO users (handle, password_hash, joined_at, sysop) VALUES (?, ?, ?, ?)",
        (handle, password_hash, at, sysop),
    )
    return by_handle(db, handle)


def set_password(db: Db, user_id: int, password_hash: str) -> None:
    """Replaces the hash of a member's password, and ends their code, requests and sign-ins."""
    sign_ins.end_all_of(db, user_id)
    password_codes.withdraw(db, user_id)
    requests.cancel(db, user_id)
    db.execute("UPDATE users SET password_hash = ? WHERE id = ?", (password_hash, user_id))


def set_preferences(db: Db, user_id: int, preferences: str) -> None:
    """Replaces a member's settings, which are JSON."""
    db.execute("UPDATE users SET preferences = ? WHERE id = ?", (preferences, user_id))


def set_locked(db: Db, user_id: int, locked: bool) -> None:
    """Locks or unlocks an account. Locking ends its sign-ins."""
    if locked:
        sign_ins.end_all_of(db, user_id)
    db.execute("UPDATE users SET locked = ? WHERE id = ?", (locked, user_id))


def set_sysop(db: Db, user_id: int, sysop: bool) -> None:
    """Gives or takes a sysop's rights."""
    db.execute("UPDATE users SET sysop = ? WHERE id = ?", (sysop, user_id))


def rename(db: Db, user_id: int, handle: str) -> None:
    """Changes a member's handle."""
    db.execute("UPDATE users SET handle = ? WHERE id = ?", (handle, user_id))


def delete(db: Db, user_id: int) -> None:
    """Everything that is theirs goes with them, by the schema's foreign keys."""
    door_names.retire(db, user_id)
    db.execute("DELETE FROM users WHERE id = ?", (user_id,))


def ssh_keys(db: Db, user_id: int) -> list[SshKey]:
    """A member's keys, oldest first."""
    rows = db.execute(
        "SELECT key, label FROM ssh_keys WHERE user_id = ? ORDER BY rowid", (user_id,)
    )
    return [SshKey(*row) for row in rows]


def add_ssh_key(db: Db, user_id: int, key: SshKey) -> None:
    """Stores a key, or gives one that the member has a new label."""
    db.execute("REPLACE INTO ssh_keys VALUES (?, ?, ?)", (user_id, key.key, key.label))


def remove_ssh_key(db: Db, user_id: int, key: SshKey) -> None:
    """Removes one of a member's keys."""
    db.execute("DELETE FROM ssh_keys WHERE user_id = ? AND key = ?", (user_id, key.key))
