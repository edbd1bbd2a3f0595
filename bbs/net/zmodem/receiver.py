"""Takes a batch of files into memory. Their names, dates and modes are never acted on."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from typing_extensions import override

from bbs.net.zmodem.frames import Ability, Header, Kind, Subpacket
from bbs.net.zmodem.transfer import UNDER_WAY, Ending, Patience, Transfer

_MAX_NAME_LENGTH = 64
# Unless controls are escaped, ssh acts on a ~ after a line end, and telnet on Ctrl+].
_READY = Header(Kind.ZRINIT, sum(Ability)).in_hex()
_OVER_AND_OUT = b"OO"


@dataclass(frozen=True)
class Arrival:
    """A file that has come whole."""

    name: str
    data: bytes | None
    """None for a file that said it was too big, and was skipped."""


class _State(Enum):
    """How far the batch has got."""

    INVITING = auto()
    BETWEEN_FILES = auto()
    IN_FILE = auto()
    CLOSING = auto()


_PATIENCE = {
    # SyncTERM is silent while its file picker is open, and would reopen it for each repeat.
    _State.INVITING: Patience(300, 1, Ending.UNANSWERED),
    _State.BETWEEN_FILES: UNDER_WAY,
    _State.IN_FILE: UNDER_WAY,
    _State.CLOSING: Patience(2, 1, Ending.DONE),
}


class Receiver(Transfer):
    """`arrivals` holds only whole files, however the transfer ends."""

    def __init__(self, max_bytes: int, max_files: int = 1) -> None:
        super().__init__(max_bytes * max_files)
        self.arrivals: list[Arrival] = []
        self._max_bytes = max_bytes
        self._max_files = max_files
        self._state = _State.INVITING
        # The header whose subpackets are wanted, if any are.
        self._frame: Kind | None = None
        self._name = ""
        self._data = bytearray()
        self._position = 0

    @override
    def start(self) -> bytes:
        return _READY

    @override
    def feed(self, data: bytes) -> bytes:
        reply = super().feed(data)
        if self._state is _State.CLOSING and self._decoder.held == _OVER_AND_OUT:
            self.cancel(Ending.DONE)
        return reply

    @override
    def _patience(self) -> Patience:
        return _PATIENCE[self._state]

    @override
    def _again(self) -> bytes:
        if self._state is _State.IN_FILE:
            return Header(Kind.ZRPOS, len(self._data)).in_hex()
        return _READY

    @override
    def _on_damage(self) -> bytes:
        return self._again() if self._state is _State.IN_FILE else Header(Kind.ZNAK).in_hex()

    @override
    def _on_header(self, header: Header) -> bytes:
        self._frame = None
        in_file = self._state is _State.IN_FILE
        match header.kind:
            case Kind.ZSINIT | Kind.ZFILE:
                self._frame = header.kind
            case Kind.ZDATA if in_file and header.value <= len(self._data):
                self._frame = header.kind
                self._position = header.value
            case Kind.ZDATA if in_file:
                return self._again()
            case Kind.ZEOF if in_file:
                # An early one may have crossed our request for a repeat, so it gets no answer.
                return self._end_file() if header.value == len(self._data) else b""
            case Kind.ZRQINIT | Kind.ZEOF | Kind.ZNAK:
                return self._again()
            case Kind.ZFIN if not in_file:
                self._state = _State.CLOSING
                return Header(Kind.ZFIN).in_hex()
            case Kind.ZFREECNT:
                return Header(Kind.ZACK, self._max_bytes).in_hex()
            case Kind.ZFIN | Kind.ZCOMMAND:
                return self.cancel()
        return b""

    @override
    def _on_subpacket(self, subpacket: Subpacket) -> bytes:
        if self._frame is Kind.ZDATA:
            return self._store(subpacket)
        frame = self._frame
        self._frame = None
        if frame is Kind.ZFILE:
            return self._begin_file(subpacket.data)
        return Header(Kind.ZACK).in_hex() if frame is Kind.ZSINIT else b""

    def _begin_file(self, offer: bytes) -> bytes:
        path, _, details = offer.partition(b"\0")
        self._name = re.split(r"[/\\]", path.decode(errors="replace"))[-1][:_MAX_NAME_LENGTH]
        self._data.clear()
        skipped = Arrival(self._name, None)
        if self.arrivals[-1:] != [skipped] and len(self.arrivals) >= self._max_files:
            return self.cancel(Ending.TOO_MUCH)
        size = re.match(rb"\d{1,20}", details)
        if size and int(size[0]) > self._max_bytes:
            if self.arrivals[-1:] != [skipped]:
                self.arrivals.append(skipped)
            self._state = _State.BETWEEN_FILES
            return Header(Kind.ZSKIP).in_hex()
        self._state = _State.IN_FILE
        return self._again()

    def _store(self, subpacket: Subpacket) -> bytes:
        after = self._position + len(subpacket.data)
        if after > self._max_bytes:
            return self.cancel(Ending.TOO_MUCH)
        if after > len(self._data):
            self._progressed()
        # A sender that was asked twice goes back over what we have, which does no harm.
        self._data[self._position : after] = subpacket.data
        self._position = after
        return Header(Kind.ZACK, after).in_hex() if subpacket.end.wants_answer else b""

    def _end_file(self) -> bytes:
        if len(self.arrivals) >= self._max_files:
            return self.cancel(Ending.TOO_MUCH)
        self.arrivals.append(Arrival(self._name, bytes(self._data)))
        self._state = _State.BETWEEN_FILES
        self._progressed()
        return _READY
