"""An open call to another server, and the ways in which one fails."""

import asyncio
from enum import Enum, auto

import asyncssh
from asyncssh.channel import SSHChannel
from typing_extensions import override

from bbs.net.rlogin import ACCEPTED

MAX_UNSENT_BYTES = 64 * 1024

Reader = asyncio.StreamReader | asyncssh.SSHReader[bytes]
Sender = asyncio.WriteTransport | SSHChannel[bytes]


class Trouble(Enum):
    """What is wrong with the server."""

    DOWN = auto()
    SLOW = auto()
    FLOODING = auto()
    REFUSING = auto()
    UNKNOWN_KEY = auto()


class CallFailed(Exception):
    """The text is for the sysop, and may name the server."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(detail)
        self.trouble = trouble


class Link:
    """Plain bytes both ways. A subclass takes a protocol off them."""

    def __init__(self, reader: Reader, sender: Sender) -> None:
        self._reader = reader
        self._sender = sender

    async def read(self, size: int) -> bytes:
        """As it came, so that it can be counted before `unwrap` works on it. Empty at the end."""
        if self._sender.get_write_buffer_size() >= MAX_UNSENT_BYTES:
            raise CallFailed(Trouble.SLOW, "it has stopped reading what is sent to it")
        try:
            return await self._reader.read(size)
        except (OSError, asyncssh.Error):
            # Many servers end a call with a reset.
            return b""

    def unwrap(self, data: bytes) -> bytes:
        """The screen's bytes among those received. Telnet overrides this."""
        return data

    def send(self, data: bytes) -> None:
        """Sends the caller's keys. Telnet overrides this to escape them."""
        self.write(data)

    def write(self, data: bytes) -> None:
        """Sends bytes as they are. They are dropped if the server has stopped reading."""
        if not self.is_closing() and self._sender.get_write_buffer_size() < MAX_UNSENT_BYTES:
            self._sender.write(data)

    def is_closing(self) -> bool:
        """Whether the call has ended or is ending."""
        return self._sender.is_closing()


class RloginLink(Link):
    """The server's first byte is its answer to the hello."""

    _answered = False

    @override
    def unwrap(self, data: bytes) -> bytes:
        first = not self._answered
        self._answered = True
        if first and data.startswith(b"\x01"):
            # BSD's servers refuse so. Their words may repeat the hello, which may hold a secret.
            raise CallFailed(Trouble.REFUSING, "it turned the rlogin fields down")
        return data.removeprefix(ACCEPTED) if first else data
