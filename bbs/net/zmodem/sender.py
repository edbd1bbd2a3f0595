"""Sends one file from memory."""

import binascii
from enum import Enum, auto

from typing_extensions import override

from bbs.net.zmodem.frames import Ability, Crc, End, Header, Kind, Subpacket
from bbs.net.zmodem.transfer import UNDER_WAY, Ending, Patience, Transfer

SUBPACKET_BYTES = 1024
BURST_BYTES = 2 * 1024
"""Sent before waiting for an answer, which bounds what a slow or damaged line has queued."""

_AS_BINARY = 1 << 24


class _State(Enum):
    """How far the file has got."""

    CALLING = auto()
    OFFERING = auto()
    SENDING = auto()
    SENT = auto()
    CLOSING = auto()


_PATIENCE = {
    _State.CALLING: Patience(10, 3, Ending.UNANSWERED),
    # The caller may be answering a question about overwriting.
    _State.OFFERING: Patience(10, 12, Ending.STALLED),
    # Long enough for a burst at 2400 bits a second.
    _State.SENDING: UNDER_WAY._replace(seconds=10),
    _State.SENT: UNDER_WAY._replace(seconds=10),
}


class Sender(Transfer):
    """Sends one file."""

    def __init__(self, name: str, data: bytes) -> None:
        super().__init__()
        self._name = name
        self._data = data
        self._state = _State.CALLING
        self._crc = Crc.BITS_16
        self._burst = BURST_BYTES
        self._last = Header(Kind.ZRQINIT).in_hex()
        self._sent = 0
        self._furthest = 0
        self._rewound_to: int | None = None
        self._outcome = Ending.DONE

    @override
    def start(self) -> bytes:
        # The word starts a receiver where the other end is a shell.
        return b"rz\r" + self._last

    @override
    def _patience(self) -> Patience:
        return _PATIENCE.get(self._state) or Patience(2, 2, self._outcome)

    @override
    def _again(self) -> bytes:
        self._rewound_to = None
        return self._last

    @override
    def _on_header(self, header: Header) -> bytes:
        match self._state, header.kind:
            case _State.CALLING, Kind.ZRINIT:
                return self._offer(header.value)
            case _State.CALLING, Kind.ZCHALLENGE:
                return Header(Kind.ZACK, header.value).in_hex()
            case _State.OFFERING, Kind.ZCRC:
                checksum = binascii.crc32(self._data[: header.value or None])
                return Header(Kind.ZCRC, checksum).in_hex()
            case _State.OFFERING, Kind.ZRPOS:
                return self._send_from(header.value)
            case _State.SENDING | _State.SENT, Kind.ZRPOS if header.value != self._rewound_to:
                # A receiver asks several times over while the rest of a damaged burst goes by.
                self._rewound_to = header.value
                return self._send_from(header.value)
            case _State.SENDING, Kind.ZACK if header.value == self._sent:
                return self._send_from(self._sent)
            case _State.OFFERING | _State.SENDING | _State.SENT, Kind.ZSKIP:
                return self._close(Ending.SKIPPED)
            case _State.SENT, Kind.ZRINIT:
                return self._close(Ending.DONE)
            case _State.CLOSING, Kind.ZFIN:
                self.ending = self._outcome
                return b"OO"
        return self._again() if header.kind is Kind.ZNAK else b""

    def _offer(self, abilities: int) -> bytes:
        self._crc = Crc.BITS_32 if abilities & Ability.CRC_32 else Crc.BITS_16
        self._burst = min(abilities & 0xFFFF or BURST_BYTES, BURST_BYTES)
        # A date of 0 means none. With the field left out, SyncTERM makes one up, centuries off.
        offer = Subpacket(f"{self._name}\0{len(self._data)} 0\0".encode(), End.ZCRCW)
        return self._say(_State.OFFERING, Header(Kind.ZFILE, _AS_BINARY), offer)

    def _send_from(self, position: int) -> bytes:
        position = min(position, len(self._data))
        if position > self._furthest:
            self._furthest = position
            self._progressed()
        burst = self._data[position : position + self._burst]
        self._sent = position + len(burst)
        *first, last = [
            burst[at : at + SUBPACKET_BYTES] for at in range(0, len(burst) or 1, SUBPACKET_BYTES)
        ]
        frame: list[Header | Subpacket] = [Header(Kind.ZDATA, position)]
        frame += (Subpacket(data, End.ZCRCG) for data in first)
        if self._sent < len(self._data):
            return self._say(_State.SENDING, *frame, Subpacket(last, End.ZCRCW))
        eof = Header(Kind.ZEOF, self._sent)
        return self._say(_State.SENT, *frame, Subpacket(last, End.ZCRCE), eof)

    def _close(self, outcome: Ending) -> bytes:
        self._state = _State.CLOSING
        self._outcome = outcome
        self._last = Header(Kind.ZFIN).in_hex()
        return self._last

    def _say(self, state: _State, *parts: Header | Subpacket) -> bytes:
        self._state = state
        self._last = b"".join(part.in_binary(self._crc) for part in parts)
        return self._last
