"""Telnet. telnetlib3 parses and negotiates; its buffering, timers and extra options go unused."""

import asyncio
import contextlib
import logging
import struct
from collections import deque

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

from bbs.net.connection import Connection
from bbs.net.line import Credentials, Line, Proved
from bbs.net.stream import StreamConnection

# It logs a warning for each malformed command, which would let any caller fill the log.
logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)

_OURS = (ECHO, SGA, BINARY)
_THEIRS = (SGA, BINARY, TTYPE, NAWS)
# The parser takes about this many times longer over a command's byte than over a key's.
_COMMAND_BYTE_COST = 64


class _Options(TelnetWriter):
    """Refuses all options but five. telnetlib3 would otherwise start to decompress, unasked."""

    def __init__(self, line: Line, out: asyncio.Transport) -> None:
        super().__init__(out, None, server=True)
        self.slc_simulated = False
        self._line = line

    @override
    def handle_do(self, opt: bytes) -> bool:
        if opt in _OURS:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    @override
    def handle_dont(self, opt: bytes) -> None:
        # RFC 1143: acknowledge a change, and never a refusal or a repeat, which would loop.
        if self.local_option.enabled(opt):
            self.iac(WONT, opt)

    @override
    def handle_will(self, opt: bytes) -> None:
        if opt in _THEIRS:
            super().handle_will(opt)
        else:
            self.iac(DONT, opt)

    @override
    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        self.remote_option[opt] = False
        if opt == TTYPE and self._line.name_due:
            self._line.name_terminal("")

    @override
    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        data = b"".join(buf)
        if data.startswith(TTYPE + IS) and not self._line.terminal_name:
            self._line.name_terminal(data[2:].decode("ascii", "ignore"))
        elif data.startswith(NAWS) and len(data) == 5:
            self._line.resize(*struct.unpack("!HH", data[1:]))


class TelnetLine(Line):
    """Telnet on `out`, which is a socket or a WebSocket."""

    def __init__(self, connection: Connection, credentials: Credentials, out: asyncio.Transport):
        super().__init__(connection, credentials)
        self._out = out
        self._options = _Options(self, out)
        for verb, options in (WILL, _OURS), (DO, _THEIRS):
            for option in options:
                self._options.iac(verb, option)
        # Asking before the terminal has agreed saves a round trip. If it ignores that, it is
        # asked again when it agrees.
        self.name_due = True
        out.write(IAC + SB + TTYPE + SEND + IAC + SE)

    @override
    def write(self, data: bytes) -> None:
        """Doubles the byte that starts a command."""
        if not self.connection.closing:
            self._out.write(data.replace(IAC, IAC + IAC))

    def feed(self, data: bytes) -> None:
        """Takes the commands out of what arrives."""
        options = self._options
        if options.is_oob or IAC in data:
            plain = self._without_commands(data)
            commands = len(data) - len(plain) - plain.count(IAC)
            if not self.connection.charge(commands * _COMMAND_BYTE_COST):
                return
            data = plain
        if data:
            self.receive(data)

    def _without_commands(self, data: bytes) -> bytes:
        plain = bytearray()
        for at in range(len(data)):
            byte = data[at : at + 1]
            with contextlib.suppress(ValueError):
                if self._options.feed_byte(byte):
                    plain += byte
        return bytes(plain)


class TelnetConnection(StreamConnection):
    """Telnet straight on a socket."""

    line: TelnetLine

    @override
    def make_line(self) -> Line:
        credentials = Credentials(transport="telnet", encrypted=False, proved=Proved.NOBODY)
        return TelnetLine(self, credentials, self.transport)

    @override
    def feed(self, data: bytes) -> None:
        self.line.feed(data)
