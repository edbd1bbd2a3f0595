"""The door's score tables. Each track is a variant of the first, under its title."""

from bbs.doors.kit import Table

SHORTEST = Table(
    name="shortest",
    title="Shortest programs",
    unit="statements",
    tiebreak="steps",
    low_wins=True,
    spoilers=True,
    record="{who} programmed me for {variant}: {score}. A record!",
)
TOTAL = Table(
    name="campaign",
    title="Campaign total",
    record="{who} is my favourite programmer now, with {score}.",
)
