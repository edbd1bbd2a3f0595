"""The board's folder as a command sees it, whether or not the board is running."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import click
from typing_extensions import override

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog, load_catalog
from bbs.board.setup.config import Config, load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.runtime.clock import Clock
from bbs.store import Db
from bbs.store.database import Connection
from bbs.sysop.actor import Actor
from bbs.sysop.feature import Features

P = ParamSpec("P")
T = TypeVar("T")

_FOLDER = "bbs.data"
FEATURES_KEY = "bbs.features"


class CommandContext:
    """Each part is opened when it is first used."""

    def __init__(self, folder: Path, clock: Clock, features: Features) -> None:
        self.features = features
        self.data = DataFolder(folder.expanduser().absolute())
        self.clock = clock

    @cached_property
    def config(self) -> Config:
        """The settings, read when first needed."""
        return load_config(self.data)

    @cached_property
    def calendar(self) -> Calendar:
        """The board's time of day."""
        return Calendar(self.config, self.clock)

    @cached_property
    def catalog(self) -> Catalog:
        """The doors, loaded when first needed."""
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
        return connection

    def now(self) -> int:
        """The present moment."""
        return int(self.clock.now().timestamp())

    def act(
        self, act: Callable[Concatenate[Db, Actor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a sysop's act as one transaction, under the name "(command)"."""
        return self.database.write(act, Actor("(command)", self.now(), self), *args, **kwargs)


def _note_folder(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    typed = context.get_parameter_source("data") is click.core.ParameterSource.COMMANDLINE
    if folder and (typed or _FOLDER not in context.meta):
        context.meta[_FOLDER] = folder


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="BBS_DATA",
    expose_value=False,
    callback=_note_folder,
    help="The board's folder. [default: $BBS_DATA, or ./data]",
)


class Command(click.Command):
    """Has --data, and is passed the CommandContext first. A test gives its clock as `obj`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data_option(self)

    @override
    def invoke(self, ctx: click.Context) -> Any:
        folder = ctx.meta.get(_FOLDER, Path("data"))
        clock = ctx.find_object(Clock) or Clock()
        assert self.callback
        return self.callback(CommandContext(folder, clock, ctx.meta[FEATURES_KEY]), **ctx.params)


class Group(click.Group):
    """The commands on one subject."""

    command_class = Command

    def __init__(self, name: str, about: str, **kwargs: Any) -> None:
        super().__init__(name, help=about, **kwargs)
        data_option(self)
