"""The door API. The names in `__all__` are public."""

from bbs.doors.kit.dice import Dice
from bbs.doors.kit.door import About, Daily, Door, Duel, Mode, Play, Rota, Setup
from bbs.doors.kit.duels import Rival, Trace
from bbs.doors.kit.feats import Badge
from bbs.doors.kit.house import Bot, BotGame, House, HouseGame, Level
from bbs.doors.kit.match import Joined, Left, Match, MatchRules, Option, Pressed, Seat
from bbs.doors.kit.medals import Marks, Medal
from bbs.doors.kit.post import Position, PostGame, PostRules
from bbs.doors.kit.scores import Goal, Spread, Standing, Table
from bbs.doors.kit.stage import Session, Stage, private
from bbs.doors.kit.uploads import Checked, Upload, UploadKind
from bbs.doors.kit.visit import Tick, Upgrade, Visit
from bbs.doors.kit.waiting import saying
from bbs.doors.kit.world import Book, Keeper, News, OnFrame, Postcard, Resident, Stay, World
from bbs.runtime.slices import Work, at_once, in_slices, keeping
from bbs.text import tidying
from bbs.text.decoding import decode_text
from bbs.text.refusal import Refused
from bbs.text.wording import clock_face, counted, listed
from bbs.ui import ask, choose, confirm, read_pages, tell

__all__ = [
    "About",
    "Badge",
    "Book",
    "Bot",
    "BotGame",
    "Checked",
    "Daily",
    "Dice",
    "Door",
    "Duel",
    "Goal",
    "House",
    "HouseGame",
    "Joined",
    "Keeper",
    "Left",
    "Level",
    "Marks",
    "Match",
    "MatchRules",
    "Medal",
    "Mode",
    "News",
    "OnFrame",
    "Option",
    "Play",
    "Position",
    "PostGame",
    "PostRules",
    "Postcard",
    "Pressed",
    "Refused",
    "Resident",
    "Rival",
    "Rota",
    "Seat",
    "Session",
    "Setup",
    "Spread",
    "Stage",
    "Standing",
    "Stay",
    "Table",
    "Tick",
    "Trace",
    "Upgrade",
    "Upload",
    "UploadKind",
    "Visit",
    "Work",
    "World",
    "ask",
    "at_once",
    "choose",
    "clock_face",
    "confirm",
    "counted",
    "decode_text",
    "in_slices",
    "keeping",
    "listed",
    "private",
    "read_pages",
    "saying",
    "tell",
    "tidying",
]
