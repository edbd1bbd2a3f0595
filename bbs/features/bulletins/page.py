"""A caller reads the newest bulletin, and leafs back through the others."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Screen, Theme
from bbs.board.pages import Caller, List, Node, Records, Text
from bbs.board.play.board import Board
from bbs.board.setup.catalog import postings
from bbs.board.setup.postings import Posting
from bbs.features.bulletins import newsprint, view
from bbs.features.bulletins.content import Issue, long_date, read_issue
from bbs.features.bulletins.stories import read_placeholder
from bbs.runtime.slices import in_slices
from bbs.store.community import bulletins as stored
from bbs.text import Refused
from bbs.ui import (
    Binding,
    Block,
    Content,
    Heading,
    Paragraph,
    Picture,
    Section,
    TableRow,
    choose,
)
from bbs.ui.plain import lettering_of

_ABOUT = """

Each night the board writes up the day just ended. The front page has the
best story, the day's medals (G is gold, S silver and B bronze), the week's
race and the next day's challenges. Sunday's crowns the week's champion.

Inside are the daily challenges, each door's best results and records, new
tracks and maps, postcards, and thanks to donors. A result below bronze is
not news. A streak is the days running on which you have finished any daily.
"""

_ROWS = 23
_MASTHEAD = Box(0, 0, 80, newsprint.HEAD_ROWS)
_PANEL = Box(0, newsprint.HEAD_ROWS, 80, _ROWS - newsprint.HEAD_ROWS)
_MAX_LISTED = 400


def notices(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    """Tells a caller of a bulletin that they have not read."""
    if (newest := board.cache[stored.newest_day]) not in ("", caller.preferences.bulletin_read):
        yield "B", f"A new bulletin is out, for {long_date(date.fromisoformat(newest))}."


async def bulletins(board: Board, node: Node) -> None:
    """Opens the nightly bulletin, or a list if the sysop has bulletins too."""
    own = await asyncio.to_thread(postings, board.data, board.catalog)
    await (_Contents(board, node, own) if own else _read_nightly(board, node))


async def _read_nightly(board: Records, node: Node) -> None:
    newest = await board.store.read(stored.newest_day)
    unread = newest != node.caller.preferences.bulletin_read
    node.prefer(replace(node.caller.preferences, bulletin_read=newest))
    await Reader(board, node, newest if unread else "")


def _body(posting: Posting, picture: Screen) -> list[Block]:
    """A text file's own words. Of art, the top, and all that is lettered on it."""
    if (text := posting.text()) is not None:
        return [Paragraph(text, look="typed")]
    top = Picture(area=Box(0, 0, 80, max(1, min(picture.height, _ROWS))))
    return [top, Paragraph(lettering_of(picture).strip(), look="typed")]


@dataclass
class _Contents(List[Records, Posting | None]):
    """The nightly bulletin, and then the sysop's own."""

    own: Sequence[Posting]
    title = "Bulletins"
    about = _ABOUT
    activity = "Reading bulletins"

    @override
    async def load(self) -> None:
        self.adopt([None, *self.own])

    @override
    def bindings(self) -> list[Binding]:
        return [self.moves(), self.on_row("enter", "read", self._read)]

    async def _read(self, posting: Posting | None) -> None:
        if posting:
            picture = await posting.picture()
            content = [Heading(posting.title), *await asyncio.to_thread(_body, posting, picture)]
            await _Sheet(self.board, self.node, picture, content)
        else:
            await _read_nightly(self.board, self.node)

    @override
    def row(self, item: Posting | None) -> TableRow:
        title = item.title if item else "The nightly bulletin: news, medals and scores"
        return TableRow([f"♦ {title}"])

    @override
    def content(self) -> Content:
        head = newsprint.head(self.board.config.board.name, long_date(self.board.calendar.today()))
        return [
            Picture("Bulletins", head, _MASTHEAD),
            Section("Pinned to the board", [replace(self.table(), look="menu")], box=_PANEL),
        ]


@dataclass
class _Sheet(Text[Records]):
    """One tall picture."""

    sheet: Screen
    blocks: Content
    """What the picture says."""
    height = _ROWS

    @override
    def content(self) -> Content:
        return self.blocks

    @override
    def bindings(self) -> list[Binding]:
        more = self.is_cells and self.top + _ROWS < self.sheet.height
        return [
            Binding("space", "more", partial(self.scroll, _ROWS - 2), hinted=more),
            Binding("enter", "", partial(self.scroll, 1), hinted=False),
            self.scrolls(hinted=self.top and not more),
        ]

    @override
    def draw(self) -> None:
        self.length = self.sheet.height
        self.screen.clear()
        self.screen.paste(self.sheet, part=Box(0, self.top, self.sheet.width, _ROWS))
        if self.top + _ROWS < self.length:
            self.screen.write(79, _ROWS - 1, "▼", Theme.KEY)


@dataclass
class Reader(_Sheet):
    """Starts on `day`, or else on the latest, which may be a preview of today's."""

    day: str
    sheet: Screen = field(init=False)
    blocks: Content = field(init=False)
    title = "Bulletins"
    about = _ABOUT
    activity = "Reading bulletins"

    @override
    async def load(self) -> None:
        self._days = list(
            await self.board.store.read(stored.days, str(self.board.calendar.today()))
        )
        if self._days:
            await self._open(self._days.index(self.day) if self.day in self._days else 0)
        else:
            await self._show(await read_placeholder(self.board))

    async def _show(self, issue: Issue) -> None:
        name = self.board.config.board.name
        blocks = [issue.front(name), *issue.sections()]
        # Callers in plain text have a long page worded next, so the games get a turn first.
        await asyncio.sleep(0)
        self.sheet = await in_slices(view.lay_out(issue.bulletin, name, self.board.catalog))
        self.blocks = blocks

    async def _open(self, index: int) -> None:
        if not 0 <= index < len(self._days):
            raise Refused(f"This is the {'latest' if index < 0 else 'first'} bulletin.")
        if issue := await self.board.store.read(read_issue, self._days[index]):
            await self._show(issue)
        self._index = index
        self.top = 0
        self.length = self.sheet.height

    @override
    def bindings(self) -> list[Binding]:
        if not self._days:
            return [Binding("enter", "back", self.close, hinted=False)]
        return [
            *super().bindings(),
            Binding("left", "older", partial(self._open, self._index + 1), "The day before"),
            Binding("right", "newer", partial(self._open, self._index - 1), "The day after"),
            Binding("l", "list", self._pick, "Choose a day from the list"),
        ]

    async def _pick(self) -> None:
        first = max(0, self._index - _MAX_LISTED // 2)
        days = map(date.fromisoformat, self._days[first : first + _MAX_LISTED])
        at = await choose(self.node, "Bulletins", [*map(long_date, days)], self._index - first)
        if at is not None:
            await self._open(first + at)
