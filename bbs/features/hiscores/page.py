"""Every door's score tables: today, this week and all time."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from functools import partial
from itertools import groupby

from bbs.ansi import Box, Colour, Key, Theme, clip, panel
from bbs.board.pages import Binding, Board, Caller, List, Node, Records, draw_heading, offer_signup
from bbs.board.pages.letters import mark_seen
from bbs.board.play.extensions import GameSender, MemberCards, SendableGames
from bbs.board.play.results import GuestResults
from bbs.board.play.watching import has_replay
from bbs.board.services.league import LeaguePage
from bbs.features.hiscores.contents import all_tables, first_of, listing, variant_prefixes
from bbs.features.hiscores.replay import play_replay
from bbs.store import Db
from bbs.store.games.scores import TOP, Entry, Ranking, TableKey
from bbs.text import Refused, counted

_SIDE, _MAIN = Box(0, 3, 22, 20), Box(22, 3, 58, 20)
_MEDALS = {1: Colour.YELLOW, 2: Colour.WHITE, 3: Colour.BRIGHT_RED}
_ABOUT = """
Each member is listed once, with their best result. Of equal results, the
earlier ranks higher. Days end at midnight in the board's time zone, and
weeks start on Monday. Guests are not ranked. The house's scores are marked
(bot), and take nobody's place.
"""
_SENDING = "Send your last game on this table to a member, who has one try to beat it"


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
        mark_seen(board, node.caller, letters)
        await Hiscores(board, node, tables[-1])


@dataclass
class Hiscores(List[Board, Entry]):
    """Opens on the table `wanted`, or on a door's first table if its name is empty."""

    wanted: TableKey | None = None
    title, about, activity, area = "Hiscores", _ABOUT, "Reading the hiscores", Box(24, 5, 54, TOP)
    _period = Period.ALL

    async def load(self) -> None:
        board, caller = self.board, self.node.caller
        self.tables, self.at, ranking = await board.store.read(self._open)
        self._side: list[str | int] = []
        """Each door's name, and under it the indexes of its tables. There may be thousands."""
        for door, indexes in groupby(range(len(self.tables)), lambda at: self.tables[at].door):
            self._side += [door, *indexes]
        self._prefixes = variant_prefixes(board.catalog, self.tables, _SIDE.width - 5)
        await self._find_sendable()
        draw_heading(self.screen, "Hiscores")
        self._adopt(ranking)
        mine = [result for result in caller.parts[GuestResults] if result.key == self.wanted]
        if mine and not caller.member:
            self.draw()
            score = mine[-1].table.describe(mine[-1].score or 0, mine[-1].second)
            await offer_signup(self.board, self.node, f"You scored {score}. Guests aren't ranked.")
            await self._find_sendable()
            await self._load()

    async def _find_sendable(self) -> None:
        self._sendable: set[TableKey] = set()
        if member_id := self.node.caller.member_id:
            self._sendable = await self.board.store.read(self.board.parts[SendableGames], member_id)

    def _open(self, db: Db) -> tuple[list[TableKey], int, Ranking]:
        """The tables, which to start on, and its ranking. On a busy board transactions queue."""
        board, wanted = self.board, self.wanted
        doors, today = board.catalog.doors.values(), board.calendar.today().isoformat()
        if not (tables := all_tables(db, doors, today, wanted, bots=board.config.board.house)):
            raise Refused("No door keeps scores.")
        door = wanted.door if wanted else None
        at = tables.index(wanted) if wanted in tables else first_of(tables, door) or 0
        return tables, at, self._read(db, tables[at], None)

    def _read(self, db: Db, key: TableKey, since: int | None) -> Ranking:
        table, bots = self.board.catalog.table(key), self.board.config.board.house
        return listing(db, key, table, self.node.caller.member_id, since, bots=bots)

    def bindings(self) -> list[Binding]:
        periods, league = list(Period), partial(self.board.parts[LeaguePage], self.node)
        following = periods[(periods.index(self._period) + 1) % len(periods)]
        doors = dict(zip("123456789", self.board.catalog.doors, strict=False))
        return [
            Binding({"left": -1, "right": 1}, "table", self._turn, "The table before or after"),
            Binding(doors, "", self._jump, "A door's tables, by its number", hinted=False),
            Binding("tab", "period", partial(self._span, following), "Today, this week, all time"),
            Binding(
                _PERIOD_KEYS, "", self._span, "Today or this week; A is all time", hinted=False
            ),
            self.moves()._replace(
                action=self._pick,
                about="Pick a score",
                hinted=not (self._is_sendable() or self.board.config.boards),
            ),
            self.on_row("enter", "replay", self._replay, "Play back a score that is marked ►"),
            self.on_row("c", "card", self._card, "The card of whoever made that score"),
            Binding("s", "send", self._send, _SENDING, hinted=self._is_sendable()),
            *(
                [Binding("b", "boards", league, "The league of boards")]
                if self.board.config.boards
                else []
            ),
        ]

    def _is_sendable(self) -> bool:
        return self.tables[self.at] in self._sendable

    async def _send(self) -> None:
        await self.board.parts[GameSender](self.node, self.tables[self.at])
        await self._load()

    async def _card(self, entry: Entry) -> None:
        await self.board.parts[MemberCards](self.node, entry.handle)

    def _pick(self, key: Key) -> None:
        if len(self.rows) < 2:
            raise Refused("Left and Right choose the table. Up and Down pick a score.")
        self.picker.press(key)

    async def _replay(self, entry: Entry) -> None:
        await play_replay(self.board, self.node, self.tables[self.at], entry)

    async def _turn(self, step: int) -> None:
        self.at = (self.at + step) % len(self.tables)
        await self._load()

    def _click(self, at: int) -> str:
        """A click can only stand for a key, so it goes to the table before and turns right."""
        self.at = (at - 1) % len(self.tables)
        return "right"

    async def _jump(self, door: str) -> None:
        await self._turn(0 if (first := first_of(self.tables, door)) is None else first - self.at)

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
        self._adopt(await board.store.read(self._read, key, since))

    def _adopt(self, ranking: Ranking) -> None:
        self._ranking, top, own = ranking, ranking.top, ranking.own
        key = self.tables[self.at]
        self._replays = {e.result_id for e in top if has_replay(self.board, key, e.result_id)}
        self.adopt(top)
        self.picker.index = top.index(own) if own in top else 0

    def draw(self) -> None:
        screen, key = self.screen, self.tables[self.at]
        screen.targets.clear()
        self._draw_side()
        closed = self.board.catalog.table(key).closed and not key.day
        inside = panel(screen, _MAIN, self.board.catalog.title(key) + " (closed)" * closed)
        x = inside.x
        for period in () if key.day else Period:
            chosen = period is self._period
            label = f"[{period.value}]" if chosen else f" {period.value} "
            screen.target(Box(x, inside.y, len(label), 1), period.name[0].lower())
            x = screen.write(x, inside.y, label, Theme.FIELD if chosen else Theme.LABEL) + 1
        players = counted(self._ranking.players, "player")
        screen.write(inside.x + inside.width - len(players), inside.y, players, Theme.LABEL)
        bots = sum(not entry.rank for entry in self.rows)
        for row in range(len(self.rows), TOP):
            screen.write(
                inside.x, inside.y + 1 + row, f"{row + 1 - bots:>4} {'· ' * 25}", Theme.FAINT
            )
        for row, at in self.picker.visible():
            self._draw_entry(inside, inside.y + 1 + row, self.rows[at], at == self.picker.index)
        screen.write(inside.x, inside.y + TOP + 1, "─" * inside.width, Theme.FRAME)
        if self.board.catalog.table(key).low_wins:
            screen.write(
                inside.x + inside.width - 15, inside.y + TOP + 1, " lowest wins ", Theme.LABEL
            )
        screen.write(inside.x, inside.y + TOP + 2, clip(self._verdict(), inside.width), Theme.GOOD)

    def _verdict(self) -> str:
        own, table = self._ranking.own, self.board.catalog.table(self.tables[self.at])
        if own:
            rank = f"Your rank: {own.rank}, with {table.describe(own.score, own.second)}"
            return rank + ". S dares a friend" * (self._is_sendable() and len(rank) < 37)
        if table.closed:
            return "This table is closed: its rules have changed."
        if not self.node.caller.member:
            return "Guests aren't ranked. U on the main menu signs you up."
        return (
            "You have no score here yet." if self._ranking.players else "First place is going free."
        )

    def _draw_entry(self, inside: Box, y: int, entry: Entry, chosen: bool) -> None:
        screen, paper = self.screen, Theme.PAPER if chosen else Colour.BLACK
        ink = _MEDALS.get(entry.rank, Colour.GREY) if entry.rank else Colour.CYAN
        if entry.user_id == self.node.caller.member_id:
            ink = Colour.BRIGHT_GREEN
        score = self.board.catalog.table(self.tables[self.at]).describe(entry.score, entry.second)
        room = inside.width - 15 - len(score)
        place = f"{'>' if chosen else ' '}{entry.rank or '':>3}"
        line = f"{place} {clip(entry.handle, room):<{room}} {score}"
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
        if catalog.table(key).closed:
            return f"{clip(key.variant or catalog.table(key).title, 10)} closed"
        return (
            self._prefixes[key.door, key.name] + key.variant
            if key.variant
            else catalog.table(key).title
        )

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
            if isinstance(line, int):
                self.screen.target(
                    Box(inside.x, inside.y + row, inside.width, 1), partial(self._click, line)
                )
            self.screen.write(inside.x - 1, inside.y + row, f" {clip(text, 19):<19}", style)
