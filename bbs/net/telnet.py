"""Telnet. telnetlib3 parses and negotiates; its buffering, timers and extra options go unused."""

import asyncio
import contextlib
import logging
import struct
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    CMD_EOR,
    DO,
    DONT,
    ECHO,
    EOR,
    GA,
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
from bbs.net.terminal_types import MTTS_ANSWERS, is_line_client, may_speak_mtts, traits_in

# It logs a warning for each malformed command, which would let any caller fill the log.
logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)

_OURS = (ECHO, SGA, BINARY)
_THEIRS = (SGA, BINARY, TTYPE, NAWS)
_KEY_BY_KEY = (ECHO, SGA)
_ASK_TYPE = IAC + SB + TTYPE + SEND + IAC + SE
# The parser takes about this many times longer over a command's byte than over a key's.
_COMMAND_BYTE_COST = 64


class _Options(TelnetWriter):
    """Refuses all but a few options. telnetlib3 would otherwise start to decompress, unasked."""

    def __init__(self, line: Line, out: asyncio.Transport) -> None:
        super().__init__(out, None, server=True)
        self.slc_simulated = False
        self._line = line
        self._answers_left = 0
        self.granted: set[bytes] = set()
        """Those of our options that the terminal has said DO to."""
        self.set_by_us: set[bytes] = set()
        """Options whose DO and DONT are only answers to our own changes, and get no reply."""

    @override
    def handle_do(self, opt: bytes) -> bool:
        if opt in _OURS or opt in self.set_by_us:
            self.granted.add(opt)
        if opt in self.set_by_us:
            return False
        if opt in _OURS:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    @override
    def handle_dont(self, opt: bytes) -> None:
        self.granted.discard(opt)
        # RFC 1143: acknowledge a change, and never a refusal or a repeat, which would loop.
        if self.local_option.enabled(opt) and opt not in self.set_by_us:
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
        if data.startswith(TTYPE + IS):
            self._take_type(data[2:].decode("ascii", "ignore"))
        elif data.startswith(NAWS) and len(data) == 5:
            self._line.resize(*struct.unpack("!HH", data[1:]))

    def _take_type(self, answer: str) -> None:
        line = self._line
        if not line.terminal_name:
            if may_speak_mtts(answer.lower()):
                line.traits_due = True
                self._answers_left = MTTS_ANSWERS - 1
                self.send_iac(_ASK_TYPE * self._answers_left)
            line.name_terminal(answer)
        elif self._answers_left:
            self._answers_left -= 1
            line.traits = traits_in(answer)
            if line.traits is not None:
                self._answers_left = 0
            line.traits_due = self._answers_left > 0
            line.notify()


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
        out.write(_ASK_TYPE)
        self._edits_lines = False
        self._hides_typing = False

    @property
    @override
    def edits_lines(self) -> bool:
        return self._edits_lines

    @override
    def use_lines(self, in_use: bool) -> None:
        """A line client takes WILL ECHO for a password prompt, so that offer is taken back."""
        options = self._options
        if in_use and EOR not in options.set_by_us:
            self._offer(WILL, EOR)
        is_mud_client = self.traits is not None or is_line_client(self.terminal_name)
        edits_lines = in_use and (is_mud_client or not options.granted.issuperset(_KEY_BY_KEY))
        if edits_lines != self._edits_lines:
            self._edits_lines = edits_lines
            self._hides_typing = False
            for option in _KEY_BY_KEY:
                self._offer(WONT if edits_lines else WILL, option)

    @override
    def hide_typing(self, is_hidden: bool) -> None:
        if self._edits_lines and is_hidden != self._hides_typing:
            self._hides_typing = is_hidden
            self._offer(WILL if is_hidden else WONT, ECHO)

    @override
    def end_prompt(self) -> None:
        self._send_command(CMD_EOR if EOR in self._options.granted else GA)

    def _offer(self, verb: bytes, option: bytes) -> None:
        self._options.set_by_us.add(option)
        self._send_command(verb + option)

    def _send_command(self, command: bytes) -> None:
        if not self.connection.closing:
            self._out.write(IAC + command)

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
