"""Row 24: the keys that work now, covered for a few seconds by any notice. It is private."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bbs.ansi import Box, Key, Screen, TextField, Theme, clip
from bbs.ansi.screen import HEIGHT, WIDTH, Row
from bbs.board.node.plain_view import PlainView
from bbs.runtime.clock import Clock, Timer
from bbs.ui import Binding
from bbs.ui.hint_row import Hints, hint_row, hints_of

NOTICE_SECONDS = 4
MESSAGE_SECONDS = 7
MAX_WAITING = 10
_TALK_WIDTH = 50
_SEND = Box(57, HEIGHT - 1, 10, 1)
_CANCEL = Box(69, HEIGHT - 1, 10, 1)
TALK_TARGETS = (_SEND, "enter"), (_CANCEL, "esc")
"""What can be clicked while a line of talk is being typed."""


class _Message(NamedTuple):
    """A line from somebody else, and the key that it names, if any."""

    text: str
    key: str = ""
    is_alert: bool = False


class BottomRow:
    """Shows, in order of right: a line being typed, a notice or message, the hints."""

    def __init__(self, clock: Clock, redraw: Callable[[], None]) -> None:
        self._plain: PlainView | None = None
        self._clock = clock
        self._redraw = redraw
        self.talk: TextField | None = None
        """A line being typed to a match."""
        self._notice: Row | None = None
        self._timer: Timer | None = None
        self._words = ""
        self._bindings: Sequence[Binding] = ()
        self._hints: Hints = ()
        self._hint_row: Row | None = None
        self._key_style = Theme.KEY
        self._key_since_notice = False
        self._held = False
        self._message: _Message | None = None
        self._messages: deque[_Message] = deque(maxlen=MAX_WAITING)

    def send_to(self, plain: PlainView | None) -> None:
        """Plain mode has no bottom row. It is given each notice and message as it comes."""
        self._plain = plain
        if plain:
            self._put_message_back()
            self._notice = None
            while self._messages:
                plain.say(self._messages.popleft().text)

    def notice(self, text: str) -> None:
        """An answer to a key, shown at once. A message that it covers comes back afterwards."""
        if self._plain:
            self._plain.notice(text)
            return
        if self._message and self._message.is_alert:
            return
        self._put_message_back()
        self._key_since_notice = False
        self._cover(text, Theme.NOTICE, NOTICE_SECONDS)

    def withdraw_notice(self) -> None:
        """For a refusal that no longer holds."""
        if not self._message:
            self._notice = None

    def message(self, text: str, key: str = "") -> None:
        """From someone else, so it waits its turn and is not lost. A phone offers `key`."""
        self._messages.append(_Message(text, key))
        if not (self._message or self._held):
            self._next()

    def alert(self, text: str) -> None:
        """A message that goes first, and that no notice covers."""
        self._put_message_back()
        self._messages.appendleft(_Message(text, is_alert=True))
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
        """Whether the keys are in view, with no notice or talk over them."""
        return not (self.talk or self._notice)

    @property
    def words(self) -> str:
        """The notice or the message that is showing, if one is."""
        return self._words if self._notice else ""

    @property
    def offered_key(self) -> str:
        """The key that the message which is showing names, if it names one."""
        return self._message.key if self._message else ""

    @property
    def has_waiting_messages(self) -> bool:
        """Whether messages are queued behind the one in view."""
        return bool(self._messages)

    def key_pressed(self) -> None:
        """Notes that the caller has pressed a key since the last notice."""
        self._key_since_notice = True

    def close(self) -> None:
        """Drops all that waits and stops the timer, at the end of the call."""
        self._messages.clear()
        self._message = None
        self._notice = None
        self._bindings = ()
        self._redraw = lambda: None
        self._plain = None
        if self._timer:
            self._timer.cancel()

    def draw(
        self, bindings: Sequence[Binding], under: Row, watchers: int
    ) -> tuple[Row, tuple[int, int] | None]:
        """The row, and the cursor if it is in it. With no hints, what is `under` shows."""
        if bindings is not self._bindings or self._key_style != Theme.KEY:
            self._adopt(bindings)
        if self.talk:
            strip = Screen(WIDTH, 1)
            self.talk.draw(strip, strip.write(0, 0, " Say: ", Theme.HEADING), 0, _TALK_WIDTH)
            strip.write(_SEND.x, 0, "Enter send", Theme.LABEL)
            strip.write(_CANCEL.x, 0, "Esc cancel", Theme.LABEL)
            return strip.rows[0], strip.cursor and (strip.cursor[0], HEIGHT - 1)
        row = self._notice or self._hint_row or under
        if watchers and not self._notice:
            strip = Screen(WIDTH, 1)
            label = f" {watchers} watching "
            strip.rows[0][:] = row
            strip.write(WIDTH - 1 - len(label), 0, label, Theme.CHOSEN)
            row = strip.rows[0]
        return row, None

    def _adopt(self, bindings: Sequence[Binding]) -> None:
        hints = hints_of(bindings)
        # A key has led somewhere new, whose keys matter more than an answer to an earlier one.
        if hints != self._hints and self._key_since_notice and not self._message:
            self._notice = None
        self._bindings = bindings
        self._hints = hints
        self._key_style = Theme.KEY
        self._hint_row = hint_row(hints, Theme.KEY) if hints else None

    def _put_message_back(self) -> None:
        if self._message:
            self._messages.appendleft(self._message)
        self._message = None

    def _cover(self, text: str, style: int, seconds: float) -> None:
        strip = Screen(WIDTH, 1)
        strip.write(0, 0, f" {clip(text, WIDTH - 2)}".ljust(WIDTH - 1), style)
        self._notice = strip.rows[0]
        self._words = text
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, self._next)

    def _next(self) -> None:
        self.send_to(self._plain)
        self._message = self._messages.popleft() if self._messages and not self._held else None
        self._notice = None
        if self._message:
            seconds = NOTICE_SECONDS if self._messages else MESSAGE_SECONDS
            self._cover(self._message.text, Theme.FIELD, seconds)
        self._redraw()
