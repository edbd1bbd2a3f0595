"""Lays a bulletin out as one tall picture, for callers and for its .ans file."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from itertools import groupby, zip_longest
from pathlib import Path

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, wrap
from bbs.ansi.art.files import load_art
from bbs.runtime.slices import Work
from bbs.store.community.bulletins import Bulletin, Kind, Line

RANKED = {Kind.WINNER: "Best of the day", Kind.LEADER: "All-time leaders"}

Stroke = tuple[int, str, int]
"""A column, a text and its style."""
Strokes = list[Stroke]

_WIDTH, _HALF = 76, 36
_MEDALS = (Colour.YELLOW, Colour.WHITE, Colour.BRIGHT_RED)
_PROSE = {
    Kind.RECORD: ("► ", Theme.GOOD, Theme.GOOD),
    Kind.ITEM: ("♦ ", Theme.BAD, Theme.STRONG),
    Kind.QUOTE: ("  │ ", Theme.FAINT, Theme.KEY),
    Kind.TEXT: ("", Theme.TEXT, Theme.TEXT),
}


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def dateline(bulletin: Bulletin) -> str:
    return long_date(date.fromisoformat(bulletin.day)) + ("" if bulletin.final else ", so far")


def split_at(kind: Kind, lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Runs of `lines`, a new one starting at each line of this `kind`."""
    starts = [at for at, line in enumerate(lines) if line.kind is kind or at == 0]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start:stop]


@cache
def masthead() -> Screen:
    return load_art(Path(__file__).with_name("masthead.pic"))


def lay_out(bulletin: Bulletin, board_name: str) -> Work[Screen]:
    sheet, bar = masthead().copy(), Screen(80, 1)
    bar.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
    when = dateline(bulletin)
    bar.write(2, 0, clip(board_name, _WIDTH - len(when) - 2), Theme.FIELD)
    bar.write(78 - len(when), 0, when, Theme.CHOSEN)
    sheet.rows += bar.rows
    for heading, *lines in split_at(Kind.SECTION, bulletin.lines):
        rows = list(_section(lines))
        part = Screen(80, len(rows) + 2)
        inside = panel(part, Box(0, 0, 80, part.height), heading.text)
        if heading.figure:
            part.write(75 - len(heading.figure), 0, f" {heading.figure} ", Theme.LABEL)
        for row, strokes in enumerate(rows):
            for x, text, style in strokes:
                part.write(inside.x + x, inside.y + row, text, style)
        sheet.rows += part.rows
        yield
    sheet.height = len(sheet.rows)
    return sheet


def _section(lines: Sequence[Line]) -> Iterator[Strokes]:
    for number, table in enumerate(split_at(Kind.TABLE, lines)):
        if number:
            yield []
        for ranked, run in groupby(table, lambda line: line.kind in RANKED):
            if ranked:
                yield from _rankings(list(run))
            else:
                for line in run:
                    yield from _prose(line)


def _prose(line: Line) -> Iterator[Strokes]:
    if line.kind is Kind.TABLE:
        title = clip(line.text, _WIDTH - len(line.figure) - 2)
        yield [(0, title, Theme.KEY), (len(title) + 2, line.figure, Theme.TEXT)]
        return
    bullet, bullet_style, style = _PROSE[line.kind]
    for row, text in enumerate(wrap(line.text, _WIDTH - len(bullet))):
        lead = bullet if row == 0 or line.kind is Kind.QUOTE else ""
        yield [(0, lead, bullet_style), (len(bullet), text, style)]


def _rankings(lines: Sequence[Line]) -> Iterator[Strokes]:
    """The day's beside the all-time, or one under the other where the names are long."""
    lists = [list(run) for _, run in groupby(lines, lambda line: line.kind)]
    needed = max(len(line.text) + len(line.figure) + 2 for line in lines)
    if needed > _HALF:
        for ranked in lists:
            yield from _ranking(ranked, 0, _WIDTH)
        return
    columns = (_ranking(ranked, at * (_WIDTH - _HALF), _HALF) for at, ranked in enumerate(lists))
    for parts in zip_longest(*columns):
        yield [stroke for part in parts for stroke in part or ()]


def _ranking(lines: Sequence[Line], x: int, width: int) -> Iterator[Strokes]:
    title = RANKED[lines[0].kind]
    yield [(x, "─" * width, Theme.FAINT), (x, f"{title} ", Theme.LABEL)]
    for place, line in enumerate(lines):
        style, figure = (
            _MEDALS[place] if place < len(_MEDALS) else Theme.TEXT,
            clip(line.figure, 48),
        )
        yield [
            (x, "·" * width, Theme.FAINT),
            (x, f"{line.text} ", style),
            (x + width - len(figure) - 1, f" {figure}", style),
        ]
