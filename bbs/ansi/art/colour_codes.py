"""Other boards' colour codes, turned into ANSI.

Renegade and Mystic write `|14`, PCBoard `@X0E`, Wildcat `@0E@`, and Synchronet Ctrl-A and a letter.
All can also be ordinary text, so a file is taken to use one only where that is the likely reading.
"""

import re

from bbs.ansi.colours import ANSI_ORDER

_CLEAR = b"\x1b[2J"

_PIPE = re.compile(rb"\|([0-2][0-9]|3[01]|CL|CR|PA)")
# In a table, a number in a cell is followed by more digits, a space or the next bar.
_PIPE_BEFORE_TEXT = re.compile(
    rb"\|[0-2][0-9][A-Za-z\x80-\xff]|^(?:\|[0-2][0-9])+ *[^\s|0-9]|\|0[0-9]\r?$", re.MULTILINE
)
_TABLE_ROW = re.compile(rb"^\|.*(?<!\|[0-2][0-9])\|[ \t]*\r?$", re.MULTILINE)
_AT = re.compile(rb"@X([0-9A-F]{2})|@([0-9A-F]{2})@|@(CLS|CLEAR|PAUSE|POFF|PON|NOSTOP)@")
_MAX_STRAY_CODES = 3
_CTRL_A = re.compile(rb"\x01([\x21-\xff])")
_CTRL_A_CODES = {
    **{bytes([letter]): b"\x1b[3%dm" % n for n, letter in enumerate(b"krgybmcw")},
    **{b"%d" % n: b"\x1b[4%dm" % n for n in range(8)},
    **dict.fromkeys((b"n", b"-", b"_"), b"\x1b[0m"),
    b"h": b"\x1b[1m",
    b"i": b"\x1b[5m",
    b"l": _CLEAR,
    b"[": b"\r",
    b"]": b"\n",
}
_CTRL_A_MOVES_FROM = 0x7F


def has_colour_codes(data: bytes) -> bool:
    """Whether a file uses pipe, @ or Ctrl+A codes."""
    return _uses_pipes(data) or _uses_at(data) or _uses_ctrl_a(data)


def to_ansi(data: bytes) -> bytes:
    """`data`, with escape sequences in place of whichever codes it uses."""
    if _uses_ctrl_a(data):
        data = _CTRL_A.sub(_ctrl_a, data)
    if _uses_pipes(data):
        data = _PIPE.sub(_pipe, data)
    return _AT.sub(_at, data) if _uses_at(data) else data


def _uses_at(data: bytes) -> bool:
    """A stray one may be part of an address or a price, but that seldom starts a line."""
    codes = list(_AT.finditer(data))
    starts_a_line = (not data[: code.start()].rpartition(b"\n")[2].strip() for code in codes)
    return len(codes) > _MAX_STRAY_CODES or any(starts_a_line)


def _uses_pipes(data: bytes) -> bool:
    codes = len(_PIPE.findall(data))
    mostly_codes = 3 * codes > 2 * data.count(b"|")
    return mostly_codes and bool(_PIPE_BEFORE_TEXT.search(data)) and not _TABLE_ROW.search(data)


def _uses_ctrl_a(data: bytes) -> bool:
    """In art, the same byte is a smiling face."""
    known = sum(code.lower() in _CTRL_A_CODES for code in _CTRL_A.findall(data))
    return b"\x1b[" not in data and 3 * known > 2 * data.count(b"\x01")


def _ink(colour: int) -> bytes:
    return b"\x1b[%d;3%dm" % (1 if colour > 7 else 22, ANSI_ORDER[colour & 7])


def _paper(colour: int) -> bytes:
    return b"\x1b[%d;4%dm" % (5 if colour > 7 else 25, ANSI_ORDER[colour & 7])


def _pipe(code: re.Match[bytes]) -> bytes:
    if not code[1].isdigit():
        return {b"CL": _CLEAR, b"CR": b"\r\n"}.get(code[1], b"")
    number = int(code[1])
    return _ink(number) if number < 16 else _paper(number - 16)


def _at(code: re.Match[bytes]) -> bytes:
    if code[3]:
        return _CLEAR if code[3].startswith(b"CL") else b""
    paper, ink = divmod(int(code[1] or code[2], 16), 16)
    # PCBoard saves the colour with 00 and brings it back with FF.
    return b"" if code[1] in (b"00", b"FF") else _paper(paper) + _ink(ink)


def _ctrl_a(code: re.Match[bytes]) -> bytes:
    if code[1][0] > _CTRL_A_MOVES_FROM:
        return b"\x1b[%dC" % (code[1][0] - _CTRL_A_MOVES_FROM)
    return _CTRL_A_CODES.get(code[1].lower(), b"")
