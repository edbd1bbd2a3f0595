"""Draws the chat room."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, TextField, Theme, clip, panel, read_picture, wrap
from bbs.board.pages import Caller
from bbs.board.setup.calendar import Calendar
from bbs.store.community.chat import ChatLine

_LINES = Box(0, 3, 62, 17)
_COMPANY = Box(62, 3, 18, 17)
_FIELD = Box(0, 20, 80, 3)
_TIME_WIDTH = 6
_INKS = (
    Colour.YELLOW,
    Colour.BRIGHT_CYAN,
    Colour.BRIGHT_GREEN,
    Colour.BRIGHT_MAGENTA,
    Colour.BRIGHT_RED,
    Colour.BRIGHT_BLUE,
)


class _Row(NamedTuple):
    """One row of the scrollback: a part of a line, or with no line, the date."""

    text: str
    line: ChatLine | None = None
    opens: bool = False


def ink_of(handle: str) -> Colour:
    """The colour that a handle always has."""
    return _INKS[zlib.crc32(handle.encode()) % len(_INKS)]


def draw_lines(
    screen: Screen, lines: Sequence[ChatLine], picked: ChatLine | None, calendar: Calendar
) -> None:
    """Draws the talk, scrolled to the picked line or to the end."""
    x, y, width, height = panel(screen, _LINES)
    if not lines:
        screen.write(x, y + 6, "Nobody has spoken yet.".center(width), Theme.HEADING)
        screen.write(x, y + 8, "What you say stays for the next caller.".center(width), Theme.TEXT)
    # A picked line scrolls only once it is in the upper half.
    end = min(len(lines), lines.index(picked) + 4) if picked else len(lines)
    rows = list(_rows(lines[max(0, end - height) : end], width - _TIME_WIDTH, calendar))[-height:]
    for top, (text, line, opens) in enumerate(rows, y + height - len(rows)):
        if not line:
            screen.write(x, top, f" {text} ".center(width, "─"), Theme.LABEL)
            continue
        paper = Colour.BLUE if line is picked else Colour.BLACK
        time = f"{calendar.local(line.at):%H:%M}" if opens else ""
        screen.write(x - 1, top, "►" if opens and line is picked else "", Theme.HEADING)
        screen.write(x, top, time.ljust(width), Colour.CYAN.on(paper))
        screen.write(x + _TIME_WIDTH, top, text, Colour.WHITE.on(paper))
        if opens:
            screen.write(x + _TIME_WIDTH, top, f"{line.handle}:", ink_of(line.handle).on(paper))
    if end < len(lines):
        screen.write(x + width - 10, y + height, f" {len(lines) - end} more ▼ ", Theme.KEY)


def _rows(lines: Sequence[ChatLine], width: int, calendar: Calendar) -> Iterator[_Row]:
    day = None
    for line in lines:
        if (said_on := calendar.local(line.at).date()) != day:
            day = said_on
            yield _Row("Today" if day == calendar.today() else f"{day:%A} {day.day} {day:%B}")
        for number, text in enumerate(_wrapped(f"{line.handle}: {line.text}", width)):
            yield _Row(text, line, not number)


@lru_cache(maxsize=256)
def _wrapped(text: str, width: int) -> list[str]:
    return wrap(text, width)


def draw_company(screen: Screen, company: Sequence[Caller]) -> None:
    """Draws the list of who is in the room."""
    x, y, width, height = panel(screen, _COMPANY, f"{len(company)} here")
    room = height - _hearth().height
    screen.paste(_hearth(), x - 1, y + room)
    for row, caller in enumerate(company[-room:], y):
        screen.write(x, row, f"☻ {clip(caller.handle, width - 2)}", ink_of(caller.handle))


def draw_field(screen: Screen, field: TextField, caller: Caller) -> None:
    """Draws the line being typed, and the room left in it when that runs short."""
    x, y, width, _ = panel(screen, _FIELD)
    after = screen.write(x, y, f"{caller.handle}: ", ink_of(caller.handle))
    field.draw(screen, after, y, x + width - after)
    if field.limit - len(field.text) < 30:
        screen.write(x + width - 9, y + 1, f" {field.limit - len(field.text)} left ", Theme.LABEL)


@cache
def _hearth() -> Screen:
    return read_picture(Path(__file__).with_name("hearth.pic").read_text("utf-8"))
