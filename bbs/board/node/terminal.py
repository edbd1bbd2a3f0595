"""The terminal at the end of one line: what it is, what it shows and what it has typed.

Nothing is known of a terminal when it connects. Its name comes by telnet or SSH, and the rest from
its answers to a probe, which may come late or never. So `detect` waits only briefly, CP437 is
assumed, and every later answer makes a new guess and a repaint. The caller's own settings win over
any guess. In plain mode it has a `PlainView`, and is sent no frames.

A terminal belongs to one line, and its owner is a node. When a member calls back, a new terminal is
given to the node that they left.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from bbs.ansi import Box, Click, Key, Sound
from bbs.ansi.glyphs import Charset
from bbs.ansi.input.decoder import Event, KeyDecoder
from bbs.ansi.input.releases import ReleaseTracker
from bbs.ansi.input.reports import ASK_ABILITIES, ASK_FONT, ASK_KEY_FLAGS, PROBE, Report
from bbs.ansi.output.window import Framing
from bbs.ansi.screen import WIDTH, Row
from bbs.ansi.sound import STOP_MUSIC, SoundMode, Speaker
from bbs.board.node.abilities import Abilities
from bbs.board.node.caller import GUEST
from bbs.board.node.output import Look, Output
from bbs.board.node.plain_view import PlainView
from bbs.board.node.preferences import Preferences
from bbs.net.line import Line, Proved
from bbs.net.raw import RawLine
from bbs.net.terminal_types import Traits, may_speak_mtts
from bbs.ui import Medium
from bbs.ui.narrator import Scene

# These are the connection's timing and not the board's, so they run on the loop's own clock.
PROBE_SECONDS = 0.6
NAME_SECONDS = 0.25
"""The part of that in which nothing is sent, in case the terminal says that it shows only lines."""
ESCAPE_SECONDS = 0.06
SPLIT_KEY_SECONDS = 1.5
RESIZE_SECONDS = 0.2
_PROMPT_CHANGES = 2
"""A terminal's name and its first size, which are acted on at once."""


class Owner(Protocol):
    """The node that a terminal belongs to just now."""

    @property
    def wants_releases(self) -> bool:
        """Whether keys should be reported as they come up."""

    @property
    def framing(self) -> Framing:
        """What a short window must keep in view."""

    def targets(self) -> list[tuple[Box, str]]:
        """The boxes that can be clicked, each with the key that it stands for."""

    def pressed(self, keys: list[Key]) -> None:
        """Takes keys from the terminal."""

    def show(self) -> None:
        """Sends the present screen again."""

    def terminal_changed(self) -> None:
        """Hears that the terminal's name, size or abilities have changed."""

    def line_dropped(self) -> None:
        """Hears that the line has gone."""


class Terminal:
    """Turns a line's bytes into keys, and frames into its bytes."""

    draws_cells = False
    """True of a browser, which has every glyph, a speaker, and its own way with files."""
    medium = Medium.CELLS

    def __init__(self, line: Line) -> None:
        self.line = line
        self.owner: Owner | None = None
        self.abilities = Abilities()
        self.charset = Charset.CP437
        self.plain: PlainView | None = None
        self.is_too_narrow = False
        """Whether it has plain text for this call, since its window can't hold a screen."""
        self._is_named = False
        """Whether the wait for its name is over, so that its view can be chosen."""
        self._has_greeted = False
        self._has_drawn = False
        self._preferences = Preferences()
        self._named = asyncio.Event()
        self._known = asyncio.Event()
        self._decoder = KeyDecoder()
        self._releases: ReleaseTracker | None = None
        self._output = Output()
        self._speaker = Speaker()
        self._escape_timer: asyncio.TimerHandle | None = None
        self._skipped_frame = False
        self._lent = False
        self._resizing = False
        self._asked = False
        self._mouse = False
        self._decoding = Charset.CP437, False
        self._prompt_changes = _PROMPT_CHANGES
        self._seen = line.terminal_name, line.size, line.traits
        line.listener = self

    @property
    def syncterm(self) -> bool:
        """Whether this is SyncTERM."""
        return self.abilities.syncterm

    @property
    def name(self) -> str:
        """The name under which a member's settings for this terminal are kept."""
        return "syncterm" if self.syncterm else self.line.terminal_name

    @property
    def detected(self) -> Charset:
        """The character set that it seems to use, whatever the caller has chosen."""
        if self.line.traits is not None and Traits.UTF8 in self.line.traits:
            return Charset.UTF8
        if self.plain and not (self.syncterm or self.abilities.is_modern):
            # It wasn't probed. This reads UTF-8, and sends only what every terminal has.
            return Charset.ASCII
        return self.abilities.charset

    @property
    def mouse(self) -> bool:
        """Whether clicks may come."""
        return self._mouse or self.draws_cells

    @property
    def undecided(self) -> bool:
        """Whether an Esc has come that may yet begin a sequence."""
        return self._decoder.undecided

    @property
    def needs_plain(self) -> bool:
        """Whether it gets plain text without its caller's having chosen that."""
        return self.line.wants_lines or self.is_too_narrow

    async def detect(self) -> None:
        """Learn what the terminal is, or give up and assume CP437. A late answer still counts."""
        line = self.line
        began = asyncio.get_running_loop().time()
        if name_was_due := line.name_due:
            await _until(self._named, began + NAME_SECONDS)
        self.is_too_narrow = 0 < line.size[0] < WIDTH and not line.wants_lines
        self._is_named = True
        self._guess()
        self._has_greeted = True
        if not self.plain:
            line.write(_way_to_plain(line))
            self._probe()
        # A modern name is nearly always right, and an odd one has cost a second round trip already.
        name = line.terminal_name
        goes_by_name = name_was_due and (self.abilities.has_modern_name or may_speak_mtts(name))
        if not (self.syncterm or self.plain or goes_by_name):
            await _until(self._known, began + PROBE_SECONDS)
        self._known.set()

    def prefer(self, preferences: Preferences) -> None:
        """Follows a caller's settings."""
        self._preferences = preferences
        if self._is_named:
            is_turned_down = self.name in preferences.screen_terminals
            self._use_plain(bool(preferences.plain) or (self.needs_plain and not is_turned_down))
        self.use(preferences.charsets.get(self.name, self.detected))

    def _use_plain(self, is_wanted: bool) -> None:
        if is_wanted == (self.plain is not None):
            return
        if self.plain:
            self.plain.hang_up("")
        elif self._has_drawn:
            self.line.write(self._output.farewell())
        self._has_drawn = False
        self._releases = None
        self.plain = PlainView(self.line) if is_wanted else None
        self.medium = Medium.LINES if is_wanted else Medium.CELLS
        self.line.use_lines(is_wanted)
        self._output.renderer.forget()
        if not is_wanted:
            self._probe()

    def use(self, charset: Charset) -> None:
        """Reads and draws in this character set from now on."""
        self.charset = charset
        can = self.abilities
        chosen = self._preferences
        if (charset, can.syncterm) != self._decoding:
            self._decoding = charset, can.syncterm
            self._decoder.adopt(charset, can.syncterm)
        true_colours = chosen.true_colours and can.needs_true_colours
        look = Look(charset, can.syncterm, true_colours, self.line.size, can.knows_its_size)
        tiles = chosen.sprites and can.takes_fonts and charset is Charset.CP437
        self._output.adopt(look, can.own_font if tiles else None)
        self._mouse = chosen.mice.get(self.name, can.has_safe_mouse)
        if self.plain:
            self.plain.teletype.charset = charset
            self.plain.teletype.chosen_columns = chosen.columns
            self.plain.has_hot_keys = bool(chosen.hot_keys)

    def repaint(self) -> None:
        """Makes the next frame a whole one."""
        self._output.renderer.forget()

    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        """Send a frame. A congested line skips it, and gets the newest one when it drains."""
        self._skipped_frame = self._lent or self._resizing or self.line.congested
        if self._skipped_frame or not self._known.is_set():
            return
        output = self._output
        owner = self.owner
        framing = owner.framing if owner and output.window.short else None
        data = output.frame(rows, cursor, framing) + self._modes()
        if sounds:
            data += self._speaker.render(sounds, mode, self.line.connection.clock.monotonic())
        if data:
            self._has_drawn = True
            self.line.write(data)

    def narrate(self, scene: Scene | None, sounds: Sequence[Sound], mode: SoundMode) -> None:
        """Plain mode's frame. The only sound that needs no escape code is the bell."""
        self._skipped_frame = self._lent or self.line.congested
        if self.plain and not self._skipped_frame:
            if sounds and mode is SoundMode.BELL:
                now = asyncio.get_running_loop().time()
                self.line.write(self._speaker.render(sounds, mode, now))
            self.plain.show(scene)

    def say(self, text: str) -> None:
        """Words to go with the next frame. Cells show the same things in their own way."""
        if self.plain:
            self.plain.say(text)

    def save_file(self, name: str, text: str) -> None:
        """Only for a terminal that draws cells. Others are sent files by ZMODEM."""

    def ask_for_files(self) -> None:
        """Likewise."""

    def _modes(self) -> bytes:
        output = self._output
        releases = None
        query = b""
        if self.owner and self.owner.wants_releases and self._preferences.key_release:
            releases = self.abilities.release_mode
            if not self._asked and self.abilities.is_modern:
                self._asked = True
                query = ASK_KEY_FLAGS
        if releases is not output.release_mode:
            self._releases = ReleaseTracker(releases) if releases else None
        elif self._mouse == output.mouse:
            return query
        return query + output.modes(mouse=self._mouse, releases=releases)

    def hush(self) -> None:
        """Stop what is sounding, if this terminal can."""
        if self.abilities.can_stop_music and not self.plain:
            self._speaker = Speaker()
            self.line.write(STOP_MUSIC)

    def hang_up(self, rows: Sequence[Row]) -> None:
        """Leave `rows` on the caller's screen, put back every mode, and close the line."""
        self.owner = None
        if self.line.open:
            if self.plain:
                self.plain.hang_up("")
            elif self._is_named or not self.line.wants_lines:
                self.use(self.charset)
                self._output.stop_loading()
                last = self._output.frame(rows, None, Framing(still=True))
                self.line.write(last + self._output.farewell())
            self.line.close()

    @contextlib.contextmanager
    def lend(self) -> Iterator[RawLine]:
        """The bare line, for a file transfer. Afterwards the screen is repainted."""
        if modes := self._output.put_back():
            self.line.write(modes)
        self.line.listener = raw = RawLine(self.line)
        self._releases = None
        self._lent = True
        if self._escape_timer:
            self._escape_timer.cancel()
        self._decoder = KeyDecoder(*self._decoding, ftelnet=self._decoder.ftelnet)
        try:
            yield raw
        finally:
            raw.give_back()
            self.resume_drawing()

    def resume_drawing(self) -> None:
        """Takes the line back from a file transfer."""
        self._lent = False
        self.repaint()

    def received(self, data: bytes) -> None:
        """Decodes bytes from the line, and passes on their keys."""
        if self._escape_timer:
            self._escape_timer.cancel()
        self._deliver(self._decoder.feed(data))

    def changed(self) -> None:
        """Hears that the line has a new name or size, or has room to send again."""
        if not (self.line.name_due or self.line.traits_due):
            self._named.set()
        seen = self._seen
        self._seen = (self.line.terminal_name, self.line.size, self.line.traits)
        if seen == self._seen:
            if self._skipped_frame and self.owner:
                self.owner.show()
        elif self._prompt_changes:
            self._prompt_changes -= 1
            self._guess()
        elif not self._resizing:
            # Dragging a window's corner sends sizes by the dozen, and one repaint serves them all.
            self._resizing = True
            asyncio.get_running_loop().call_later(RESIZE_SECONDS, self._resized)

    def _resized(self) -> None:
        self._resizing = False
        self.repaint()
        self._guess()

    def hung_up(self) -> None:
        """Tells the owner that the line has gone."""
        if self.owner:
            self.owner.line_dropped()

    def _deliver(self, events: list[Event]) -> None:
        decoder = self._decoder
        if decoder.undecided:
            self._deliver_later(ESCAPE_SECONDS, decoder.flush)
        elif decoder.expecting_tail:
            self._deliver_later(SPLIT_KEY_SECONDS, decoder.expire)
        keys: list[Key] = []
        for event in events:
            if isinstance(event, Report):
                self._learn(event)
            elif isinstance(event, Click):
                place = self._output.window.locate(event.x, event.y)
                if place:
                    keys.append(Click(*place, event.right))
            elif self._releases:
                keys += self._releases.mark(event, asyncio.get_running_loop().time())
            elif isinstance(event, Key):
                keys.append(event)
        if keys and self.owner:
            self.owner.pressed(keys)

    def _deliver_later(self, seconds: float, decide: Callable[[], list[Event]]) -> None:
        loop = asyncio.get_running_loop()
        self._escape_timer = loop.call_later(seconds, lambda: self._deliver(decide()))

    def _learn(self, report: Report) -> None:
        before = replace(self.abilities)
        output = self._output
        self.abilities.learn(report)
        if self._releases:
            self._releases.note(report)
        better = report.font is not None and output.font_answered(failed=report.font_failed)
        if better or self.abilities != before:
            self._guess()

    def _guess(self) -> None:
        can = self.abilities
        can.answered_as_syncterm = can.syncterm
        can.name = self.line.terminal_name
        if self._has_greeted:
            self._ask_syncterm()
        if self._has_greeted and (can.syncterm or can.reported_charset or self.line.wants_lines):
            self._known.set()
        if self.owner:
            self.owner.terminal_changed()

    def _probe(self) -> None:
        if not (self.syncterm or self.abilities.reported_charset):
            self.line.write(PROBE)
        self._ask_syncterm()

    def _ask_syncterm(self) -> None:
        if self.syncterm and not (self._asked or self._lent or self.plain):
            self._asked = True
            self.line.write(ASK_ABILITIES + ASK_FONT)


def _way_to_plain(line: Line) -> bytes:
    """The first words. Only a caller who gets the prompt for a handle can type there."""
    if line.credentials.proved is Proved.OWNER:
        way = "use bbs console --plain"
    elif line.credentials.proved is Proved.NOBODY and line.login_name.lower() != GUEST:
        way = "type plain at the handle prompt"
    else:
        way = "call by SSH as the user plain"
    return f"For a screen reader or plain text, {way}.\r\n".encode()


async def _until(event: asyncio.Event, deadline: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await event.wait()
