"""What a page holds, apart from how it looks.

Content is a list of blocks, and the words in a block are text with marks on parts of it. A few
fields are advice to one view, which the others pass over: `box` and `width` are for cells, and
`look` and `address` are for HTML.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from bbs.ansi import Box, Colour, Picker, Screen, TextField


class Tone(StrEnum):
    """What some words are to the reader. Each view picks the colour."""

    PLAIN = auto()
    STRONG = auto()
    FAINT = auto()
    LABEL = auto()
    HEADING = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    GOLD = auto()
    SILVER = auto()
    BRONZE = auto()

    @staticmethod
    def of_rank(rank: int) -> "Tone":
        """A medal's tone for the first three."""
        return {1: Tone.GOLD, 2: Tone.SILVER, 3: Tone.BRONZE}.get(rank, Tone.PLAIN)


@dataclass(frozen=True)
class Handle:
    """A member's or a bot's name, which a view may link to their card."""

    name: str


@dataclass(frozen=True)
class Link:
    """Words that lead to an address on the board's site."""

    text: str
    address: str
    label: str = ""
    """For a screen reader, where `text` is only a sign."""
    look: str = ""


@dataclass(frozen=True)
class Styled:
    """Words in a tone. Plain ones are only kept together, and a bare colour shows only in cells."""

    words: "Words"
    tone: Tone | Colour


class Incidental(str):
    """Words that change all the time, such as a head count. In plain lines that is no news."""


Words: TypeAlias = "str | Handle | Link | Styled | tuple[Words, ...]"
"""A tuple's parts follow each other with nothing in between."""


class Block:
    """A part of a page. Every view knows each of the kinds below, so there are no others."""


@dataclass(frozen=True)
class Heading(Block):
    """The page's name, and a few words beside it."""

    text: str
    note: str = ""


@dataclass(frozen=True)
class Subheading(Block):
    """A heading within a section."""

    words: Words
    note: str = ""


@dataclass(frozen=True)
class Paragraph(Block):
    """Words that wrap. Their own line breaks are kept."""

    words: Words
    tone: Tone = Tone.PLAIN
    margin: str = ""
    """Goes before the first line, and the rest are indented to match."""
    centred: bool = False
    look: str = ""


@dataclass(frozen=True)
class Markup(Block):
    """Our own lines, with the colour tags of `write_markup`. Never what a caller typed."""

    text: str


@dataclass(frozen=True)
class Picture(Block):
    """Art, and the words that stand for it. Decoration has none."""

    words: str = ""
    screen: Screen | None = None
    box: Box | None = None
    """Where it goes, if it is in no section."""
    address: str = ""
    look: str = ""
    area: Box | None = None
    """The part of the caller's own screen that it is. HTML shows those cells, as they change."""


@dataclass(frozen=True)
class Choice:
    """Something to pick: by its key, by its command, or by following its address."""

    label: Words
    key: str = ""
    """As a binding names it."""
    note: Words = ""
    chosen: bool = False
    address: str = ""
    picture: Picture | None = None
    command: str = ""
    """A whole line for one of the commands among the bindings, such as "seat 2 c4"."""


@dataclass(frozen=True)
class Choices(Block):
    """Things to pick from. Cells set them side by side, unless their look is "menu"."""

    items: Sequence[Choice]
    look: str = ""


@dataclass(frozen=True)
class Column:
    """A table's column."""

    title: str = ""
    width: int = 0
    """In cells, without the gap. With 0 it takes what the others leave.

    If two have 0, the later one is as wide as its words in each row.
    """
    right: bool = False
    look: str = ""
    spoken: str | None = None
    """What plain lines say before each cell, in place of the title.

    Give "" where the words say what they are. A bare number still gets the title.
    """


@dataclass(frozen=True)
class TableRow:
    """Words for each column."""

    cells: Sequence[Words]
    tone: Tone = Tone.PLAIN


class Cursor(Picker):
    """The highlight in a table. The cell view notes on it where the rows were drawn."""

    area: Box | None = None
    key = "enter"
    """What is pressed after a row is picked by its number. If empty, it is only highlighted."""


@dataclass(frozen=True)
class DataTable(Block):
    """Rows under columns. In cells it takes the rest of its section."""

    columns: Sequence[Column]
    rows: Sequence[TableRow]
    empty: str = ""
    """What to say in place of no rows. Its first line is the headline."""
    cursor: Cursor | None = None
    caption: str = ""
    titled: bool = True
    """False where cells have no room for the columns' titles."""
    look: str = ""
    is_log: bool = False
    """Whether rows keep coming at its end, as in a chat. Plain lines then give the newest."""


@dataclass(frozen=True)
class Details(Block):
    """Facts, each after its label."""

    items: Sequence[tuple[str, Words]]


@dataclass(frozen=True)
class Field(Block):
    """Where the caller is typing."""

    label: str
    typing: TextField
    sheet: Box | None = None
    """Where a text of several lines goes. Without one it is a single line."""

    @property
    def secret(self) -> bool:
        """Whether no view may show or speak what is typed."""
        return self.typing.secret


@dataclass(frozen=True)
class Meter(Block):
    """A number, out of the most that it could be."""

    label: str
    value: int
    most: int


@dataclass(frozen=True)
class Section(Block):
    """Blocks in a panel. With no title and a `look`, it only groups them."""

    title: Words
    blocks: Sequence[Block]
    note: str = ""
    box: Box | None = None
    """Where its panel goes. Without one it is a window in the middle, as tall as its blocks."""
    width: int = 56
    """Of the space in such a window."""
    top: int = 0
    """How many of its lines have scrolled away."""
    footer: Words = ""
    """Its last line, which stays in view."""
    look: str = ""
    on_request: bool = False
    """Whether plain lines leave it out until the caller types `look`, since it is long."""


Content: TypeAlias = Sequence[Block]


_STARTS_A_HANDLE = re.compile(r"(?<![\w-])")
_ENDS_A_HANDLE = re.compile(r"(?![\w@-])")


def mentioning(text: str, *handles: str) -> Words:
    """`text`, with each of `handles` in it marked as a handle."""
    names = sorted(filter(None, handles), key=len, reverse=True)
    if not names:
        return text
    # A pattern made of the names would take far longer to compile than this takes to run.
    parts: list[str | Handle] = []
    done = 0
    for at in sorted({at for name in names for at in _places_of(name, text)}):
        whole = (
            name
            for name in names
            if text.startswith(name, at) and _ENDS_A_HANDLE.match(text, at + len(name))
        )
        if at >= done and _STARTS_A_HANDLE.match(text, at) and (name := next(whole, "")):
            parts += text[done:at], Handle(name)
            done = at + len(name)
    return *parts, text[done:]


def _places_of(name: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(name, at + 1)) >= 0:
        yield at


def runs(words: Words, tone: Tone | Colour = Tone.PLAIN) -> Iterator[tuple[str, Tone | Colour]]:
    """Each part of `words` as bare text, with its tone."""
    match words:
        case str():
            yield words, tone
        case Handle():
            yield words.name, tone
        case Link():
            yield words.text, tone
        case Styled():
            yield from runs(words.words, tone if words.tone is Tone.PLAIN else words.tone)
        case _:
            for part in words:
                yield from runs(part, tone)


def text_of(words: Words) -> str:
    """`words` without their marks."""
    return words if isinstance(words, str) else "".join(text for text, _ in runs(words))


def each_block(content: Content) -> Iterator[Block]:
    """Every block in reading order, each section before what it holds."""
    for block in content:
        yield block
        if isinstance(block, Section):
            yield from each_block(block.blocks)


def field_in(content: Content) -> Field | None:
    """The field that is being asked for."""
    return next((block for block in each_block(content) if isinstance(block, Field)), None)


def choices_in(content: Content) -> list[Choice]:
    """Every choice, in reading order."""
    blocks = each_block(content)
    return [item for block in blocks if isinstance(block, Choices) for item in block.items]
