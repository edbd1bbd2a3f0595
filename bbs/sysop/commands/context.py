"""The board's folder as a command sees it, whether or not the board is running."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import click
from typing_extensions import override

from bbs.board.setup.data_folder import DataFolder
from bbs.runtime.clock import Clock
from bbs.runtime.disk import keep_files_private
from bbs.store import Db, StoreError
from bbs.store.database import Connection, enlarge_cache
from bbs.sysop.actor import Actor
from bbs.sysop.command_line import FEATURES_KEY, FOLDER_KEY, data_option
from bbs.sysop.commands.output import plain
from bbs.text import Refused

if TYPE_CHECKING:
    from bbs.board.setup.calendar import Calendar
    from bbs.board.setup.catalog import Catalog
    from bbs.board.setup.config import Config
    from bbs.sysop.feature import Features

P = ParamSpec("P")
T = TypeVar("T")


class CommandContext:
    """Each part is imported and opened when it is first used."""

    def __init__(self, folder: Path, clock: Clock, load_features: Callable[[], Features]) -> None:
        self._load_features = load_features
        self.data = DataFolder(folder.expanduser().absolute())
        self.clock = clock

    @cached_property
    def features(self) -> Features:
        """All that the board has."""
        return self._load_features()

    @cached_property
    def config(self) -> Config:
        """The settings, read when first needed."""
        from bbs.board.setup.config import load_config

        return load_config(self.data)

    @cached_property
    def calendar(self) -> Calendar:
        """The board's time of day."""
        from bbs.board.setup.calendar import Calendar

        return Calendar(self.config, self.clock)

    @cached_property
    def catalog(self) -> Catalog:
        """The doors, loaded when first needed."""
        from bbs.board.setup.catalog import load_catalog

        return load_catalog(self.data, self.config, self.clock)

    @cached_property
    def database(self) -> Connection:
        """The database, open until the command ends. A new folder gets a new board."""
        if not self.data.database.exists():
            # It may be a mistyped folder, and not a first use.
            click.echo(f"There was no board in {self.data.folder}, so one has been made.", err=True)
        self.data.furnish()
        connection = Connection(self.data.database)
        click.get_current_context().call_on_close(connection.close)
        enlarge_cache(connection.db)
        return connection

    def now(self) -> int:
        """The present moment."""
        return int(self.clock.now().timestamp())

    def act(
        self, act: Callable[Concatenate[Db, Actor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a sysop's act as one transaction, under the name "(command)"."""
        return self.database.write(act, Actor("(command)", self.now(), self), *args, **kwargs)


class Command(click.Command):
    """Has --data, and is passed the CommandContext first. A test gives its clock as `obj`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data_option(self)

    @override
    def invoke(self, ctx: click.Context) -> Any:
        """A mistake comes out as one line."""
        keep_files_private()
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name that this locale can't spell must not stop a list.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return self._call(ctx)
        except BrokenPipeError:
            raise
        except StoreError as error:
            raise click.ClickException(f"the database can't be used: {error}") from None
        except UnicodeError:
            raise click.ClickException("an argument is not valid text") from None
        except Refused as error:
            raise click.ClickException(plain(str(error))) from None
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(plain(cause)) from None

    def _call(self, ctx: click.Context) -> Any:
        folder = ctx.meta.get(FOLDER_KEY, Path("data"))
        clock = ctx.find_object(Clock) or Clock()
        assert self.callback
        return self.callback(CommandContext(folder, clock, ctx.meta[FEATURES_KEY]), **ctx.params)


class Group(click.Group):
    """The commands on one subject."""

    command_class = Command

    def __init__(self, name: str, about: str, **kwargs: Any) -> None:
        super().__init__(name, help=about, **kwargs)
        data_option(self)
