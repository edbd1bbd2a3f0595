"""Terminals with no socket: one that keeps frames, and one wired to a line client."""

import asyncio
from collections.abc import Sequence
from typing import cast

from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.ansi.screen import Row
from bbs.ansi.sound import SoundMode
from bbs.board.node.terminal import Terminal
from bbs.doors.testing.line_client import LineClient
from bbs.net.addresses import LOCAL
from bbs.net.connection import Connection
from bbs.net.line import Account, Credentials, Line, Proved
from bbs.net.telnet import TelnetLine


class _NoConnection:
    """All that a call asks of its socket."""

    address = LOCAL[0]
    congested = False
    closing = False

    def allow(self, seconds: float | None) -> None:
        """There is no deadline to lift."""

    def charge(self, size: int) -> bool:
        """Nor a budget to keep to."""
        return True

    def close(self) -> None:
        """Nor anything to close."""


class _NoLine(Line):
    """A line that leads nowhere."""

    @override
    def write(self, data: bytes) -> None:
        """Frames are taken before they become bytes."""


def _credentials(account: Account | None) -> Credentials:
    return Credentials(transport="test", encrypted=True, proved=account or Proved.NOBODY)


class _ToClient(asyncio.Transport):
    """Carries a telnet line's bytes to a client."""

    def __init__(self, client: LineClient) -> None:
        super().__init__()
        self._client = client

    @override
    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._client.feed(bytes(data))

    @override
    def is_closing(self) -> bool:
        return False


def line_terminal(account: Account | None, columns: int) -> tuple[Terminal, LineClient]:
    """A terminal on a telnet line, and the line client at its far end. Call it in the loop."""
    loop = asyncio.get_running_loop()
    client = LineClient(lambda data: loop.call_soon(lambda: line.feed(data)), columns)
    line = TelnetLine(cast(Connection, _NoConnection()), _credentials(account), _ToClient(client))
    line.login_name = "guest"
    return Terminal(line), client


class KeptTerminal(Terminal):
    """It passes for SyncTERM, so that doors play their sounds."""

    def __init__(self, account: Account | None) -> None:
        line = _NoLine(cast(Connection, _NoConnection()), _credentials(account))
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
