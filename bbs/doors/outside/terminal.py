"""The terminal that a door is told it has: ANSI-BBS in CP437, and xterm in UTF-8."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from bbs.ansi.glyphs import Charset
from bbs.ansi.screen import HEIGHT, WIDTH

COLUMNS, ROWS = WIDTH, HEIGHT

_ARROWS = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "centre": "E"}
_KEYS = {"enter": "\r", "esc": "\x1b", "tab": "\t", "shift+tab": "\x1b[Z"}
_KEYS |= {f"ctrl+{letter}": chr(n) for n, letter in enumerate(ascii_lowercase, 1)}
_KEYS |= {name: f"\x1b[{final}" for name, final in _ARROWS.items()}
_KEYS |= {f"f{n}": f"\x1bO{final}" for n, final in enumerate("PQRS", 1)}
_KEYS |= {f"f{n}": f"\x1b[{code}~" for n, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)}
_APPLICATION_KEYS = {name: f"\x1bO{final}" for name, final in (_ARROWS | {"end": "F"}).items()}


@dataclass(frozen=True)
class Terminal:
    """The kind of terminal that a program is told it has."""

    name: str
    locale: str
    charset: Charset
    keys: Mapping[str, str]

    @property
    def environment(self) -> dict[str, str]:
        """The variables that describe this terminal to a program."""
        return {"TERM": self.name, "LANG": self.locale, "COLUMNS": str(COLUMNS), "LINES": str(ROWS)}

    def encode(self, key: str, application_keys: bool = False) -> bytes:
        """The bytes that this terminal sends for a key."""
        text = key if len(key) == 1 else self.keys.get(key, "")
        if application_keys:
            text = _APPLICATION_KEYS.get(key, text)
        return text.encode(self.charset, "replace")


_PC_KEYS = {"backspace": "\b", "delete": "\x7f", "insert": "\x1b[@", "end": "\x1b[K"}
_PC_KEYS |= {"pgup": "\x1b[V", "pgdn": "\x1b[U"}
_XTERM_KEYS = {"backspace": "\x7f", "delete": "\x1b[3~", "insert": "\x1b[2~", "end": "\x1b[F"}
_XTERM_KEYS |= {"pgup": "\x1b[5~", "pgdn": "\x1b[6~"}

TERMINALS = {
    Charset.CP437: Terminal("ansi", "C", Charset.CP437, _KEYS | _PC_KEYS),
    Charset.UTF8: Terminal("xterm", "C.UTF-8", Charset.UTF8, _KEYS | _XTERM_KEYS),
}
