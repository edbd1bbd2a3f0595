"""All that happens inside one house: its plan, its editor, a raid on it, and the daily job."""

from bbs.doors.quake.burglary.editor.page import edit
from bbs.doors.quake.burglary.playing import bot_raid, play_raid, try_house
from bbs.doors.quake.burglary.rules.account import Account, Ending
from bbs.doors.quake.burglary.rules.builder import best_buy, move_box, spend, why_unspent
from bbs.doors.quake.burglary.rules.check import check
from bbs.doors.quake.burglary.rules.plan import BARE, Plan, bought, offers, worth
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.rules.trial import Trial, trial
from bbs.doors.quake.burglary.rules.wares import FRONTS, Ware

__all__ = [
    "BARE",
    "FRONTS",
    "Account",
    "Ending",
    "Plan",
    "RaidState",
    "Trial",
    "Ware",
    "best_buy",
    "bot_raid",
    "bought",
    "check",
    "edit",
    "move_box",
    "offers",
    "play_raid",
    "spend",
    "trial",
    "try_house",
    "why_unspent",
    "worth",
]
