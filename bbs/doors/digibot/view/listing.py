"""A program as it is shown: numbered, indented, coloured, and scrolled to what matters."""

import re
from functools import lru_cache
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme
from bbs.doors.digibot.rules.words import KEYWORDS, MOVES, SENSES, depths

_INDENT = 2
_DEEPEST_INDENT = 6
_GUTTER = 4
_PIECE = re.compile(r"#.*|[\w-]+|.")
_INKS = {
    **dict.fromkeys(KEYWORDS, Colour.YELLOW),
    **dict.fromkeys(MOVES, Colour.BRIGHT_GREEN),
    **dict.fromkeys(SENSES, Colour.BRIGHT_MAGENTA),
}


class Light(NamedTuple):
    """Characters of the program to pick out, and the sign that marks their line."""

    start: int
    stop: int
    sign: str
    style: int


def write_code(screen: Screen, x: int, y: int, line: str) -> None:
    """Writes a line of a program, with each word in the colour of its kind."""
    for piece in _PIECE.findall(line):
        x = screen.write(x, y, piece, _ink(piece))


def indented(text: str) -> list[str]:
    """A program's lines, each indented to its depth."""
    return [" " * indent + line for indent, line in zip(*_layout(text), strict=True)]


class Listing:
    """Draws a program, indented and scrolled."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._top = 0

    def draw(self, screen: Screen, text: str, focus: int, light: Light | None) -> tuple[int, int]:
        """Draw the part around the character `focus`, and return where on screen that is."""
        x, y, width, height = self._box
        indents, lines = _layout(text)
        row, column = _locate(text, focus)
        column += indents[row]
        self._top = max(0, row - height + 1, min(self._top, row, len(lines) - height))
        room = width - _GUTTER
        shift = max(0, column - room + 2)
        for at in range(self._top, min(len(lines), self._top + height)):
            line = (" " * indents[at] + lines[at])[: shift + room + 1]
            screen.paste(_strip(line, shift, room), x + _GUTTER, y + at - self._top)
            ink = Theme.TEXT if at == row else Theme.FAINT
            screen.write(x, y + at - self._top, f"{at + 1:3}", ink)
        if light:
            self._light(screen, text, light, shift)
        if self._top:
            screen.write(x + width, y, "▲", Theme.KEY)
        if self._top + height < len(lines):
            screen.write(x + width, y + height - 1, "▼", Theme.KEY)
        return x + _GUTTER + column - shift, y + row - self._top

    def _light(self, screen: Screen, text: str, light: Light, shift: int) -> None:
        x, y, width, height = self._box
        row, column = _locate(text, light.start)
        if not 0 <= row - self._top < height:
            return
        strip = Screen(width - _GUTTER, 1)
        strip.paste(screen, part=Box(x + _GUTTER, y + row - self._top, strip.width, 1))
        column += _layout(text).indents[row] - shift
        strip.write(column, 0, text[light.start : light.stop], light.style)
        screen.write(x, y + row - self._top, f"{row + 1:3}{light.sign}", light.style)
        screen.paste(strip, x + _GUTTER, y + row - self._top)


class _Layout(NamedTuple):
    """A program's lines and their indents."""

    indents: list[int]
    lines: list[str]


@lru_cache(maxsize=128)
def _layout(text: str) -> _Layout:
    lines = text.split("\n")
    return _Layout([_INDENT * min(depth, _DEEPEST_INDENT) for depth in depths(lines)], lines)


def _locate(text: str, at: int) -> tuple[int, int]:
    return text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1


@lru_cache(maxsize=1024)
def _strip(line: str, shift: int, width: int) -> Screen:
    strip = Screen(width, 1)
    write_code(strip, -shift, 0, line)
    if len(line) > shift + width:
        strip.write(width - 1, 0, "»", Theme.KEY)
    if shift and line:
        strip.write(0, 0, "«", Theme.KEY)
    return strip


def _ink(piece: str) -> Colour:
    if piece.startswith("#"):
        return Colour.CYAN
    if piece.isdecimal():
        return Colour.BRIGHT_CYAN
    return _INKS.get(piece.lower(), Colour.WHITE)
