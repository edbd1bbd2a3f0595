"""Queries, and what a terminal's answers to them say."""

from dataclasses import dataclass

# Who are you, then three bytes that are one glyph in UTF-8, then where is the cursor.
PROBE = b"\x1b[c\r\xe2\x94\x80\x1b[6n\r   \r"
UTF8_PROBE_COLUMN = 2
ASK_FONT = b"\x1b[=1n"
ASK_ABILITIES = b"\x1b[<c"
"""Only SyncTERM knows these two."""
ASK_KEY_FLAGS = b"\x1b[?u"
"""Of kitty's keyboard protocol, which other terminals have taken up."""

_SYNCTERM_IDENTITY = [67, 84, 101, 114, 109]
_FTELNET_IDENTITY = [50, 86, 84, 88]


@dataclass(frozen=True)
class Report:
    """A terminal's answer to a query. It is never a key, whenever it turns up."""

    column: int | None = None
    syncterm: bool = False
    ftelnet: bool = False
    abilities: frozenset[int] | None = None
    font: int | None = None
    """The font that is selected."""
    font_failed: bool = False
    key_flags: int | None = None


def read_report(kind: str, numbers: list[int]) -> Report | None:
    """`kind` is the sequence's private mark, if it has one, and its final character."""
    match kind, numbers:
        case "R", [*_, column]:
            return Report(column=column)
        case "=c", _:
            return Report(syncterm=numbers[:5] == _SYNCTERM_IDENTITY)
        case "?c", _ if numbers == _FTELNET_IDENTITY:
            return Report(ftelnet=True)
        case "<c", _:
            return Report(abilities=frozenset(numbers))
        case "=n", [1, _, result, font, *_] if font < 256:
            return Report(font=font, font_failed=result != 0)
        case "?u", [flags]:
            return Report(key_flags=flags)
    return None
