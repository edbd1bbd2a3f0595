"""Reads and writes map files. docs/games/rush-hour-maps.md describes them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bbs.doors.kit import Refused, tidying
from bbs.doors.rush_hour.maps.plan import (
    BUILDINGS,
    BUSINESS_LETTERS,
    COLUMNS,
    FIRST_MINUTE,
    LAST_MINUTE,
    LIGHTS,
    ROWS,
    VECTORS,
    Business,
    Crowd,
    Label,
    Layout,
    Plan,
    Spell,
    Surge,
    Tile,
    time_of_day,
)

T = TypeVar("T")

MAX_TITLE_LENGTH = 20
MAX_ABOUT_LENGTH = 44
MAX_NAME_LENGTH = 18
MAX_BUSINESSES = 8
MAX_SPELLS = 12
MAX_CROWDS = 4
MAX_LABELS = 12
MAX_NEW_CARS = 9
MAX_CROWD = 300
MAX_SURGES = 8
MAX_SURGE_MINUTES = 30
MAX_LINES = 500
MAX_SIDE = 2

_TILES = frozenset(Tile) | frozenset(LIGHTS) | BUILDINGS
_STATEMENT = re.compile(r"([a-z]+)(?:\s*[:=]\s*|\s+|$)(.*)", re.IGNORECASE)
_TIME = re.compile(r"([0-9]{1,2})[:.]([0-5][0-9])(?::00)?(?:\s*a\.?m\.?)?(?![^\s,;])", re.I)


def read_time(text: str) -> tuple[int, str]:
    """The minute of the day that `text` starts with, and the rest of it."""
    found = _TIME.match(text)
    if not found:
        raise Refused(f"expected a time such as 7:30, not {text[:12]!r}")
    minute = int(found[1]) * 60 + int(found[2])
    if not FIRST_MINUTE <= minute < LAST_MINUTE:
        raise Refused(f"{time_of_day(minute)} is outside the rush hour, 7:00 to 9:00")
    return minute, text[found.end() :].lstrip(" \t,;")


def read_number(word: str, what: str, low: int, high: int) -> int:
    """A whole number in a range. Anything else is Refused, naming `what`."""
    if not (re.fullmatch("[0-9]{1,6}", word) and low <= int(word) <= high):
        raise Refused(f"{what} is a whole number from {low} to {high}, not {word[:12]!r}")
    return int(word)


def read_words(text: str, what: str, longest: int) -> str:
    """Text on one line, of a limited length. Anything else is Refused, naming `what`."""
    words = " ".join(text.split())
    if not 0 < len(words) <= longest:
        raise Refused(f"{what} takes 1 to {longest} characters, not {len(words)}")
    if not words.isprintable():
        raise Refused(f"{what} has a control character in it")
    return words


def _fields(text: str, count: int, form: str) -> list[str]:
    fields = re.split(r"[\s,;]+", text, maxsplit=count - 1)
    if len(fields) < count:
        raise Refused(f"expected {form}")
    return fields


def read_surge(text: str, others: Sequence[Surge]) -> Surge:
    """A surge's time, length and share. Refused if it clashes with another."""
    minute, rest = read_time(text)
    minutes, percent = _fields(rest, 2, "a time, minutes and a percentage, as in: surge 8:05 9 60")
    surge = Surge(
        minute,
        read_number(minutes, "a surge's length", 1, MAX_SURGE_MINUTES),
        read_number(percent.removesuffix("%").rstrip(), "a surge's percentage", 1, 100),
    )
    for other in others:
        if other.minute - surge.minutes < minute < other.minute + other.minutes:
            raise Refused(f"this surge overlaps the one at {time_of_day(other.minute)}")
    return surge


def _letter(word: str) -> str:
    letter = word.rstrip(":").upper()
    if letter not in BUILDINGS:
        raise Refused(f"a business's letter is one of {BUSINESS_LETTERS}, not {word[:12]!r}")
    return letter


def _add(items: list[T], item: T, most: int, what: str) -> None:
    if len(items) == most:
        raise Refused(f"a map has at most {most} {what}")
    items.append(item)


@dataclass
class _Section:
    """One map's statements, as far as they have been read."""

    title: str
    line: int
    about: str = ""
    grid_line: int = 0
    rows: dict[int, str] = field(default_factory=dict)
    businesses: list[Business] = field(default_factory=list)
    schedule: list[Spell] = field(default_factory=list)
    crowds: list[Crowd] = field(default_factory=list)
    surges: list[Surge] = field(default_factory=list)
    walking_from: int | None = None
    labels: list[Label] = field(default_factory=list)

    def business(self, text: str) -> None:
        letter, name = _fields(text, 2, "a letter and a name, as in: business K Kodak")
        business = Business(_letter(letter), read_words(name, "a name", MAX_NAME_LENGTH))
        if any(other.letter == business.letter for other in self.businesses):
            raise Refused(f"two businesses have the letter {business.letter}")
        _add(self.businesses, business, MAX_BUSINESSES, "businesses")

    def traffic(self, text: str) -> None:
        minute, rest = read_time(text)
        words = re.findall(r"[^\s,;]+", rest)
        if len(words) != VECTORS:
            raise Refused(f"traffic takes a time and {VECTORS} numbers, not {len(words)}")
        if any(spell.minute == minute for spell in self.schedule):
            raise Refused(f"the traffic at {time_of_day(minute)} is given twice")
        vectors = tuple(read_number(word, "a vector", 0, MAX_NEW_CARS) for word in words)
        _add(self.schedule, Spell(minute, vectors), MAX_SPELLS, "traffic lines")

    def crowd(self, text: str) -> None:
        minute, rest = read_time(text)
        letter, cars = _fields(rest, 2, "a time, a letter and a number, as in: crowd 8:05 K 90")
        crowd = Crowd(minute, _letter(letter), read_number(cars, "a crowd", 1, MAX_CROWD))
        _add(self.crowds, crowd, MAX_CROWDS, "crowds")

    def surge(self, text: str) -> None:
        _add(self.surges, read_surge(text, self.surges), MAX_SURGES, "surges")

    def walkers(self, text: str) -> None:
        minute, rest = read_time(text)
        if rest or self.walking_from:
            raise Refused("a map has one walkers line, with only a time, as in: walkers 8:46")
        self.walking_from = minute

    def label(self, text: str) -> None:
        column, row, words = _fields(text, 3, "a column, a row and words: label 2 3 Main St")
        x = read_number(column, "a column", 1, COLUMNS)
        y = read_number(row, "a row", 1, ROWS)
        label = Label((x - 1, y - 1), read_words(words, "a label", MAX_NAME_LENGTH))
        _add(self.labels, label, MAX_LABELS, "labels")

    def row(self, text: str, line: int) -> None:
        where = f"row {len(self.rows) + 1} of the grid"
        # A long dash may stand for one, two or three typed ones: the row's width says which.
        readings = ["".join(tidying.as_typed(text, dash).split()) for dash in ("--", "-", "---")]
        tiles = next((each for each in readings if len(each) == COLUMNS), readings[0])
        tiles = tiles.upper().replace("V", Tile.SOUTHBOUND)
        if len(tiles) != COLUMNS:
            raise Refused(f"{where} has {len(tiles)} tiles; it takes {ROWS} rows of {COLUMNS}")
        for column, tile in enumerate(tiles, 1):
            if tile not in _TILES:
                raise Refused(f"{tile!r} in column {column}, {where}, is not a tile")
        self.rows[line] = tiles

    @property
    def wants_rows(self) -> bool:
        return bool(self.grid_line) and len(self.rows) < ROWS

    def plan(self) -> Plan:
        if len(self.rows) < ROWS:
            cause = f"{self.title} needs the word grid and {ROWS} rows, and has {len(self.rows)}"
            raise Refused(cause, self.grid_line or self.line)
        if not any(spell.minute == FIRST_MINUTE for spell in self.schedule):
            raise Refused(f"{self.title} needs a line that starts: traffic 7:00", self.line)
        return Plan(
            title=self.title,
            about=self.about,
            grid=tuple(self.rows.values()),
            row_lines=tuple(self.rows),
            businesses=tuple(sorted(self.businesses)),
            schedule=tuple(sorted(self.schedule)),
            crowds=tuple(sorted(self.crowds)),
            surges=tuple(sorted(self.surges)),
            walkers=self.walking_from,
            labels=tuple(self.labels),
        )


_DETAILS: dict[str, Callable[[_Section, str], None]] = {
    "business": _Section.business,
    "traffic": _Section.traffic,
    "crowd": _Section.crowd,
    "surge": _Section.surge,
    "walkers": _Section.walkers,
    "label": _Section.label,
}
_WORDS = ("city", "across", "title", "about", "grid", *_DETAILS)


@dataclass
class _Reader:
    """Takes a file a line at a time."""

    city: _Section | None = None
    across: int = 1
    sections: list[_Section] = field(default_factory=list)

    def take(self, text: str, line: int) -> None:
        if self.sections and self.sections[-1].wants_rows:
            self.sections[-1].row(text, line)
            return
        found = _STATEMENT.fullmatch(text)
        if not found or found[1].lower() not in _WORDS:
            raise Refused(f"{text[:24]!r} starts with none of: {', '.join(_WORDS)}")
        self._statement(found[1].lower(), found[2], line)

    def _statement(self, word: str, rest: str, line: int) -> None:
        latest = self.sections[-1] if self.sections else self.city
        if word == "title":
            self.sections.append(_Section(read_words(rest, "a title", MAX_TITLE_LENGTH), line))
        elif word == "city" and not latest:
            self.city = _Section(read_words(rest, "a title", MAX_TITLE_LENGTH), line)
        elif word == "across" and self.city:
            self.across = read_number(rest, "across", 1, MAX_SIDE)
        elif word in ("city", "across"):
            raise Refused("a city's file opens with its city line, and then across")
        elif word == "about" and latest:
            latest.about = read_words(rest, "about", MAX_ABOUT_LENGTH)
        elif not self.sections:
            raise Refused("a map opens with its title, as in: title Rochester")
        elif word != "grid":
            _DETAILS[word](self.sections[-1], rest)
        elif rest or self.sections[-1].grid_line:
            raise Refused("a map has one grid, and the word stands on a line by itself")
        else:
            self.sections[-1].grid_line = line

    def layout(self) -> Layout:
        if not self.sections:
            raise Refused("there is no map here; one opens with a line such as: title Rochester")
        plans = tuple(section.plan() for section in self.sections)
        if not self.city:
            if len(plans) > 1:
                raise Refused("a second map needs a city line at the top", self.sections[1].line)
            return Layout.of(plans[0])
        down, spare = divmod(len(plans), self.across)
        if spare or down > MAX_SIDE or len(plans) == 1:
            cause = f"a city is 2 by 1, 1 by 2 or 2 by 2, not {len(plans)} in rows of {self.across}"
            raise Refused(cause, self.city.line)
        return Layout(title=self.city.title, about=self.city.about, plans=plans, across=self.across)


def read_sent_layout(data: bytes) -> Layout:
    """A map as a member sends it, perhaps inside a letter. Raises Refused."""
    return read_layout(
        tidying.without_letter(tidying.without_cells(tidying.tidy_file(data)), _is_statement)
    )


def _is_statement(line: str) -> bool:
    found = _STATEMENT.fullmatch(line.strip())
    return bool(found and found[1].lower() in _WORDS)


def read_layout(text: str) -> Layout:
    """Raises Refused, with the line and the cause."""
    reader = _Reader()
    lines = text.rstrip().split("\n")
    if len(lines) > MAX_LINES:
        raise Refused(f"a map file has at most {MAX_LINES} lines, not {len(lines):,}")
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            try:
                reader.take(line, number)
            except Refused as mistake:
                raise Refused(mistake.cause, number) from None
    return reader.layout()


def write_layout(layout: Layout) -> str:
    """The text of a map file, in the one clean form."""
    parts = ["\n".join(_plan_lines(plan)) for plan in layout.plans]
    if layout.is_city:
        about = f"\nabout {layout.about}" if layout.about else ""
        parts.insert(0, f"city {layout.title}{about}\nacross {layout.across}")
    return "\n\n".join(parts) + "\n"


def _plan_lines(plan: Plan) -> Iterator[str]:
    yield f"title {plan.title}"
    if plan.about:
        yield f"about {plan.about}"
    yield "grid"
    yield from plan.grid
    for letter, name in plan.businesses:
        yield f"business {letter} {name}"
    for (x, y), text in plan.labels:
        yield f"label {x + 1} {y + 1} {text}"
    for minute, vectors in plan.schedule:
        yield f"traffic {time_of_day(minute)} {' '.join(map(str, vectors))}"
    for minute, letter, cars in plan.crowds:
        yield f"crowd {time_of_day(minute)} {letter} {cars}"
    for minute, minutes, percent in plan.surges:
        yield f"surge {time_of_day(minute)} {minutes} {percent}"
    if plan.walkers:
        yield f"walkers {time_of_day(plan.walkers)}"
