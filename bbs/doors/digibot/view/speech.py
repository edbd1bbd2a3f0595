"""Digibot's face, and what it says, under the track."""

from enum import Enum
from functools import lru_cache

from bbs.ansi import Colour, Screen, Theme, clip, wrap, write_markup

_TOP = 20
_ROWS = 3
_COLUMNS = 50
_TEXT_LEFT = 10
_TEXT_WIDTH = _COLUMNS - _TEXT_LEFT - 1
_FACE = ("{W}▄▀▀{R}▀▀{W}▀▀▄", "{W}█%s{w}█", "{W}▀{w}▄▄▄▄▄▄▀")


class Mood(Enum):
    """The look on its face, and the colour of its words."""

    CALM = ("{G} ■__■ ", Theme.STRONG)
    BUSY = ("{C} o..o ", Colour.BRIGHT_CYAN)
    HAPPY = ("{G} ^__^ ", Theme.GOOD)
    SORRY = ("{R} >..< ", Theme.BAD)


def speak(screen: Screen, mood: Mood, text: str) -> None:
    """Draws Digibot saying something."""
    screen.paste(_speech(mood, text), 0, _TOP)


def can_say(text: str) -> bool:
    """Whether `speak` has room for all of it."""
    return len(wrap(text, _TEXT_WIDTH)) <= _ROWS


def sentence(cause: str) -> str:
    """A refusal's cause, with a capital letter and a full stop."""
    stop = "" if cause.endswith((".", "?")) else "."
    return cause[:1].upper() + cause[1:] + stop


@lru_cache(maxsize=256)
def _speech(mood: Mood, text: str) -> Screen:
    look, style = mood.value
    picture = Screen(_COLUMNS, _ROWS)
    for row, markup in enumerate(_FACE):
        write_markup(picture, 1, row, markup.replace("%s", look))
    lines = wrap(text, _TEXT_WIDTH)
    if len(lines) >= _ROWS:
        lines[_ROWS - 1 :] = [clip(" ".join(lines[_ROWS - 1 :]), _TEXT_WIDTH)]
    for row, line in enumerate(lines, (_ROWS - len(lines)) // 2):
        picture.write(_TEXT_LEFT, row, line, style)
    return picture
