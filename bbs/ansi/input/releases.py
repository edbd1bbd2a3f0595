"""Key release, in SyncTERM's form and in kitty's.

Both send a key's usual bytes when it goes down. kitty names the same key when it comes up.
SyncTERM reports the number of the physical key, just before or just after the bytes, and gives only
that number at the release. Pairing the two by their timing works with any keyboard layout.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from bbs.ansi.input.reports import ASK_ABILITIES, ASK_KEY_FLAGS, Report
from bbs.ansi.keys import Held, Key, Released, can_be_held

_MAX_KEYS_DOWN = 16
_PAIRING_SECONDS = 0.25
_KITTY_REPORTS_RELEASE = 2
# Ctrl, Shift, Alt, Meta and the locks, as evdev numbers them. They send no bytes.
_SILENT_KEYS = frozenset((29, 42, 54, 56, 58, 69, 70, 97, 100, 125, 126))


class ReleaseMode(Enum):
    """What turns reports on, and off. The answer to the query marks where they begin."""

    SYNCTERM = b"\x1b[=1h" + ASK_ABILITIES, b"\x1b[=1l"
    KITTY = b"\x1b[>3u" + ASK_KEY_FLAGS, b"\x1b[<u"


@dataclass(frozen=True)
class PhysicalKeys:
    """SyncTERM's report that these keys have gone down, or come up."""

    codes: tuple[int, ...]
    down: bool


@dataclass
class _Stroke:
    """One press in SyncTERM, of which the bytes or the report may have yet to come."""

    at: float
    key: Key | None = None
    code: int | None = None
    is_up: bool = False


class ReleaseTracker:
    """For one spell in one mode. It marks keys as `Held`, and names those that are released."""

    def __init__(self, mode: ReleaseMode) -> None:
        self.mode = mode
        self._begun = False
        self._strokes: deque[_Stroke] = deque(maxlen=_MAX_KEYS_DOWN)

    def note(self, report: Report) -> None:
        """Learns from the terminal's answer that it has begun to report releases."""
        if report.key_flags is not None:
            self._begun = bool(report.key_flags & _KITTY_REPORTS_RELEASE)
        self._begun |= report.abilities is not None

    def mark(self, event: Key | PhysicalKeys, now: float) -> list[Key]:
        """The keys that an event amounts to, marked as held or released where known."""
        if isinstance(event, PhysicalKeys):
            if self._begun:
                for code in event.codes:
                    self._physical(code, event.down, now)
            return [*self._finished(now)]
        # Only a plain key can be held: not a paste, a click or a turn of the wheel.
        if not self._begun or type(event) is not Key:
            return [event]
        before = [*self._finished(now)]
        if self.mode is ReleaseMode.SYNCTERM:
            self._typed(event, now)
        return [*before, Held(event) if can_be_held(event) else event, *self._finished(now)]

    def _physical(self, code: int, down: bool, now: float) -> None:
        if not down:
            for stroke in self._strokes:
                stroke.is_up |= stroke.code == code
        elif code not in _SILENT_KEYS:
            waiting = (s for s in self._strokes if s.code is None and _is_fresh(s, now))
            if found := next(waiting, None):
                found.code = code
            else:
                self._strokes.append(_Stroke(now, code=code))

    def _typed(self, key: Key, now: float) -> None:
        if found := next((stroke for stroke in self._strokes if stroke.key is None), None):
            found.key = key
        elif not any(stroke.key == key for stroke in self._strokes):
            self._strokes.append(_Stroke(now, key=key))

    def _finished(self, now: float) -> Iterator[Key]:
        """Strokes that are over, and halves whose other half is not coming."""
        for stroke in list(self._strokes):
            whole = stroke.key is not None and stroke.code is not None
            if stroke.is_up if whole else not _is_fresh(stroke, now):
                self._strokes.remove(stroke)
                if stroke.key and can_be_held(stroke.key):
                    yield Released(stroke.key)


def _is_fresh(stroke: _Stroke, now: float) -> bool:
    return now - stroke.at < _PAIRING_SECONDS
