"""The door API. The names in `__all__` are public and kept for good."""

from bbs.ansi.dialogs import Session, Stage, ask, choose, confirm, private, read_pages, tell
from bbs.doors.kit.dice import Dice
from bbs.doors.kit.door import Daily, Door, Mode, Play, Setup
from bbs.doors.kit.match import Joined, Left, Match, MatchRules, Option, Pressed, Seat
from bbs.doors.kit.scores import Standing, Table
from bbs.doors.kit.uploads import Checked, Upload, UploadKind
from bbs.doors.kit.visit import Tick, Upgrade, Visit
from bbs.runtime.slices import Work, at_once, in_slices
from bbs.text.decoding import decode_text
from bbs.text.refusal import Refused
from bbs.text.wording import counted

__all__ = [
    "Checked",
    "Daily",
    "Dice",
    "Door",
    "Joined",
    "Left",
    "Match",
    "MatchRules",
    "Mode",
    "Option",
    "Play",
    "Pressed",
    "Refused",
    "Seat",
    "Session",
    "Setup",
    "Stage",
    "Standing",
    "Table",
    "Tick",
    "Upgrade",
    "Upload",
    "UploadKind",
    "Visit",
    "Work",
    "ask",
    "at_once",
    "choose",
    "confirm",
    "counted",
    "decode_text",
    "in_slices",
    "private",
    "read_pages",
    "tell",
]
