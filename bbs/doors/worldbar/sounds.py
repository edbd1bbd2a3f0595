"""What the bar sounds like."""

from bbs.ansi import Importance, Sound
from bbs.doors.worldbar.rules import Served, Swap, ToBar

TITLE = Sound(
    "D5:150 R:40 F#5:110 A5:300 G5:150 F#5:150 E5:300 R:60 "
    "B4:150 R:40 D5:110 G5:300 F#5:150 E5:150 A4:150 C#5:150 D5:400"
)
POINT = Sound("A5:16", Importance.AMBIENT)
SELECT = Sound("E5:20 A5:20", Importance.AMBIENT)
REFUSED = Sound("D#3:90 R:20 C3:160")
YOUR_TURN = Sound("E6:60 R:20 E6:60 C6:100", Importance.ALERT)
HURRY = Sound("B5:40 R:60 B5:40 R:60 B5:40", Importance.ALERT)
WON = Sound("G4:110 C5:110 E5:110 G5:220 E5:110 G5:110 C6:400", Importance.ALERT)
LOST = Sound("G4:200 F#4:200 F4:200 E4:500", Importance.ALERT)

_WAITING = Sound("G4:50 A4:70")
_SEATED = Sound("C5:50 E5:50 G5:80")
_ONE_COUNTRY = Sound("C5:50 E5:50 G5:50 C6:80 G5:50 C6:140")
_SWAPPED = Sound("G5:50 C5:50 R:20 C5:50 G5:70")
_CHEERS = Sound("E7:25 R:35 G7:25 R:20 G7:50")
_ON_THE_HOUSE = Sound("E4:70 C#4:70 A3:140")


def sound_of(served: Served) -> Sound:
    """The sound of one move."""
    if isinstance(served.move, ToBar):
        return _CHEERS if served.points > 0 else _ON_THE_HOUSE
    if isinstance(served.move, Swap):
        return _SWAPPED
    if served.one_country_tables:
        return _ONE_COUNTRY
    return _SEATED if served.points else _WAITING
