"""The board's own tunes. Each is under a second, so that it is over before the next screen's."""

from bbs.ansi import Importance, Sound

# A key turns twice in the lock, and the door opens.
WELCOME = Sound("D4:40 R:40 D4:40 R:83 G4:100 B4:100 A4:100 D5:100 G5:250", Importance.ALERT)
GOODBYE = Sound("G5:125 D5:125 E5:125 B4:125 G4:250 R:83 D4:40 R:40 G3:83", Importance.ALERT)
PAGE = Sound("B5:62 G5:62 R:40 B5:62 G5:125", Importance.ALERT)
RECORD = Sound("G4:83 C5:83 E5:83 A5:166 R:40 F5:83 A5:83 B5:83 C6:250", Importance.ALERT)
