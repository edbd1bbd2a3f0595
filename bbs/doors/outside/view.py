"""Somebody else's door, seen as a screen and a keyboard. It needn't run on this machine."""

from collections.abc import Callable, Sequence

from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.ansi.art.canvas import Canvas, Wrap
from bbs.ansi.art.reader import Effects, Reader
from bbs.ansi.glyphs import Charset
from bbs.ansi.screen import Row
from bbs.doors.outside.terminal import COLUMNS, ROWS, TERMINALS
from bbs.runtime.clock import Clock, Timer

_UNDECIDED_SECONDS = 0.05
_BLANK_CODES = b"\0 \xff"
_PAPER = 0x7000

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
        self._reader = Reader(charset, _GrowingCanvas(wrap))
        self._decision: Timer | None = None

    @property
    def screen(self) -> Screen:
        """What the door has drawn, made to fit the board's rows."""
        screen = self._reader.screen
        return screen if screen.height == ROWS else _folded(screen)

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
        self._send(self._terminal.encode(key, self._reader.application_keys))

    def close(self) -> None:
        """Cancels the wait for the rest of a sequence."""
        if self._decision:
            self._decision.cancel()

    def _apply(self, effects: Effects) -> None:
        if effects.answers:
            self._send(effects.answers)
        self._on_change(self.screen, effects.sounds)


class _GrowingCanvas(Canvas):
    """Has 24 rows, as the door was told, until the door moves to a PC's 25th."""

    @override
    def go(self, x: int, y: int) -> None:
        if y == self.height == ROWS:
            self.screen.rows += Screen(COLUMNS, 1).rows
            self.screen.height = self.height = ROWS + 1
            if self.bottom == ROWS - 1:
                self.bottom += 1
        super().go(x, y)


def _folded(tall: Screen) -> Screen:
    """24 of 25 rows. An empty one goes, or else one that repeats its neighbour, or else the top."""
    rows = tall.rows
    cursor = tall.cursor
    order = [y for y in (ROWS, 0, *range(ROWS - 1, 0, -1)) if not cursor or y != cursor[1]]
    spare = [y for y in order if _is_empty(rows[y])]
    spare = spare or [y for y in order if y and rows[y] == rows[y - 1]]
    dropped = spare[0] if spare else min(order)
    screen = Screen(COLUMNS, 0)
    screen.rows = rows[:dropped] + rows[dropped + 1 :]
    screen.height = ROWS
    screen.cursor = cursor and (cursor[0], cursor[1] - (cursor[1] > dropped))
    return screen


def _is_empty(row: Row) -> bool:
    return all(cell & 0xFF in _BLANK_CODES and not cell & _PAPER for cell in row)
