"""The terminal at the end of one line: what it is, what it shows and what it has typed."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from typing import Protocol

from bbs.ansi import Box, Key, Sound
from bbs.ansi.glyphs import Charset
from bbs.ansi.keys import KeyDecoder, Report
from bbs.ansi.renderer import PROBE, UTF8_PROBE_COLUMN, Renderer
from bbs.ansi.screen import HEIGHT, WIDTH, Row
from bbs.ansi.sound import SoundMode, Speaker
from bbs.net.line import Line
from bbs.net.raw import RawLine

# These are the connection's timing and not the board's, so they run on the loop's own clock.
PROBE_SECONDS = 0.6
ESCAPE_SECONDS = 0.06
SPLIT_KEY_SECONDS = 1.5
RESIZE_SECONDS = 0.2
_PROMPT_CHANGES = 2
"""A terminal's name and its first size, which are acted on at once."""

_UTF8_NAMES = ("xterm", "screen", "tmux", "linux", "putty", "rxvt", "alacritty", "foot", "kitty")


class Owner(Protocol):
    """The node that a terminal belongs to just now."""

    @property
    def wants_releases(self) -> bool: ...

    def targets(self) -> list[tuple[Box, str]]: ...

    def pressed(self, keys: list[Key]) -> None: ...

    def show(self) -> None: ...

    def terminal_changed(self) -> None: ...

    def line_dropped(self) -> None: ...


class Terminal:
    """Turns a line's bytes into keys, and frames into its bytes."""

    draws_cells = False
    """True of a browser, which has every glyph, a speaker, and its own way with files."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.owner: Owner | None = None
        self.syncterm = False
        self.detected = Charset.CP437
        self.charset = Charset.CP437
        self._reported: Charset | None = None
        self._known = asyncio.Event()
        self._decoder, self._renderer, self._speaker = KeyDecoder(), self._new_renderer(), Speaker()
        self._escape_timer: asyncio.TimerHandle | None = None
        self._skipped_frame = self._lent = self._resizing = False
        self._prompt_changes = _PROMPT_CHANGES
        self._seen = line.terminal_name, line.size
        line.listener = self

    @property
    def name(self) -> str:
        return "syncterm" if self.syncterm else self.line.terminal_name

    @property
    def too_small(self) -> bool:
        columns, rows = self.line.size
        return 0 < columns < WIDTH or 0 < rows < HEIGHT

    @property
    def undecided(self) -> bool:
        return self._decoder.undecided

    async def detect(self) -> None:
        """Learn what the terminal is, or give up and assume CP437. A late answer still counts."""
        self._guess()
        if not self.syncterm:
            self.line.write(PROBE)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(PROBE_SECONDS):
                    await self._known.wait()
        self._known.set()

    def use(self, charset: Charset) -> None:
        if charset != self.charset:
            self.charset = charset
            self._adopt()

    def repaint(self) -> None:
        self._renderer.forget()

    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        """Send a frame. A congested line skips it, and gets the newest one when it drains."""
        self._skipped_frame = self._lent or self.line.congested
        if self._skipped_frame or not self._known.is_set():
            return
        data = self._renderer.render(rows, cursor)
        if sounds:
            data += self._speaker.render(sounds, mode, self.line.connection.clock.monotonic())
        if data:
            self.line.write(data)

    def save_file(self, name: str, text: str) -> None:
        """Only for a terminal that draws cells. Others are sent files by ZMODEM."""

    def ask_for_files(self) -> None:
        """Likewise."""

    def hush(self) -> None:
        """Stop what is sounding, if this terminal can."""

    def hang_up(self, rows: Sequence[Row]) -> None:
        """Leave `rows` on the caller's screen, and close the line."""
        self.owner = None
        if self.line.open:
            self.line.write(self._renderer.render(rows) + self._renderer.farewell())
            self.line.close()

    @contextlib.contextmanager
    def lend(self) -> Iterator[RawLine]:
        """The bare line, for a file transfer. Afterwards the screen is repainted."""
        self.line.listener = raw = RawLine(self.line)
        self._lent = True
        if self._escape_timer:
            self._escape_timer.cancel()
        self._decoder = KeyDecoder()
        try:
            yield raw
        finally:
            raw.give_back()
            self.resume_drawing()

    def resume_drawing(self) -> None:
        self._lent = False
        self._adopt()

    def received(self, data: bytes) -> None:
        if self._escape_timer:
            self._escape_timer.cancel()
        self._deliver(self._decoder.feed(data))

    def changed(self) -> None:
        seen, self._seen = self._seen, (self.line.terminal_name, self.line.size)
        if seen == self._seen:
            if self._skipped_frame and self.owner:
                self.owner.show()
        elif self._prompt_changes:
            self._prompt_changes -= 1
            self.repaint()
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
        if self.owner:
            self.owner.line_dropped()

    def _deliver(self, events: list[Key | Report]) -> None:
        decoder, later = self._decoder, asyncio.get_running_loop().call_later
        if decoder.undecided:
            self._escape_timer = later(ESCAPE_SECONDS, lambda: self._deliver(decoder.flush()))
        elif decoder.expecting_tail:
            self._escape_timer = later(SPLIT_KEY_SECONDS, lambda: self._deliver(decoder.expire()))
        keys = []
        for event in events:
            if isinstance(event, Key):
                keys.append(event)
            else:
                self._learn(event)
        if keys and self.owner:
            self.owner.pressed(keys)

    def _learn(self, report: Report) -> None:
        if self._reported or self.syncterm:
            return
        if report.column is not None:
            self._reported = Charset.UTF8 if report.column == UTF8_PROBE_COLUMN else Charset.CP437
        if report.syncterm or self._reported:
            self._guess(report.syncterm)

    def _guess(self, answered_as_syncterm: bool = False) -> None:
        name = self.line.terminal_name
        if not self.syncterm and (answered_as_syncterm or name == "syncterm"):
            self.syncterm = True
            self._adopt()
        named = Charset.UTF8 if name.startswith(_UTF8_NAMES) else Charset.CP437
        self.detected = self._reported or (Charset.CP437 if self.syncterm else named)
        if self.syncterm or self._reported:
            self._known.set()
        if self.owner:
            self.owner.terminal_changed()

    def _adopt(self) -> None:
        self._decoder.adopt(self.charset, self.syncterm)
        self._renderer = self._new_renderer()

    def _new_renderer(self) -> Renderer:
        return Renderer(self.charset, self.syncterm)
