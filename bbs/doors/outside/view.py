"""Somebody else's door, seen as a screen and a keyboard. It needn't run on this machine."""

from collections.abc import Callable, Sequence

from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.ansi.art.canvas import Canvas, Wrap
from bbs.ansi.art.reader import Effects, Reader
from bbs.ansi.glyphs import Charset
from bbs.ansi.screen import Row
from bbs.doors.outside.folding import folded
from bbs.doors.outside.scrollback import Scrollback
from bbs.doors.outside.terminal import COLUMNS, ROWS, TERMINALS
from bbs.runtime.clock import Clock, Timer

_UNDECIDED_SECONDS = 0.05

OnChange = Callable[[Screen, Sequence[Sound]], None]


class DoorView:
    """`feed` it the door's output. Keys, and the answers to its queries, go to `send`."""

    def __init__(
        self, charset: Charset, clock: Clock, send: Callable[[bytes], None], on_change: OnChange
    ) -> None:
        self._terminal = TERMINALS[charset]
        self._clock = clock
        self._send = send
        self._on_change = on_change
        wrap = Wrap.LATE if charset is Charset.UTF8 else Wrap.AT_ONCE
        self.scrollback = Scrollback()
        self._canvas = _DoorCanvas(wrap, self.scrollback)
        self._reader = Reader(charset, self._canvas)
        self._decision: Timer | None = None

    @property
    def screen(self) -> Screen:
        """What the door has drawn, made to fit the board's rows."""
        screen = self._reader.screen
        return screen if screen.height == ROWS else folded(screen)

    @property
    def has_overflowed(self) -> bool:
        """Whether its answer to the last key was too long. A curses program pages for itself."""
        return self.scrollback.has_overflowed and not self._reader.application_keys

    @property
    def unfinished_row(self) -> str:
        """What the door has printed on its latest row, if it has yet to leave that."""
        return self._canvas.unfinished_row()

    def read_rows(self, on_row: Callable[[str], None], is_wanted: Callable[[], bool]) -> None:
        """Has the text of each printed row passed on, as the door leaves it."""
        self._canvas.on_row = on_row
        self._canvas.wants_rows = is_wanted

    def feed(self, data: bytes) -> None:
        """Reads some of the door's output."""
        self.close()
        self._apply(self._reader.feed(data))
        if self._reader.undecided:
            self._decision = self._clock.call_later(
                _UNDECIDED_SECONDS, lambda: self._apply(self._reader.flush())
            )

    def press(self, key: str) -> None:
        """Sends the door a key."""
        self.scrollback.begin_answer(self._canvas.y - self._canvas.top)
        self._send(self._terminal.encode(key, self._reader.application_keys))

    def close(self) -> None:
        """Cancels the wait for the rest of a sequence."""
        if self._decision:
            self._decision.cancel()

    def _apply(self, effects: Effects) -> None:
        if effects.answers:
            self._send(effects.answers)
        self._on_change(self.screen, effects.sounds)


class _DoorCanvas(Canvas):
    """Has 24 rows, as the door was told, until the door moves to a PC's 25th.

    The rows that leave it go to a scrollback.
    """

    def __init__(self, wrap: Wrap, scrollback: Scrollback) -> None:
        super().__init__(wrap)
        self._scrollback = scrollback
        self.on_row: Callable[[str], None] = lambda text: None
        self.wants_rows: Callable[[], bool] = lambda: False
        self._printing_on: Row | None = None

    def unfinished_row(self) -> str:
        if self._printing_on is None:
            return ""
        strip = Screen(COLUMNS, 0)
        strip.rows = [self._printing_on]
        return strip.text()

    def _finish_row(self) -> None:
        if self._printing_on is not None and self.wants_rows():
            self.on_row(self.unfinished_row())
        self._printing_on = None

    @override
    def _row(self, y: int) -> Row:
        """Everything that changes a row asks for it here."""
        row = super()._row(y)
        if row is not self._printing_on:
            self._finish_row()
            self._printing_on = row
        return row

    @override
    def line_feed(self) -> None:
        self._finish_row()
        super().line_feed()

    @override
    def scroll(self, lines: int, top: int) -> None:
        if lines > 0 and top == self.top:
            self._scrollback.add_scrolled(self.screen.rows[top : min(top + lines, self.bottom + 1)])
        super().scroll(lines, top)

    @override
    def erase_rows(self, start: int, stop: int) -> None:
        if (start, stop) == (0, self.height):
            self._scrollback.add_cleared(self.screen.rows)
        super().erase_rows(start, stop)

    @override
    def go(self, x: int, y: int) -> None:
        if y == self.height == ROWS:
            self.screen.rows += Screen(COLUMNS, 1).rows
            self.screen.height = self.height = ROWS + 1
            if self.bottom == ROWS - 1:
                self.bottom += 1
        super().go(x, y)
