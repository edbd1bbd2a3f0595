"""Markup that was laid out for 76 columns, as blocks that wrap to any width.

Help is written as lines. Here a line that was broken for want of room is joined up again, a line
in the heading's colour is a heading, and each key in a row of keys starts a paragraph of its own.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from bbs.ansi import Colour
from bbs.ansi.markup import each_cell
from bbs.ui.content import Block, Content, Paragraph, Styled, Subheading, Tone, Words

_FULL_WIDTH = 72
"""A line was broken for want of room if the next word would have taken it past this."""
_TALL_SPRITE_WIDTH = 4
_SPRITE = "\0"
_PIECE = re.compile(r"\S+(?: \S+)*")
_TONES: dict[int, Tone] = {
    Colour.GREY: Tone.PLAIN,
    Colour.YELLOW: Tone.HEADING,
    Colour.BRIGHT_CYAN: Tone.KEY,
    Colour.CYAN: Tone.LABEL,
    Colour.BRIGHT_GREEN: Tone.GOOD,
    Colour.BRIGHT_RED: Tone.BAD,
}
_Cells = list[tuple[str, int]]
"""Characters with their styles, as `each_cell` gives them."""
_SPACE = (" ", Colour.GREY)


class Sprite(str):
    """A picture among words. It is empty text to a view that can't draw it."""

    rows: Sequence[Sequence[int]]

    def __new__(cls, *rows: Sequence[int]) -> "Sprite":
        """Each row is packed cells."""
        sprite = super().__new__(cls)
        sprite.rows = rows
        return sprite


@lru_cache(maxsize=64)
def reflowed(markup: str) -> Content:
    """Headings and paragraphs."""
    lines = [list(each_cell(line)) for line in markup.strip("\n").split("\n")]
    blocks: list[Block] = []
    for is_text, group in groupby(lines, key=lambda line: bool(_text(line).strip())):
        if is_text:
            blocks += _blocks_of(list(group))
    return blocks


def _blocks_of(lines: list[_Cells]) -> Iterator[Block]:
    """Of lines with no blank one between them."""
    items: list[_Cells] = []
    before: _Cells = []
    while lines:
        line = lines.pop(0)
        if _is_heading(line):
            yield from map(_paragraph, items)
            yield Subheading(_text(line).strip())
            items = []
        elif lines and _is_tall_sprite(line, lines[0]):
            yield from map(_paragraph, items)
            yield _legend(line, lines.pop(0))
            items = []
        else:
            first, *rest = _items_of(line)
            if items and _runs_on(before, line):
                items[-1] += [_SPACE, *first]
            else:
                items.append(first)
            items += rest
        before = line
    yield from map(_paragraph, items)


def _text(cells: _Cells) -> str:
    return "".join(letter or _SPRITE for letter, _ in cells)


def _pieces(line: _Cells) -> list[_Cells]:
    """Its columns, which two spaces or more keep apart."""
    return [line[found.start() : found.end()] for found in _PIECE.finditer(_text(line))]


def _is_plain(cell: tuple[str, int]) -> bool:
    return bool(cell[0]) and cell[1] == Colour.GREY


def _is_heading(line: _Cells) -> bool:
    pieces = _pieces(line)
    return len(pieces) == 1 and all(style == Colour.YELLOW for _, style in pieces[0])


def _items_of(line: _Cells) -> list[_Cells]:
    """A term that follows the words of another starts a new item."""
    items: list[_Cells] = []
    for piece in _pieces(line):
        if not items or (_is_plain(items[-1][-1]) and not _is_plain(piece[0])):
            items.append(piece)
        else:
            items[-1] += [_SPACE, *piece]
    return items


def _runs_on(before: _Cells, line: _Cells) -> bool:
    pieces = _pieces(line)
    start = pieces[0][0]
    if len(pieces) > 1 and not _is_plain(start):
        return False
    earlier = _text(before).rstrip()
    words = _text(pieces[0])
    was_full = len(earlier) + len(words.split()[0]) >= _FULL_WIDTH
    if earlier.endswith((".", ":", "!", "?")):
        return was_full and _is_plain(start)
    return was_full or (_is_plain(start) and words[0].islower())


def _is_tall_sprite(line: _Cells, below: _Cells) -> bool:
    """Whether both lines start with halves of one picture."""
    top, bottom = (re.match(f" *{_SPRITE}*", _text(each)) for each in (line, below))
    assert top
    assert bottom
    return top[0] == bottom[0] and top[0].count(_SPRITE) >= _TALL_SPRITE_WIDTH


def _legend(*lines: _Cells) -> Paragraph:
    sprite = Sprite(*([cell for letter, cell in line if not letter] for line in lines))
    letters = [cell for line in lines for cell in (*line, _SPACE) if cell[0]]
    words = [cell for piece in _pieces(letters) for cell in (_SPACE, *piece)]
    return Paragraph((sprite, *_words(words)), look="keyed")


def _paragraph(cells: _Cells) -> Paragraph:
    return Paragraph(tuple(_words(cells)))


def _words(cells: _Cells) -> Iterator[Words]:
    for tone, run in groupby(cells, key=_tone_of):
        if tone is None:
            yield Sprite([cell for _, cell in run])
        else:
            text = "".join(letter for letter, _ in run)
            yield text if tone is Tone.PLAIN else Styled(text, tone)


def _tone_of(cell: tuple[str, int]) -> Tone | None:
    letter, style = cell
    return _TONES.get(style, Tone.STRONG) if letter else None
