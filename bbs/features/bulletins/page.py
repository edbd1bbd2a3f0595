"""A caller reads the newest bulletin, and leafs back through the others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from bbs.ansi import Box, Screen, Theme, panel
from bbs.board.pages import Binding, Caller, Node, Records, Text, choose
from bbs.board.setup.config import Config
from bbs.features.bulletins import view
from bbs.runtime.slices import in_slices
from bbs.store import bulletins as stored
from bbs.text import Refused

_ABOUT = """

Each night the board writes up the day just ended: the best results in each
door, records and who lost them, the all-time leaders, the daily challenges
and their streaks, new tracks and maps, postcards, and thanks to donors.

A streak is the number of days running on which you have tried one door's
daily challenge, win or lose.
"""

_ROWS = 23
_MAX_LISTED = 400


def notices(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    if (newest := board.copies[stored.newest_day]) not in ("", caller.preferences.bulletin_read):
        yield "B", f"A new bulletin is out, for {newest}."


async def bulletins(board: Records, node: Node) -> None:
    newest = await board.store.read(stored.newest_day)
    unread = newest != node.caller.preferences.bulletin_read
    node.prefer(replace(node.caller.preferences, bulletin_read=newest))
    await Reader(board, node, newest if unread else "")


@dataclass
class Reader(Text[Records]):
    """Starts on `day`, or else on the latest, which may be a preview of today's."""

    day: str
    title, about, activity, height = "Bulletins", _ABOUT, "Reading bulletins", _ROWS

    async def load(self) -> None:
        self._days = list(
            await self.board.store.read(stored.days, str(self.board.calendar.today()))
        )
        self._sheet = _none_yet(self.board.config)
        if self._days:
            await self._open(self._days.index(self.day) if self.day in self._days else 0)

    async def _open(self, index: int) -> None:
        if not 0 <= index < len(self._days):
            raise Refused(f"This is the {'latest' if index < 0 else 'first'} bulletin.")
        if bulletin := await self.board.store.read(stored.get, self._days[index]):
            self._sheet = await in_slices(view.lay_out(bulletin, self.board.config.board.name))
        self._index, self.top, self.length = index, 0, self._sheet.height

    def bindings(self) -> list[Binding]:
        if not self._days:
            return [Binding("enter", "back", self.close, hinted=False)]
        more = self.top + _ROWS < self.length
        return [
            Binding("space", "more", partial(self.scroll, _ROWS - 2), hinted=more),
            Binding("enter", "", partial(self.scroll, 1), hinted=False),
            self.scrolls(hinted=self.top and not more),
            Binding("left", "older", partial(self._open, self._index + 1), "The day before"),
            Binding("right", "newer", partial(self._open, self._index - 1), "The day after"),
            Binding("l", "list", self._pick, "Choose a day from the list"),
        ]

    async def _pick(self) -> None:
        first = max(0, self._index - _MAX_LISTED // 2)
        days = map(date.fromisoformat, self._days[first : first + _MAX_LISTED])
        at = await choose(self.node, "Bulletins", [*map(view.long_date, days)], self._index - first)
        if at is not None:
            await self._open(first + at)

    def draw(self) -> None:
        self.screen.clear()
        self.screen.paste(self._sheet, part=Box(0, self.top, self._sheet.width, _ROWS))
        if self.top + _ROWS < self.length:
            self.screen.write(79, _ROWS - 1, "▼", Theme.KEY)


def _none_yet(config: Config) -> Screen:
    (screen := Screen()).paste(view.masthead())
    inside = panel(screen, Box(0, 8, 80, 15), "Hold the front page")
    due = f"The first bulletin comes out at {config.nightly_time:%H:%M}, {config.zone}."
    screen.centre(inside.y + 5, due, Theme.STRONG)
    screen.centre(inside.y + 7, "Play a door today, and you could be in it.")
    return screen
