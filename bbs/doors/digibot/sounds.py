"""The robot's noises."""

from collections.abc import Set

from bbs.ansi import Importance, Sound
from bbs.doors.digibot.rules.world import Happening

MISTAKE = Sound("E4:90 C4:160", Importance.ALERT)
TITLE = Sound(
    "C5:90 R:30 C5:90 R:30 G5:120 E5:120 A5:120 G5:240 R:60 "
    "F5:90 R:30 F5:90 R:30 D5:120 B4:120 G5:120 C6:330"
)
DRAWN = Sound("A5:16", Importance.AMBIENT)

# The most notable comes first.
_HAPPENINGS = {
    Happening.ARRIVED: Sound("C5:80 E5:80 G5:80 C6:120 R:30 G5:80 C6:250", Importance.ALERT),
    Happening.FELL: Sound("C6:50 A5:50 F5:50 D5:50 A4:50 E4:50 R:80 C3:125", Importance.ALERT),
    Happening.TOOK_FLAG: Sound("G5:50 C6:90"),
    Happening.OPENED: Sound("C4:30 G4:30 C5:30 G5:50"),
    Happening.FILLED: Sound("G3:40 C3:90"),
    Happening.BUMPED: Sound("D3:50"),
    Happening.PUSHED: Sound("G3:25 A3:25", Importance.AMBIENT),
    Happening.TURNED: Sound("E5:16 G5:16", Importance.AMBIENT),
    Happening.MOVED: Sound("C5:16", Importance.AMBIENT),
}


def sound_of(happenings: Set[Happening]) -> list[Sound]:
    """The one sound that says the most, if there is any."""
    if not happenings:
        return []
    return [sound for happening, sound in _HAPPENINGS.items() if happening in happenings][:1]
