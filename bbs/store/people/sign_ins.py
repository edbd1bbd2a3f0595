"""The browsers in which members stay signed in.

A cookie is 256 random bits, so a quick digest is enough to keep it from a reader of the database.
"""

import hashlib
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from bbs.store import outages
from bbs.store.database import Db, table_names

GOOD_FOR_DAYS = 90
GOOD_FOR_SECONDS = GOOD_FOR_DAYS * 86400
MAX_PER_MEMBER = 10

_COLUMNS = "id, user_id, browser_key, household, label, made_at, used_at"


class Browser(NamedTuple):
    """What tells a member's own browser from somebody who has only seen its cookie."""

    key: bytes
    """The digest of a secret in the site's local storage. Empty if it has none."""
    household: str
    """Its address group."""


@dataclass(frozen=True)
class SignIn:
    """One browser's standing permission to call as a member."""

    id: int
    member_id: int
    browser: Browser
    label: str
    made_at: int
    used_at: int

    def has_lapsed(self, now: int) -> bool:
        """Whether it has gone unused for too long."""
        return now - self.used_at >= GOOD_FOR_SECONDS


def digest(secret: str) -> bytes:
    """All that is stored of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _select(db: Db, clause: str, value: object) -> list[SignIn]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM sign_ins {clause}", (value,))
    return [SignIn(row[0], row[1], Browser(row[2], row[3]), *row[4:]) for row in rows]


def add(db: Db, member_id: int, browser: Browser, label: str, at: int) -> tuple[int, str]:
    """The new one's id and cookie. Past the limit, the one unused for longest is ended."""
    for oldest in of_member(db, member_id)[MAX_PER_MEMBER - 1 :]:
        end(db, oldest.id)
    cookie = secrets.token_urlsafe(32)
    values = member_id, digest(cookie), *browser, label, at, at
    added = db.execute("INSERT INTO sign_ins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)
    assert added.lastrowid
    return added.lastrowid, cookie


def by_cookie(db: Db, cookie: str) -> SignIn | None:
    """The one that has this cookie, though it may have lapsed."""
    return next(iter(_select(db, "WHERE cookie = ?", digest(cookie))), None)


def of_member(db: Db, member_id: int) -> list[SignIn]:
    """The most recently used is first. Some may have lapsed."""
    return _select(db, "WHERE user_id = ? ORDER BY used_at DESC, id DESC", member_id)


def note_use(db: Db, sign_in_id: int, browser: Browser, at: int) -> None:
    """Starts its time afresh."""
    query = "UPDATE sign_ins SET browser_key = ?, household = ?, used_at = ? WHERE id = ?"
    db.execute(query, (*browser, at, sign_in_id))


def end(db: Db, sign_in_id: int) -> None:
    """That browser must give the password again."""
    db.execute("DELETE FROM sign_ins WHERE id = ?", (sign_in_id,))


def end_all_of(db: Db, member_id: int) -> None:
    """Each of the member's browsers must give the password again."""
    db.execute("DELETE FROM sign_ins WHERE user_id = ?", (member_id,))


def end_all(db: Db) -> None:
    """For a copy of the database, of any release. It can't know which have been ended since."""
    if "sign_ins" in table_names(db):
        db.execute("DELETE FROM sign_ins")


def forget_old(db: Db, now: int) -> None:
    """Deletes those that have lapsed."""
    cutoff = outages.cutoff(db, now, GOOD_FOR_SECONDS)
    db.execute("DELETE FROM sign_ins WHERE used_at <= ?", (cutoff,))
