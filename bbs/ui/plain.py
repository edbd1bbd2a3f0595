"""The view that turns content into lines of words, for a screen reader or a line client."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bbs.ansi import Screen
from bbs.ui.bindings import Binding
from bbs.ui.content import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Heading,
    Incidental,
    Markup,
    Meter,
    Paragraph,
    Picture,
    Section,
    Subheading,
    Words,
    choices_in,
    each_block,
    runs,
)
from bbs.ui.reflow import reflowed
from bbs.ui.typed_keys import TYPED_AS, is_worth_naming, typed_name

MAX_TABLE_ROWS = 30
"""A longer table is given so many rows at a time."""
CHOSEN = ", chosen"
_WORD = re.compile(r"[!-~]*[^\W_][\w!-~]*")
_ART = re.compile("[\u2500-\u25ff☺☻☼♥♦♣♠♂♀♪♫•‼↨↕∟⌂]+")
_SIGNS = str.maketrans(
    {"↑": " up ", "↓": " down ", "←": " left ", "→": " right ", "·": ",", "∙": ",", "√": " done "}
)
_COMMA_AFTER_STOP = re.compile(r"(?<=[.!?]) [·∙](?= )")
_OPEN = "\x02"
_CLOSE = "\x03"
_INCIDENTAL = re.compile(f"[, ]*{_OPEN}[^{_CLOSE}]*{_CLOSE}")


def plain_lines(content: Content, first_row: int = 0, *, in_full: bool = True) -> list[str]:
    """A line for each thing that has words. A field is a prompt, and so is not among them.

    Long tables start at `first_row`. Without `in_full`, logs and the sections on request are left
    out.
    """
    return [*map(unmarked, marked_lines(content, first_row, in_full=in_full))]


def marked_lines(content: Content, first_row: int, *, in_full: bool) -> list[str]:
    """The same, with marks round the incidental words."""
    lines = (line for block in content for line in _lines_of(block, first_row, in_full))
    return [line for line in map(without_art, lines) if line]


def unmarked(line: str) -> str:
    """A marked line as it is told."""
    return line.replace(_OPEN, "").replace(_CLOSE, "")


def without_incidentals(line: str) -> str:
    """What a marked line is compared by."""
    return _INCIDENTAL.sub("", line) if _OPEN in line else line


def log_lines(content: Content) -> list[str]:
    """The newest rows of each log. They have no numbers, which change as old rows drop out."""
    logs = (each for each in each_block(content) if isinstance(each, DataTable) and each.is_log)
    return [line for log in logs for line in _newest_rows(replace(log, cursor=None))]


def without_art(line: str) -> str:
    """`line` less the glyphs that are only for the eye. Empty if that is all that it has."""
    if not line.isascii():
        line = _COMMA_AFTER_STOP.sub("", _ART.sub(" ", line))
        line = line.translate(_SIGNS).replace(" ,", ",").strip(", ")
    return " ".join(line.split())


def lettering_of(screen: Screen) -> str:
    """The words on a screen that is nothing but cells, such as an outside door's."""
    return "\n".join(" ".join(_WORD.findall(line)) for line in screen.text().split("\n"))


def row_line(table: DataTable, index: int) -> str:
    """One row. It has a number if it can be picked by that."""
    return without_art(unmarked(_row(table, index)))


def _row(table: DataTable, index: int) -> str:
    words = _joined(*map(_cell, table.columns, table.rows[index].cells))
    return f"{index + 1}. {words}" if table.cursor else words


def key_hints(content: Content, bindings: Sequence[Binding]) -> list[str]:
    """The chief keys, each with its label. Those that the content offers are left out."""
    offered = {choice.key for choice in choices_in(content)}
    has_commands = any(binding.usage for binding in bindings)
    return [
        without_art(f"{typed_name(binding)} {binding.label}")
        for binding in bindings
        if binding.hinted
        and binding.button
        and is_worth_naming(binding)
        and binding.names[0] not in offered
        # Commands name their squares, so they need no pointer.
        and not (has_commands and binding.directions)
    ]


def _lines_of(block: Block, first_row: int, in_full: bool) -> Iterator[str]:
    match block:
        case Heading(words, note) | Subheading(words, note):
            yield _joined(_marked(words), note)
        case Section() if in_full or not block.on_request:
            yield _joined(_marked(block.title), block.note)
            for inner in block.blocks:
                yield from _lines_of(inner, first_row, in_full)
            yield _marked(block.footer)
        case Paragraph():
            yield from (_margin(block.margin) + _marked(block.words)).split("\n")
        case Markup():
            yield from plain_lines(reflowed(block.text))
        case Picture():
            yield from _picture(block, in_full)
        case Choices():
            yield from (_choice(item, is_marked=block.look != "menu") for item in block.items)
        case DataTable(is_log=True) if block.rows:
            yield from _newest_rows(block) if in_full else ()
        case DataTable():
            yield from _table(block, first_row)
        case Details():
            yield from (f"{label}: {_marked(words)}" for label, words in block.items)
        case Meter():
            yield f"{block.label}: {block.value:,} of {block.most:,}"


def _margin(margin: str) -> str:
    """On a screen, its gap sets it apart."""
    words = margin.strip()
    return f"{words}: " if margin.endswith("  ") and words[-1:].isalnum() else margin


def _choice(choice: Choice, *, is_marked: bool) -> str:
    """A menu's highlight means nothing to one who types its keys."""
    typed = choice.command or TYPED_AS.get(choice.key, choice.key.title())
    words = _joined(_marked(choice.label), _marked(choice.note))
    if typed and typed.lower() != words.lower():
        words = f"{typed}: {words}"
    return words + CHOSEN if choice.chosen and is_marked else words


def _table(table: DataTable, first_row: int) -> Iterator[str]:
    yield table.caption
    count = len(table.rows)
    if not count:
        yield from table.empty.split("\n")
    first = first_row if first_row < count else 0
    end = min(count, first + MAX_TABLE_ROWS)
    yield from (_row(table, index) for index in range(first, end))
    if end < count:
        yield f"That is {end:,} of {count:,}. Type more for the rest."


def _newest_rows(table: DataTable) -> list[str]:
    count = len(table.rows)
    return [row_line(table, index) for index in range(max(0, count - MAX_TABLE_ROWS), count)]


def _cell(column: Column, words: Words) -> str:
    """A listener can't glance up at the titles, so a cell has its own, if it needs one."""
    text = _marked(words).strip()
    if not _is_spoken(text):
        return ""
    is_titled = column.spoken is None or (text.isdigit() and not column.spoken)
    title = column.title if is_titled else column.spoken
    return f"{title} {text}".strip()


def _marked(words: Words) -> str:
    if type(words) is str:
        return words
    parts = (text for text, _ in runs(words))
    return "".join(
        f"{_OPEN}{text}{_CLOSE}" if text and isinstance(text, Incidental) else text
        for text in parts
    )


def _picture(picture: Picture, in_full: bool) -> Iterable[str]:
    """Its words, and in full whatever else is lettered on it. Decoration gives neither."""
    lines = picture.words.split("\n")
    if in_full and picture.words and picture.screen:
        lines += (line for line in lettering_of(picture.screen).split("\n") if line not in lines)
    return lines


def _is_spoken(part: str) -> bool:
    """A part with no letter or digit is a sign for the eye."""
    return any(map(str.isalnum, part))


def _joined(*parts: str) -> str:
    spoken = [part.strip() for part in parts if _is_spoken(part)]
    if len(spoken) == 1:
        return spoken[0]
    leading = (part if part.endswith((".", "!", "?")) else f"{part}," for part in spoken[:-1])
    return " ".join([*leading, *spoken[-1:]])
