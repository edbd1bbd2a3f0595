"""The door's score tables. Each track is a variant of the first, under its title."""

from dataclasses import replace

from bbs.doors.digibot.puzzle import PAR_POINTS, SCHOOL_TRACKS, campaign_marks
from bbs.doors.kit import Marks, Table

SHORTEST = Table(
    name="shortest",
    title="Shortest programs",
    unit="statements",
    tiebreak="steps",
    low_wins=True,
    spoilers=True,
    record="{who} programmed Digibot for {variant}: {score}. A record!",
    marks=campaign_marks,
    hint="Look for lines that come again and again, and say them once, in a loop or a new word.",
)
DAILY = replace(SHORTEST, name="daily", title="Daily track", record="", marks=None)
TOTAL = Table(
    name="campaign",
    title="Campaign total",
    record="{who} is Digibot's favourite programmer now, with {score}.",
    # What par earns on five tracks, on all of school, and on all forty.
    marks=Marks(5 * PAR_POINTS, SCHOOL_TRACKS * PAR_POINTS, 40 * PAR_POINTS),
    cumulative=True,
)
