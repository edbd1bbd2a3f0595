"""The replay file. It is a stored format.

    file   "LKR1", then chunks
    chunk  u32 compressed size, u32 milliseconds, then frames compressed with zlib
    frame  u16 milliseconds since the last, u32 with bit y set for each row y that changed,
           20 bytes of marks for each of those rows, then a byte for each mark that is set

A row is 160 bytes: a CP437 code and a style for each cell. Its marks say which of them changed,
highest bit first, and the bytes that follow are old XOR new. Numbers are little-endian. Each chunk
starts from a blank screen, so it stands alone.
"""

import struct
import sys
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

from bbs.ansi import Screen
from bbs.ansi.screen import HEIGHT, WIDTH, Row, changed_rows

MAGIC = b"LKR1"
_CHUNK, _FRAME = struct.Struct("<II"), struct.Struct("<HI")
_MAX_CHUNK_BYTES = 1 << 20
_ROW_BYTES = 2 * WIDTH
_AS_BINARY_DIGITS = b"0" + b"1" * 255
_FROM_BINARY_DIGITS = bytes.maketrans(b"01", b"\0\1")


def _stored(rows: list[Row], chosen: list[int]) -> bytes:
    joined = b"".join([rows[y] for y in chosen])
    if sys.byteorder == "little":
        return joined
    cells = array("H", joined)
    cells.byteswap()
    return cells.tobytes()


def encode_frame(screen: Screen, last: Screen, milliseconds: int) -> bytes:
    """What changed since `last`, which is brought up to date. Empty if nothing did.

    Every player's every frame comes through here, so nothing loops over cells.
    """
    changed = changed_rows(screen.rows, last.rows)
    if not changed:
        return b""
    new, old, row_bits = _stored(screen.rows, changed), _stored(last.rows, changed), 0
    for y in changed:
        last.rows[y][:] = screen.rows[y]
        row_bits |= 1 << y
    flips = (int.from_bytes(new) ^ int.from_bytes(old)).to_bytes(len(new))
    marks = int(flips.translate(_AS_BINARY_DIGITS), 2).to_bytes(len(new) // 8)
    return _FRAME.pack(milliseconds, row_bits) + marks + flips.translate(None, b"\0")


def encode_chunk(frames: bytes, milliseconds: int) -> bytes:
    packed = zlib.compress(frames, 3)
    return _CHUNK.pack(len(packed), milliseconds) + packed


@dataclass(frozen=True)
class Chunk:
    """Compressed frames that can be played without those before them."""

    starts_at: int
    packed: memoryview


@dataclass(frozen=True)
class Frame:
    """The cells that changed at one moment."""

    at: int
    """Milliseconds from the start of the replay."""
    opens_chunk: bool
    rows: list[int]
    marks: bytes
    flips: bytes

    def draw(self, screen: Screen) -> None:
        if self.opens_chunk:
            screen.clear()
        cells = bytearray(_stored(screen.rows, self.rows))
        marked = f"{int.from_bytes(self.marks):0{len(cells)}b}".encode()
        places = compress(range(len(cells)), marked.translate(_FROM_BINARY_DIGITS))
        for place, flip in zip(places, self.flips, strict=False):
            cells[place] ^= flip
        for y, row in zip(self.rows, struct.iter_unpack(f"<{WIDTH}H", cells), strict=True):
            screen.rows[y][:] = array("H", row)


class Tape:
    """A torn or damaged end is ignored, and whatever came before it plays."""

    def __init__(self, data: bytes) -> None:
        self.chunks: list[Chunk] = []
        self.whole_bytes = at = len(MAGIC) if data.startswith(MAGIC) else 0
        self.milliseconds = 0
        while at and at + _CHUNK.size <= len(data):
            size, length = _CHUNK.unpack_from(data, at)
            at += _CHUNK.size + size
            if at <= len(data):
                start, self.whole_bytes = self.milliseconds, at
                self.milliseconds += length
                self.chunks.append(Chunk(start, memoryview(data)[at - size : at]))

    def frames(self, since: int = 0) -> Iterator[Frame]:
        """From the start of the chunk that shows the moment `since`."""
        first = max((n for n, c in enumerate(self.chunks) if c.starts_at < since), default=0)
        for chunk in self.chunks[first:]:
            try:
                yield from _frames(chunk)
            except (zlib.error, struct.error, ValueError):
                return


def _frames(chunk: Chunk) -> Iterator[Frame]:
    data = zlib.decompressobj().decompress(chunk.packed, _MAX_CHUNK_BYTES)
    at, time = 0, chunk.starts_at
    while at < len(data):
        milliseconds, row_bits = _FRAME.unpack_from(data, at)
        rows = [y for y in range(HEIGHT) if row_bits >> y & 1]
        start, time = at + _FRAME.size, time + milliseconds
        marks = data[start : (middle := start + len(rows) * _ROW_BYTES // 8)]
        end = middle + int.from_bytes(marks).bit_count()
        yield Frame(time, at == 0, rows, marks, data[middle:end])
        at = end
