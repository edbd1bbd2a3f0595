"""The web port's sockets. aiohttp speaks HTTP on them, under the board's own budgets.

A socket starts as a page reader's, counted by `Readers`. Behind a proxy its caller isn't known
until a request arrives, so it joins the board's count only when it becomes a WebSocket.
"""

import asyncio
import struct
from collections import Counter
from collections.abc import Callable

from typing_extensions import override

from bbs.board.node.nodes import is_limited
from bbs.board.play.board import Board
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Admissions, Barred, Connection, HandshakeQueue
from bbs.net.line import Line
from bbs.runtime.clock import Clock
from bbs.web.http.forwarding import is_web_proxy

REQUEST_SECONDS = 20
"""For a request to arrive whole, and again for its answer to be read."""
MAX_READERS = 256
MAX_READERS_PER_ADDRESS = 32

TEXT = 0x81
BINARY = 0x82
_CLOSE = 0x88
_NORMAL_CLOSURE = struct.pack("!H", 1000)


def framed(kind: int, payload: bytes) -> bytes:
    """One WebSocket message. aiohttp's own writer must be awaited, and a frame can't wait."""
    if (size := len(payload)) < 126:
        return struct.pack("!BB", kind, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", kind, 126, size) + payload
    return struct.pack("!BBQ", kind, 127, size) + payload


class Readers:
    """Counts the sockets that are fetching pages. A browser opens six at once."""

    def __init__(self, board: Board, handshakes: HandshakeQueue) -> None:
        self._board = board
        self.handshakes = handshakes
        self._groups: dict[Connection, str] = {}
        self._counts: Counter[str] = Counter()

    def is_proxy(self, address: Address) -> bool:
        """Nobody sends a PROXY header to the web port."""
        return False

    def admit(self, connection: Connection) -> None:
        """Counts a new connection, or raises Barred if it is banned or over a limit."""
        config = self._board.config
        group = address_group(connection.address)
        if not is_web_proxy(config, connection.address):
            self._board.bans.check(self._board.calendar.now(), connection.address)
            crowded = self._counts[group] >= MAX_READERS_PER_ADDRESS
            if crowded and is_limited(config, connection.address):
                raise Barred(f"Your address has {MAX_READERS_PER_ADDRESS} connections open.")
        if len(self._groups) >= MAX_READERS:
            oldest = (each for each in self._groups if not each.transport.is_closing())
            next(oldest, connection).abort()
        self._groups[connection] = group
        self._counts[group] += 1

    def release(self, connection: Connection) -> None:
        """Stops counting a connection that has closed."""
        self._counts -= Counter([self._groups.pop(connection)])

    def disconnect_all(self) -> None:
        """Drops every connection, as the board stops."""
        for connection in self._groups:
            connection.abort()


class HttpConnection(Connection):
    """Hands its bytes to one of aiohttp's request handlers."""

    def __init__(self, gate: Admissions, clock: Clock, http: Callable[[], asyncio.Protocol]):
        super().__init__(gate, clock)
        self._new_handler = http
        self.upgraded = False
        self.line: Line | None = None

    @override
    def refusal(self, reason: str) -> bytes:
        head = "HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close\r\n"
        return super().refusal(f"{head}X-Content-Type-Options: nosniff\r\n\r\n{reason}")

    @override
    def start(self) -> None:
        self.allow(REQUEST_SECONDS)
        self._handler = self._new_handler()
        self._handler.connection_made(self.transport)

    @override
    def feed(self, data: bytes) -> None:
        self._handler.data_received(data)

    @override
    def pause_writing(self) -> None:
        super().pause_writing()
        if self.started:
            self._handler.pause_writing()

    @override
    def drained(self) -> None:
        self._handler.resume_writing()
        if self.line:
            self.line.notify()

    @override
    def stop(self) -> None:
        self._handler.connection_lost(None)
        if self.line:
            self.line.lose()

    def move_to(self, gate: Admissions, address: Address) -> None:
        """Be counted as a call from `address`, or raise Barred."""
        self.address = address
        gate.admit(self)
        self.gate.release(self)
        self.gate = gate

    def send(self, messages: bytes) -> None:
        """Writes whole WebSocket messages straight to the socket."""
        if not self.closing:
            self.transport.write(messages)

    @override
    def close(self) -> None:
        if self.upgraded:
            self.send(framed(_CLOSE, _NORMAL_CLOSURE))
        super().close()
