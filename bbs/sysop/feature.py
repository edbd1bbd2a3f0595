"""How a feature says what it adds to the board. `server.FEATURES` lists them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import click

from bbs.board.call.menu import MenuEntry, Notices
from bbs.board.pages import Board
from bbs.board.services.copies import Query
from bbs.board.setup.config import Config
from bbs.store import Db
from bbs.sysop.edition import Story
from bbs.sysop.session import ConsoleSession

__all__ = ["ConsolePage", "Feature", "Features", "MenuEntry"]


class ConsolePage(NamedTuple):
    """An entry on the console's front page."""

    position: int
    key: str
    label: str
    about: str
    open: Callable[[ConsoleSession], Awaitable[object]]
    waiting: Callable[[Db], int] | None = None
    """Counts what waits there for the sysop."""
    waits_as: str = ""
    """What one of those is called, on the sysop's doormat."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Everything is optional. Menu entries, notices and stories keep the order of the features."""

    entries: Sequence[MenuEntry] = ()
    notices: Sequence[Notices] = ()
    copies: Sequence[Query] = ()
    """Queries whose answers `board.copies` keeps."""
    console: Sequence[ConsolePage] = ()
    commands: Sequence[click.Command] = ()
    door_commands: Callable[[], Mapping[str, click.Command]] = dict
    """Those that depend on the installed doors, which are slow to load."""
    stories: Sequence[Story] = ()
    nightly: Sequence[Callable[[Board], Awaitable[None]]] = ()
    check: Callable[[Config], object] = lambda config: None
    """Raises Refused for a mistake in the settings, at start and in `bbs check`."""
    problems: Callable[[Db, Config], Sequence[str]] = lambda db, config: ()
    """What the sysop must see to, for `bbs check`, `bbs status` and the console."""
    start: Callable[[Board], None] = lambda board: None
    """Puts its parts on the board and listens for events, before the first call."""


class Features(tuple[Feature, ...]):
    """All that a board has."""

    @property
    def stories(self) -> list[Story]:
        return [story for feature in self for story in feature.stories]

    def problems(self, db: Db, config: Config) -> list[str]:
        return [problem for feature in self for problem in feature.problems(db, config)]

    def check(self, config: Config) -> None:
        for feature in self:
            feature.check(config)
