"""Row 24: the keys that work now, covered for a few seconds by any notice. It is private."""

from collections import deque
from collections.abc import Callable

from bbs.ansi import Key, Screen, TextField, Theme, clip
from bbs.ansi.hints import hint_row
from bbs.ansi.screen import HEIGHT, WIDTH, Row
from bbs.runtime.clock import Clock, Timer

NOTICE_SECONDS, MESSAGE_SECONDS = 4, 7
MAX_WAITING = 10


class BottomRow:
    """Shows, in order of right: a line being typed, a notice or message, the hints."""

    def __init__(self, clock: Clock, redraw: Callable[[], None]) -> None:
        self._clock, self._redraw = clock, redraw
        self.talk: TextField | None = None
        """A line being typed to a match."""
        self._notice: Row | None = None
        self._timer: Timer | None = None
        self._hints = self._alert = ""
        self._key_since_notice = self._held = False
        self._message: str | None = None
        self._messages: deque[str] = deque(maxlen=MAX_WAITING)

    def notice(self, text: str) -> None:
        """An answer to a key, shown at once. A message that it covers comes back afterwards."""
        if self._message and self._message == self._alert:
            return
        self._put_message_back()
        self._key_since_notice = False
        self._cover(text, Theme.NOTICE, NOTICE_SECONDS)

    def withdraw_notice(self) -> None:
        """For a refusal that no longer holds."""
        if not self._message:
            self._notice = None

    def message(self, text: str) -> None:
        """From someone else, so it waits its turn and is not lost."""
        self._messages.append(text)
        if not (self._message or self._held):
            self._next()

    def alert(self, text: str) -> None:
        """A message that goes first, and that no notice covers."""
        self._put_message_back()
        self._alert = text
        self._messages.appendleft(text)
        self._next()

    def hold(self, held: bool) -> None:
        """While there is no line, messages wait."""
        self._held = held
        self._put_message_back()
        self._next()

    def type_talk(self, key: Key) -> str:
        """Give `key` to the line being typed. Returns that line once Enter has sent it."""
        field = self.talk
        assert field
        field.press(key)
        if key in ("enter", "esc"):
            self.talk = None
        return field.text.strip() if key == "enter" else ""

    @property
    def shows_hints(self) -> bool:
        return not (self.talk or self._notice)

    @property
    def has_waiting_messages(self) -> bool:
        return bool(self._messages)

    def key_pressed(self) -> None:
        self._key_since_notice = True

    def close(self) -> None:
        self._messages.clear()
        self._message = self._notice = None
        self._redraw = lambda: None
        if self._timer:
            self._timer.cancel()

    def draw(self, hints: str, under: Row, watchers: int) -> tuple[Row, tuple[int, int] | None]:
        """The row, and the cursor if it is in it. With no hints, what is `under` shows."""
        # A key has led somewhere new, whose keys matter more than an answer to an earlier one.
        if hints != self._hints and self._key_since_notice and not self._message:
            self._notice = None
        self._hints = hints
        if self.talk:
            strip = Screen(WIDTH, 1)
            self.talk.draw(strip, strip.write(0, 0, " Say: ", Theme.HEADING), 0, 62)
            strip.write(69, 0, "Esc cancel", Theme.LABEL)
            return strip.rows[0], strip.cursor and (strip.cursor[0], HEIGHT - 1)
        row = self._notice or (hint_row(hints, Theme.KEY) if hints else under)
        if watchers and not self._notice:
            strip, label = Screen(WIDTH, 1), f" {watchers} watching "
            strip.rows[0][:] = row
            strip.write(WIDTH - 1 - len(label), 0, label, Theme.CHOSEN)
            row = strip.rows[0]
        return row, None

    def _put_message_back(self) -> None:
        if self._message:
            self._messages.appendleft(self._message)
        self._message = None

    def _cover(self, text: str, style: int, seconds: float) -> None:
        strip = Screen(WIDTH, 1)
        strip.write(0, 0, f" {clip(text, WIDTH - 2)}".ljust(WIDTH - 1), style)
        self._notice = strip.rows[0]
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, self._next)

    def _next(self) -> None:
        self._message = self._messages.popleft() if self._messages and not self._held else None
        self._notice = None
        if self._message:
            seconds = NOTICE_SECONDS if self._messages else MESSAGE_SECONDS
            self._cover(self._message, Theme.FIELD, seconds)
        self._redraw()
