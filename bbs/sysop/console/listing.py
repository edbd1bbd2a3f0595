"""The console's usual page: a list, a closer look at the chosen row, and keys that act."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bbs.ansi import Box, Key, Theme, panel, wrap
from bbs.board.pages import Binding, List, draw_heading, tell
from bbs.store import StoreError
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_ROWS = 500
"""What a page loads at most. The commands list everything."""


class RowAction(NamedTuple):
    """A binding whose action is given the chosen row. Destructive ones ask first."""

    key: str
    label: str
    run: Callable[[Any], Awaitable[object]]


class ConsoleList(List[ConsoleSession, T]):
    """Whatever the sysop asks for and can't have is explained in a window."""

    activity = "Sysop"

    async def refuse(self, reason: str) -> None:
        await tell(self.node, "Not done", reason)

    async def press(self, key: Key) -> None:
        try:
            await super().press(key)
        except (StoreError, OSError) as error:
            log.error("a console action failed: %s", error)
            raise Refused(f"The disk or the database failed: {error}") from None


@dataclass(kw_only=True)
class Listing(ConsoleList[T], Generic[T]):
    """Made with a session and its node, and then awaited."""

    title: str
    columns: str
    fetch: Callable[[], Awaitable[Sequence[T]]]
    """Called again after every action."""
    describe: Callable[[T], str]
    """74 columns."""
    actions: Sequence[RowAction | Binding]
    empty: str
    detail: Callable[[T], str] | None = None
    """Plain text, wrapped into a panel under the list."""
    detail_rows: int = 4

    async def load(self) -> None:
        self.area = Box(2, 5, 76, 15 - self.detail_rows if self.detail else 17)
        self.adopt(await self.fetch())

    def bindings(self) -> list[Binding]:
        own = (self.on_row(*each) if isinstance(each, RowAction) else each for each in self.actions)
        return [self.moves()._replace(about="move", hinted=False), *own]

    async def press(self, key: Key) -> None:
        await super().press(key)
        if self.is_open and not self.moves().takes(key):
            await self.load()

    def line(self, row: T) -> str:
        return self.describe(row)

    def draw(self) -> None:
        screen, area = self.screen, self.area
        draw_heading(screen, self.title, "Sysop")
        panel(screen, Box(0, 3, 80, area.height + 3))
        screen.write(area.x + 2, area.y - 1, self.columns, Theme.LABEL)
        if not self.rows:
            screen.centre(area.y + area.height // 2, self.empty, Theme.TEXT)
        self.draw_rows()
        if self.detail:
            x, y, width, height = panel(screen, Box(0, area.height + 6, 80, self.detail_rows + 2))
            text = self.detail(self.chosen) if self.rows else ""
            for row, line in enumerate(wrap(text, width)[:height]):
                screen.write(x, y + row, line, Theme.STRONG)
