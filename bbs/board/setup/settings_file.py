"""Reads TOML tables into dataclasses, and names the line of each mistake."""

import difflib
import re
import tomllib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import time
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec

from bbs.text import Refused
from bbs.text.decoding import decode_text

T = TypeVar("T")

MAX_BYTES = 256 * 1024
_BACKSLASH_ADVICE = "put text with a backslash in 'single quotes'"
_PATHS = ("bulletin", "folder", "emulator", "key_file", "score_list", "score_log")
"""Settings in which a control character can only be a backslash that was taken for an escape."""

fields_of: Callable[[type], Mapping[str, Any]] = cache(partial(get_type_hints, include_extras=True))
"""A dataclass's fields and their types, which hundreds of doors may ask for."""

_HEADER = re.compile(r"\s*\[+([^\]]*)\]")
_IN_AN_ITEM = re.compile(r" - at \$\[(\d+)\]\.?(.*)")
_ASSIGNMENT = re.compile(r"""\s*([\w\-."' ]+?)\s*=""")


class SettingsFile:
    """bbs.toml, parsed, with its text kept for finding lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.door_titles: dict[str, str] = {}
        """Each door's name as the sysop spelt it."""
        try:
            data = path.read_bytes() if path.exists() else b""
            if len(data) > MAX_BYTES:
                raise Refused(f"it is larger than {MAX_BYTES // 1024} KiB")
            self._text = decode_text(data)
            self.tables: dict[str, Any] = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            raise Refused(f"{path}: {error}{_advice(self._text, error)}") from None
        except (Refused, RecursionError) as error:
            raise Refused(f"{path}: {error}") from None
        self.tables = self._respelt((), self.tables, map(str.lower, self.tables))
        if doors := self.table("doors"):
            self.door_titles = {name.lower(): name for name in doors}
            self.tables["doors"] = self._respelt(("doors",), doors, self.door_titles)

    def _respelt(
        self, where: tuple[str, ...], table: Mapping[str, Any], names: Iterable[str]
    ) -> dict[str, Any]:
        """`table`, with each key that differs only in letter case from one of `names` as that."""
        known = set(names)
        respelt = dict[str, Any]()
        for typed, value in table.items():
            name = typed.lower() if typed not in known and typed.lower() in known else typed
            if name in respelt:
                raise self.mistake((*where, name), "it is given twice, in different letter case")
            respelt[name] = value
        return respelt

    def mistake(self, where: tuple[str, ...], cause: str) -> Refused:
        """The error to raise for a setting, naming its file and line."""
        return self._mistake_at(self._line_of(where) if where else None, where, cause)

    def _mistake_at(self, line: int | None, where: tuple[str, ...], cause: str) -> Refused:
        place = f"{self.path} line {line}" if line else str(self.path)
        return Refused(": ".join(filter(None, [place, ".".join(where), cause])))

    def _wrong_type(self, where: tuple[str, ...], error: msgspec.ValidationError) -> Refused:
        """In a list of tables, it names the line of the one that is wrong."""
        cause = _plain(error)
        starts = [number for number, here in self._settings() if here == where]
        item = _IN_AN_ITEM.search(cause)
        if not (item and int(item[1]) < len(starts)):
            return self.mistake(where, cause)
        inner = (*where, item[2]) if item[2] else where
        return self._mistake_at(starts[int(item[1])], inner, cause[: item.start()])

    def table(self, *where: str) -> dict[str, Any]:
        """The table at a path of names. It is empty if the file has none."""
        table = self.tables
        for depth, name in enumerate(where, 1):
            table = table.get(name, {})
            if not isinstance(table, dict):
                raise self.mistake(where[:depth], f"this must be a table, headed [{name}]")
        return table

    def refuse_unknown(
        self, where: tuple[str, ...], table: Mapping[str, Any], known: Iterable[str]
    ) -> None:
        """Raises for a name that is not known, suggesting the nearest that is."""
        known = list(known)
        for name in table:
            if name not in known:
                near = difflib.get_close_matches(name.lower(), known, 1)
                advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
                raise self.mistake((*where, name), f"no such setting; {advice}")

    def read(
        self, kind: type[T], *where: str, ignoring: Iterable[str] = (), leaving: Container[str] = ()
    ) -> T:
        """A table as a dataclass, checked against the types of its fields.

        It may also hold the names in `ignoring`. The fields in `leaving` keep their defaults.
        """
        fields = fields_of(kind)
        hints = {name: hint for name, hint in fields.items() if name not in leaving}
        known = [*hints, *ignoring]
        given = self._respelt(where, self.table(*where), known)
        self.refuse_unknown(where, given, known)
        table = {name: value for name, value in given.items() if name in hints}
        for name, value in table.items():
            if name in _PATHS and isinstance(value, str) and re.search("[\b\t\n\f\r]", value):
                cause = f"{value!r} has a control character; {_BACKSLASH_ADVICE}"
                raise self.mistake((*where, name), cause)
        # Nearly every table is right as it stands, and a board may have hundreds.
        with suppress(msgspec.ValidationError):
            return msgspec.convert(table, kind)
        for name, value in table.items():
            try:
                table[name] = _as_meant(value, hints[name])
            except msgspec.ValidationError as error:
                raise self._wrong_type((*where, name), error) from None
        try:
            return msgspec.convert(table, kind)
        except msgspec.ValidationError as error:
            raise self.mistake(where, _plain(error)) from None

    def _settings(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each line that starts a table or a setting, with its path of names."""
        section: tuple[str, ...] = ()
        for number, line in enumerate(self._text.split("\n"), 1):
            if header := _HEADER.match(line):
                section = _dotted(header[1])
                yield number, section
            elif assignment := _ASSIGNMENT.match(line):
                yield number, section + _dotted(assignment[1])

    def _line_of(self, where: tuple[str, ...]) -> int | None:
        for number, here in self._settings():
            if _dotted(".".join(where)) == here[: len(where)]:
                return number
        return self._line_of(where[:-1]) if len(where) > 1 else None


def _as_meant(value: object, kind: Any) -> object:
    """`value`, or the one thing that it can mean as a `kind`: 5 as "5", or one item as a list."""
    guesses = [value]
    if isinstance(value, str):
        guesses += [value.lower(), value.upper(), [value]]
    elif type(value) in (int, float, time):
        guesses.append(str(value))
    for guess in guesses:
        with suppress(msgspec.ValidationError):
            msgspec.convert(guess, kind)
            return guess
    return msgspec.convert(value, kind)


def _advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """For the slips that people make most, on the line that the error names."""
    number = re.search(r"at line (\d+)", str(error))
    line = text.rstrip().split("\n")[: int(number[1]) if number else None][-1]
    name, _, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if re.search("[“”‘’]", line):
        return "; use straight quotes"
    if re.search(r'"[^"]*\\', line):
        return f"; {_BACKSLASH_ADVICE}"
    if "twice" in str(error) and name.startswith("["):
        return f"; move its lines under the {name} that is higher up"
    if not (value and _ASSIGNMENT.match(line)) or "overwrite" in str(error):
        return ""
    if value.lower() in ("true", "false", "yes", "no", "on", "off"):
        return f"; {name} takes true or false, in small letters"
    return "" if value[0] in "\"'[{" else f"; if {name} is text, put it in quotes"


def _dotted(key: str) -> tuple[str, ...]:
    return tuple(part.strip(" \"'") for part in key.lower().split("."))


def _plain(error: msgspec.ValidationError) -> str:
    text = str(error).replace("Object missing required field", "it needs").replace(" | null", "")
    words = {"int": "a whole number", "str": "text in quotes", "bool": "true or false"}
    words |= {"float": "a decimal number", "array": "a [list]", "object": "a table"}
    text = re.sub(r"`([^`]*)`", lambda found: words.get(found[1], found[1]), text)
    return text[0].lower() + text[1:]
