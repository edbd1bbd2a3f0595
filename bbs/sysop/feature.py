"""Every way in which a feature adds to the board. `feature_list.py` lists the features.

A `Feature` has what commands need too, with no board running. Its `start` gives the `Additions`
that a running board gets. What features supply to each other is in `board/services/extensions.py`.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import click

from bbs.board.pages.routes import LiveRoute, Route
from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry, Notices
from bbs.board.services.query_cache import Query
from bbs.board.setup.config import Config
from bbs.store import Db
from bbs.sysop.edition import Story
from bbs.sysop.session import ConsoleSession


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
    """What one of those is called, on a sysop's main menu."""


@dataclass(frozen=True, kw_only=True)
class Additions:
    """What a feature adds to a running board. Lists keep the order of the features."""

    entries: Sequence[MenuEntry] = ()
    notices: Sequence[Notices] = ()
    """What waits for a caller, on the main menu."""
    activity: Sequence[Notices] = ()
    """What has happened, in whatever room the notices leave."""
    routes: Sequence[Route | LiveRoute] = ()
    nightly: Sequence[Callable[[Board], Awaitable[None]]] = ()
    supplies: Sequence[object] = ()
    """For the board and for other features, which find each by its type."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Everything but the name is optional."""

    name: str
    needs: type | None = None
    """A class with a typed attribute for each thing that it needs of other features.

    A plain type must be supplied, `X | None` may be, and `list[X]` gets all there are.
    """
    start: Callable[..., Additions] = lambda board: Additions()
    """Called before the first call, with the board and then with any `needs`.

    Those are filled in once every feature has started, since two features may need each other.
    """
    cached_queries: Sequence[Query] = ()
    """Queries whose answers `board.cache` keeps."""
    console: Sequence[ConsolePage] = ()
    commands: Sequence[click.Command] = ()
    door_commands: Callable[[], Mapping[str, click.Command]] = dict
    """Those that depend on the installed doors, which are slow to load."""
    stories: Sequence[Story] = ()
    check: Callable[[Config], object] = lambda config: None
    """Raises Refused for a mistake in the settings, at start and in `bbs check`."""
    examine: Callable[[Db, Config], Sequence[str]] = lambda db, config: ()
    """What is wrong in the data, for `bbs check`. It may take seconds.

    `bbs status` loads no feature, and tells of what each has noted with `problems.note`.
    """


class Features(tuple[Feature, ...]):
    """All that a board has."""

    @property
    def stories(self) -> list[Story]:
        """Every feature's part of the bulletin, in order."""
        return [story for feature in self for story in feature.stories]

    @property
    def console_pages(self) -> list[ConsolePage]:
        """Every feature's."""
        return [page for feature in self for page in feature.console]

    def commands(self) -> Iterator[click.Command]:
        """Every feature's. Those that depend on the doors come last, since they are slow."""
        for feature in self:
            yield from feature.commands
        for feature in self:
            yield from feature.door_commands().values()

    def check(self, config: Config) -> None:
        """Lets each feature refuse settings that it can't work with."""
        for feature in self:
            feature.check(config)

    def examine(self, db: Db, config: Config) -> list[str]:
        """What each feature finds wrong in the data."""
        return [problem for feature in self for problem in feature.examine(db, config)]
