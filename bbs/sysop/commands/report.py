"""A command that prints a list, as a table, JSON or CSV."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from typing import Any, Generic, TypeVar

import click

from bbs.sysop.actor import Setup
from bbs.sysop.commands import Command, CommandContext, Value, print_rows, with_format

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Report(Generic[T]):
    """Its fields' names are a promise to programs."""

    name: str = "list"
    about: str
    rows: Callable[..., Iterable[T]]
    """Takes the database, the setup and each filter by name. The console also gives a `limit`."""
    filters: Sequence[click.Parameter] = ()
    fields: Sequence[str]
    extra_fields: Sequence[str] = ()
    wants_extra: Callable[[str | None, Mapping[str, Any]], bool] = lambda form, filters: bool(form)
    """Given the form and the filters. Unless it is set, they are for programs alone."""
    values: Callable[[Setup, T], Sequence[Value]]
    """For `fields`, and then for `extra_fields`."""
    warnings: Callable[..., Iterable[str]] = lambda db, setup, **filters: ()
    """Takes what `rows` does."""

    def command(self) -> click.Command:
        """The list as `bbs GROUP NAME`."""
        command = Command(self.name, params=[*self.filters], help=self.about, callback=self._print)
        with_format(command)
        return command

    def _print(self, context: CommandContext, form: str | None, **filters: Any) -> None:
        fields = [*self.fields, *(self.extra_fields if self.wants_extra(form, filters) else ())]
        found = context.database.stream(lambda db: iter(self.rows(db, context, **filters)))
        rows = map(self.values, repeat(context), found)
        if len(fields) < len(self.fields) + len(self.extra_fields):
            rows = map(itemgetter(slice(len(fields))), rows)
        print_rows(form, fields, rows)
        for warning in context.database.read(lambda db: [*self.warnings(db, context, **filters)]):
            click.echo(warning, err=True)
