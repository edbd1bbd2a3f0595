"""The page that T opens. Enter starts whichever row is chosen."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial

from typing_extensions import override

from bbs.board.call.menu import activity_feed, open_entry, waiting
from bbs.board.pages import List
from bbs.board.play.board import Board
from bbs.board.play.entrance import enter_daily
from bbs.board.services.door_access import house_bots
from bbs.board.services.events import NewDay, Refreshed
from bbs.board.services.extensions import MemberCards, ScorePages, WeekPage
from bbs.board.services.marks import MarksSet
from bbs.board.services.race import Race, read_race
from bbs.features.today import sharing, view
from bbs.features.today.day import Challenge, Day, read_day
from bbs.features.today.view import Row
from bbs.store import Db
from bbs.store.games.dailies import Try
from bbs.text import Refused
from bbs.ui import Binding, Column, Content, Medium, TableRow

_ABOUT = """
A daily challenge is the same game for everybody, and only your first try
counts. Its bronze, silver or gold is worth 1, 2 or 3 points in the week's race.
Finish any one to keep your streak; it ends when a whole day goes by without.
After the challenges comes all that waits for you.
"""
_ACTIVITY_ROWS = 6


class Needs:
    """Of other features."""

    cards: MemberCards
    scores: ScorePages
    week: WeekPage | None


@dataclass
class Today(List[Board, Row]):
    """The challenges, then what waits, then what happened."""

    title = "Today"
    about = _ABOUT
    activity = "Looking at today"
    needs: Needs
    stale_after = NewDay, Refreshed, MarksSet
    columns = Column(), Column(), Column(), Column()
    renew_seconds = 2

    @override
    async def load(self) -> None:
        await self._read()
        undone = (isinstance(row, Challenge) and row.state is not Try.ENDED for row in self.rows)
        self.picker.index = next((at for at, is_open in enumerate(undone) if is_open), 0)

    @override
    async def reload(self) -> None:
        await self._read()

    async def _read(self) -> None:
        board = self.board
        self._day, self._race = await board.store.read(self._read_standing)
        for challenge in self._day.challenges:
            board.marks.work_out(challenge.key, challenge.daily)
        self._to_share = sharing.lines_to_share(board, self._day)
        self._list_rows()

    def _read_standing(self, db: Db) -> tuple[Day, Race]:
        board = self.board
        caller = self.node.caller
        day = read_day(db, board, caller)
        bots = house_bots(board.config, board.catalog)
        return day, read_race(db, day.date, bots, view.WEEK_ROWS, caller.member_id)

    def _list_rows(self) -> None:
        board = self.board
        caller = self.node.caller
        notes = [view.Note(key, text, waits=True) for key, text in waiting(board, caller)]
        notes += [
            view.Note(key, text, waits=False)
            for key, text in activity_feed(board, caller, _ACTIVITY_ROWS)
        ]
        self.adopt([*self._day.challenges, *notes])

    @override
    def bindings(self) -> list[Binding]:
        is_challenge = self.rows and isinstance(self.chosen, Challenge)
        keys = {row.key.lower() for row in self.rows if isinstance(row, view.Note)}
        return [
            self.moves(),
            self.on_row("enter", "play" if is_challenge else "open", self._start),
            self.on_row("h", "table", self._table, "How everybody did")._replace(
                hinted=is_challenge and not self.is_html
            ),
            Binding("w", "week", self._week, "The week's race in full", hinted=self.needs.week),
            Binding("s", "share", self._share, "Lines to show a friend", hinted=self._to_share),
            Binding("c", "card", self._card, "Your card"),
            *(
                Binding(key, "", partial(self._open, key), hinted=False)
                for key in keys | {"x", "u"}
            ),
        ]

    def _start(self, row: Row) -> Awaitable[None]:
        if not isinstance(row, Challenge):
            return self._open(row.key)
        if self.is_html and row.state is Try.ENDED and not row.yesterdays_is_open:
            return self._table(row)
        return self._and_read(enter_daily(self.board, self.node, row.door))

    async def _open(self, key: str) -> None:
        if key.lower() != "t":
            await self._and_read(open_entry(self.board, self.node, key))
            return
        # That notice is about a challenge on this very page.
        for challenge in self._day.challenges:
            if challenge.yesterdays_is_open:
                await self._start(challenge)
                return

    async def _and_read(self, doing: Awaitable[object]) -> None:
        try:
            await doing
        except Refused as refused:
            await self.refuse(str(refused))
        await self._read()

    async def _table(self, row: Row) -> None:
        if isinstance(row, Challenge):
            await self.needs.scores.open(self.node, row.key)

    async def _week(self) -> None:
        if self.needs.week:
            await self.needs.week.open(self.node)

    async def _share(self) -> None:
        if not self._to_share:
            raise Refused("Finish a daily challenge, and you have something to show.")
        with self.node.display.cover(to_share=self._to_share):
            await sharing.SharePage(self.board, self.node, self._to_share)

    async def _card(self) -> None:
        if not self.node.caller.member:
            raise Refused("Sign up with U on the main menu, and you get a card of your own.")
        await self.needs.cards.open(self.node, self.node.caller.handle)

    @override
    def row(self, item: Row) -> TableRow:
        row = view.as_row(item)
        is_barred = isinstance(item, Challenge) and item.door.screen_needed_by(item.daily)
        if is_barred and self.node.medium is Medium.LINES:
            return TableRow([*row.cells[:2], "needs a screen", ""])
        return row

    @override
    def content(self) -> Content:
        streak = self._day.streak if self.node.caller.member else None
        return view.content(self.board.calendar, streak, self._race, self.table())

    @override
    def draw(self) -> None:
        self._list_rows()
        streak = self._day.streak if self.node.caller.member else None
        view.draw_standing(self.screen, self.board.calendar, streak, self._race)
        self._places = view.draw_rows(self.screen, self.board.catalog, self.rows, self.picker.index)

    @override
    def offer_targets(self) -> None:
        for at, area in self._places.items():
            self.screen.target(area, partial(self._click, at))

    def _click(self, at: int) -> str:
        self.picker.index = min(at, len(self.rows) - 1)
        return "enter"
