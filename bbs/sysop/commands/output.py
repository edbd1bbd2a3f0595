"""What every `list` prints: a table, JSON or CSV."""

import csv
import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

import click

Value = str | int | float | bool | None
C = TypeVar("C", bound=Callable[..., Any])

NUMBER = click.IntRange(1, (1 << 63) - 1)
"""An id, which must fit SQLite's integers."""

_WIDEST_CELL = 60
_ROWS_AT_A_TIME = 1000
"""No list is held whole, so a table's columns are as wide as its first rows need."""
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def with_format(command: C) -> C:
    """Adds --json and --csv, which arrive as `form` for `print_rows`."""
    as_json = click.option("--json", "form", flag_value="json", help="An array of objects.")
    as_csv = click.option("--csv", "form", flag_value="csv", help="CSV with a header row.")
    return as_json(as_csv(command))


def print_rows(form: str | None, columns: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    """Prints rows in the form that was asked for. JSON and CSV are streamed."""
    if form == "json":
        _print_json(dict(zip(columns, row, strict=True)) for row in rows)
    elif form == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        writer = csv.writer(sys.stdout)
        writer.writerow(columns)
        writer.writerows([_csv_cell(value) for value in row] for row in rows)
    else:
        cells = ([_table_cell(value) for value in row] for row in rows)
        head = [list(columns), *islice(cells, _ROWS_AT_A_TIME)]
        widths = [max(map(len, column)) for column in zip(*head, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in chain(head, cells))
        while batch := list(islice(lines, _ROWS_AT_A_TIME)):
            click.echo("\n".join(batch))


def _print_json(objects: Iterator[dict[str, Value]]) -> None:
    opening = "["
    while batch := list(islice(objects, _ROWS_AT_A_TIME)):
        click.echo(opening + json.dumps(batch, indent=2)[1:-2], nl=False)
        opening = ","
    click.echo("[]" if opening == "[" else "\n]")


def caution(problems: Iterable[str]) -> None:
    """Prints each problem as a warning."""
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)


def timestamp(at: int | None) -> str | None:
    """ISO 8601 in UTC, as every list gives a time."""
    return None if at is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def plain(text: str) -> str:
    """What somebody typed, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)


def _csv_cell(value: Value) -> Value:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return "'" + value
    return value


def _table_cell(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else plain(str(value))
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
