"""The hints that a caller has taken, over the program, so that the track stays in view."""

from itertools import groupby

from bbs.ansi import Screen, Theme, panel, wrap
from bbs.doors.digibot.puzzle import Puzzle
from bbs.doors.digibot.rules.hints import STAGES, outline
from bbs.doors.digibot.view.bench import SIDE
from bbs.doors.digibot.view.listing import indented, write_code
from bbs.doors.digibot.view.speech import Mood, speak
from bbs.ui import Content, Paragraph, Section


def hint_content(puzzle: Puzzle, stage: int) -> Content:
    """`stage` counts from 1."""
    text = puzzle.lesson.hint if stage == 1 else outline(puzzle.solution, half=stage > 2)
    # A screen reader may pass over dots.
    return [Section(_title(stage), [Paragraph(text.replace("...", "(blank)"), look="typed")])]


def _title(stage: int) -> str:
    return f"Hint {stage}: {STAGES[stage - 1]}"


def draw_hint(screen: Screen, puzzle: Puzzle, stage: int) -> None:
    """`stage` counts from 1."""
    x, y, width, height = panel(screen, SIDE, _title(stage), Theme.HEADING)
    if stage == 1:
        for row, line in enumerate(wrap(puzzle.lesson.hint, width), y + 1):
            screen.write(x, row, line, Theme.STRONG)
        speak(screen, Mood.BUSY, "Psst! Here is how I would go about it.")
        return
    for row, line in enumerate(_fitted(outline(puzzle.solution, half=stage > 2), width, height), y):
        write_code(screen, x, row, line)
    speak(screen, Mood.BUSY, "This program makes par. You fill in the dots.")


def _fitted(program: str, width: int, height: int) -> list[str]:
    """One statement to a line if there is room, and otherwise run together."""
    lines = indented(program)
    if len(lines) <= height:
        return lines
    parts = []
    for line, same in groupby(program.split("\n")):
        count = len(list(same))
        parts += [f"({count} more)"] if line == "..." and count > 2 else [line] * count
    # A statement's own spaces are hidden from `wrap`, so that none is broken in two.
    text = "; ".join(part.replace(" ", "\0") for part in parts)
    return [line.replace("\0", " ") for line in wrap(text, width)]
