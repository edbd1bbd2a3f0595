"""A door's title screen, as content and as cells: its picture, and its ways to play."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi import Box, Screen, Theme, clip
from bbs.doors.kit import About, Door
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Content,
    Heading,
    Paragraph,
    Picture,
    Styled,
    Tone,
    Words,
)
from bbs.ui.bindings import key_called

MAX_LISTED = 9
_NO_SCREEN = "needs a screen"
_ART = Box(0, 0, 80, 22)
_NAME_X = 7
_TEXT_X = 21
_LENGTH_WIDTH = 8


class Way(NamedTuple):
    """A key on the title screen. One that isn't described is named only in the hints."""

    binding: Binding
    about: About | None = None
    needs_screen: bool = False


def content(door: Door, ways: Sequence[Way], *, has_screen: bool) -> Content:
    """The picture, the list and the credit."""
    listed = _listed(ways)
    barred = [way.binding.names[0] for way in ways if way.needs_screen and not has_screen]
    choices = [
        Choice(about.name, key, _NO_SCREEN if key in barred else _note(about))
        for key, about in listed
    ]
    uncovered = _ART._replace(height=_ART.height - len(listed) - 1) if listed else _ART
    return [
        Heading(door.title),
        Picture(area=uncovered, look="title"),
        Paragraph(door.blurb, look="facts"),
        Choices(choices, "menu"),
        Paragraph(door.credit, Tone.LABEL),
    ]


def _note(about: About) -> Words:
    if not about.length:
        return about.text
    return about.text.removesuffix("."), " · ", Styled(about.length, Tone.LABEL)


def draw(screen: Screen, door: Door, art: Screen, ways: Sequence[Way]) -> None:
    """The list stands over the foot of the picture."""
    screen.clear()
    screen.paste(art, part=_ART)
    screen.centre(_ART.height, clip(door.credit, 80), Theme.LABEL)
    if not (listed := _listed(ways)):
        return
    top = _ART.height - len(listed)
    screen.write(0, top - 1, "▀" * 80, Theme.PAPER)
    for y, (key, about) in enumerate(listed, top):
        row = Box(0, y, 80, 1)
        screen.fill(row)
        screen.target(row, key_called(key))
        screen.write(0, y, key.title().rjust(_NAME_X - 1), Theme.KEY)
        screen.write(_NAME_X, y, clip(about.name, _TEXT_X - _NAME_X - 1), Theme.HEADING)
        screen.write(_TEXT_X, y, clip(about.text, 78 - _LENGTH_WIDTH - _TEXT_X), Theme.TEXT)
        length = clip(about.length, _LENGTH_WIDTH)
        screen.write(79 - len(length), y, length, Theme.LABEL)


def _listed(ways: Sequence[Way]) -> list[tuple[str, About]]:
    return [(way.binding.names[0], way.about) for way in ways if way.about][:MAX_LISTED]
