"""The caller's side of telnet. telnetlib3 only parses, and we agree to five options."""

import contextlib
import struct
from collections import deque
from typing import Any, cast

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    DO,
    DONT,
    ECHO,
    IAC,
    IS,
    NAWS,
    SB,
    SE,
    SEND,
    SGA,
    TTYPE,
    WILL,
    WONT,
)
from typing_extensions import override

from bbs.net.outgoing.link import Link, Reader, Sender

_OURS = (BINARY, SGA, TTYPE, NAWS)
_THEIRS = (BINARY, SGA, ECHO)


class _Options(TelnetWriter):
    """Answers only a request for a change, as RFC 1143 has it, so that nothing can loop."""

    def __init__(self, link: Link, terminal: bytes, size: tuple[int, int]) -> None:
        super().__init__(cast(Any, link), None, client=True)
        self.slc_simulated = False
        self._link = link
        self._terminal = terminal
        self._size = size

    @override
    def handle_do(self, opt: bytes) -> bool:
        if not self.local_option.enabled(opt):
            self._link.write(IAC + (WILL if opt in _OURS else WONT) + opt)
            if opt == NAWS:
                self._subnegotiate(NAWS + struct.pack("!HH", *self._size))
        return opt in _OURS

    @override
    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.enabled(opt):
            self._link.write(IAC + WONT + opt)

    @override
    def handle_will(self, opt: bytes) -> None:
        if not self.remote_option.enabled(opt):
            self._link.write(IAC + (DO if opt in _THEIRS else DONT) + opt)
        self.remote_option[opt] = opt in _THEIRS

    @override
    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self._link.write(IAC + DONT + opt)
        self.remote_option[opt] = False

    @override
    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        if b"".join(buf) == TTYPE + SEND:
            self._subnegotiate(TTYPE + IS + self._terminal)

    def _subnegotiate(self, body: bytes) -> None:
        self._link.write(IAC + SB + body.replace(IAC, IAC + IAC) + IAC + SE)


class TelnetLink(Link):
    """Takes the commands out of what arrives, and answers them."""

    def __init__(
        self, reader: Reader, sender: Sender, terminal: bytes, size: tuple[int, int]
    ) -> None:
        super().__init__(reader, sender)
        self._options = _Options(self, terminal, size)

    @override
    def unwrap(self, data: bytes) -> bytes:
        if not (self._options.is_oob or IAC in data):
            return data
        kept = bytearray()
        for code in data:
            with contextlib.suppress(ValueError):
                if self._options.feed_byte(bytes([code])):
                    kept.append(code)
        return bytes(kept)

    @override
    def send(self, data: bytes) -> None:
        if not self._options.local_option.enabled(BINARY):
            data = data.replace(b"\r", b"\r\0")
        self.write(data.replace(IAC, IAC + IAC))
