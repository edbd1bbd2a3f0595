"""The board's folder as a command sees it, whether or not the board is running."""

import functools
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import click

from bbs.board.catalog import Catalog, load_catalog
from bbs.board.config import Config, load_config
from bbs.board.home import Home
from bbs.clock import Clock
from bbs.store.database import Connection, Db
from bbs.sysop.actor import Actor

P = ParamSpec("P")
T = TypeVar("T")

_FOLDER = "bbs.data"


class Site:
    """Each part is opened when it is first used."""

    def __init__(self, folder: Path, clock: Clock) -> None:
        self.home, self.clock = Home(folder.expanduser().absolute()), clock

    @cached_property
    def config(self) -> Config:
        return load_config(self.home)

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self.home, self.config, self.clock)

    @cached_property
    def database(self) -> Connection:
        if not self.home.database.exists():
            # It may be a mistyped folder, and not a first use.
            click.echo(f"There was no board in {self.home.folder}, so one has been made.", err=True)
        self.home.furnish()
        connection = Connection(self.home.database)
        click.get_current_context().call_on_close(connection.close)
        return connection

    def now(self) -> int:
        return int(self.clock.now().timestamp())

    def act(
        self, act: Callable[Concatenate[Db, Actor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self.database.write(act, Actor("(command)", self.now()), *args, **kwargs)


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


def with_site(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --data, and passes the Site first. A test gives its clock as the context's `obj`."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        context = click.get_current_context()
        folder = context.meta.get(_FOLDER, Path("data"))
        command(Site(folder, context.find_object(Clock) or Clock()), **options)

    return data_option(run)
