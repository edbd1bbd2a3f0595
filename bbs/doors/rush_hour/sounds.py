"""What each happening sounds like."""

from collections.abc import Iterable

from bbs.ansi import Importance, Sound
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.orders import Happening

_AMBIENT, _ALERT = Importance.AMBIENT, Importance.ALERT

START = Sound("C4:80 E4:80 G4:80 C5:160 R:40 G4:80 C5:240", _ALERT)
REFUSED = Sound("C3:60")

# Every driver's horn is a little different.
HONKS = (
    Sound("F4:60 R:30 F4:120", _AMBIENT),
    Sound("A#3:180", _AMBIENT),
    Sound("G#4:50 R:30 G#4:50", _AMBIENT),
    Sound("D4:90 R:30 D4:200", _AMBIENT),
    Sound("B4:70", _AMBIENT),
)

SOUNDS = {
    Happening.LIGHT_ON: Sound("A5:50 E6:70"),
    Happening.LIGHT_CHANGED: Sound("A5:25"),
    Happening.LIGHT_OFF: Sound("E6:50 A5:70"),
    Happening.TIMER_SET: Sound("E5:25"),
    Happening.DROVE: Sound("E2:16", _AMBIENT),
    Happening.TOWED: Sound("G3:40 D3:40 G2:40 R:30 C3:90"),
    Happening.LOOKED: Sound("C5:16 G5:16"),
    Happening.REDIRECTED: Sound("C5:60 F5:60 A4:120"),
    Happening.PORT_BACKED_UP: Sound("B5:90 F5:90 B5:90 F5:90", _ALERT),
    Happening.GRIDLOCK: Sound("D#3:120 D3:240", _ALERT),
    Happening.CROWD: Sound("G4:70 C5:70 E5:70 G5:140 E5:70 G5:280", _ALERT),
    Happening.LIGHTS_FORCED_ON: Sound("A5:60 R:30 A5:60 R:30 E6:120", _ALERT),
    Happening.CHANGER_FAILED: Sound("E5:70 D#5:70 C#5:80 A#4:100 F#4:130 C4:300", _ALERT),
    Happening.LIGHTS_MAY_GO_OFF: Sound("E5:100 G5:100 C6:200", _ALERT),
    Happening.WON: Sound("C5:120 E5:120 G5:120 C6:240 G5:120 C6:500", _ALERT),
    Happening.LOST: Sound("G3:250 F#3:250 F3:250 E3:500", _ALERT),
}


def sounds_of(happenings: Iterable[Happening], game: Game, *, honking: bool) -> list[Sound]:
    horn = HONKS[game.entered % len(HONKS)]
    return [
        horn if happening is Happening.HONK else SOUNDS[happening]
        for happening in happenings
        if honking or happening is not Happening.HONK
    ]
