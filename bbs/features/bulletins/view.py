"""Lays a bulletin's content out as one tall picture, for callers and for its .ans file."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from pathlib import Path

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, wrap
from bbs.ansi.art.files import load_art
from bbs.runtime.slices import Work
from bbs.store.community.bulletins import Kind
from bbs.ui import Block, DataTable, Paragraph, Section, Subheading
from bbs.ui.cells import style_of
from bbs.ui.content import text_of

Stroke = tuple[int, str, int]
"""A column, a text and its style."""
Strokes = list[Stroke]

_WIDTH = 76
_HALF = 36
_PROSE: dict[str, tuple[str, Colour, Colour]] = {
    Kind.RECORD: ("► ", Theme.GOOD, Theme.GOOD),
    Kind.ITEM: ("♦ ", Theme.BAD, Theme.STRONG),
    Kind.QUOTE: ("  │ ", Theme.FAINT, Theme.KEY),
    Kind.TEXT: ("", Theme.TEXT, Theme.TEXT),
}


@cache
def masthead() -> Screen:
    """The picture at the top of every bulletin."""
    return load_art(Path(__file__).with_name("masthead.pic"))


def lay_out(sections: Sequence[Section], when: str, board_name: str) -> Work[Screen]:
    """Under the masthead, a bar with the board's name and the date, and then each section."""
    sheet = masthead().copy()
    bar = Screen(80, 1)
    bar.fill(Box(0, 0, 80, 1), " ", Theme.CHOSEN)
    bar.write(2, 0, clip(board_name, _WIDTH - len(when) - 2), Theme.FIELD)
    bar.write(78 - len(when), 0, when, Theme.CHOSEN)
    sheet.rows += bar.rows
    for section in sections:
        rows = list(_section(section.blocks))
        part = Screen(80, len(rows) + 2)
        inside = panel(part, Box(0, 0, 80, part.height), text_of(section.title))
        if section.note:
            part.write(75 - len(section.note), 0, f" {section.note} ", Theme.LABEL)
        for row, strokes in enumerate(rows):
            for x, text, style in strokes:
                part.write(inside.x + x, inside.y + row, text, style)
        sheet.rows += part.rows
        yield
    sheet.height = len(sheet.rows)
    return sheet


def _section(blocks: Sequence[Block]) -> Iterator[Strokes]:
    for are_tables, run in groupby(blocks, lambda block: isinstance(block, DataTable)):
        if are_tables:
            yield from _rankings([each for each in run if isinstance(each, DataTable)])
            continue
        for block in run:
            if isinstance(block, Paragraph):
                yield from _prose(block)
            elif isinstance(block, Subheading):
                if block is not blocks[0]:
                    yield []
                title = clip(text_of(block.words), _WIDTH - len(block.note) - 2)
                yield [(0, title, Theme.KEY), (len(title) + 2, block.note, Theme.TEXT)]


def _prose(paragraph: Paragraph) -> Iterator[Strokes]:
    bullet, bullet_style, style = _PROSE[paragraph.look]
    for row, text in enumerate(wrap(text_of(paragraph.words), _WIDTH - len(bullet))):
        lead = bullet if row == 0 or paragraph.look == Kind.QUOTE else ""
        yield [(0, lead, bullet_style), (len(bullet), text, style)]


def _rankings(tables: Sequence[DataTable]) -> Iterator[Strokes]:
    """The day's beside the all-time, or one under the other where the names are long."""
    needed = max(len(text_of(tuple(row.cells))) + 2 for table in tables for row in table.rows)
    if needed > _HALF:
        for table in tables:
            yield from _ranking(table, 0, _WIDTH)
        return
    columns = (_ranking(table, at * (_WIDTH - _HALF), _HALF) for at, table in enumerate(tables))
    for parts in zip_longest(*columns):
        yield [stroke for part in parts for stroke in part or ()]


def _ranking(table: DataTable, x: int, width: int) -> Iterator[Strokes]:
    yield [(x, "─" * width, Theme.FAINT), (x, f"{table.caption} ", Theme.LABEL)]
    for row in table.rows:
        who, result = map(text_of, row.cells)
        figure = clip(result, 48)
        style = style_of(row.tone)
        yield [
            (x, "·" * width, Theme.FAINT),
            (x, f"{who} ", style),
            (x + width - len(figure) - 1, f" {figure}", style),
        ]
