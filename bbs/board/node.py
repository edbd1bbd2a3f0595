"""A caller's visit to the board. It outlives its line, and it is the kit's `Session`."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from bbs.ansi import Key, Pasted, Screen, Sound, Theme, popup, wrap
from bbs.ansi.glyphs import Charset
from bbs.ansi.screen import Row
from bbs.ansi.sound import SoundMode
from bbs.board.bottom_row import BottomRow
from bbs.board.preferences import MOST_TERMINALS, Preferences
from bbs.board.terminal import Terminal
from bbs.clock import Clock
from bbs.doors.kit import read_pages
from bbs.net.rates import Bucket, Rate

if TYPE_CHECKING:
    from bbs.board.caller import Caller
    from bbs.board.play.feed import Feed

# Room for a pasted file of 64 KiB. A screen takes a paste in bulk, so the rate doesn't slow it.
MOST_WAITING_KEYS = 100_000
KEY_RATE = Rate(burst=2000, per_second=60)
_MOST_SOUNDS = 16
_BEAT = 0.05

SAVED = "Your games are saved."
"""Goes in a farewell. It is taken out again wherever it turns out not to be true."""


class ToMenu(BaseException):
    """Ctrl+X. Not an Exception, so that a door's own error handling can't swallow it."""


class Node:
    def __init__(self, clock: Clock, terminal: Terminal, caller: "Caller") -> None:
        self.clock, self.caller = clock, caller
        self.number = 0
        """0 until the caller has logged in."""
        self.screen = Screen()
        self.overlay: Screen | None = None
        self.hints = ""
        self.help: Sequence[str] = ()
        self.helps_read = 0
        self.bottom = BottomRow(clock, self.show)
        self.activity = "Logging in"
        self.door: str | None = None
        self.feed: Feed | None = None
        self.raw = False
        """Whether a door gets the keys that are otherwise the board's."""
        self.in_console = False
        self.occupied = False
        """Watching or transferring, and so not idle however long no key comes."""
        self.active_at = clock.monotonic()
        self.dropped_at: float | None = None
        self.task: asyncio.Task[None] | None = None
        self.farewell: str | None = None
        """Set once the node is ending."""
        self.terminal: Terminal | None = terminal
        self.address, self.transport = terminal.line.address, terminal.line.transport
        self._keys: deque[Key] = deque()
        self._key_budget = Bucket(KEY_RATE, asyncio.get_running_loop().time())
        self._last_key = ""
        self._evicted = False
        self._sounds: list[Sound] = []
        self._waiter: asyncio.Future[None] | None = None
        self._line_watchers: list[Callable[[], None]] = []
        terminal.owner = self

    # What the caller sees and hears

    def notice(self, text: str) -> None:
        self.bottom.notice(text)

    def play(self, sounds: Iterable[Sound]) -> None:
        self._sounds += sounds
        del self._sounds[:-_MOST_SOUNDS]

    def show(self) -> None:
        sounds, self._sounds = self._sounds, []
        if self.terminal and not self._evicted:
            screen = self.overlay or self.screen
            watchers = len(self.feed.watchers) if self.feed else 0
            row, cursor = self.bottom.draw(self.hints, screen.rows[-1], watchers)
            mode = self.sound_mode if sounds else SoundMode.OFF
            self.terminal.show([*screen.rows[:-1], row], cursor or screen.cursor, sounds, mode)

    @property
    def plays_music(self) -> bool:
        musical = ("syncterm", *self.caller.preferences.musical_terminals)
        return self.terminal is not None and self.terminal.name in musical

    @property
    def sound_mode(self) -> SoundMode:
        mode = self.caller.preferences.sound or SoundMode.SPEAKER
        return SoundMode.OFF if mode is SoundMode.SPEAKER and not self.plays_music else mode

    def cycle_sound(self) -> None:
        modes = list(SoundMode)[not self.plays_music :]
        mode = modes[(modes.index(self.sound_mode) + 1) % len(modes)]
        self.prefer(replace(self.caller.preferences, sound=mode))
        self.notice(f"Sound: {mode}")

    def toggle_watchable(self) -> None:
        allowed = not self.caller.preferences.watchable
        self.prefer(replace(self.caller.preferences, watchable=allowed))
        self.notice("Others may watch you play." if allowed else "Nobody can watch you play now.")

    def choose_charset(self, charset: Charset | None) -> None:
        """None goes back to what was detected."""
        if self.terminal:
            chosen = {**self.caller.preferences.charsets}
            chosen.pop(self.terminal.name, None)
            chosen |= {self.terminal.name: charset} if charset else {}
            kept = dict(list(chosen.items())[-MOST_TERMINALS:])
            self.prefer(replace(self.caller.preferences, charsets=kept))

    def prefer(self, preferences: Preferences) -> None:
        """The board stores a member's changed preferences within a second."""
        self.caller.preferences = preferences
        if terminal := self.terminal:
            terminal.use(preferences.charsets.get(terminal.name, terminal.detected))
        if self.feed:
            self.feed.publish()

    # Keys

    async def key(self) -> Key:
        while (key := await self.event()) is None:
            pass
        return key

    async def event(self, seconds: float | None = None) -> Key | None:
        """The next key. None after `seconds`, after `wake`, or if the board took the key."""
        if self.farewell is not None:
            # An error raised on the way out can replace the cancellation and then be handled.
            await asyncio.sleep(0)
            raise asyncio.CancelledError
        if self._keys:
            # Other nodes get a turn between the keys of a burst.
            await asyncio.sleep(0)
        else:
            self.show()
            await self._wait(seconds)
        if self._keys and (wait := self._spend_a_key()):
            self.show()
            await asyncio.sleep(wait)
        return await self._screened(self._keys.popleft()) if self._keys else None

    def typed_ahead(self) -> list[Key]:
        """Ctrl+X and what follows it stay behind, so that discarding keys can't trap anyone."""
        keys = []
        while self._keys and self._keys[0] != "ctrl+x":
            keys.append(self._keys.popleft())
        return keys

    def wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def send_to_menu(self) -> None:
        """Until the node is there, its line is shown nothing more of where it was."""
        self._keys, self._evicted = deque([Key("ctrl+x")]), True
        self.wake()

    async def _wait(self, seconds: float | None) -> None:
        self._waiter = asyncio.get_running_loop().create_future()
        timer = None if seconds is None else self.clock.call_on_beat(seconds, _BEAT, self.wake)
        try:
            await self._waiter
        finally:
            if timer:
                timer.cancel()

    def _spend_a_key(self) -> float:
        """How long the next key must wait, so that no caller can keep the core to themselves."""
        now = asyncio.get_running_loop().time()
        wait = self._key_budget.wait(now)
        self._key_budget.spend(now)
        return wait

    async def _screened(self, key: Key) -> Key | None:
        if isinstance(key, Pasted) and not (self.door or self._typing):
            # A paste is text. Where none is being typed, its letters must not act as commands.
            while self._keys and isinstance(self._keys[0], Pasted):
                self._keys.popleft()
            return None
        previous, self._last_key = self._last_key, key
        self.bottom.key_pressed()
        if key == "ctrl+x" and (previous == key or not self.raw):
            self._last_key, self._evicted = "", False
            raise ToMenu
        if self.raw and not self.overlay:
            if key == "ctrl+x":
                self.notice("Ctrl+X again leaves this door.")
            return key
        return None if await self._obeyed(key) else key

    async def _obeyed(self, key: Key) -> bool:
        """Act on a key that works everywhere, and say whether it was one."""
        if key == "ctrl+g":
            self.cycle_sound()
        elif key == "ctrl+o":
            self.toggle_watchable()
        elif key == "ctrl+l" and self.terminal:
            self.terminal.repaint()
        elif key in ("?", "f1") and self.help and not self._typing:
            self.helps_read += 1
            with self.helped_by(()) as pages:
                await read_pages(self, "Help", pages)
        else:
            return False
        return True

    @property
    def _typing(self) -> bool:
        return bool(self.bottom.talk or (self.overlay or self.screen).cursor)

    @contextmanager
    def helped_by(self, pages: Sequence[str]) -> Iterator[Sequence[str]]:
        """Put other help behind `?` for a while. Yields the pages that were there."""
        before, self.help = self.help, pages
        try:
            yield before
        finally:
            self.help = before

    @contextmanager
    def doing(self, activity: str, *, occupied: bool = False) -> Iterator[None]:
        """What who's on says of this node for a while."""
        before = self.activity, self.occupied
        self.activity, self.occupied = activity, occupied
        try:
            yield
        finally:
            self.activity, self.occupied = before
            if occupied:
                self.active_at = self.clock.monotonic()

    # The line

    def pressed(self, keys: list[Key]) -> None:
        self._keys += keys
        self.active_at = self.clock.monotonic()
        if len(self._keys) > MOST_WAITING_KEYS and self.terminal:
            self._keys.clear()
            self.terminal.line.wire.cut("a flood of keys")
        self.wake()

    def terminal_changed(self) -> None:
        self.prefer(self.caller.preferences)
        if self.terminal and self.terminal.too_small:
            columns, rows = self.terminal.line.size
            self.notice(f"Window is {columns}x{rows}; the board needs 80x24.")
        self.show()

    def line_dropped(self) -> None:
        self.terminal, self.dropped_at = None, self.clock.monotonic()
        if self.caller.member is None or not self.number:
            self.end("")
        self._line_changed()

    def take_line(self, other: "Node") -> None:
        """Move `other`'s line to this node, which carries on where it was."""
        terminal, other.terminal = other.terminal, None
        assert terminal
        self.hang_up("You have called from somewhere else, and your visit carries on there.")
        self.terminal, terminal.owner, self.dropped_at = terminal, self, None
        self.address, self.transport = other.address, other.transport
        self.caller.preferences = self.caller.preferences.overlaid(other.caller.preferences)
        self.active_at = self.clock.monotonic()
        self._keys = self._keys if self._evicted else other._keys
        self._line_changed()
        terminal.repaint()
        self.terminal_changed()

    @contextmanager
    def on_line_change(self, callback: Callable[[], None]) -> Iterator[None]:
        self._line_watchers.append(callback)
        try:
            yield
        finally:
            self._line_watchers.remove(callback)

    def end(self, farewell: str) -> None:
        """Stop whatever the caller is doing. Their games are saved, and then they are told."""
        if self.farewell is None:
            self.farewell = farewell
            if self.task:
                self.task.cancel()

    def hang_up(self, message: str) -> None:
        terminal, self.terminal = self.terminal, None
        if terminal:
            terminal.hang_up(_with_message(self.screen, message))

    def _line_changed(self) -> None:
        # A sysop's rights belong to the line that proved them.
        if self.in_console:
            self.send_to_menu()
        self.bottom.hold(self.terminal is None)
        for callback in self._line_watchers:
            callback()
        self.wake()


def _with_message(screen: Screen, message: str) -> list[Row]:
    last = screen.copy()
    if message:
        lines = wrap(message, 60)
        inside = popup(last, max(20, *map(len, lines)), len(lines), "Goodbye")
        for row, line in enumerate(lines):
            last.write(inside.x, inside.y + row, line, Theme.STRONG)
    return last.rows
