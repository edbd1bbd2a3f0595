"""PC-speaker sounds, and the rule that keeps them from falling behind the game."""

import copy
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

_NOTE = re.compile(r"(?:(?P<name>[A-G]#?)(?P<octave>[2-7])|R):(?P<ms>\d{1,4})")
_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
# A note lasts 240 / (tempo * length) seconds. At the usual tempo a whole note takes a second.
_TEMPO = 240
_MAX_TEMPO = 255
_WHOLE_NOTE_MS = 1000
_MIN_MS = 16
_NEAR_ENOUGH_MS = 4
STOP_MUSIC = b"\x1b_SyncTERM:A;Flush;C=0\x1b\\"
_BELL_GAP_SECONDS = 1.0
_MAX_NOTES = 200


class Importance(IntEnum):
    """When sounds crowd, the less important are dropped. The bell never rings for AMBIENT."""

    AMBIENT = 0
    ACTION = 1
    ALERT = 2


# How long a sound may wait behind those already sent, in seconds.
_PATIENCE = {Importance.AMBIENT: 0.0, Importance.ACTION: 0.1, Importance.ALERT: 0.4}
_MUSIC_PATIENCE = 3.0


@dataclass(frozen=True)
class Sound:
    """Notes and their lengths in milliseconds (16 to 1000): `Sound("C4:80 R:20 F#5:160")`.

    C4 is middle C, octaves run from 2 to 7, and R is a rest.
    """

    notes: str
    importance: Importance = Importance.ACTION
    _music: bytes = field(init=False, repr=False, compare=False)
    _seconds: float = field(init=False, repr=False, compare=False)
    _patience: float = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        words = self.notes.split()
        if not 0 < len(words) <= _MAX_NOTES:
            raise ValueError(f"a sound has 1 to {_MAX_NOTES} notes, not {len(words)}")
        tune = ""
        tempo = _TEMPO
        seconds = 0.0
        for note in map(_read_note, words):
            was = tempo
            (tempo, length) = _timing(int(note["ms"]))
            tune += f"{f'T{tempo}' if tempo != was else ''}{_letter(note)}{length}"
            seconds += _TEMPO / (tempo * length)
        # MB plays in the background, and must come first: a leading B, F or L is misread.
        object.__setattr__(self, "_music", f"\x1b[|MBMLT{_TEMPO}{tune}\x0e".encode())
        object.__setattr__(self, "_seconds", seconds)
        object.__setattr__(self, "_patience", _PATIENCE[self.importance])


def as_music(sound: Sound) -> Sound:
    """The same notes, willing to wait their turn. An effect that is late is better dropped."""
    music = copy.copy(sound)
    object.__setattr__(music, "_patience", _MUSIC_PATIENCE)
    return music


def _read_note(word: str) -> re.Match[str]:
    note = _NOTE.fullmatch(word)
    if not note or note["name"] in ("E#", "B#"):
        raise ValueError(f"{word!r} is not a note such as C4:80, F#5:160 or R:20")
    return note


def _clamped(ms: int) -> int:
    return max(_MIN_MS, min(ms, _WHOLE_NOTE_MS))


def _timing(ms: int) -> tuple[int, int]:
    """A tempo and a length. Lengths alone are too coarse: there is none between 1/2 and 1."""
    ms = _clamped(ms)
    length = round(_WHOLE_NOTE_MS / ms)
    if abs(_WHOLE_NOTE_MS / length - ms) <= _NEAR_ENOUGH_MS:
        return _TEMPO, length
    product = _TEMPO * _WHOLE_NOTE_MS / ms
    length = math.ceil(product / _MAX_TEMPO)
    return round(product / length), length


def _letter(note: re.Match[str]) -> str:
    if not note["name"]:
        return "P"
    # SyncTERM's O2 is the middle-C octave, and its letters sound a semitone sharp.
    pitch = max(0, (int(note["octave"]) - 2) * 12 + _SCALE.index(note["name"]) - 1)
    return f"O{pitch // 12}{_SCALE[pitch % 12]}"


class SoundMode(StrEnum):
    """How a caller hears sounds."""

    SPEAKER = "speaker"
    BELL = "bell"
    OFF = "off"


class Speaker:
    """One line's sound. A terminal queues tunes, so we track how much it has yet to play."""

    def __init__(self) -> None:
        self._busy_until = 0.0

    def render(self, sounds: Iterable[Sound], mode: SoundMode, now: float) -> bytes:
        """The bytes that play these sounds, less those that would come too late."""
        out = b""
        if mode is SoundMode.OFF:
            return out
        for sound in sorted(sounds, key=lambda sound: -sound.importance):
            backlog = max(0.0, self._busy_until - now)
            if mode is SoundMode.SPEAKER and backlog <= sound._patience:
                out += sound._music
                self._busy_until = now + backlog + sound._seconds
            elif mode is SoundMode.BELL and not backlog and sound.importance:
                out += b"\a"
                self._busy_until = now + _BELL_GAP_SECONDS
        return out
