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
T = TypeVar("T")
C = TypeVar("C", bound=Callable[..., Any])

NUMBER = click.IntRange(1, (1 << 63) - 1)
"""An id, which must fit SQLite's integers."""

_WIDEST_CELL = 60
_ROWS_AT_A_TIME = 1000
"""No list is held whole, so a table's columns are as wide as its first rows need."""
_WORDS: dict[Value, str] = {None: "", True: "yes", False: "no"}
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
        _print_table(columns, rows)


def _batches(rows: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_AT_A_TIME)):
        yield batch


def _print_table(names: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    pattern = ""
    for batch in _batches(chain([names], rows)):
        columns = [_table_column(values) for values in zip(*batch, strict=True)]
        pattern = pattern or "  ".join(f"%-{max(map(len, column))}s" for column in columns)
        click.echo("\n".join([(pattern % row).rstrip() for row in zip(*columns, strict=True)]))


def _print_json(objects: Iterable[dict[str, Value]]) -> None:
    # Asked to indent, the json module gives up its encoder in C. The objects are flat, so a
    # separator does as well. No text holds a bare line break, so one after a brace parts objects.
    encode = json.JSONEncoder(separators=(",\n    ", ": ")).encode
    opening = "["
    for batch in _batches(objects):
        inside = encode(batch)[2:-2].replace("},\n    {", "\n  },\n  {\n    ")
        click.echo(f"{opening}\n  {{\n    {inside}\n  }}", nl=False)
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


def _table_column(values: Sequence[Value]) -> list[str]:
    """A column is tested as a whole, since nearly all need nothing done."""
    if (kinds := set(map(type, values))) == {int}:
        return list(map(str, values))
    if kinds == {bool}:
        return list(map(_WORDS.__getitem__, values))
    texts = [value if isinstance(value, str) else _word_for(value) for value in values]
    if "".join(texts).isprintable() and max(map(len, texts)) <= _WIDEST_CELL:
        return texts
    return [_shortened(plain(text)) for text in texts]


def _word_for(value: Value) -> str:
    return _WORDS[value] if value is None or isinstance(value, bool) else str(value)


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 3] + "..."
