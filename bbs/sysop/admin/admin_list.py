"""A list that a sysop looks after, and the console's page for it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import click
from typing_extensions import override

from bbs.ansi import Box, Key
from bbs.board.play.board import Board
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.store import Db
from bbs.sysop.admin.act import Act, ConsoleKey
from bbs.sysop.commands import Group
from bbs.sysop.commands.report import Report
from bbs.sysop.session import ConsoleList, ConsoleSession
from bbs.text import Refused
from bbs.ui import (
    BODY,
    Binding,
    Block,
    Column,
    Content,
    Heading,
    Paragraph,
    Section,
    TableRow,
    Tone,
    Words,
    ask,
)
from bbs.ui.cells import length_of
from bbs.ui.content import text_of

T = TypeVar("T")
MAX_ROWS = 500
"""What a page loads at most. The commands list everything."""


class Search(NamedTuple):
    """The console's F, which asks for a name or a part of one."""

    filter: str
    """One of the first report's."""
    prompt: str


@dataclass(frozen=True, kw_only=True)
class AdminList(Generic[T]):
    """The console shows the rows of the first of `reports`."""

    name: str = ""
    """Of its group of commands."""
    about: str = ""
    reports: Sequence[Report[Any]] = ()
    actions: Sequence[Act | ConsoleKey] = ()

    title: str
    columns: Sequence[Column]
    cells: Callable[[Board, T], Sequence[Words]]
    empty: str
    detail: Callable[[Board, T], Words] | None = None
    """More about the chosen row, in a panel of `detail_rows` that scrolls."""
    detail_rows: int = 4
    summary: Callable[[Db], str] = lambda db: ""
    """A few words on all the rows, in the frame above them."""
    search: Search | None = None
    fetch: Callable[[ConsoleSession], Awaitable[Sequence[T]]] | None = None
    """For a page with rows that no command has, such as those only a running board knows."""

    def commands(self) -> list[click.Command]:
        """One for each report, and for each act that has a name."""
        acts = [each for each in self.actions if isinstance(each, Act) and each.name]
        return [*(report.command() for report in self.reports), *(act.command() for act in acts)]

    def group(self, *others: click.Command) -> Group:
        """Those commands and `others`, as `bbs NAME`."""
        return Group(self.name, self.about, commands=[*self.commands(), *others])

    async def open(self, session: ConsoleSession) -> None:
        """Show the console's page."""
        await _ListPage(session, session.node, self)


@dataclass
class _ListPage(ConsoleList[T]):
    """It reads its rows again after every action."""

    subject: AdminList[T]
    _wanted = ""
    _detail_top = 0

    @override
    async def load(self) -> None:
        self.title = self.subject.title
        self.columns = self.subject.columns
        self._summary = await self.board.read(self.subject.summary)
        fetch = self.subject.fetch
        self.adopt(await (fetch(self.board) if fetch else self.board.read(self._read_rows)))

    def _read_rows(self, db: Db) -> list[T]:
        search = self.subject.search
        filters = {search.filter: self._wanted} if search and self._wanted else {}
        rows = self.subject.reports[0].rows(db, self.board.board, limit=MAX_ROWS, **filters)
        return list(islice(rows, MAX_ROWS))

    @override
    def row(self, item: T) -> TableRow:
        return TableRow(self.subject.cells(self.board.board, item))

    @override
    def content(self) -> Content:
        detail = self._detail()
        box = BODY._replace(height=detail.box.y - BODY.y) if detail and detail.box else BODY
        rows = Section(self._summary, [self.table(self.subject.empty)], box=box)
        blocks: list[Block] = [Heading(self.title, "Sysop"), rows]
        return [*blocks, detail] if detail else blocks

    def _detail(self) -> Section | None:
        if not self.subject.detail:
            return None
        words = self.subject.detail(self.board.board, self.chosen) if self.rows else ""
        if self.node.plain and self.rows:
            return self._detail_in_lines(text_of(words))
        height = self.subject.detail_rows + 2
        box = Box(0, BODY.y + BODY.height - height, BODY.width, height)
        return Section("", [Paragraph(words, Tone.STRONG)], box=box, top=self._detail_top)

    def _detail_in_lines(self, text: str) -> Section | None:
        """It says whose it is. It is left out if the row, which lines never cut, has it all."""
        detail = " ".join(text.split())
        row = " ".join(" ".join(map(text_of, self.row(self.chosen).cells)).split())
        if detail in row:
            return None
        return Section("", [Paragraph(f"Number {self.picker.index + 1}: {detail}")])

    def _detail_length(self) -> int:
        detail = self._detail()
        return length_of(detail) if detail and not self.node.plain else 0

    @override
    def bindings(self) -> list[Binding]:
        keys = [self.moves()._replace(about="move", hinted=False)]
        if self._detail_length() > self.subject.detail_rows:
            keys.append(Binding("space", "read on", self._read_on))
        if search := self.subject.search:
            keys.append(Binding("f", "find", partial(self._find, search)))
        for action in self.subject.actions:
            if action.key and action.label:
                keys.append(self._binding(action))
        return keys

    def _binding(self, action: Act | ConsoleKey) -> Binding:
        if isinstance(action, Act):
            return self.on_row(action.key, action.label, partial(self._act, action.key))
        run = partial(action.run, self.board)
        if action.on_row:
            return self.on_row(action.key, action.label, run)
        return Binding(action.key, action.label, run)

    async def _act(self, key: str, row: T) -> None:
        acts = [each for each in self.subject.actions if isinstance(each, Act) and each.key == key]
        if not (act := next((each for each in acts if each.applies(row)), None)):
            raise Refused(acts[0].otherwise)
        await act.from_console(self.board, row)

    async def _find(self, search: Search) -> None:
        self._wanted = await ask(self.node, "Find", search.prompt, MAX_HANDLE_LENGTH) or ""

    def _read_on(self) -> None:
        self._detail_top += self.subject.detail_rows
        if self._detail_top >= self._detail_length():
            self._detail_top = 0

    @override
    async def press(self, key: Key) -> None:
        await super().press(key)
        if key == " ":
            return
        self._detail_top = 0
        if self.is_open and not self.moves().takes(key):
            await self.load()
