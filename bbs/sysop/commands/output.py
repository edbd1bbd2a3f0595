"""What every `list` prints: a table, JSON or CSV."""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

import click

Value = str | int | float | bool | None

NUMBER = click.IntRange(1, (1 << 63) - 1)
"""An id, which must fit SQLite's integers."""

_WIDEST_CELL = 60
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def with_format(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --json and --csv, which arrive as `form` for `print_rows`."""
    as_json = click.option("--json", "form", flag_value="json", help="An array of objects.")
    as_csv = click.option("--csv", "form", flag_value="csv", help="CSV with a header row.")
    return as_json(as_csv(command))


def print_rows(form: str | None, columns: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    if form == "json":
        click.echo(json.dumps([dict(zip(columns, row, strict=True)) for row in rows], indent=2))
    elif form == "csv":
        writer = csv.writer(sys.stdout)
        writer.writerow(columns)
        writer.writerows([_csv_cell(value) for value in row] for row in rows)
    else:
        cells = [list(columns), *([_table_cell(value) for value in row] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def timestamp(at: int | None) -> str | None:
    """ISO 8601 in UTC, as every list gives a time."""
    return None if at is None else f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def plain(text: str) -> str:
    """What somebody typed, with nothing in it that a terminal would obey."""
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
