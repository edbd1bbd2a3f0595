"""Who is doing something as sysop.

An *act* is a function `(db, actor, ...)`: one transaction that changes something, writes the
audit log, and raises Refused for a mistake. The console and the commands call the same acts.
"""

from dataclasses import dataclass

from bbs.store import Db, audit


@dataclass(frozen=True)
class Actor:
    """A sysop's name, and the time of their act."""

    name: str
    at: int

    def did(self, db: Db, action: str, detail: str = "", member_id: int | None = None) -> None:
        """Name a member by `member_id` and not in `detail`, so that deleting them is complete."""
        audit.record(db, self.at, self.name, action, detail, member_id)
