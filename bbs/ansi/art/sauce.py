"""SAUCE, the 128-byte record of title, author and size that ends most ANSI art files."""

import struct
from dataclasses import dataclass
from datetime import date

END_OF_FILE = b"\x1a"

_RECORD = struct.Struct("<5s2s35s20s20s8sIBBHHHHBB22s")
_MARK = b"SAUCE"
_COMMENT_MARK = b"COMNT"
_COMMENT_WIDTH = 64
_MAX_COMMENTS = 255
_COMMENT_COUNT_AT = 104
_CHARACTER_DATA = 1
_ANSI_FILE = 1
# ASCII, ANSI and ANSImation. In other kinds of file the size fields mean something else.
_SIZED_IN_CELLS = {(_CHARACTER_DATA, kind) for kind in range(3)}
_ICE_COLOURS = 1


@dataclass(frozen=True, kw_only=True)
class Sauce:
    """The record of title, author and size at the end of an art file."""

    title: str = ""
    author: str = ""
    group: str = ""
    day: date | None = None
    width: int = 0
    """In cells, as is the height; 0 where the record doesn't say."""
    height: int = 0
    ice_colours: bool = False
    """Whether the blink bit means a bright paper."""
    comments: tuple[str, ...] = ()


def read_sauce(data: bytes) -> Sauce | None:
    """The record that ends `data`, if there is one."""
    _, comments, record = _split(data)
    if not record:
        return None
    _, _, title, author, group, day, _, *kind, width, height, _, _, _, flags, _ = _RECORD.unpack(
        record
    )
    sized = tuple(kind) in _SIZED_IN_CELLS
    starts = range(0, len(comments), _COMMENT_WIDTH)
    return Sauce(
        title=_text(title),
        author=_text(author),
        group=_text(group),
        day=_day(day),
        width=width if sized else 0,
        height=height if sized else 0,
        ice_colours=bool(flags & _ICE_COLOURS),
        comments=tuple(_text(comments[at : at + _COMMENT_WIDTH]) for at in starts),
    )


def strip_sauce(data: bytes) -> bytes:
    """The art alone. The record's size field is often wrong, so it is never used."""
    return _split(data)[0].partition(END_OF_FILE)[0]


def write_sauce(art: bytes, sauce: Sauce) -> bytes:
    """A whole .ANS file. Text is cut to fit its field, and to 255 comments."""
    comments = [_field(line, _COMMENT_WIDTH) for line in sauce.comments[:_MAX_COMMENTS]]
    day = sauce.day.isoformat().replace("-", "") if sauce.day else ""
    record = _RECORD.pack(
        *(_MARK, b"00"),
        *(_field(sauce.title, 35), _field(sauce.author, 20), _field(sauce.group, 20)),
        *(_field(day, 8), len(art), _CHARACTER_DATA, _ANSI_FILE),
        *(sauce.width, sauce.height, 0, 0),
        *(len(comments), _ICE_COLOURS if sauce.ice_colours else 0, b"IBM VGA"),
    )
    block = _COMMENT_MARK + b"".join(comments) if comments else b""
    return art + END_OF_FILE + block + record


def _split(data: bytes) -> tuple[bytes, bytes, bytes]:
    """What comes before the comments, the comments, and the record."""
    rest = data[: -_RECORD.size]
    record = data[-_RECORD.size :]
    if len(record) < _RECORD.size or not record.startswith(_MARK):
        return data, b"", b""
    start = len(rest) - record[_COMMENT_COUNT_AT] * _COMMENT_WIDTH - len(_COMMENT_MARK)
    if start >= 0 and rest.startswith(_COMMENT_MARK, start):
        return rest[:start], rest[start + len(_COMMENT_MARK) :], record
    return rest, b"", record


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("cp437").rstrip(" ")


def _field(text: str, size: int) -> bytes:
    return text.encode("cp437", "replace")[:size].ljust(size)


def _day(field: bytes) -> date | None:
    try:
        return date(int(field[:4]), int(field[4:6]), int(field[6:]))
    except ValueError:
        return None
