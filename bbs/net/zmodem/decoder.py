"""Finds headers and subpackets in what arrives, however it is split and whatever lies between."""

import binascii
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import TypeAlias

from bbs.net.zmodem.frames import ZDLE, Crc, End, Header, Kind, Subpacket


class Trouble(Enum):
    """What arrived in place of a frame."""

    DAMAGED = auto()
    CANCELLED = auto()


Event: TypeAlias = Header | Subpacket | Trouble

MAX_SUBPACKET = 8192
_MAX_ESCAPED = 2 * MAX_SUBPACKET + 2

_FLOW_CONTROL = b"\x11\x13\x91\x93"
_CANCELS = ZDLE * 5
_HAVE_DATA = (Kind.ZSINIT, Kind.ZFILE, Kind.ZDATA, Kind.ZCOMMAND)

_HEADER_START = re.compile(rb"\*\x18([ABC])")
_HEX_BODY = re.compile(rb"(.{14})(?:[\r\x8d].|[^\r\x8d])", re.DOTALL)
_SUBPACKET_END = re.compile(rb"\x18([hijk])")
_ESCAPE = re.compile(rb"\x18(.)", re.DOTALL)
_RUBOUTS = {b"l": b"\x7f", b"m": b"\xff"}


class Decoder:
    """Holds at most one escaped subpacket between calls."""

    def __init__(self) -> None:
        self._held = bytearray()
        self._recent = b""
        self._searched = 0
        # Set while subpackets are expected, to the checksum that their header used.
        self._crc: Crc | None = None

    @property
    def held(self) -> bytes:
        """What has arrived since the last event and may yet be part of one."""
        return bytes(self._held)

    def feed(self, data: bytes) -> Iterator[Event]:
        """Lazy, so that no more of a flood is decoded than its reader will put up with."""
        data = data.translate(None, _FLOW_CONTROL)
        recent = self._recent + data
        cancel_at = recent.find(_CANCELS)
        if cancel_at >= 0:
            data = recent[len(self._recent) : cancel_at + len(_CANCELS) - 1]
        self._recent = recent[1 - len(_CANCELS) :]
        self._held += data
        while event := (self._subpacket(self._crc) if self._crc else self._header()):
            yield event
        if cancel_at >= 0:
            yield Trouble.CANCELLED

    def _header(self) -> Event | None:
        start = _HEADER_START.search(self._held)
        if not start:
            del self._held[:-2]
            return None
        form = bytes(start[1])
        del self._held[: start.start()]
        crc = Crc.BITS_16 if form == b"B" else Crc(form)
        found = self._hex_body(3) if form == b"B" else self._take(3, 5 + crc.size)
        if not found:
            return None
        checked, after = found
        body = checked[:5]
        if checked[5:] != crc.of(body) or body[0] > max(Kind):
            del self._held[:3]
            return Trouble.DAMAGED
        header = Header(Kind(body[0]), int.from_bytes(body[1:], "little"))
        self._move_on(after, crc if header.kind in _HAVE_DATA else None)
        return header

    def _hex_body(self, at: int) -> tuple[bytes, int] | None:
        found = _HEX_BODY.match(self._held, at)
        if not found:
            return None
        try:
            return binascii.unhexlify(found[1]), found.end()
        except binascii.Error:
            return b"", found.end()

    def _subpacket(self, crc: Crc) -> Event | None:
        close = _SUBPACKET_END.search(self._held, self._searched, _MAX_ESCAPED)
        if not close:
            self._searched = max(0, len(self._held) - 1)
            return self._damaged(_MAX_ESCAPED) if len(self._held) >= _MAX_ESCAPED else None
        found = self._take(close.end(), crc.size)
        if not found:
            return None
        checksum, after = found
        data = _unescape(self._held[: close.start()])
        end = End(close[1][0])
        if len(data) > MAX_SUBPACKET or checksum != crc.of(data + bytes([end])):
            return self._damaged(close.end())
        self._move_on(after, None if end.ends_frame else crc)
        return Subpacket(data, end)

    def _damaged(self, length: int) -> Trouble:
        # Any header that it swallowed will be asked for again, and searching it could be made slow.
        self._move_on(length, None)
        return Trouble.DAMAGED

    def _move_on(self, used: int, crc: Crc | None) -> None:
        del self._held[:used]
        self._crc = crc
        self._searched = 0

    def _take(self, at: int, count: int) -> tuple[bytes, int] | None:
        """`count` unescaped bytes from `at` and the place after them, once they are all here."""
        after = at
        for _ in range(count):
            after += 2 if self._held[after : after + 1] == ZDLE else 1
        return (_unescape(self._held[at:after]), after) if after <= len(self._held) else None


def _unescape(data: bytearray) -> bytes:
    return _ESCAPE.sub(
        lambda found: _RUBOUTS.get(found[1]) or bytes([found[1][0] ^ 0x40]), bytes(data)
    )
