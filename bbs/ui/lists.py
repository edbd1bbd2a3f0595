"""Pages that a caller moves through: rows to choose from, entries with keys, and long texts."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from typing_extensions import override

from bbs.ansi import Box, Key
from bbs.ansi.keys import Wheel
from bbs.ui.bindings import MOVES, Binding
from bbs.ui.cells import draw_table
from bbs.ui.content import Column, Cursor, DataTable, TableRow
from bbs.ui.page import Page

T = TypeVar("T")
_WHEEL_LINES = 3


class RowsOnDemand(Sequence[TableRow], Generic[T]):
    """A list may have hundreds of rows, of which a terminal shows a dozen."""

    def __init__(self, items: Sequence[T], row: Callable[[T], TableRow]) -> None:
        self._items = items
        self._row = row

    @override
    def __len__(self) -> int:
        return len(self._items)

    @override
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return RowsOnDemand(self._items[index], self._row)
        return self._row(self._items[index])


class ListPage(Page, Generic[T]):
    """Rows, of which one is chosen. Give `columns` and `row`, and put `table()` in the content."""

    columns: Sequence[Column] = (Column(),)
    rows: Sequence[T] = ()
    opens_at_a_click = False
    """Otherwise one click chooses a row, and another is Enter."""

    def row(self, item: T) -> TableRow:
        """The words for one of `rows`."""
        raise NotImplementedError

    def table(self, empty: str = "") -> DataTable:
        """All the rows, as content."""
        return DataTable(self.columns, RowsOnDemand(self.rows, self.row), empty, self.picker)

    @cached_property
    def picker(self) -> Cursor:
        """The highlight. Its height is set as the rows are drawn."""
        return Cursor(0, 1)

    @property
    def chosen(self) -> T:
        """The highlighted row. There must be one."""
        return self.rows[self.picker.index]

    def adopt(self, rows: Sequence[T], *, follow: bool = False) -> None:
        """Show these. With `follow` the highlight stays on its row, wherever that has moved to."""
        if follow and self.rows and self.chosen in rows:
            self.picker.index = rows.index(self.chosen)
        self.rows = rows
        self.picker.count = len(rows)
        self.picker.index = max(0, min(self.picker.index, len(rows) - 1))

    def moves(self, label: str = "move") -> Binding:
        """The keys that move the highlight."""
        return Binding(MOVES, label, self.picker.press)

    def on_row(self, keys: str, label: str, act: Callable[[T], object], about: str = "") -> Binding:
        """A key that acts on the chosen row, if there is one."""
        has_rows = bool(self.rows)
        return Binding(keys, label, lambda: self.rows and act(self.chosen), about, button=has_rows)

    def draw_rows(self, area: Box) -> None:
        """For a page that draws itself: put the table in `area`."""
        draw_table(self.screen, area, self.table())

    @override
    def offer_targets(self) -> None:
        if self.picker.area:
            self.picker.target(self.screen, self.picker.area, at_once=self.opens_at_a_click)

    @override
    async def press(self, key: Key) -> None:
        # Keys wrap round at the ends, which a spun wheel must not.
        last = 0 if key == "up" else len(self.rows) - 1
        if not (isinstance(key, Wheel) and self.picker.index == last):
            await super().press(key)


class MenuPage(ListPage[Binding]):
    """Each row is a binding. It runs at its own key, or at Enter while it is chosen."""

    opens_at_a_click = True

    @override
    async def press(self, key: Key) -> None:
        for at, entry in enumerate(self.rows):
            if entry.takes(key):
                self.picker.index = at
                await entry.run(key)
                return
        await super().press(key)

    def choice(self, keys: str, label: str) -> Binding:
        """A key that runs the chosen entry."""
        return self.on_row(keys, label, lambda entry: entry.run(""))


class TextPage(Page):
    """`length` lines, of which `height` show, starting at `top`."""

    height: int
    length = 0
    top = 0

    def scrolls(self, hinted: object = True) -> Binding:
        """The keys that scroll. A whole screen keeps two lines of the last in view."""
        leaf = self.height if self.height < 20 else self.height - 2
        steps = {"up": -1, "down": 1, "pgup": -leaf, "pgdn": leaf, "space": leaf}
        steps |= {"home": -self.length, "end": self.length}
        return Binding(steps, "scroll", self.scroll, "Scroll; Space goes a screen on", hinted)

    @override
    async def press(self, key: Key) -> None:
        for _ in range(_WHEEL_LINES if isinstance(key, Wheel) else 1):
            await super().press(key)

    def scroll(self, lines: int) -> None:
        """Move down by `lines`, or up if it is negative, as far as there is text."""
        self.top = max(0, min(self.top + lines, self.length - self.height))
