"""Every door's score tables: today, this week and all time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from functools import partial
from itertools import groupby

from bbs.ansi import Box, Colour, Key, Theme, clip, panel
from bbs.board.pages import Binding, Board, Caller, List, Node, Records, draw_heading, offer_signup
from bbs.board.pages.letters import mark_seen
from bbs.board.play.results import Unclaimed
from bbs.doors.kit import Door
from bbs.features.hiscores.replay import play_replay
from bbs.store import Db, scores
from bbs.store.games.scores import TOP, Entry, Ranking, TableKey
from bbs.text import Refused, counted

_SIDE, _MAIN = Box(0, 3, 22, 20), Box(22, 3, 58, 20)
_MEDALS = {1: Colour.YELLOW, 2: Colour.WHITE, 3: Colour.BRIGHT_RED}
_ABOUT = """
Each member is listed once, with their best result. Of equal results, the
earlier ranks higher. Days end at midnight in the board's time zone, and
weeks start on Monday. Guests are not ranked.
"""


class Period(Enum):
    """How far back a table looks."""

    TODAY = "Today"
    WEEK = "This week"
    ALL = "All time"


_PERIOD_KEYS = {"t": Period.TODAY, "w": Period.WEEK, "a": Period.ALL}


def notices(board: Records, caller: Caller) -> list[tuple[str, str]]:
    return [("R", letter.text) for letter in caller.inbox.unread if letter.table][-1:]


async def open_rivals_table(board: Board, node: Node) -> None:
    if tables := [letter.table for letter in node.caller.inbox.unread if letter.table]:
        letters = [letter for letter in node.caller.inbox.unread if letter.table == tables[-1]]
        await mark_seen(board, node.caller, letters)
        await Hiscores(board, node, tables[-1])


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
class Hiscores(List[Board, Entry]):
    """Opens on the table `wanted`, or on a door's first table if its name is empty."""

    wanted: TableKey | None = None
    title, about, activity, area = "Hiscores", _ABOUT, "Reading the hiscores", Box(24, 5, 54, TOP)
    _period = Period.ALL

    async def load(self) -> None:
        board, caller = self.board, self.node.caller
        doors, today = board.catalog.doors.values(), board.calendar.today().isoformat()
        if not (
            opening := await board.store.read(_open, doors, today, self.wanted, caller.member_id)
        ):
            raise Refused("No door keeps scores.")
        self.tables, self.at, ranking = opening
        self._side: list[str | int] = []
        """Each door's name, and under it the indexes of its tables. There may be thousands."""
        for door, indexes in groupby(range(len(self.tables)), lambda at: self.tables[at].door):
            self._side += [door, *indexes]
        draw_heading(self.screen, "Hiscores")
        self._adopt(ranking)
        mine = [result for result in caller.parts[Unclaimed] if result.key == self.wanted]
        if mine and not caller.member:
            self.draw()
            score = mine[-1].table.describe(mine[-1].score or 0, mine[-1].second)
            await offer_signup(self.board, self.node, f"You scored {score}. Guests aren't ranked.")
            await self._load()

    def bindings(self) -> list[Binding]:
        periods = list(Period)
        following = periods[(periods.index(self._period) + 1) % len(periods)]
        doors = dict(zip("123456789", self.board.catalog.doors, strict=False))
        return [
            Binding({"left": -1, "right": 1}, "table", self._turn, "The table before or after"),
            Binding(doors, "", self._jump, "and so on: that door's tables", hinted=False),
            Binding("tab", "period", partial(self._span, following), "Today, this week, all time"),
            Binding(_PERIOD_KEYS, "", self._span, "and A go straight to one", hinted=False),
            self.moves()._replace(action=self._pick),
            self.on_row("enter", "replay", self._replay, "Play back a score that is marked ►"),
        ]

    def _pick(self, key: Key) -> None:
        if len(self.rows) < 2:
            raise Refused("Left and Right choose the table. Up and Down pick a score.")
        self.picker.press(key)

    async def _replay(self, entry: Entry) -> None:
        await play_replay(self.board, self.node, self.tables[self.at], entry)

    async def _turn(self, step: int) -> None:
        self.at = (self.at + step) % len(self.tables)
        await self._load()

    async def _jump(self, door: str) -> None:
        await self._turn(0 if (first := _first_of(self.tables, door)) is None else first - self.at)

    async def _span(self, period: Period) -> None:
        self._period = period
        await self._load()

    async def _load(self) -> None:
        board, key, today = self.board, self.tables[self.at], self.board.calendar.today()
        first_day = {Period.TODAY: today, Period.WEEK: today - timedelta(today.weekday())}
        since = (
            None
            if key.day or self._period is Period.ALL
            else board.calendar.start_of(first_day[self._period])
        )
        self._adopt(await board.store.read(scores.ranking, key, self.node.caller.member_id, since))

    def _adopt(self, ranking: Ranking) -> None:
        self._ranking, top, own = ranking, ranking.top, ranking.own
        self._replays = {e.result_id for e in top if self.board.replays.path(e.result_id).exists()}
        self.adopt(top)
        self.picker.index = top.index(own) if own in top else 0

    def draw(self) -> None:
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
            self._draw_entry(inside, inside.y + 1 + row, entry, row == self.picker.index)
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
            after, y, f" {self.board.calendar.local(entry.at):%d %b} ", Colour.CYAN.on(paper)
        )
        mark = "►" if entry.result_id in self._replays else " "
        screen.write(after, y, mark, Colour.BRIGHT_GREEN.on(paper))

    def _short_name(self, key: TableKey) -> str:
        catalog = self.board.catalog
        if key.day:
            return (
                "Daily challenge"
                if key.day == str(self.board.calendar.today())
                else f"Daily {key.day}"
            )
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
