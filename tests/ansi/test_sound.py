import re

import pytest

from bbs.ansi import Importance, Sound
from bbs.ansi.art.music import MusicReader
from bbs.ansi.sound import SoundMode, Speaker

HUM = Sound("C4:250", Importance.AMBIENT)
SHOT = Sound("E4:250", Importance.ACTION)
ALARM = Sound("G4:250", Importance.ALERT)


def music(sound):
    return Speaker().render([sound], SoundMode.SPEAKER, 0)


def test_a_tune_plays_in_the_background_and_a_semitone_down_to_sound_true():
    assert music(Sound("A4:250 R:125 C5:500")) == b"\x1b[|MBMLT240O2G#4P8O2B2\x0e"


@pytest.mark.parametrize("notes", ["", "H4:80", "C4", "C9:80", "E#4:80", "C4:80,"])
def test_a_bad_note_is_refused(notes):
    with pytest.raises(ValueError, match="note"):
        Sound(notes)


def test_when_sounds_crowd_the_less_important_are_dropped():
    assert Speaker().render([HUM, ALARM, SHOT], SoundMode.SPEAKER, 0) == music(ALARM)


def test_sound_never_falls_behind():
    speaker = Speaker()
    sent = sum(bool(speaker.render([ALARM], SoundMode.SPEAKER, n / 100)) for n in range(1000))
    assert 10 <= sent * 0.25 <= 10.65


def test_the_bell_rings_once_a_second_at_most_and_never_for_ambience():
    speaker = Speaker()
    assert speaker.render([HUM], SoundMode.BELL, 0) == b""
    assert (
        b"".join(speaker.render([SHOT, ALARM], SoundMode.BELL, n / 8) for n in range(24))
        == b"\a" * 3
    )
    assert speaker.render([ALARM], SoundMode.OFF, 9) == b""


def seconds_of_each(tune):
    """As BASIC's PLAY times it."""
    tempo = 120
    for letter, number in re.findall(r"([TA-GP])#?(\d+)", tune.decode()):
        if letter == "T":
            tempo = int(number)
        else:
            yield 240 / tempo / int(number)


def test_every_length_is_played_within_four_milliseconds():
    for ms in range(16, 1001):
        assert [*seconds_of_each(music(Sound(f"C4:{ms} R:250")))] == pytest.approx(
            [ms / 1000, 0.25], abs=0.0041
        )


@pytest.mark.parametrize("manner", ["ML", "MN", "MS"])
def test_a_doors_music_keeps_its_rhythm(manner):
    for notes, seconds in {"C4.": 0.75, "C2.": 1.5, "C8": 0.25, "C32": 0.0625, "C1": 2}.items():
        sound = Sound(" ".join(MusicReader().notes(f"{manner}T120{notes}")))
        assert sum(seconds_of_each(music(sound))) == pytest.approx(seconds, rel=0.02)
