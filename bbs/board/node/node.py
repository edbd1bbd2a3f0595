"""A caller's visit to the board. It outlives its line, and it is the kit's `Session`.

One task at a time runs the visit, and a frame goes out whenever it waits for a key. Ctrl+X raises
`ToMenu` through whatever is waiting, and the end of the call cancels the task.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from typing_extensions import override

from bbs.ansi import Box, Click, Held, Key, Pasted, Released, Screen, Sound, Theme, popup, wrap
from bbs.ansi.output.window import Framing
from bbs.ansi.screen import Row, Target
from bbs.ansi.sound import SoundMode, as_music
from bbs.board.node.bottom_row import TALK_TARGETS, BottomRow
from bbs.board.node.caller import Caller
from bbs.board.node.display import Display, OnDisplay
from bbs.board.node.held_keys import HeldKeys
from bbs.board.node.keyboard import Keyboard, ToMenu
from bbs.board.node.life import Life, State
from bbs.board.node.preferring import Preferring
from bbs.board.node.scenes import needs_screen, scene_of
from bbs.board.node.terminal import Terminal
from bbs.net.line import DoorRequest
from bbs.runtime.clock import Clock
from bbs.text import Refused
from bbs.ui import Content, Field, Medium, Picture, read_pages
from bbs.ui.answers import Answer, enter_answer
from bbs.ui.hint_row import hint_targets
from bbs.ui.narrator import Scene
from bbs.ui.plain import lettering_of, plain_lines
from bbs.ui.stage import Session

_MAX_SOUNDS = 16


class Node(OnDisplay, Preferring, Session):
    """Joins a caller's keys, display and life to the terminal that they have just now."""

    def __init__(self, clock: Clock, terminal: Terminal) -> None:
        self.caller = Caller()
        self.bottom = BottomRow(clock, self.show)
        self.keys = Keyboard(clock)
        self.display = Display()
        self.life = Life(clock)
        self.terminal: Terminal | None = terminal
        self.address = terminal.line.address
        self.credentials = terminal.line.credentials
        self.helps_read = 0
        self.pages_answered = 0
        """A game watches these two, since its clock must start afresh after either."""
        self._last_key = ""
        self._evicted = False
        self._awaits_key = False
        self._was_woken_by_a_key = True
        self._sounds: list[Sound] = []
        self._held_keys = HeldKeys()
        self._tune_playing = False
        self.line_watchers: list[Callable[[], None]] = []
        terminal.owner = self

    @property
    def number(self) -> int:
        """0 until the caller has logged in."""
        return self.life.number

    @property
    def wanted_door(self) -> DoorRequest | None:
        """The door that its line has asked for. A held node has no line."""
        return self.terminal.line.wanted_door if self.terminal else None

    def forget_link(self) -> None:
        """For a caller who stays where they are, and so must not be led to a link's door later."""
        if self.terminal and self.wanted_door and not self.wanted_door.hang_up:
            self.terminal.line.wanted_door = None

    @property
    def doing(self) -> str:
        """The caller's activity, as Who's on shows it."""
        return f"{self.display.activity} (held)" if self.life.held else self.display.activity

    # What the caller sees and hears

    @override
    def notice(self, text: str) -> None:
        self.bottom.notice(text)

    @property
    @override
    def medium(self) -> Medium:
        return self.terminal.medium if self.terminal else Medium.CELLS

    @override
    def say(self, text: str) -> None:
        if self.terminal:
            self.terminal.say(text)

    @override
    def play(self, sounds: Iterable[Sound]) -> None:
        """A game's sounds, which its watchers hear too."""
        heard = list(sounds)
        feed = self.display.feed
        self.hear(heard)
        if feed and heard and not feed.secrets:
            for watcher in feed.watchers:
                watcher.hear(heard)

    def hear(self, sounds: Iterable[Sound]) -> None:
        """Queues sounds for the next frame. Only the newest few are kept."""
        self._sounds += sounds
        del self._sounds[:-_MAX_SOUNDS]

    def play_tune(self, tune: Sound | None) -> None:
        """A tune for the speaker alone, which the next key stops."""
        if tune and self.sound_mode is SoundMode.SPEAKER:
            self.hear([as_music(tune)])
            self._tune_playing = True

    def show(self) -> None:
        """Sends the screen, the bottom row and any sounds to the terminal."""
        sounds = self._sounds
        self._sounds = []
        terminal = self.terminal
        if terminal and terminal.plain:
            # Between two keys a page may be half made, and lines can't be taken back.
            is_ready = self._awaits_key and not self._evicted
            terminal.narrate(self.scene() if is_ready else None, sounds, self.sound_mode)
        elif terminal and not self._evicted:
            display = self.display
            screen = display.overlay or display.screen
            if self._held_keys.down and not self.wants_releases:
                self._held_keys.let_go()
            watchers = len(display.feed.watchers) if display.feed else 0
            rows = screen.rows.copy()
            rows[-1], cursor = self.bottom.draw(display.bindings, rows[-1], watchers)
            if sounds:
                terminal.show(rows, cursor or screen.cursor, sounds, self.sound_mode)
            else:
                terminal.show(rows, cursor or screen.cursor)

    def content(self) -> Content:
        """What the caller is looking at. A screen with no description has its own lettering."""
        if page := self.display.page_in_view:
            return page.content()
        if self.description and self.overlay is None:
            return self.description()
        return [Picture(lettering_of(self.overlay or self.screen))]

    def scene(self) -> Scene:
        """What plain mode tells of, and reads a line against."""
        return scene_of(self.display, self.content(), self.bottom.talk)

    def check_screen(self, what: str) -> None:
        """Raises Refused in plain mode, for something that can't be followed there."""
        if self.medium is Medium.LINES:
            raise Refused(f"{what} needs a screen, and you have plain text.")

    @property
    def framing(self) -> Framing:
        """What a window that is too short must keep in view."""
        still = self.display.overlay is not None or not (self.display.door or self.display.feed)
        return Framing(still and not self.display.occupied, urgent=not self.bottom.shows_hints)

    # Keys

    @property
    def wants_releases(self) -> bool:
        """Whether the screen in view asks to be told of keys coming up."""
        display = self.display
        return (display.overlay or display.screen).releases and not self.bottom.talk

    def targets(self) -> list[tuple[Box, str]]:
        """What can be clicked now, topmost last, each with its key if it has a fixed one."""
        return [(box, key if isinstance(key, str) else "") for box, key in self._targets()]

    def _targets(self) -> list[tuple[Box, Target]]:
        if self.bottom.talk:
            return [*TALK_TARGETS]
        if page := self.display.page_in_view:
            page.offer_targets()
        below = hint_targets(self.bindings) if self.bottom.shows_hints else ()
        return [*(self.overlay or self.screen).targets.items(), *below]

    @override
    async def key(self) -> Key:
        while (key := await self._next_key(None)) is None:
            pass
        return key

    async def event(self, seconds: float | None = None) -> Key | None:
        """The next key. None after `seconds`, after `wake`, or if the board took the key."""
        owed = self._held_keys.owed
        key = None if owed and self.wants_releases else await self._next_key(seconds)
        return owed.pop(0) if key is None and owed and self.wants_releases else key

    async def _next_key(self, seconds: float | None) -> Key | None:
        """A key's answer goes at once. A tick's frame waits for the other ticks of its turn.

        Moving a few games, and then sending their frames, keeps the processor's caches warm.
        That buys 2% to 6% under 250 callers.
        """
        if self.life.closing:
            # An error raised on the way out can replace the cancellation and then be handled.
            await asyncio.sleep(0)
            raise asyncio.CancelledError
        if (plain := self.plain) and plain.keys:
            return await self._filter_key(plain.keys.popleft())
        keys = self.keys
        self._awaits_key = True
        try:
            if keys.waiting:
                # Other nodes get a turn between the keys of a burst.
                await asyncio.sleep(0)
            elif self._was_woken_by_a_key:
                self.show()
                await keys.wait(seconds)
            else:
                await keys.wait(seconds, meanwhile=self.show)
            self._was_woken_by_a_key = bool(keys.waiting)
            if keys.waiting and (wait := keys.charge()):
                self.show()
                await asyncio.sleep(wait)
            if (plain := self.plain) and keys.waiting:
                # Each line comes after the page and the prompt that it answers.
                self.show()
        finally:
            self._awaits_key = False
        key = plain.take(self) if plain and not self._evicted else keys.take()
        if plain and needs_screen(self.display) and key != "ctrl+x":
            # Any key would end the pause, and the game would run on unseen.
            self.typed_ahead()
            return None
        return await self._filter_key(key) if key else None

    @override
    def typed_ahead(self) -> list[Key]:
        if self.plain:
            # Later lines are for the pages that they meet.
            return self.plain.take_rest()
        # A click or an answer is to what was showing, which earlier keys may have changed.
        waiting = (key for key in self.keys.take_all() if not isinstance(key, Click | Answer))
        keys = map(self._resolve, waiting)
        return [key for key in keys if key]

    def drop_lines_ahead(self) -> None:
        """In plain mode, forgets lines that may hold a password, which no prompt now hides."""
        if self.plain:
            self.keys.replace([])

    def wake(self) -> None:
        """Ends a wait for a key, so that the page is drawn again."""
        self.keys.wake()

    def send_to_menu(self) -> None:
        """Until the node is there, its line is shown nothing more of where it was."""
        self._evicted = True
        self.typed_ahead()
        self.keys.replace([Key("ctrl+x")])

    def _resolve(self, key: Key) -> Key | None:
        """What a click, an answer, or a key that is held or let go, is to what is showing."""
        if type(key) is Key:
            return key
        if isinstance(key, Click):
            return _meaning(key, self._targets())
        if isinstance(key, Answer):
            return self._enter(key)
        if isinstance(key, Held | Released):
            return self._held_keys.note(key, wanted=self.wants_releases)
        return key

    def _enter(self, answer: Answer) -> Key | None:
        talk = self.bottom.talk
        try:
            return enter_answer(answer, [Field("Say", talk)] if talk else self.content())
        except Refused as refused:
            self.notice(str(refused))
            return None

    async def _filter_key(self, sent: Key) -> Key | None:
        if not (key := self._resolve(sent)):
            return None
        if self._tune_playing and self.terminal:
            self._tune_playing = False
            self.terminal.hush()
        if isinstance(key, Pasted) and not (self.display.door or self._typing):
            # A paste is text. Where none is being typed, its letters must not act as commands.
            self.keys.drop_paste()
            return None
        previous = self._last_key
        self._last_key = key
        self.bottom.key_pressed()
        if not self.bottom.has_waiting_messages:
            self.caller.inbox.unseen_pages.clear()
        if key == "ctrl+x" and (previous == key or self.plain or not self.display.raw):
            self._last_key = ""
            self._evicted = False
            raise ToMenu
        if self.display.raw and not self.overlay and not self._governs_watchers(key):
            if key == "ctrl+x":
                self.notice("Ctrl+X again leaves this door.")
            return key
        return None if await self._handle_global_key(key) else key

    def _governs_watchers(self, key: Key) -> bool:
        """These stay the board's in any door that can be watched, as its notices name them."""
        return self.display.feed is not None and key in ("ctrl+o", "ctrl+b")

    async def _handle_global_key(self, key: Key) -> bool:
        """Act on a key that works everywhere, and say whether it was one."""
        if key == "ctrl+g":
            self.cycle_sound()
        elif key == "ctrl+o":
            self.toggle_watchable()
        elif key == "ctrl+b":
            self.toggle_hearing()
        elif key == "ctrl+p" and self.caller.inbox.answer:
            self.pages_answered += 1
            await self.caller.inbox.answer()
        elif key == "ctrl+l" and self.plain:
            self.plain.repeat()
        elif key == "ctrl+l" and self.terminal:
            self.terminal.repaint()
        elif key in ("?", "f1") and self.help and not self._typing:
            await self.read_help()
        else:
            return False
        return True

    async def read_help(self) -> None:
        """Shows the help for the screen in view, until the caller closes it."""
        self.helps_read += 1
        pages = self.help
        with self.display.cover(help=()):
            await read_pages(self, "Help", pages)

    @property
    def _typing(self) -> bool:
        return bool(self.bottom.talk or (self.overlay or self.screen).cursor)

    @contextmanager
    def looking_on(self, activity: str) -> Iterator[None]:
        """For a moving picture, such as a replay. Raises Refused in plain mode."""
        self.check_screen("Watching")
        with self.occupied_with(activity), self.display.cover(needs_screen=True):
            yield

    @contextmanager
    def occupied_with(self, activity: str) -> Iterator[None]:
        """For what takes long and needs no keys. Idleness is counted from its end."""
        try:
            with self.display.cover(activity=activity, occupied=True):
                yield
        finally:
            self.life.stir()

    # The line

    def pressed(self, keys: list[Key]) -> None:
        """Queues keys from the terminal. A flood cuts the line."""
        self.life.stir()
        if not self.keys.add(keys) and self.terminal:
            self.terminal.line.connection.cut("a flood of keys")

    def terminal_changed(self) -> None:
        """Draws again for a terminal whose name, size or abilities have changed."""
        self.prefer(self.caller.preferences)
        self.show()

    def line_dropped(self) -> None:
        """Holds the node if its caller can come back to it, and else ends the call."""
        dropped = self.terminal
        self.terminal = None
        if not (self.number and (self.caller.member or (dropped and dropped.line.resumable))):
            self.life.end("")
        self.life.go(State.HELD)
        self._line_changed()

    def take_line(self, other: "Node") -> None:
        """Move `other`'s line to this node, which carries on where it was."""
        terminal = other.terminal
        other.terminal = None
        assert terminal
        self.hang_up("You have called from somewhere else, and your visit carries on there.")
        self.terminal = terminal
        terminal.owner = self
        self.address = other.address
        self.credentials = other.credentials
        self.caller.preferences = self.caller.preferences.overlaid(other.caller.preferences)
        self.life.go(State.ON)
        if not self._evicted:
            self.keys.replace(list(other.keys.waiting))
        self._line_changed()
        terminal.repaint()
        self.terminal_changed()

    @contextmanager
    def on_line_change(self, callback: Callable[[], None]) -> Iterator[None]:
        """Calls back whenever the line drops or returns, during a `with` block."""
        self.line_watchers.append(callback)
        try:
            yield
        finally:
            self.line_watchers.remove(callback)

    def hang_up(self, message: str) -> None:
        """Closes the line, leaving the screen up with a message on it."""
        if self.plain and self.life.closing and self.description:
            self.say("\n".join(plain_lines(self.description())))
        self.say(message)
        terminal = self.terminal
        self.terminal = None
        self.bottom.send_to(None)
        if terminal:
            terminal.hang_up(_with_message(self.overlay or self.screen, message))

    def _line_changed(self) -> None:
        # A sysop's rights belong to the line that proved them.
        if self.display.in_console:
            self.send_to_menu()
        self._held_keys.let_go()
        self.bottom.send_to(self.plain)
        self.bottom.hold(self.terminal is None)
        for callback in self.line_watchers:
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


def _meaning(click: Click, targets: list[tuple[Box, Target]]) -> Key | None:
    for box, target in reversed(targets):
        if box.holds(click.x, click.y):
            key = target if isinstance(target, str) else target()
            return Key(key) if key else click
    return None
