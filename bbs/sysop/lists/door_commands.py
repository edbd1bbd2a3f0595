"""bbs doors. It is apart from the console's list, so that a running board loads no installer."""

from bbs.sysop.commands import door_add, door_care, door_check, door_scores
from bbs.sysop.lists.doors import DOORS

doors = DOORS.group(
    door_add.add,
    door_add.recipes,
    door_check.check,
    door_care.run,
    door_care.nightly,
    door_care.level,
    door_scores.scores,
    door_scores.strike,
)
