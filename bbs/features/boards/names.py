"""Turns the name that another board sends into the key of an account, and a handle to show."""

from collections.abc import Iterator
from itertools import count
from unicodedata import normalize

from bbs.ansi.glyphs import drawable
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.net.connection import Barred
from bbs.text.decoding import sent_text

MAX_NAME_BYTES = 128

# Braces are markup on a screen, and the one @ in a handle says where its board's tag starts.
_STAND_INS = str.maketrans("{}@", "()_")


def read_name(sent: bytes, tag: str) -> bytes:
    """Without the board's own `[XA]`. Any other tag is part of the name, and proves nothing."""
    name = sent.strip(b" ")
    prefix = f"[{tag}]".encode()
    if name.upper().startswith(prefix):
        name = name[len(prefix) :].lstrip(b" ")
    if not name:
        raise Barred("Your board sent no name for you. It belongs in rlogin's second field.")
    if len(name) > MAX_NAME_BYTES:
        raise Barred(f"Your board sent a name of more than {MAX_NAME_BYTES} bytes.")
    return name


def account_key(name: bytes) -> bytes:
    """Boards take Amy and AMY for one caller. Nothing else is folded: it may be two people."""
    return name.lower()


def handles(name: bytes, tag: str) -> Iterator[str]:
    """Without end, best first. Different names can look alike once they are cut to fit."""
    printable = "".join(c if c.isprintable() else " " for c in normalize("NFC", sent_text(name)))
    drawn = drawable(printable).translate(_STAND_INS)
    shown = " ".join(drawn.split()) or "?"
    for number in count(1):
        ending = f"@{tag}" if number == 1 else f"~{number}@{tag}"
        yield shown[: MAX_HANDLE_LENGTH - len(ending)].rstrip() + ending
