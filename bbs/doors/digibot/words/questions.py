"""The commands that ask about a track, wherever one is showing."""

from collections.abc import Callable

from bbs.doors.digibot.words.track import Survey
from bbs.doors.kit import Stage
from bbs.ui import Binding, command


def questions(stage: Stage, survey: Callable[[], Survey]) -> list[Binding]:
    """`survey` gives the track as it is when the question comes."""
    say = stage.say
    return [
        command("track", "read the whole track", lambda _: say(survey().whole())),
        command("row NUMBER", "read a row, from the west", lambda row: say(survey().row(row))),
        command("column NUMBER", "read one, from the north", lambda at: say(survey().column(at))),
        command("square COLUMN,ROW", "what is there", lambda at: say(survey().square(at))),
        command("robot", "where the robot is", lambda _: say(survey().robot())),
    ]
