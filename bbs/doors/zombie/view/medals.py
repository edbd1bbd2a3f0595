"""The medal that a score has earned, and the next one to aim at."""

from bbs.ansi import Colour, Theme
from bbs.doors.kit import Goal, Medal

_INKS = {
    Medal.NONE: Theme.TEXT,
    Medal.BRONZE: Colour.BROWN,
    Medal.SILVER: Colour.WHITE,
    Medal.GOLD: Colour.YELLOW,
}


def ink(goal: Goal, score: int) -> int:
    """The colour of the medal that is held."""
    return _INKS[goal.medal(score)]


def held(goal: Goal, score: int) -> str:
    """Such as "Bronze". Empty with no medal."""
    medal = goal.medal(score)
    return medal.word.title() if medal else ""


def wanted(goal: Goal, score: int) -> str:
    """Such as "132 more for silver". Empty once there is nothing left to aim at."""
    return "" if goal.medal(score) is Medal.GOLD else goal.target(score)


def verdict(goal: Goal, score: int) -> str:
    """Both, as in "Bronze. 132 more for silver."."""
    return " ".join(f"{part}." for part in (held(goal, score), wanted(goal, score)) if part)


def facts(goal: Goal, score: int) -> list[tuple[str, str]]:
    """The verdict after its label, or nothing where there are no marks."""
    words = verdict(goal, score)
    return [("Medal", words)] if words else []
