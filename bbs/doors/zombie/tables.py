"""The door's score tables."""

from bbs.doors.kit import Table

FARMS = Table(
    name="farm",
    title="Richest farms",
    unit="$",
    record="{who} is the richest corpse in Iowa, with {score}.",
)
HOMESTEADS = Table(
    name="homestead",
    title="Homesteads",
    unit="$",
    record="{who} has the county's best homestead: {score}.",
)
DRILLS = Table(
    name="mixed-drill",
    title="Zombie drill",
    record="{who} set a drill record, {score}. Heads rolled.",
)
OLD_DRILLS = Table(name="drill", title="Zombie drill, walkers only", closed=True)
