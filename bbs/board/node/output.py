"""All that has been sent to one terminal, so that each frame is a difference and can be undone."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi.glyphs import Charset
from bbs.ansi.input.releases import ReleaseMode
from bbs.ansi.output.loaded_fonts import LoadedFonts
from bbs.ansi.output.renderer import Renderer
from bbs.ansi.output.window import Cursor, Framing, Window
from bbs.ansi.screen import HEIGHT, Row

_MOUSE_ON = b"\x1b[?1000h\x1b[?1006h"
_MOUSE_OFF = b"\x1b[?1006l\x1b[?1000l"


class Look(NamedTuple):
    """How frames are drawn. A change in any of these is a repaint."""

    charset: Charset = Charset.CP437
    syncterm: bool = False
    true_colours: bool = False
    size: tuple[int, int] = (0, 0)
    centred: bool = False


class Output:
    """A terminal's window, renderer, fonts and modes."""

    def __init__(self) -> None:
        self._look = Look()
        self.window = Window()
        self.renderer = Renderer(Charset.CP437)
        self.fonts: LoadedFonts | None = None
        """Kept for the whole call, so that each font is sent once."""
        self.release_mode: ReleaseMode | None = None
        self.mouse = False
        self._pending = b""

    def adopt(self, look: Look, own_font: int | None) -> None:
        """With no `own_font`, tiles are drawn as their stand-ins."""
        if look != self._look:
            self._pending += self.renderer.back_to_own_font()
            self._look = look
            self.window = Window(look.size, centred=look.centred)
            self.renderer = Renderer(
                look.charset, look.syncterm, vga=look.true_colours, origin=self.window.origin
            )
        if own_font is not None and self.fonts is None:
            self.fonts = LoadedFonts(own_font)
        self._pending += self.renderer.use_fonts(None if own_font is None else self.fonts)

    def font_answered(self, *, failed: bool) -> bool:
        """Whether a new frame would look better."""
        if better := self.fonts is not None and self.fonts.answered(failed=failed):
            self.renderer.forget_tiles()
        return better

    def stop_loading(self) -> None:
        """For the last frame, after which nobody would read an answer."""
        if self.fonts is not None:
            self.fonts.stopped = True

    def frame(self, rows: Sequence[Row], cursor: Cursor, framing: Framing | None) -> bytes:
        """The bytes for a frame, fitted to the window, after any that were pending."""
        if self.window.short:
            rows, cursor = self.window.fit(rows, cursor, framing or Framing())
        pending = self._pending
        self._pending = b""
        return pending + self.renderer.render(rows, cursor)

    def modes(self, *, mouse: bool, releases: ReleaseMode | None) -> bytes:
        """The bytes that turn mouse and key-release reports on or off, if they change."""
        out = b""
        if mouse != self.mouse:
            out += _MOUSE_ON if mouse else _MOUSE_OFF
        if releases is not self.release_mode:
            if self.release_mode:
                out += self.release_mode.value[1]
            if releases:
                out += releases.value[0]
        self.mouse = mouse
        self.release_mode = releases
        return out

    def put_back(self) -> bytes:
        """Undo what would outlast the board's use of the line, or upset a file transfer."""
        pending = self._pending
        self._pending = b""
        return pending + self.modes(mouse=False, releases=None) + self.renderer.back_to_own_font()

    def farewell(self) -> bytes:
        """The bytes that leave the terminal as it was found, with the cursor below."""
        return self.put_back() + self.renderer.farewell(min(HEIGHT, self.window.rows) - 1)
