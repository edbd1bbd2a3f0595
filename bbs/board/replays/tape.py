"""The replay file. It is a stored format.

    file   "LKR1", then chunks
    chunk  u32 compressed size, u32 milliseconds, then frames compressed with zlib
    frame  u16 milliseconds since the last, u16 count, count steps, count cells

Numbers are little-endian, and steps and cells are u16. A step is the distance from the last
changed cell, counting along the rows. Each chunk starts from a blank screen, so it stands alone.
"""

import struct
import sys
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from operator import sub

from bbs.ansi import Screen
from bbs.ansi.screen import WIDTH, differences

MAGIC = b"LKR1"
_CHUNK, _FRAME = struct.Struct("<II"), struct.Struct("<HH")
_MOST_CHUNK_BYTES = 1 << 20


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def encode_frame(screen: Screen, last: Screen, milliseconds: int) -> bytes:
    """What changed since `last`, which is brought up to date. Empty if nothing did."""
    places: list[int] = []
    cells: list[int] = []
    for y, columns in differences(screen.rows, last.rows):
        row, start = screen.rows[y], y * WIDTH
        for x in columns:
            places.append(start + x)
            cells.append(row[x])
        last.rows[y][:] = row
    if not places:
        return b""
    numbers = array("H", [milliseconds, len(places), *map(sub, places, [0, *places]), *cells])
    return _little_endian(numbers).tobytes()


def encode_chunk(frames: bytes, milliseconds: int) -> bytes:
    packed = zlib.compress(frames, 3)
    return _CHUNK.pack(len(packed), milliseconds) + packed


@dataclass(frozen=True)
class Chunk:
    starts_at: int
    ends_at: int
    packed: memoryview


@dataclass(frozen=True)
class Frame:
    at: int
    """Milliseconds from the start of the replay."""
    opens_chunk: bool
    steps: "array[int]"
    cells: "array[int]"

    def draw(self, screen: Screen) -> None:
        if self.opens_chunk:
            screen.clear()
        for place, packed in zip(accumulate(self.steps), self.cells, strict=False):
            screen.put(place % WIDTH, place // WIDTH, packed)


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
                self.chunks.append(
                    Chunk(start, self.milliseconds, memoryview(data)[at - size : at])
                )

    def frames(self, since: int = 0) -> Iterator[Frame]:
        """From the start of the chunk that shows the moment `since`."""
        first = max((n for n, c in enumerate(self.chunks) if c.starts_at < since), default=0)
        for chunk in self.chunks[first:]:
            try:
                yield from _frames(chunk)
            except (zlib.error, struct.error, ValueError):
                return


def _frames(chunk: Chunk) -> Iterator[Frame]:
    data = zlib.decompressobj().decompress(chunk.packed, _MOST_CHUNK_BYTES)
    at, time = 0, chunk.starts_at
    while at < len(data):
        milliseconds, count = _FRAME.unpack_from(data, at)
        start, time = at + _FRAME.size, time + milliseconds
        numbers = _little_endian(array("H", data[start : start + 4 * count]))
        yield Frame(time, at == 0, numbers[:count], numbers[count:])
        at = start + 4 * count
