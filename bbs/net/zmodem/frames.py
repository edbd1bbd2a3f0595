"""ZMODEM's headers and data subpackets, and how they are written. The names are the protocol's."""

import binascii
import re
from dataclasses import dataclass
from enum import Enum, IntEnum, IntFlag

ZDLE = b"\x18"
XON = b"\x11"

# Five cancel. The backspaces rub them out if the other end is back at a prompt.
CANCEL = ZDLE * 8 + b"\b" * 8


class Kind(IntEnum):
    """The types of header, by the protocol's names."""

    ZRQINIT = 0
    ZRINIT = 1
    ZSINIT = 2
    ZACK = 3
    ZFILE = 4
    ZSKIP = 5
    ZNAK = 6
    ZABORT = 7
    ZFIN = 8
    ZRPOS = 9
    ZDATA = 10
    ZEOF = 11
    ZFERR = 12
    ZCRC = 13
    ZCHALLENGE = 14
    ZCOMPL = 15
    ZCAN = 16
    ZFREECNT = 17
    ZCOMMAND = 18


class Ability(IntFlag):
    """What a receiver can do: the top byte of ZRINIT's value."""

    FULL_DUPLEX = 0x01 << 24
    OVERLAPPED_IO = 0x02 << 24
    CRC_32 = 0x20 << 24
    ESCAPED_CONTROLS = 0x40 << 24


class End(IntEnum):
    """The byte that closes a subpacket."""

    ZCRCE = ord("h")
    ZCRCG = ord("i")
    ZCRCQ = ord("j")
    ZCRCW = ord("k")

    @property
    def ends_frame(self) -> bool:
        """Whether a header comes next, and not more data."""
        return self in (End.ZCRCE, End.ZCRCW)

    @property
    def wants_answer(self) -> bool:
        """Whether the sender waits for a ZACK."""
        return self in (End.ZCRCQ, End.ZCRCW)


class Crc(Enum):
    """A checksum. Its value is the letter that announces it in a binary header."""

    BITS_16 = b"A"
    BITS_32 = b"C"

    @property
    def size(self) -> int:
        """The checksum's length in bytes."""
        return 4 if self is Crc.BITS_32 else 2

    def of(self, data: bytes) -> bytes:
        """The checksum of some bytes, in the order that it is sent."""
        if self is Crc.BITS_32:
            return binascii.crc32(data).to_bytes(4, "little")
        return binascii.crc_hqx(data, 0).to_bytes(2, "big")


@dataclass(frozen=True)
class Header:
    """The start of a frame."""

    kind: Kind
    value: int = 0
    """A position in the file, or flags."""

    def in_hex(self) -> bytes:
        """The header in its printable form."""
        body = self._body()
        digits = binascii.hexlify(body + Crc.BITS_16.of(body))
        wake = b"" if self.kind in (Kind.ZACK, Kind.ZFIN) else XON
        return b"**" + ZDLE + b"B" + digits + b"\r\x8a" + wake

    def in_binary(self, crc: Crc) -> bytes:
        """The header in its binary form."""
        body = self._body()
        return b"*" + ZDLE + crc.value + _escape(body + crc.of(body))

    def _body(self) -> bytes:
        return bytes([self.kind]) + self.value.to_bytes(4, "little")


@dataclass(frozen=True)
class Subpacket:
    """A run of data after a header."""

    data: bytes
    end: End

    def in_binary(self, crc: Crc) -> bytes:
        """The escaped data, with its end mark and checksum."""
        end = bytes([self.end])
        return _escape(self.data) + ZDLE + end + _escape(crc.of(self.data + end))


# Escaping every control costs a text file little, and gets past any client that acts on one.
_CONTROL = re.compile(rb"[\x00-\x1f\x80-\x9f]")


def _escape(data: bytes) -> bytes:
    return _CONTROL.sub(lambda found: ZDLE + bytes([found[0][0] ^ 0x40]), data)
