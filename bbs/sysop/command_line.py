"""What `bbs` needs before it knows which command it is to run. It imports nothing of the board."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click
from typing_extensions import override

FOLDER_KEY = "bbs.data"
FEATURES_KEY = "bbs.features"
"""These name what is kept in click's context: a path, and a function that loads the features."""


def _note_folder(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    typed = context.get_parameter_source("data") is click.core.ParameterSource.COMMANDLINE
    if folder and (typed or FOLDER_KEY not in context.meta):
        context.meta[FOLDER_KEY] = folder


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="BBS_DATA",
    expose_value=False,
    callback=_note_folder,
    help="The board's folder. [default: $BBS_DATA, or ./data]",
)


class LazyGroup(click.Group):
    """Imports a command only when it is run, or listed in the help."""

    def __init__(
        self,
        *args: Any,
        modules: Mapping[str, str] | None = None,
        others: Callable[[], Iterable[click.Command]],
        **kwargs: Any,
    ) -> None:
        """`modules` has each command's "module:name". `others` is asked last, and may be slow."""
        super().__init__(*args, **kwargs)
        self._modules = modules or {}
        self._others = others

    @override
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(
            {*self.commands, *self._modules, *(str(each.name) for each in self._others())}
        )

    @override
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._modules:
            command: click.Command = resolve_name(self._modules[cmd_name])
            return command
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        return next((each for each in self._others() if each.name == cmd_name), None)
