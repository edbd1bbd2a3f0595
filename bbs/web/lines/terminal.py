"""A terminal that is sent cells, and so needs no emulator.

A binary message is the cursor's column and row, or 255 twice, and then one frame with its tiles
and sounds, exactly as in a replay's chunk. Everything else is JSON: see static/js/link.js.
"""

from collections.abc import Sequence

import msgspec
from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.ansi.glyphs import Charset
from bbs.ansi.screen import HEIGHT, WIDTH, Row
from bbs.ansi.sound import SoundMode
from bbs.board.node.terminal import Terminal
from bbs.board.replays.tape import ChunkEncoder
from bbs.net.line import Line
from bbs.web.http.connection import BINARY, TEXT, HttpConnection, framed
from bbs.web.http.context import Context

_NO_CURSOR = b"\xff\xff"
_BELL = Sound("G5:120")


def tell(connection: HttpConnection, kind: str, **fields: object) -> None:
    """Sends the page one JSON message."""
    connection.send(framed(TEXT, msgspec.json.encode({"type": kind, **fields})))


class _Frames(Line):
    """Each write is one message."""

    connection: HttpConnection

    @override
    def write(self, data: bytes) -> None:
        self.connection.send(framed(BINARY, data))


class CellTerminal(Terminal):
    """What a caller's terminal and a viewer's have in common. Nothing has to be detected."""

    draws_cells = True

    def __init__(self, context: Context) -> None:
        self._gate = context.gate
        self.connection = context.connection
        self.connection.line = line = _Frames(self.connection, context.visitor.credentials("web"))
        line.terminal_name = "browser"
        line.address = context.visitor.address
        super().__init__(line)
        self._encoder = ChunkEncoder()
        self._frame = Screen(WIDTH, 0)
        self._cursor: tuple[int, int] | None = None
        self.behind = False
        """Whether a frame was skipped."""

    @property
    @override
    def mouse(self) -> bool:
        return True

    @override
    async def detect(self) -> None:
        """It is known already."""

    @override
    def use(self, charset: Charset) -> None:
        """The page has every glyph."""

    @override
    def repaint(self) -> None:
        """Nothing else draws on the page, so there is nothing to mend."""

    def tell(self, kind: str, **fields: object) -> None:
        """Sends the page one JSON message."""
        tell(self.connection, kind, **fields)

    @override
    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        self.behind = self.connection.congested
        if self.behind:
            return
        if mode is not SoundMode.SPEAKER and sounds:
            rings = mode is SoundMode.BELL and any(sound.importance for sound in sounds)
            sounds = [_BELL] if rings else []
        self._send(rows, cursor, sounds)

    def _send(
        self, rows: Sequence[Row], cursor: tuple[int, int] | None, sounds: Sequence[Sound] = ()
    ) -> None:
        self._frame.rows = list(rows)
        frame = self._encoder.frame(self._frame, 0, sounds)
        if frame or cursor != self._cursor:
            self._cursor = cursor
            inside = cursor and 0 <= cursor[0] < WIDTH and 0 <= cursor[1] < HEIGHT
            self.line.write((bytes(cursor) if cursor and inside else _NO_CURSOR) + frame)

    @override
    def hush(self) -> None:
        self.tell("hush")

    @override
    def changed(self) -> None:
        if self.behind and self.owner:
            self.owner.show()

    @override
    def hang_up(self, rows: Sequence[Row]) -> None:
        self._send(rows, None)
        self.end("")

    def end(self, reason: str) -> None:
        """Tells the page why the call is over, and hangs up."""
        self.owner = None
        self.tell("bye", text=reason, stopping=self._gate.closed)
        self.line.close()
