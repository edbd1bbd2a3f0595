"""The list of tracks, beside a picture of the one that is picked."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi import Colour, Picker, Screen, Theme, clip, meter, panel
from bbs.doors.digibot.puzzle import Puzzle
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.bench import SIDE, TALLY, describe
from bbs.doors.digibot.view.medals import medal
from bbs.doors.digibot.view.speech import Mood, speak

ROWS = SIDE.inset()


class Entry(NamedTuple):
    """A row in the list of tracks."""

    label: str
    best: Score | None
    par: int = 0


def draw_shelf(
    screen: Screen, title: str, entries: Sequence[Entry], picker: Picker, puzzle: Puzzle
) -> None:
    screen.clear()
    Arena(puzzle.track, puzzle.caption).draw(screen, World(puzzle.track))
    speak(screen, Mood.CALM, puzzle.track.description)
    panel(screen, SIDE, title)
    for offset, index in picker.visible():
        entry = entries[index]
        picker.draw_row(screen, ROWS, offset, index, clip(entry.label, ROWS.width - 6))
        if entry.best:
            won = medal(entry.best, entry.par)
            paper = Colour.BLUE if index == picker.index else Colour.BLACK
            screen.write(ROWS.x + ROWS.width - 3, ROWS.y + offset, won.sign, won.colour.on(paper))
    _draw_totals(screen, entries, puzzle, entries[picker.index].best)


def _draw_totals(
    screen: Screen, entries: Sequence[Entry], puzzle: Puzzle, best: Score | None
) -> None:
    x, y = TALLY.x + 1, TALLY.y
    after = screen.write(x, y, f"Par {puzzle.par}", Theme.HEADING)
    if puzzle.author:
        screen.write(after + 1, y, clip(f"by {puzzle.author}", 79 - after), Theme.LABEL)
    elif best:
        won = medal(best, puzzle.par)
        screen.write(after + 2, y, f"{won.sign} {won.name}", won.colour)
    screen.write(x, y + 1, describe(best) if best else "Not solved yet", Theme.TEXT)
    solved = sum(entry.best is not None for entry in entries)
    after = screen.write(x, y + 2, f"Solved {solved}/{len(entries)} ", Theme.LABEL)
    meter(screen, after, y + 2, 79 - after, solved / len(entries), Theme.GOOD)
