"""Which board each tag stands for, so that another can't come by its visitors' accounts."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from bbs.store import Db


@dataclass(frozen=True)
class TagHolder:
    """A board, as it was last listed."""

    name: str
    proofs: frozenset[str]
    """Digests of what it is known by."""
    listed: bool = True
    """False once the board has run without it in the settings."""


def get(db: Db, tag: str) -> TagHolder | None:
    """The board that a tag stands for, if it has ever been listed."""
    query = "SELECT name, proofs, listed FROM tag_holders WHERE tag = ?"
    row = db.execute(query, (tag,)).fetchone()
    return TagHolder(row[0], frozenset(row[1].split()), bool(row[2])) if row else None


def put(db: Db, tag: str, holder: TagHolder) -> None:
    """Stores the board that a tag stands for."""
    proofs = " ".join(sorted(holder.proofs))
    query = "REPLACE INTO tag_holders VALUES (?, ?, ?, ?)"
    db.execute(query, (tag, holder.name, proofs, holder.listed))


def mark_unlisted_but(db: Db, listed_tags: Collection[str]) -> None:
    """Note every other tag that has visitors as no longer listed."""
    db.execute(
        """INSERT INTO tag_holders SELECT DISTINCT board, board, '', 0 FROM visitors
           WHERE board NOT IN (SELECT value FROM json_each(?))
           ON CONFLICT DO UPDATE SET listed = 0""",
        (json.dumps(list(listed_tags)),),
    )
