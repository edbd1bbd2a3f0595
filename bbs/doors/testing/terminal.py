"""A terminal that keeps frames, where a real one is sent bytes."""

from collections.abc import Sequence
from typing import cast

from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.ansi.screen import Row
from bbs.ansi.sound import SoundMode
from bbs.board.node.terminal import Terminal
from bbs.net.addresses import LOCAL
from bbs.net.connection import Connection
from bbs.net.line import Account, Credentials, Line, Proved


class _NoConnection:
    """All that a call asks of its socket."""

    address = LOCAL[0]
    congested = False

    def allow(self, seconds: float | None) -> None:
        """There is no deadline to lift."""

    def close(self) -> None:
        """Nor anything to close."""


class _NoLine(Line):
    """A line that leads nowhere."""

    @override
    def write(self, data: bytes) -> None:
        """Frames are taken before they become bytes."""


class KeptTerminal(Terminal):
    """It passes for SyncTERM, so that doors play their sounds."""

    def __init__(self, account: Account | None) -> None:
        credentials = Credentials(transport="test", encrypted=True, proved=account or Proved.NOBODY)
        line = _NoLine(cast(Connection, _NoConnection()), credentials)
        line.terminal_name = "syncterm"
        line.login_name = "guest"
        super().__init__(line)
        self.screen = Screen()
        self.sounds: list[Sound] = []

    @override
    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        self.screen.rows = [row[:] for row in rows]
        self.screen.cursor = cursor
        self.sounds += sounds
