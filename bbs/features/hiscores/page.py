"""Every door's score tables: today, this week and all time."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from typing_extensions import override

from bbs.ansi import Box, Key, Theme, clip, panel
from bbs.board.pages import Caller, List, Node, offer_signup
from bbs.board.pages.medal_words import marks_words
from bbs.board.pages.notifications import mark_seen
from bbs.board.play.board import Board
from bbs.board.play.results import GUEST_RESULTS
from bbs.board.services.extensions import GameSender, LeaguePage, MemberCards
from bbs.doors.kit import Goal, Medal
from bbs.doors.outside.files.own_scores import OwnTable
from bbs.features.hiscores.contents import (
    Period,
    all_tables,
    first_of,
    listing,
    ranking_table,
    variant_prefixes,
)
from bbs.features.hiscores.replay import play_replay
from bbs.store import Db
from bbs.store.games.scores import TOP, Entry, Ranking, TableKey
from bbs.text import Refused, counted
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Content,
    Heading,
    Paragraph,
    Section,
    Tone,
    choose,
    draw_heading,
)
from bbs.ui.cells import draw_table, draw_words

_SIDE = Box(0, 3, 22, 20)
_MAIN = Box(22, 3, 58, 20)
_ABOUT = """
Each member is listed once, with their best result. Of equal results, the
earlier ranks higher. Days end at midnight in the board's time zone, and
weeks start on Monday. Guests are not ranked. The house's scores are marked
(bot), and take nobody's place. G, S and B are gold, silver and bronze. A
result below bronze has no rank.
"""
_SENDING = "Send your last game on this table to a member, who has one try to beat it"


class Needs:
    """Of other features."""

    cards: MemberCards
    dares: GameSender
    league: LeaguePage | None


_DIGITS = frozenset("123456789")
_PERIOD_KEYS = {"t": Period.TODAY, "w": Period.WEEK, "a": Period.ALL}


def notices(caller: Caller) -> list[tuple[str, str]]:
    """Tells a member of the newest score that beat theirs."""
    return [("R", notification.text) for notification in caller.inbox.unread if notification.table][
        -1:
    ]


async def open_rivals_table(board: Board, needs: Needs, node: Node) -> None:
    """Opens the table on which the member was last beaten."""
    if tables := [
        notification.table for notification in node.caller.inbox.unread if notification.table
    ]:
        on_that_table = [
            notification
            for notification in node.caller.inbox.unread
            if notification.table == tables[-1]
        ]
        mark_seen(board, node.caller, on_that_table)
        await Hiscores(board, node, needs, tables[-1])


@dataclass
class Hiscores(List[Board, Entry]):
    """Opens on the table `wanted`, or on a door's first table if its name is empty."""

    needs: Needs
    wanted: TableKey | None = None
    title = "Hiscores"
    about = _ABOUT
    activity = "Reading the hiscores"
    _period = Period.ALL

    @override
    async def load(self) -> None:
        board = self.board
        caller = self.node.caller
        self.tables, self.at, ranking = await board.store.read(self._open)
        self._side: list[str | int] = []
        """Each door's name, and under it the indexes of its tables. There may be thousands."""
        for door, indexes in groupby(range(len(self.tables)), lambda at: self.tables[at].door):
            self._side += [door, *indexes]
        self._prefixes = variant_prefixes(board.catalog, self.tables, _SIDE.width - 5)
        await self._find_sendable()
        draw_heading(self.screen, "Hiscores")
        self._adopt(ranking)
        mine = [result for result in GUEST_RESULTS[caller] if result.key == self.wanted]
        if mine and not caller.member:
            self.draw()
            score = mine[-1].table.describe(mine[-1].score or 0, mine[-1].second)
            await offer_signup(self.board, self.node, f"You scored {score}. Guests aren't ranked.")
            await self._find_sendable()
            await self._load()

    async def _find_sendable(self) -> None:
        self._sendable: set[TableKey] = set()
        if member_id := self.node.caller.member_id:
            self._sendable = await self.board.store.read(self.needs.dares.sendable, member_id)

    def _open(self, db: Db) -> tuple[list[TableKey], int, Ranking]:
        """The tables, which to start on, and its ranking. On a busy board transactions queue."""
        board = self.board
        wanted = self.wanted
        catalog = board.catalog
        doors = list(catalog.shown.values())
        # A hidden door's tables are for those who come from inside it.
        if wanted and wanted.door in catalog.doors.keys() - catalog.shown.keys():
            doors.append(catalog.doors[wanted.door])
        today = board.calendar.today().isoformat()
        if not (tables := all_tables(db, doors, today, wanted, bots=board.config.board.house)):
            raise Refused("No door keeps scores.")
        door = wanted.door if wanted else tables[0].door
        at = tables.index(wanted) if wanted in tables else first_of(tables, door) or 0
        return tables, at, self._read(db, tables[at], None)

    def _read(self, db: Db, key: TableKey, since: int | None) -> Ranking:
        table = self.board.catalog.table(key)
        bots = self.board.config.board.house
        return listing(db, key, table, self.node.caller.member_id, since, bots=bots)

    @override
    def bindings(self) -> list[Binding]:
        periods = list(Period)
        following = periods[(periods.index(self._period) + 1) % len(periods)]
        doors = {key: name for name, key in self.board.catalog.keys.items() if key in _DIGITS}
        league = self.needs.league if self.board.config.boards else None
        next_period = partial(self._span, following)
        is_html = self.is_html
        has_room = not (self._is_sendable() or league)
        bindings = [
            Binding({"left": -1, "right": 1}, "table", self._turn, "The table before or after"),
            Binding(doors, "", self._jump, "A door's tables, by its number", hinted=False),
            Binding("l", "tables", self._choose_table, hinted=not self.is_cells),
            Binding("tab", "period", next_period, "Today, this week, all time", button=not is_html),
            Binding(
                _PERIOD_KEYS, "", self._span, "Today or this week; A is all time", hinted=False
            ),
            self.moves()._replace(action=self._pick, about="Pick a score", hinted=has_room),
            self.on_row("enter", "replay", self._replay, "Play back a score that is marked ►"),
            self.on_row("c", "card", self._card, "The card of whoever made that score"),
            Binding("s", "send", self._send, _SENDING, hinted=self._is_sendable()),
        ]
        if is_html:
            bindings = [each for each in bindings if self._would_work(each)]
        if self.is_lines:
            # There a number is a row's, and a replay can't be shown.
            bindings = [each for each in bindings if each.keys not in (doors, "enter")]
        if league:
            open_league = partial(league.open, self.node)
            bindings.append(Binding("b", "boards", open_league, "The league of boards"))
        return bindings

    def _would_work(self, binding: Binding) -> bool:
        """A row's last cell marks a replay."""
        if binding.takes("enter"):
            return bool(self.rows and self._results.rows[self.picker.index].cells[-1])
        return bool(self.rows) or not binding.takes("c")

    async def _choose_table(self) -> None:
        doors = [line for line in self._side if isinstance(line, str)]
        titles = [self.board.catalog.doors[door].title for door in doors]
        if (door := await choose(self.node, "Which door?", titles)) is None:
            return
        places = [at for at, key in enumerate(self.tables) if key.door == doors[door]]
        names = [self._short_name(self.tables[at]) for at in places]
        picked = await choose(self.node, titles[door], names) if len(names) > 1 else 0
        if picked is not None:
            await self._turn(places[picked] - self.at)

    def _is_sendable(self) -> bool:
        return self.tables[self.at] in self._sendable

    async def _send(self) -> None:
        await self.needs.dares.send(self.node, self.tables[self.at])
        await self._load()

    async def _card(self, entry: Entry) -> None:
        if entry.is_character:
            raise Refused("That is a character in the door. Only members have cards.")
        await self.needs.cards.open(self.node, entry.handle)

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
        key = self.tables[self.at]
        since = self._period.start(self.board.calendar, key)
        self._adopt(await self.board.store.read(self._read, key, since))

    def _adopt(self, ranking: Ranking) -> None:
        self._ranking = ranking
        top = ranking.top
        own = ranking.own
        key = self.tables[self.at]
        member_id = self.node.caller.member_id
        results = ranking_table(self.board, key, top, member_id, spoken=self.is_lines)
        self._results = replace(results, cursor=self.picker)
        self.adopt(top)
        self.picker.index = top.index(own) if own in top else 0

    @override
    def content(self) -> Content:
        key = self.tables[self.at]
        players = counted(self._ranking.players, "player")
        marks = Paragraph(marks_words(self.board.marks.goal(key)))
        if self.is_lines:
            return self._content_in_lines(players, marks)
        blocks = [self._periods(), Paragraph(self._verdict(), Tone.GOOD), self._results, marks]
        return [Heading("Hiscores"), Section(self._table_title(), blocks, players)]

    def _content_in_lines(self, players: str, marks: Paragraph) -> Content:
        """Each table has its own heading, so it is told whole, whatever it shares with the last."""
        key = self.tables[self.at]
        period = "" if key.day else f", {self._period.value.lower()}"
        order = "The lowest wins." if self.board.catalog.table(key).low_wins else ""
        heading = Heading(f"Hiscores of {self._table_title()}{period}", players)
        return [heading, Paragraph(order), self._results, marks, Paragraph(self._verdict())]

    def _table_title(self) -> str:
        key = self.tables[self.at]
        title = self.board.catalog.title(key)
        return (
            f"{title} (closed)" if self.board.catalog.table(key).closed and not key.day else title
        )

    def _periods(self) -> Choices:
        keys = {} if self.tables[self.at].day else _PERIOD_KEYS
        return Choices(
            [Choice(each.value, key, chosen=each is self._period) for key, each in keys.items()],
            "row",
        )

    @override
    def draw(self) -> None:
        screen = self.screen
        self._draw_side()
        x, y, width, _ = panel(screen, _MAIN, self._table_title())
        self._draw_periods(x, y)
        players = counted(self._ranking.players, "player")
        screen.write(x + width - len(players), y, players, Theme.LABEL)
        bots = sum(not entry.rank for entry in self.rows)
        for row in range(len(self.rows), TOP):
            screen.write(x, y + 1 + row, f"{row + 1 - bots:>4} {'· ' * 25}", Theme.FAINT)
        draw_table(screen, Box(x, y + 1, width, TOP), self._results)
        screen.write(x, y + TOP + 1, "─" * width, Theme.FRAME)
        goal = self.board.marks.goal(self.tables[self.at])
        if goal.marks:
            draw_words(screen, x + 1, y + TOP + 1, (" ", marks_words(goal), " "), width, Tone.LABEL)
        if goal.table.low_wins:
            screen.write(x + width - 15, y + TOP + 1, " lowest wins ", Theme.LABEL)
        screen.write(x, y + TOP + 2, clip(self._verdict(), width), Theme.GOOD)

    def _draw_periods(self, x: int, y: int) -> None:
        for period in self._periods().items:
            label = f"[{period.label}]" if period.chosen else f" {period.label} "
            self.screen.target(Box(x, y, len(label), 1), period.key)
            x = self.screen.write(x, y, label, Theme.FIELD if period.chosen else Theme.LABEL) + 1

    def _verdict(self) -> str:
        own = self._ranking.own
        goal = self.board.marks.goal(self.tables[self.at])
        table = goal.table
        if own and goal.marks:
            return self._standing_by_marks(own, goal)
        if own:
            rank = f"Your rank: {own.rank}, with {table.describe(own.score, own.second)}"
            has_room = len(rank) < 37 and not self.is_html
            return f"{rank}. S dares a friend" if has_room and self._is_sendable() else rank
        if isinstance(table, OwnTable):
            return "The door keeps these, under its characters' names."
        if table.closed:
            return "This table is closed: its rules have changed."
        if not self.node.caller.member:
            return "Guests aren't ranked. U on the main menu signs you up."
        if self._ranking.players:
            return "You have no score here yet."
        if self.rows and self.is_lines:
            return "Bots take no place, so first place is going free."
        return "First place is going free."

    def _standing_by_marks(self, own: Entry, goal: Goal) -> str:
        medal = goal.medal(own.score)
        score = goal.table.figure(own.score)
        won = f"Your rank: {own.rank}, with {medal.word}" if medal else f"Your best: {score}"
        return f"{won}." if medal is Medal.GOLD else f"{won}. {goal.target(own.score)}."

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
        inside = panel(self.screen, _SIDE, "◄ Tables ►")
        catalog = self.board.catalog
        top = self._side.index(self.at) - inside.height // 2
        top = max(0, min(top, len(self._side) - inside.height))
        for row, line in enumerate(self._side[top : top + inside.height]):
            if isinstance(line, str):
                text = catalog.doors[line].title
                style = int(Theme.HEADING)
            elif line == self.at:
                text = f"► {self._short_name(self.tables[line])}"
                style = Theme.CHOSEN
            else:
                text = f"  {self._short_name(self.tables[line])}"
                style = Theme.TEXT
            if isinstance(line, int):
                self.screen.target(
                    Box(inside.x, inside.y + row, inside.width, 1), partial(self._click, line)
                )
            self.screen.write(inside.x - 1, inside.y + row, f" {clip(text, 19):<19}", style)
