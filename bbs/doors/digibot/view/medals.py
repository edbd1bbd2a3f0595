"""How a solution measures up to par, and the card that says so."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, panel, wrap
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.view.bench import SIDE
from bbs.doors.kit import counted
from bbs.ui import Content, Paragraph, Section


class Medal(NamedTuple):
    """How a result against par is shown."""

    sign: str
    name: str
    colour: Colour
    cheer: str
    remark: str


SOLVED = Medal("√", "solved", Theme.GOOD, "Done!", "It can be done in {par}. Can you see how?")
PAR = Medal("♦", "par", Theme.HEADING, "Par!", "As short as the solution that came with it.")
UNDER_PAR = Medal("♦♦", "under par", Theme.KEY, "Wow!", "You have beaten par, which is {par}!")
HELPED = Medal("?", "with a hint", Theme.LABEL, "Done!", "")


def medal(score: Score, par: int) -> Medal:
    """The medal that a solution earns."""
    if not par or score.statements > par:
        return SOLVED
    return PAR if score.statements == par else UNDER_PAR


def win_content(score: Score, par: int, notes: Sequence[str]) -> Content:
    """What the card that `draw_win` draws holds."""
    won = medal(score, par)
    size = f"{counted(score.statements, 'statement')}, {counted(score.steps, 'step')}"
    lines = won.cheer, size, won.remark.format(par=par) if par else "", " ".join(notes)
    return [Section("Solved", [Paragraph(line) for line in lines if line])]


def draw_win(
    screen: Screen, score: Score, par: int, notes: Sequence[str], choices: Mapping[str, str]
) -> None:
    """`choices` are keys, and what they do next."""
    won = medal(score, par)
    x, y, width, height = panel(screen, SIDE, "Solved", won.colour)
    cheer = block_letters(won.cheer, (Colour.WHITE, won.colour, won.colour))
    screen.paste(cheer, x + (width - cheer.width) // 2, y)
    lines = [
        (counted(score.statements, "statement"), Theme.STRONG),
        (counted(score.steps, "step"), Theme.STRONG),
        ("", Theme.TEXT),
        *((line, Theme.TEXT) for line in wrap(won.remark.format(par=par), width) if par),
        ("", Theme.TEXT),
        *((note, Theme.HEADING) for note in notes),
    ]
    for row, (line, style) in enumerate(lines, y + 4):
        screen.write(x, row, line.center(width), style)
    for row, (key, use) in enumerate(choices.items(), y + height - len(choices)):
        screen.write(x + 1, row, key, Theme.KEY)
        screen.write(x + 7, row, use)
        screen.target(Box(x, row, width, 1), key.lower())
