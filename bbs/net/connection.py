"""The socket under every line: who it is, how much it may send, and whether it keeps up."""

import asyncio
import contextlib
import logging
import socket
from abc import ABC, abstractmethod
from collections import deque
from typing import Protocol, cast

from typing_extensions import override

from bbs.net.addresses import LOCAL, Address, parse_address, read_proxy_header
from bbs.runtime.clock import Clock, Timer
from bbs.runtime.rates import Bucket, Rate

log = logging.getLogger(__name__)

INPUT_BYTES = Rate(burst=512 * 1024, per_second=16 * 1024)
LOGIN_SECONDS = 150
MAX_UNSENT_BYTES = 256 * 1024
_PROXY_HEADER_SECONDS = 5
_CLOSING_SECONDS = 2
# Left alone, the kernel queues megabytes for a slow line, which is minutes of stale frames.
_KERNEL_UNSENT_BYTES = 1024

# Small reads keep one busy sender from holding the loop. They are used at once, so all share.
_READ_BUFFER = memoryview(bytearray(2048))


class Barred(Exception):
    """The caller may not go on. The text says why, and is shown to them."""


class Admissions(Protocol):
    """Decides who may connect, and counts those who have."""

    handshakes: "HandshakeQueue"

    def is_proxy(self, address: Address) -> bool:
        """Whether this address is trusted to say whom it calls for."""

    def admit(self, connection: "Connection") -> None:
        """Count a new connection, or raise Barred."""

    def release(self, connection: "Connection") -> None:
        """An admitted connection has gone."""


class HandshakeQueue:
    """Starts new connections one at a time, between ticks.

    A handshake and a welcome screen take milliseconds. Two hundred at once would stop every game.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: deque[Connection] = deque()
        self._turning: asyncio.Task[None] | None = None

    def join(self, connection: "Connection") -> None:
        """Queues a connection for its turn to start."""
        self._waiting.append(connection)
        if not self._turning or self._turning.done():
            self._turning = asyncio.create_task(self._turn())

    async def _turn(self) -> None:
        while self._waiting:
            connection = self._waiting.popleft()
            if not connection.closing:
                await self._clock.wait_until_idle()
                # Apart from this task, so that one connection's error can't jam the queue.
                asyncio.get_running_loop().call_soon(connection.take_turn)


class Connection(asyncio.BufferedProtocol, ABC):
    """A subclass speaks one protocol, from `start` until `stop`."""

    transport: asyncio.Transport
    address: Address
    is_local = False

    def __init__(self, gate: Admissions, clock: Clock) -> None:
        self.gate = gate
        self.clock = clock
        self.congested = False
        self._budget = Bucket(INPUT_BYTES, clock.monotonic())
        self._deadline: Timer | None = None
        self._proxy_header: bytes | None = None
        self._admitted = False
        self.started = False
        self._lingering = False
        self._early = b""

    @abstractmethod
    def start(self) -> None:
        """Begins the protocol, once the caller is admitted."""

    @abstractmethod
    def feed(self, data: bytes) -> None:
        """Takes bytes from the caller."""

    @abstractmethod
    def drained(self) -> None:
        """Hears that there is room to send again."""

    @abstractmethod
    def stop(self) -> None:
        """Hears that the socket has closed."""

    def refusal(self, reason: str) -> bytes:
        """How to tell a caller why they are turned away before the protocol has started."""
        return reason.encode("ascii", "replace") + b"\r\n"

    @property
    def closing(self) -> bool:
        """Whether it is closed, or only sending its last bytes."""
        return self._lingering or self.transport.is_closing()

    @property
    def has_deadline(self) -> bool:
        """Whether it will be cut off unless something happens in time."""
        return self._deadline is not None

    def allow(self, seconds: float | None) -> None:
        """Cut the connection after `seconds`, or with None, never."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if seconds is None else self.clock.call_later(seconds, self._expire)

    def _expire(self) -> None:
        if self._proxy_header is not None:
            self.cut("sending no PROXY header, though the setting `proxies` lists it")
        self.abort()

    def charge(self, size: int) -> bool:
        """Count `size` against the input budget; past it, cut the connection and return False."""
        if self._budget.spend(self.clock.monotonic(), size):
            return True
        self.cut("flooding")
        return False

    def cut(self, offence: str) -> None:
        """Drops the connection, and logs why."""
        if not self.transport.is_closing():
            log.warning("cut off %s for %s", self.address, offence)
        self.abort()

    def close(self) -> None:
        """Hang up after what was written, but don't wait long for a stalled caller to read it."""
        if not self.closing:
            self._lingering = True
            self.allow(_CLOSING_SECONDS)
            # Only our half: closing with input unread resets the line, and the last words are lost.
            try:
                self.transport.write_eof()
            except OSError:
                self.abort()

    def abort(self) -> None:
        """Drops the connection, with whatever was not yet sent."""
        self.transport.abort()

    @override
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=0)
        sock = transport.get_extra_info("socket")
        peer = transport.get_extra_info("peername")
        if sock.family == socket.AF_UNIX:
            self.address = LOCAL[0]
            self.is_local = True
            self._begin()
        elif not peer:
            self.abort()
        else:
            _tune(sock)
            self.address = parse_address(peer[0])
            if self.gate.is_proxy(self.address):
                self._proxy_header = b""
                self.allow(_PROXY_HEADER_SECONDS)
            else:
                self._begin()

    @override
    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    @override
    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(_READ_BUFFER[:nbytes])
        if self._lingering:
            self.charge(nbytes)
        elif self._proxy_header is not None:
            self._read_proxy_header(self._proxy_header + data)
        elif not self.started:
            self._early += data
            self.transport.pause_reading()
        elif self.charge(nbytes):
            self.feed(data)
            if self.congested and self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.cut("never reading its replies")

    @override
    def eof_received(self) -> None:
        # asyncio now closes the socket, once the caller has read what is left.
        self.allow(_CLOSING_SECONDS)

    @override
    def pause_writing(self) -> None:
        self.congested = True

    @override
    def resume_writing(self) -> None:
        self.congested = False
        if self.started:
            self.drained()

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        if self._admitted:
            self._admitted = False
            self.gate.release(self)
        if self.started:
            self.stop()
        self.allow(None)

    def _begin(self) -> None:
        try:
            self.gate.admit(self)
        except Barred as barred:
            self.transport.write(self.refusal(str(barred)))
            self.close()
        else:
            self._admitted = True
            self.allow(LOGIN_SECONDS)
            self.gate.handshakes.join(self)

    def take_turn(self) -> None:
        """Starts the protocol, and feeds it what came while it waited."""
        if self.closing:
            return
        self.started = True
        self.start()
        self.transport.resume_reading()
        early = self._early
        self._early = b""
        if early and not self.closing:
            self.feed(early)

    def _read_proxy_header(self, data: bytes) -> None:
        try:
            header = read_proxy_header(data, self.address)
        except ValueError as error:
            self.cut(str(error))
            return
        self._proxy_header = data if header is None else None
        if header:
            self.address, self._early = header
            self._begin()


def _tune(sock: socket.socket) -> None:
    # The caller may have reset the connection already, which the first read will tell us.
    with contextlib.suppress(OSError):
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8 * 1024)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _KERNEL_UNSENT_BYTES)
