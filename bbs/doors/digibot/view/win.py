"""What is made of a solution, and the card that says so."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, panel, wrap
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.view.bench import SIDE, describe
from bbs.doors.digibot.view.histogram import spread_content
from bbs.doors.digibot.view.lesson import mascot
from bbs.doors.digibot.view.medals import COLOURS, sign
from bbs.doors.kit import Goal, Medal, Spread, counted
from bbs.ui import Content, Heading, Medium, Paragraph, Picture, Section, Tone

_CHEERS = {Medal.NONE: "Done!", Medal.BRONZE: "Good!", Medal.SILVER: "Neat!", Medal.GOLD: "Gold!"}


class Verdict(NamedTuple):
    """How a solution measures up. Any of its words may be empty."""

    score: Score
    medal: Medal
    cheer: str
    award: str
    remark: str
    advice: str


def judge(goal: Goal, score: Score, par: int, advice: str) -> Verdict:
    """A solution below bronze gets `advice` in place of a cheer."""
    statements = score.statements
    medal = goal.medal(statements)
    if goal.falls_short(statements):
        return Verdict(score, medal, "", "No medal yet", goal.target(statements), advice)
    award = f"{sign(medal)} {medal.word.capitalize()} medal" if medal else ""
    has_a_target = medal in (Medal.BRONZE, Medal.SILVER)
    remark = goal.target(statements) if has_a_target else _against_par(statements, par)
    return Verdict(score, medal, _CHEERS[medal], award, remark, "")


def _against_par(statements: int, par: int) -> str:
    if not par:
        return ""
    if statements > par:
        return f"It can be done in {par}. Can you see how?"
    if statements == par:
        return "Par! Can it be shorter still?" if par > 1 else "Par! No program is shorter."
    return f"You have beaten par, which is {par}!"


def win_content(
    verdict: Verdict, notes: Sequence[str], spread: Spread | None, medium: Medium
) -> Content:
    """What the card that `draw_win` draws holds. A listener hears of the medal only once."""
    is_heard = medium is Medium.LINES
    size = describe(verdict.score)
    award = verdict.award.lstrip("♦ ")
    result = Paragraph(f"{award}: {size}" if award else size, Tone.STRONG)
    remarks = [Paragraph(line) for line in (verdict.remark, verdict.advice, *notes) if line]
    card = [
        Heading("Made it!" if is_heard else verdict.cheer or "Made it"),
        Picture(screen=mascot()),
        Section("" if is_heard else "Solved", [result, *remarks]),
    ]
    return [*card, spread_content(spread)] if spread and spread.scores else card


def draw_win(
    screen: Screen, verdict: Verdict, notes: Sequence[str], choices: Mapping[str, str]
) -> None:
    """`choices` are keys, and what they do next."""
    colour = COLOURS[verdict.medal] if verdict.cheer else Theme.FRAME
    x, y, width, height = panel(screen, SIDE, "Solved", colour)
    if verdict.cheer:
        cheer = block_letters(verdict.cheer, (Colour.WHITE, colour, colour))
        screen.paste(cheer, x + (width - cheer.width) // 2, y)
    lines = [
        (verdict.award, colour if verdict.medal else Theme.STRONG),
        (counted(verdict.score.statements, "statement"), Theme.STRONG),
        (counted(verdict.score.steps, "step"), Theme.STRONG),
        *((line, Theme.TEXT) for line in wrap(verdict.remark, width)),
        ("", Theme.TEXT),
        *((line, Theme.HEADING) for note in notes for line in wrap(note, width)),
    ]
    for row, (line, style) in enumerate(lines, y + 3):
        screen.write(x, row, line.center(width), style)
    for row, (key, use) in enumerate(choices.items(), y + height - len(choices)):
        screen.write(x + 1, row, key, Theme.KEY)
        screen.write(x + 7, row, use)
        screen.target(Box(x, row, width, 1), key.lower())
