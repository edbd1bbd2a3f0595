"""The track editor's tools as buttons, and as commands."""

import re

from bbs.ansi import Box, Key
from bbs.doors.digibot.editing.draft import Drawing
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.words.track import Survey, spoken
from bbs.doors.kit import Refused
from bbs.ui import Choice, Choices, Content, Heading, Medium, Paragraph, Picture

_THINGS = {"floor": "-", "wall": "x", "hole": "o", "box": "b"}
"""These can fill a rectangle."""
_SINGLES = {"flag": "f", "end": "e", "stone": "a", "door": "d", "robot": "r"}
_TOOLS = {"size": "s", "title": "t", "about": "i", "new": "n"}
_PUT = re.compile(r"([a-z]+)(?: flag)? (?:at )?(.+?)(?: to (.+))?")
_HOW_TO_TYPE = (
    "Draw with put, as in: put wall 2,0 to 2,4. You can put floor, wall, hole, box, flag, end, "
    "stone, door or robot. Putting the robot where it is turns it."
)


def survey_of(drawing: Drawing) -> Survey:
    """A track's maker knows every stone's digit."""
    return Survey(World(drawing.track), reveal=True)


def drawing_content(drawing: Drawing, area: Box, medium: Medium) -> Content:
    """On a touch screen a square is tapped, and then what to put there."""
    survey = survey_of(drawing)
    heading = Heading(drawing.track.title or "Your track")
    tools = [Choice(name, key) for name, key in _TOOLS.items()]
    if medium is Medium.LINES:
        return [heading, Paragraph(_HOW_TO_TYPE), Choices(tools), Paragraph(survey.summary())]
    squares = [Choice(name, key) for name, key in (_THINGS | _SINGLES).items()]
    here = f"Square {spoken(drawing.cursor)}: {survey.name(drawing.cursor)}"
    return [
        heading,
        Picture(survey.summary(), area=area, look="pinned"),
        Paragraph(here, look="facts"),
        Choices([*squares, Choice("number", command="number"), *tools], look="tiles"),
    ]


def put(drawing: Drawing, typed: str) -> str:
    """Obeys such words as "wall 2,0 to 2,4", and returns what is now on the last square."""
    found = _PUT.fullmatch(" ".join(typed.lower().split()))
    keys = _THINGS | _SINGLES
    if not (found and found[1] in keys):
        raise Refused(f"put needs a square and one of these: {', '.join(keys)}")
    thing, corner, opposite = found.groups()
    if opposite and thing in _SINGLES:
        raise Refused("that goes on one square at a time")
    survey = survey_of(drawing)
    drawing.put(Key(keys[thing]), survey.place(corner), survey.place(opposite or corner))
    drawn = survey_of(drawing)
    if thing == "robot":
        return drawn.robot()
    return f"{spoken(drawing.cursor)}: {drawn.name(drawing.cursor)}."
