"""The door's one kind of score table. Each track is a variant of it, under its title."""

from bbs.doors.kit import Table

SHORTEST = Table(
    name="shortest",
    title="Shortest programs",
    unit="statements",
    tiebreak="steps",
    low_wins=True,
    spoilers=True,
)
