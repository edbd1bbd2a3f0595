"""How well a bot plays."""

from dataclasses import dataclass

from bbs.doors.quake.rules.numbers import seconds


@dataclass(frozen=True, kw_only=True)
class Skill:
    """A bot's habits and handicaps. It has a caller's speed and weapons at every level."""

    thinks_every: int = seconds(0.25)
    reaction: int
    """From seeing an enemy to the first shot."""
    fires: float
    """The chance of a shot at each thought."""
    fires_at_the_rich: float
    misses: float = 0
    """The share of its shots that go to the wrong side."""
    fights_within: int = 7
    dawdles: float = 0
    """The chance that it stands still until its next thought."""
    hunts: bool = True
    searches: bool = True
    """Whether it looks in alcoves for cashboxes. Any bot takes one that it happens to see."""
    stashes_from: int = 7


EASY = Skill(
    thinks_every=seconds(0.5),
    reaction=seconds(1.5),
    fires=0.2,
    fires_at_the_rich=0.3,
    misses=0.4,
    fights_within=5,
    dawdles=0.5,
    hunts=False,
    searches=False,
    stashes_from=20,
)
STANDARD = Skill(reaction=seconds(0.75), fires=0.35, fires_at_the_rich=0.8)
HARD = Skill(reaction=seconds(0.25), fires=0.8, fires_at_the_rich=1, fights_within=9)

# The names are a sysop's setting, so they never change.
SKILLS = {"standard": STANDARD, "easy": EASY, "hard": HARD}
