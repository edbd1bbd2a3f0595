"""Every door's score tables: today, this week and all time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from itertools import groupby

from bbs.ansi import Box, Colour, Key, Picker, Screen, Theme, clip, panel
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.screens.page import BACK, draw_heading, page
from bbs.board.screens.replay import play_replay
from bbs.board.screens.signup import offer_signup
from bbs.doors.kit import Door, counted
from bbs.store import scores
from bbs.store.database import Db
from bbs.store.scores import TOP, Entry, Ranking, TableKey

_SIDE, _MAIN = Box(0, 3, 22, 20), Box(22, 3, 58, 20)
_MEDALS = {1: Colour.YELLOW, 2: Colour.WHITE, 3: Colour.BRIGHT_RED}
_HINTS = "Left/Right table  Tab period  Up/Down move  Enter replay  Q back  ? help"
_HELP = """
{Y}Hiscores
{C}Left Right{w}  the table before or after; {C}1{w} to {C}9{w} jump to a door
{C}Tab{w}         today, this week or all time; so do {C}T{w}, {C}W{w} and {C}A
{C}Up Down{w}     pick a score, and {C}Enter{w} plays it back if it is marked {G}►

Each member is listed once, with their best result. Of equal results, the
earlier ranks higher. Days end at midnight in the board's time zone, and
weeks start on Monday. Guests are not ranked.
"""


class Period(Enum):
    TODAY = "Today"
    WEEK = "This week"
    ALL = "All time"


_PERIOD_KEYS = {"t": Period.TODAY, "w": Period.WEEK, "a": Period.ALL}


async def hiscores(board: Board, node: Node) -> None:
    await show_table(board, node, None)


async def show_table(board: Board, node: Node, key: TableKey | None) -> None:
    """Open on `key`, or on a door's first table if its name is empty."""
    with page(node, "Reading the hiscores", _HINTS, _HELP) as screen:
        doors, today = board.catalog.doors.values(), board.today().isoformat()
        if opening := await board.store.read(_open, doors, today, key, node.caller.member_id):
            tables, at, ranking = opening
            await _Browser(board, node, screen, tables, at, key).run(ranking)
        else:
            node.notice("No door keeps scores.")


def _open(
    db: Db, doors: Iterable[Door], today: str, wanted: TableKey | None, member_id: int | None
) -> tuple[list[TableKey], int, Ranking] | None:
    """The tables, which to start on, and its ranking. On a busy board each transaction queues."""
    if not (tables := _all_tables(db, doors, today, wanted)):
        return None
    door = wanted.door if wanted else None
    at = tables.index(wanted) if wanted in tables else _first_of(tables, door) or 0
    return tables, at, scores.ranking(db, tables[at], member_id)


def _first_of(tables: list[TableKey], door: str | None) -> int | None:
    return next((n for n, key in enumerate(tables) if key.door == door), None)


def _all_tables(
    db: Db, doors: Iterable[Door], today: str, wanted: TableKey | None
) -> list[TableKey]:
    keys: list[TableKey] = []
    played = scores.played_tables(db)
    for door in doors:
        known = [key for key in played if key.door == door.name]
        if wanted and wanted.door == door.name and wanted.name and wanted not in known:
            known.append(wanted)
        for table in door.tables:
            own = [key for key in known if key.name == table.name and not key.day]
            keys += own or [TableKey(door.name, table.name)]
        keys += [key for key in known if key.day and key.day != today]
        if door.daily:
            keys.append(TableKey(door.name, door.daily.table.name, day=today))
    return keys


@dataclass
class _Browser:
    board: Board
    node: Node
    screen: Screen
    tables: list[TableKey]
    at: int
    wanted: TableKey | None

    def __post_init__(self) -> None:
        self._period = Period.ALL
        self._picker = Picker(0, TOP)
        self._side: list[str | int] = []
        """Each door's name, and under it the indexes of its tables. There may be thousands."""
        for door, indexes in groupby(range(len(self.tables)), lambda at: self.tables[at].door):
            self._side += [door, *indexes]

    async def run(self, ranking: Ranking) -> None:
        caller = self.node.caller
        draw_heading(self.screen, "Hiscores")
        self._adopt(ranking)
        mine = [result for result in caller.unclaimed if result.key == self.wanted]
        if mine and not caller.member:
            self._draw()
            score = mine[-1].table.describe(mine[-1].score or 0, mine[-1].second)
            await offer_signup(self.board, self.node, f"You scored {score}. Guests aren't ranked.")
            await self._load()
        while True:
            self._draw()
            key = await self.node.key()
            if key.lower() in BACK:
                return
            if key == "enter" and self._ranking.top:
                entry = self._ranking.top[self._picker.index]
                await play_replay(self.board, self.node, self.tables[self.at], entry)
            elif key in ("up", "down") and len(self._ranking.top) < 2:
                self.node.notice("Left and Right choose the table. Up and Down pick a score.")
            elif not self._picker.press(key) and self._turn(key):
                await self._load()

    def _turn(self, key: Key) -> bool:
        """Change table or period if `key` does that, and say whether it did."""
        before, periods = (self.at, self._period), list(Period)
        if key in ("left", "right"):
            self.at = (self.at + (1 if key == "right" else -1)) % len(self.tables)
        elif key == "tab":
            self._period = periods[(periods.index(self._period) + 1) % len(periods)]
        elif door := dict(zip("123456789", self.board.catalog.doors, strict=False)).get(key):
            first = _first_of(self.tables, door)
            self.at = self.at if first is None else first
        self._period = _PERIOD_KEYS.get(key.lower(), self._period)
        return before != (self.at, self._period)

    async def _load(self) -> None:
        board, key, today = self.board, self.tables[self.at], self.board.today()
        first_day = {Period.TODAY: today, Period.WEEK: today - timedelta(today.weekday())}
        since = (
            None
            if key.day or self._period is Period.ALL
            else board.start_of(first_day[self._period])
        )
        self._adopt(await board.store.read(scores.ranking, key, self.node.caller.member_id, since))

    def _adopt(self, ranking: Ranking) -> None:
        self._ranking, top, own = ranking, ranking.top, ranking.own
        self._replays = {e.result_id for e in top if self.board.replays.path(e.result_id).exists()}
        self._picker.count, self._picker.index = len(top), top.index(own) if own in top else 0

    def _draw(self) -> None:
        screen, key = self.screen, self.tables[self.at]
        self._draw_side()
        inside = panel(screen, _MAIN, self.board.catalog.title(key))
        x = inside.x
        for period in () if key.day else Period:
            chosen = period is self._period
            label = f"[{period.value}]" if chosen else f" {period.value} "
            x = screen.write(x, inside.y, label, Theme.FIELD if chosen else Theme.LABEL) + 1
        players = counted(self._ranking.players, "player")
        screen.write(inside.x + inside.width - len(players), inside.y, players, Theme.LABEL)
        for row in range(TOP):
            screen.write(inside.x, inside.y + 1 + row, f"{row + 1:>4} {'· ' * 25}", Theme.FAINT)
        for row, entry in enumerate(self._ranking.top):
            self._draw_entry(inside, inside.y + 1 + row, entry, row == self._picker.index)
        screen.write(inside.x, inside.y + TOP + 1, "─" * inside.width, Theme.FRAME)
        screen.write(inside.x, inside.y + TOP + 2, clip(self._verdict(), inside.width), Theme.GOOD)

    def _verdict(self) -> str:
        own, table = self._ranking.own, self.board.catalog.table(self.tables[self.at])
        if own:
            return f"Your rank: {own.rank}, with {table.describe(own.score, own.second)}"
        if not self.node.caller.member:
            return "Guests aren't ranked. U on the main menu signs you up."
        return "You have no score here yet." if self._ranking.top else "First place is going free."

    def _draw_entry(self, inside: Box, y: int, entry: Entry, chosen: bool) -> None:
        screen, paper = self.screen, Colour.BLUE if chosen else Colour.BLACK
        ink = _MEDALS.get(entry.rank, Colour.GREY)
        if entry.user_id == self.node.caller.member_id:
            ink = Colour.BRIGHT_GREEN
        score = self.board.catalog.table(self.tables[self.at]).describe(entry.score, entry.second)
        room = inside.width - 15 - len(score)
        line = f"{'>' if chosen else ' '}{entry.rank:>3} {clip(entry.handle, room):<{room}} {score}"
        after = screen.write(inside.x, y, line, ink.on(paper))
        after = screen.write(
            after, y, f" {self.board.local(entry.at):%d %b} ", Colour.CYAN.on(paper)
        )
        mark = "►" if entry.result_id in self._replays else " "
        screen.write(after, y, mark, Colour.BRIGHT_GREEN.on(paper))

    def _short_name(self, key: TableKey) -> str:
        catalog = self.board.catalog
        if key.day:
            return "Daily challenge" if key.day == str(self.board.today()) else f"Daily {key.day}"
        if key.variant and len(catalog.doors[key.door].tables) > 1:
            return f"{catalog.table(key).title}: {key.variant}"
        return key.variant or catalog.table(key).title

    def _draw_side(self) -> None:
        inside, catalog = panel(self.screen, _SIDE, "◄ Tables ►"), self.board.catalog
        top = self._side.index(self.at) - inside.height // 2
        top = max(0, min(top, len(self._side) - inside.height))
        for row, line in enumerate(self._side[top : top + inside.height]):
            if isinstance(line, str):
                text, style = catalog.doors[line].title, int(Theme.HEADING)
            elif line == self.at:
                text, style = f"► {self._short_name(self.tables[line])}", Theme.CHOSEN
            else:
                text, style = f"  {self._short_name(self.tables[line])}", Theme.TEXT
            self.screen.write(inside.x - 1, inside.y + row, f" {clip(text, 19):<19}", style)
