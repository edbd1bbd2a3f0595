"""What the features have found wrong, so that `bbs status` can tell of it without loading them.

A feature notes its problems under a subject of its own, and they stand until it notes that anew.
"""

from collections.abc import Sequence

from bbs.store.community import texts
from bbs.store.database import Db

_PREFIX = "problems of "


def note(db: Db, subject: str, found: Sequence[str], at: int) -> None:
    """Replaces a subject's problems, which are one line each. It writes only if they differ."""
    lines = [" ".join(problem.splitlines()) for problem in found]
    if lines != of(db, subject):
        texts.put(db, _PREFIX + subject, "\n".join(lines), at)


def of(db: Db, subject: str) -> list[str]:
    """Those that stand under one subject."""
    return texts.get(db, _PREFIX + subject).text.splitlines()


def standing(db: Db) -> list[str]:
    """Those of every subject."""
    rows = db.execute("SELECT text FROM texts WHERE name GLOB ? ORDER BY name", (f"{_PREFIX}*",))
    return [problem for (text,) in rows for problem in text.splitlines()]
