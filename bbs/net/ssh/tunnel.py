"""rlogin inside a channel that a board's SSH login has asked to have forwarded.

Whatever host and port it names, the channel ends here: no socket is ever opened for it. Each
channel is a connection of its own, so that one caller's flood or deadline cuts nobody else off.
"""

import asyncio
from typing import Any, cast

import asyncssh
from typing_extensions import override

from bbs.net.connection import Connection
from bbs.net.gate import Gate
from bbs.net.line import BoardAccount, Credentials, Line
from bbs.net.rlogin import RloginConnection
from bbs.net.stream import StreamLine


class _TunnelLine(StreamLine):
    """Congested when its channel is, or the socket that carries it."""

    connection: "Tunnel"

    @property
    @override
    def congested(self) -> bool:
        return self.connection.congested or self.connection.carrier.congested


class Tunnel(RloginConnection, asyncssh.SSHTCPSession[bytes]):
    """A channel has a transport's methods, and stands in for the socket."""

    board: BoardAccount

    def __init__(
        self, gate: Gate, carrier: Connection, board: BoardAccount, siblings: set["Tunnel"]
    ) -> None:
        super().__init__(gate, carrier.clock)
        self.carrier = carrier
        self.board = board
        self._siblings = siblings
        self.address = carrier.address
        siblings.add(self)

    @override
    def make_line(self) -> Line:
        # The other board sees every key, and so may anyone between it and its caller.
        return _TunnelLine(
            self, Credentials(transport="rlogin", encrypted=False, proved=self.board)
        )

    @override
    def connection_made(self, transport: Any) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=0)

    @override
    def session_started(self) -> None:
        self._begin()

    @override
    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self.charge(len(data)) or self.closing:
            return
        if self.started:
            self.feed(data)
        else:
            self._early += data

    @override
    def eof_received(self) -> bool:  # type: ignore[override]
        self.abort()
        return True

    @override
    def abort(self) -> None:
        super().abort()
        # asyncssh would wait for the far end to agree.
        asyncio.get_running_loop().call_soon(self.connection_lost, None)

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        self._siblings.discard(self)
        super().connection_lost(exc)
