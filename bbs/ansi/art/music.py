"""Reads ANSI music, which is BASIC's PLAY language, into the notes of a Sound."""

import re
from collections.abc import Iterator

_COMMAND = re.compile(
    r"M(?P<manner>[FBNLS])|(?P<letter>[A-GLNOPT<>])(?P<sign>[#+-]?)(?P<number>\d*)(?P<dots>\.*)"
)
_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_SIGNS = {"#": 1, "+": 1, "-": -1, "": 0}
_OCTAVE_STEPS = {"<": -1, ">": 1}
# The share of its length for which a note sounds: normal, legato and staccato.
_HELD = {"N": 7 / 8, "L": 1.0, "S": 3 / 4}
# PLAY's octave 0 is a Sound's octave 2, and a Sound has six of them.
_FIRST_OCTAVE = 2
_PITCHES = 72
_MAX_MS = 1000
_WHOLE_NOTE_MS_AT_TEMPO_1 = 240_000


class MusicReader:
    """Tempo, octave, length and manner carry over from one tune to the next."""

    def __init__(self) -> None:
        self._tempo = 120
        self._octave = 4
        self._length = 4
        self._held = _HELD["N"]

    def notes(self, tune: str) -> Iterator[str]:
        """The notes of a tune. Its tempo, length and octave carry over to the next."""
        for command in _COMMAND.finditer(tune.upper().replace(" ", "")):
            letter = command["letter"]
            number = int((command["number"] or "0")[:4])
            if not letter:
                self._held = _HELD.get(command["manner"], self._held)
            elif letter in "LOT<>":
                self._set(letter, number)
            else:
                yield from self._play(letter, _SIGNS[command["sign"]], number, command["dots"])

    def _set(self, letter: str, number: int) -> None:
        if letter == "T":
            self._tempo = max(32, min(255, number))
        elif letter == "L":
            self._length = max(1, min(64, number))
        else:
            octave = number if letter == "O" else self._octave + _OCTAVE_STEPS[letter]
            self._octave = max(0, min(6, octave))

    def _play(self, letter: str, sign: int, number: int, dots: str) -> Iterator[str]:
        length = self._length if letter == "N" else min(64, number) or self._length
        ms = _WHOLE_NOTE_MS_AT_TEMPO_1 / self._tempo / length * 1.5 ** len(dots[:2])
        if letter == "P" or (letter == "N" and not number):
            yield from _lasting("R", ms)
            return
        pitch = number - 1 if letter == "N" else self._octave * 12 + _SCALE.index(letter) + sign
        octave, step = divmod(max(0, pitch), 12)
        octave = min(octave, _PITCHES // 12 - 1) + _FIRST_OCTAVE
        # A Sound's shortest rest is 16 ms. The note makes up the difference, to keep the beat.
        gap = ms * (1 - self._held)
        gap = max(gap, 16) if gap >= 12 else 0
        yield from _lasting(f"{_SCALE[step]}{octave}", ms - gap)
        if gap:
            yield from _lasting("R", gap)


def _lasting(name: str, ms: float) -> Iterator[str]:
    pieces = int((ms - 1) // _MAX_MS) + 1
    return iter([f"{name}:{round(ms / pieces)}"] * pieces)
