"""How medals and marks are worded, wherever they are shown."""

from bbs.doors.kit import Goal, Medal
from bbs.ui import Styled, Tone, Words

_TONES = {Medal.GOLD: Tone.GOLD, Medal.SILVER: Tone.SILVER, Medal.BRONZE: Tone.BRONZE}


def tone_of(medal: Medal) -> Tone:
    """Plain for no medal."""
    return _TONES.get(medal, Tone.PLAIN)


def medal_letter(medal: Medal, *, spoken: bool = False) -> Words:
    """For a narrow column: G, S, B or nothing. One who listens is given the whole word."""
    return Styled(medal.word if spoken else medal.name[0], tone_of(medal)) if medal else ""


def marks_words(goal: Goal) -> Words:
    """Such as "bronze 800 · silver 1,100 · gold 1,400", or nothing if there are no marks."""
    if not goal.marks:
        return ""
    bronze, silver, gold = (
        Styled(f"{medal.word} {goal.table.figure(goal.marks.of(medal))}", tone_of(medal))
        for medal in (Medal.BRONZE, Medal.SILVER, Medal.GOLD)
    )
    return bronze, " · ", silver, " · ", gold
