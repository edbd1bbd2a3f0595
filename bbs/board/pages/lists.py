"""Pages that a caller moves through: rows to choose from, entries with keys, and long texts."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from bbs.ansi import Box, Key, Picker
from bbs.ansi.keys import Wheel
from bbs.board.pages.binding import Binding
from bbs.board.pages.page import B, Page

T = TypeVar("T")
_MOVES = {name: Key(name) for name in ("up", "down", "pgup", "pgdn", "home", "end")}
_WHEEL_LINES = 3


class List(Page[B], Generic[B, T]):
    """Rows, of which one is chosen."""

    area: Box
    """Where the rows are drawn, one to a line."""
    rows: Sequence[T] = ()
    opens_at_a_click = False
    """Otherwise one click chooses a row, and another is Enter."""

    def line(self, row: T) -> str:
        raise NotImplementedError

    @cached_property
    def picker(self) -> Picker:
        return Picker(0, self.area.height)

    @property
    def chosen(self) -> T:
        return self.rows[self.picker.index]

    def adopt(self, rows: Sequence[T], *, follow: bool = False) -> None:
        """With `follow` the highlight stays on its row, wherever that has moved to."""
        at = rows.index(self.chosen) if follow and self.rows and self.chosen in rows else None
        self.rows, self.picker.count = rows, len(rows)
        self.picker.index = max(0, min(self.picker.index, len(rows) - 1)) if at is None else at

    def moves(self, label: str = "move") -> Binding:
        return Binding(_MOVES, label, self.picker.press)

    def on_row(self, keys: str, label: str, act: Callable[[T], object], about: str = "") -> Binding:
        """A key that acts on the chosen row, if there is one."""
        return Binding(keys, label, lambda: self.rows and act(self.chosen), about)

    def offer_targets(self) -> None:
        self.picker.target(self.screen, self.area, at_once=self.opens_at_a_click)

    async def press(self, key: Key) -> None:
        # Keys wrap round at the ends, which a spun wheel must not.
        last = 0 if key == "up" else len(self.rows) - 1
        if not (isinstance(key, Wheel) and self.picker.index == last):
            await super().press(key)

    def draw_rows(self) -> None:
        for offset, at in self.picker.visible():
            self.picker.draw_row(self.screen, self.area, offset, at, self.line(self.rows[at]))


class Menu(List[B, Binding]):
    """Each row is a binding. It runs at its own key, or at Enter while it is chosen."""

    opens_at_a_click = True

    async def press(self, key: Key) -> None:
        for at, entry in enumerate(self.rows):
            if entry.takes(key.lower()):
                self.picker.index = at
                return await entry.run("")
        return await super().press(key)

    def choice(self, keys: str, label: str) -> Binding:
        return self.on_row(keys, label, lambda entry: entry.run(""))


class Text(Page[B]):
    """`length` lines, of which `height` show, starting at `top`."""

    height: int
    length = top = 0

    def scrolls(self, hinted: object = True) -> Binding:
        leaf = self.height if self.height < 20 else self.height - 2
        steps = {"up": -1, "down": 1, "pgup": -leaf, "pgdn": leaf, "space": leaf}
        steps |= {"home": -self.length, "end": self.length}
        return Binding(steps, "scroll", self.scroll, "Scroll; Space goes a screen on", hinted)

    async def press(self, key: Key) -> None:
        for _ in range(_WHEEL_LINES if isinstance(key, Wheel) else 1):
            await super().press(key)

    def scroll(self, lines: int) -> None:
        self.top = max(0, min(self.top + lines, self.length - self.height))
