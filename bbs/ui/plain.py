"""The view that turns content into lines of words, for a screen reader."""

import re
from collections.abc import Iterable, Iterator

from bbs.ansi import Screen
from bbs.ansi.markup import without_markup
from bbs.ui.content import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Field,
    Heading,
    Markup,
    Meter,
    Paragraph,
    Picture,
    Section,
    Subheading,
    Words,
    each_block,
    text_of,
)
from bbs.ui.sheet import BREAK

MAX_TABLE_ROWS = 30
"""Of a longer table, only this many around the chosen one are given."""
_WORD = re.compile(r"[!-~]*[^\W_][\w!-~]*")


def plain_lines(content: Content) -> list[str]:
    """A line for each thing that has words. A secret that is being typed is left out."""
    lines = (" ".join(line.split()) for block in each_block(content) for line in _words_in(block))
    return [line for line in lines if line]


def lettering_of(screen: Screen) -> str:
    """The words on a screen that is nothing but cells, such as an outside door's."""
    return "\n".join(" ".join(_WORD.findall(line)) for line in screen.text().split("\n"))


def _words_in(block: Block) -> Iterator[str]:
    match block:
        case Heading(words, note) | Subheading(words, note):
            yield _joined(text_of(words), note)
        case Section():
            yield _joined(text_of(block.title), block.note, text_of(block.footer))
        case Paragraph():
            yield block.margin + text_of(block.words)
        case Markup():
            yield from without_markup(block.text).split("\n")
        case Picture():
            yield from _picture(block)
        case Choices():
            yield from map(_choice, block.items)
        case DataTable():
            yield from _table(block)
        case Details():
            yield from (f"{label}: {text_of(words)}" for label, words in block.items)
        case Meter():
            yield f"{block.label}: {block.value:,} of {block.most:,}"
        case Field():
            yield from _field(block)


def _choice(choice: Choice) -> str:
    label = f"{choice.key.title()} {text_of(choice.label)}"
    return _joined(label, text_of(choice.note), "chosen" if choice.chosen else "")


def _table(table: DataTable) -> Iterator[str]:
    yield table.caption
    if not table.rows:
        yield table.empty
    chosen = table.cursor.index if table.cursor else -1
    first = max(0, min(chosen - MAX_TABLE_ROWS // 2, len(table.rows) - MAX_TABLE_ROWS))
    for at, row in enumerate(table.rows[first : first + MAX_TABLE_ROWS], first):
        cells = map(_cell, table.columns, row.cells)
        yield _joined(*cells, "chosen" if at == chosen else "")


def _cell(column: Column, words: Words) -> str:
    """A listener can't glance up at the titles, so each cell has its own."""
    text = _joined(text_of(words))
    return f"{column.title} {text}" if text else ""


def _picture(picture: Picture) -> Iterable[str]:
    """Its words, and whatever else is lettered on it. Decoration gives neither."""
    lettering = lettering_of(picture.screen) if picture.words and picture.screen else ""
    return dict.fromkeys(f"{picture.words}\n{lettering}".split("\n"))


def _field(field: Field) -> Iterator[str]:
    typing = field.typing
    label = field.label.removesuffix(":")
    yield label if field.secret else f"{label}: {typing.text.replace(BREAK, ' ')}"
    if field.sheet:
        yield f"{typing.limit - len(typing.text)} left"


def _joined(*parts: str) -> str:
    """A part with no letter or digit is a sign for the eye."""
    return ", ".join(part.strip() for part in parts if any(map(str.isalnum, part)))
