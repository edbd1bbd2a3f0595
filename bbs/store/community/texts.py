"""The board's few named texts, such as the news."""

import secrets
from dataclasses import dataclass

from bbs.store.database import Db

NEWS = "news"
BOARD_ID = "board id"
"""32 hex digits that tell this board from every other. They are no secret."""
BOTS_RENUMBERED_BY = "bots renumbered by"
"""Its `at` is what schema 080 added to the ids of the bots' results."""
_SECRET = "secret"


@dataclass(frozen=True)
class Text:
    """A text, and when it was last written."""

    text: str
    at: int


def get(db: Db, name: str) -> Text:
    """An empty text if there is none."""
    row = db.execute("SELECT text, at FROM texts WHERE name = ?", (name,)).fetchone()
    return Text(*row) if row else Text("", 0)


def put(db: Db, name: str, text: str, at: int) -> None:
    """Replaces a text, and notes when."""
    db.execute("REPLACE INTO texts VALUES (?, ?, ?)", (name, text, at))


def secret(db: Db) -> str:
    """The secret behind the daily seeds, made at first use."""
    db.execute("INSERT OR IGNORE INTO texts VALUES (?, ?, 0)", (_SECRET, secrets.token_hex(32)))
    return get(db, _SECRET).text
