"""Who is doing something as sysop.

An *act* is a function `(db, actor, ...)`: one transaction that changes something, writes the
audit log, and raises Refused for a mistake. The console and the commands call the same acts.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from bbs.board.setup.data_folder import DataFolder
from bbs.store import Db, audit

if TYPE_CHECKING:
    from bbs.board.setup.calendar import Calendar
    from bbs.board.setup.catalog import Catalog
    from bbs.board.setup.config import Config


class Setup(Protocol):
    """How a board is set up, which a running one and a command both know."""

    @property
    def data(self) -> DataFolder:
        """Its folder."""

    @property
    def config(self) -> Config:
        """Its settings."""

    @property
    def calendar(self) -> Calendar:
        """Its time and its days."""

    @property
    def catalog(self) -> Catalog:
        """Its doors, which a command is slow to load."""


@dataclass(frozen=True)
class Actor:
    """A sysop's name, the time of their act, and the board that it is done to."""

    name: str
    at: int
    setup: Setup

    def did(self, db: Db, action: str, detail: str = "", member_id: int | None = None) -> None:
        """Name a member by `member_id` and not in `detail`, so that deleting them is complete."""
        audit.record(db, self.at, self.name, action, detail, member_id)
