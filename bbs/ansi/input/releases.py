"""Key release, in SyncTERM's form and in kitty's.

Both send a key's usual bytes when it goes down. kitty names the same key when it comes up.
SyncTERM follows the bytes with the number of the physical key, and gives only that number at the
release. Pairing the two works with any keyboard layout.
"""

from dataclasses import dataclass
from enum import Enum

from bbs.ansi.input.reports import ASK_KEY_FLAGS
from bbs.ansi.keys import Held, Key, Released, can_be_held

_MAX_KEYS_DOWN = 16
KITTY_REPORTS_RELEASE = 2


class ReleaseMode(Enum):
    """What turns reports on, and off."""

    SYNCTERM = b"\x1b[=1h", b"\x1b[=1l"
    KITTY = b"\x1b[>3u" + ASK_KEY_FLAGS, b"\x1b[<u"


@dataclass(frozen=True)
class PhysicalKeys:
    """SyncTERM's report that these keys have gone down, or come up."""

    codes: tuple[int, ...]
    down: bool


class ReleaseTracker:
    """Marks a key as `Held` only when its release is sure to be reported."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.reports_every_key = False
        self._down: dict[int, str] = {}

    def mark(self, events: list[Key | PhysicalKeys]) -> list[Key]:
        keys: list[Key] = []
        for event in events:
            if isinstance(event, Key):
                sure = self.reports_every_key or event.lower() in self._down.values()
                keys.append(Held(event) if sure and _may_be_held(event) else event)
            elif event.down:
                self._pair(keys, event.codes)
            else:
                up = [self._down.pop(code) for code in event.codes if code in self._down]
                keys += map(Released, up)
        return keys

    def _pair(self, keys: list[Key], codes: tuple[int, ...]) -> None:
        """Keys that go down together have their bytes first, and then one report for them all."""
        for back, code in enumerate(reversed(codes), 1):
            room = len(self._down) < _MAX_KEYS_DOWN
            if room and back <= len(keys) and _may_be_held(key := keys[-back]):
                keys[-back], self._down[code] = Held(key), key.lower()


def _may_be_held(key: Key) -> bool:
    """Not a paste, a click or a turn of the wheel."""
    return type(key) is Key and can_be_held(key)
