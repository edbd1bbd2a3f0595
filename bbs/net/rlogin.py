"""rlogin (RFC 1282), as boards use it: one hello from the caller, one NUL back, then plain bytes.

The hello is `NUL first NUL second NUL terminal/speed NUL`. Clients put a password in either of
the first two fields, so nothing here logs or echoes them. What they prove is the board's affair.
"""

import struct
from dataclasses import dataclass

from typing_extensions import override

from bbs.net.connection import LOGIN_SECONDS
from bbs.net.line import BoardAccount, Claim, Credentials, DoorRequest, Line, Proved
from bbs.net.raw import RawLine
from bbs.net.stream import StreamConnection, StreamLine

MAX_HELLO_BYTES = 1024
HELLO_SECONDS = 10
ACCEPTED = b"\0"

_DOOR_PREFIX = "xtrn="
_SIZE_MARK = b"\xff\xffss"
_SIZE = struct.Struct("!4sHH4x")
"""The mark, rows, columns, and the size in pixels."""


@dataclass(frozen=True)
class Hello:
    """What an rlogin client says first."""

    claim: Claim
    terminal: bytes

    def encode(self) -> bytes:
        """The bytes that open a call."""
        return b"\0".join([b"", self.claim.first, self.claim.second, self.terminal, b""])


def read_hello(data: bytes) -> tuple[Hello, bytes] | None:
    """The hello and the bytes after it, or None if more must arrive. Raises ValueError."""
    if data[:1] not in (b"", b"\0"):
        raise ValueError("This port speaks rlogin, and that was something else.")
    *fields, _ = data[1:MAX_HELLO_BYTES].split(b"\0", 3)
    if len(fields) == 3:
        hello = Hello(Claim(fields[0], fields[1]), fields[2])
        return hello, data[len(hello.encode()) :]
    if len(data) >= MAX_HELLO_BYTES:
        raise ValueError(f"An rlogin greeting has at most {MAX_HELLO_BYTES} bytes.")
    return None


class RloginConnection(StreamConnection):
    """Its line is answered once the hello is whole."""

    board: BoardAccount | None = None
    """The board whose SSH login carries this connection, if any does."""
    _unfinished: bytes | None = b""
    _held = b""
    """What may be the start of a window size."""

    @override
    def make_line(self) -> Line:
        credentials = Credentials(transport="rlogin", encrypted=False, proved=Proved.NOBODY)
        return StreamLine(self, credentials)

    @override
    def refusal(self, reason: str) -> bytes:
        # The RFC has no way to refuse, and clients show nothing that doesn't follow the NUL.
        return ACCEPTED + super().refusal(reason)

    @override
    def start(self) -> None:
        self.line = self.make_line()
        self.allow(HELLO_SECONDS)

    @override
    def feed(self, data: bytes) -> None:
        if self._unfinished is None:
            self._receive(data)
            return
        self._unfinished += data
        try:
            whole = read_hello(self._unfinished)
        except ValueError as error:
            self.line.write(self.refusal(str(error)))
            self.close()
            return
        if whole:
            self._unfinished = None
            self._answer(*whole)

    def _answer(self, hello: Hello, typed_ahead: bytes) -> None:
        line = self.line
        terminal = hello.terminal.decode("ascii", "replace").partition("/")[0]
        line.claim = hello.claim
        if terminal.lower().startswith(_DOOR_PREFIX):
            name = terminal[len(_DOOR_PREFIX) :].strip()
            line.wanted_door = DoorRequest(name, hang_up=True) if name else None
        else:
            line.name_terminal(terminal)
        line.write(ACCEPTED)
        self.allow(LOGIN_SECONDS)
        self.gate.answer(line)
        if typed_ahead:
            self._receive(typed_ahead)

    def _receive(self, data: bytes) -> None:
        """Pass on the keys, and act on the window sizes that some clients send unasked."""
        data = self._held + data
        self._held = b""
        # A file that is being sent may hold any bytes.
        if isinstance(self.line.listener, RawLine):
            self.line.receive(data)
            return
        keys = bytearray()
        at = 0
        size = None
        while 0 <= (mark := data.find(_SIZE_MARK, at)) <= len(data) - _SIZE.size:
            keys += data[at:mark]
            _, rows, columns = _SIZE.unpack_from(data, mark)
            size = columns, rows
            at = mark + _SIZE.size
        if mark < 0:
            starts = range(max(at, len(data) - len(_SIZE_MARK)), len(data) + 1)
            mark = next(start for start in starts if _SIZE_MARK.startswith(data[start:]))
        keys += data[at:mark]
        self._held = data[mark:]
        if size:
            self.line.resize(*size)
        if keys:
            self.line.receive(bytes(keys))
