"""The replay file. It is a stored format.

    file   "LKR2", then chunks
    chunk  u32 compressed size, u32 milliseconds, then frames and extras compressed with zlib
    frame  u16 milliseconds since the last, u32 with bit y set for each row y that changed,
           20 bytes of marks for each of those rows, then a byte for each mark that is set
    extra  u16 size, u32 kind, then that many bytes. It comes before the frame that it belongs to.
           Kind 1 << 31 is a tile: u16 cell, u16 stand-in, u8 style, 16 bytes of pixels.
           Kind 1 << 30 is a sound: u8 importance, then its notes as text.

A row is 160 bytes: a CP437 code and a style for each cell. Its marks say which of them changed,
highest bit first, and the bytes that follow are old XOR new. Numbers are little-endian. Each chunk
starts from a blank screen and describes the tiles that it uses, so it stands alone. "LKR1" is the
same without extras.
"""

import struct
import sys
import zlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from bbs.ansi import Importance, Screen, Sound
from bbs.ansi.output.fonts import PLACES
from bbs.ansi.screen import HEIGHT, WIDTH, Row, changed_rows
from bbs.ansi.tile_cells import FORMS, NewTiles, TileForm, as_text, tile_cell, tiles_in

MAGIC = b"LKR2"
_MAGICS = (b"LKR1", MAGIC)
_TILE_KIND = 1 << 31
_SOUND_KIND = 1 << 30
_TILE = struct.Struct("<HHB16s")
_CHUNK = struct.Struct("<II")
_FRAME = struct.Struct("<HI")
_MAX_CHUNK_BYTES = 1 << 20
_ROW_BYTES = 2 * WIDTH
_AS_BINARY_DIGITS = b"0" + b"1" * 255
_FROM_BINARY_DIGITS = bytes.maketrans(b"01", b"\0\1")


def _stored(cells: bytes) -> bytes:
    if sys.byteorder == "little":
        return cells
    swapped = array("H", cells)
    swapped.byteswap()
    return swapped.tobytes()


class ChunkEncoder:
    """What the frames of one chunk have said so far."""

    def __init__(self) -> None:
        self._last = Screen().rows
        self._tiles = NewTiles()

    def frame(self, screen: Screen, milliseconds: int, sounds: Sequence[Sound] = ()) -> bytes:
        """What changed since the last frame. Empty if nothing did.

        Every player's every frame comes through here, so nothing loops over cells.
        """
        rows = screen.rows
        last = self._last
        row_bits = 0
        changed = changed_rows(rows, last)
        if not (changed or sounds):
            return b""
        new = b"".join([rows[y] for y in changed])
        old = b"".join([last[y] for y in changed])
        for y in changed:
            last[y][:] = rows[y]
            row_bits |= 1 << y
        flips = _stored((int.from_bytes(new) ^ int.from_bytes(old)).to_bytes(len(new)))
        marks = int(flips.translate(_AS_BINARY_DIGITS) or b"0", 2).to_bytes(len(new) // 8)
        frame = _FRAME.pack(milliseconds, row_bits) + marks + flips.translate(None, b"\0")
        if (tiles := self._tiles.among(new)) or sounds:
            return b"".join([*map(_tile_extra, tiles), *map(_sound_extra, sounds), frame])
        return frame


def _tile_extra(packed: int) -> bytes:
    if not (form := FORMS.get(packed)):
        return b""
    return _extra(_TILE_KIND, _TILE.pack(packed, form.stand_in, form.style, form.bitmap))


@lru_cache(maxsize=256)
def _sound_extra(sound: Sound) -> bytes:
    return _extra(_SOUND_KIND, bytes([sound.importance]) + " ".join(sound.notes.split()).encode())


def _extra(kind: int, body: bytes) -> bytes:
    return _FRAME.pack(len(body), kind) + body


def encode_chunk(frames: bytes, milliseconds: int) -> bytes:
    """Compresses some frames, behind a header of their size and length in time."""
    packed = zlib.compress(frames, 3)
    return _CHUNK.pack(len(packed), milliseconds) + packed


@dataclass(frozen=True)
class Chunk:
    """Compressed frames that can be played without those before them."""

    starts_at: int
    packed: memoryview


@dataclass(frozen=True)
class Frame:
    """The rows that changed at one moment, and what was heard."""

    at: int
    """Milliseconds from the start of the replay."""
    opens_chunk: bool
    rows: dict[int, Row]
    sounds: Sequence[Sound]

    def draw(self, screen: Screen) -> None:
        """Applies this frame to the screen that shows the one before it."""
        if self.opens_chunk:
            screen.clear()
        for y, row in self.rows.items():
            screen.rows[y][:] = row


class Tape:
    """A torn or damaged end is ignored, and whatever came before it plays."""

    def __init__(self, data: bytes) -> None:
        self.chunks: list[Chunk] = []
        self.whole_bytes = at = len(MAGIC) if data.startswith(_MAGICS) else 0
        self.milliseconds = 0
        while at and at + _CHUNK.size <= len(data):
            size, length = _CHUNK.unpack_from(data, at)
            at += _CHUNK.size + size
            if at <= len(data):
                start = self.milliseconds
                self.whole_bytes = at
                self.milliseconds += length
                self.chunks.append(Chunk(start, memoryview(data)[at - size : at]))

    def frames(self, since: int = 0) -> Iterator[Frame]:
        """From the start of the chunk that shows the moment `since`."""
        first = max((n for n, c in enumerate(self.chunks) if c.starts_at < since), default=0)
        for chunk in self.chunks[first:]:
            try:
                yield from _frames(chunk)
            except (zlib.error, struct.error, ValueError, IndexError):
                return


def _frames(chunk: Chunk) -> Iterator[Frame]:
    data = zlib.decompressobj().decompress(chunk.packed, _MAX_CHUNK_BYTES)
    at = 0
    time = chunk.starts_at
    first = True
    stored = [_stored(row.tobytes()) for row in Screen().rows]
    tiles: dict[int, int] = {}
    sounds: list[Sound] = []
    while at < len(data):
        number, kind = _FRAME.unpack_from(data, at)
        at += _FRAME.size
        if kind in (_TILE_KIND, _SOUND_KIND):
            body = data[at : at + number]
            at = at + number
            if kind == _TILE_KIND:
                packed, plain, style, bitmap = _TILE.unpack(body)
                tiles[packed] = _todays_cell(TileForm(bitmap, style, plain))
            else:
                sounds.append(Sound(body[1:].decode(), Importance(body[0])))
            continue
        changed = [y for y in range(HEIGHT) if kind >> y & 1]
        time = time + number
        cells = bytearray().join([stored[y] for y in changed])
        at = _flip(cells, data, at)
        for index, y in enumerate(changed):
            stored[y] = bytes(cells[index * _ROW_BYTES : (index + 1) * _ROW_BYTES])
        yield Frame(time, first, {y: _row(_stored(stored[y]), tiles) for y in changed}, sounds)
        first = False
        sounds = []


def _flip(cells: bytearray, data: bytes, at: int) -> int:
    """Apply the marks and flips that start at `at`, and return where they end."""
    marks = int.from_bytes(data[at : (middle := at + len(cells) // 8)])
    marked = f"{marks:0{len(cells)}b}".encode().translate(_FROM_BINARY_DIGITS)
    end = middle + marks.bit_count()
    for place, flip in zip(compress(range(len(cells)), marked), data[middle:end], strict=False):
        cells[place] ^= flip
    return end


def _todays_cell(form: TileForm) -> int:
    """Tile cells are few, so pixels that no door has any more get none."""
    return tile_cell(form) if form.bitmap in PLACES else form.stand_in


def _row(cells: bytes, tiles: dict[int, int]) -> Row:
    if not (found := tiles_in(cells)):
        return array("H", cells)
    # What no extra describes is invisible blinking text, which release 1.0 could record.
    for packed in found - tiles.keys():
        tiles[packed] = as_text(packed)
    recorded = array("H", cells)
    return array("H", map(tiles.get, recorded, recorded))
