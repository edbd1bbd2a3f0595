"""The list of tracks, beside a picture of the one that is picked."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi import Colour, Picker, Screen, Theme, clip, meter, panel
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.bench import SIDE, TALLY, describe
from bbs.doors.digibot.view.medals import HELPED, medal
from bbs.doors.digibot.view.speech import Mood, speak

ROWS = SIDE.inset()


class Entry(NamedTuple):
    """A row in the list of tracks."""

    label: str
    best: Score | None
    par: int = 0
    helped: bool = False


def draw_campaign(screen: Screen, progress: Progress, picker: Picker) -> None:
    entries = [
        Entry(
            f"{each.number:2} {each.track.title}",
            progress.best.get(each.track.title),
            each.par,
            each.track.title in progress.helped,
        )
        for each in campaign()
    ]
    draw_shelf(
        screen, f"Campaign: {progress.total:,} points", entries, picker, campaign()[picker.index]
    )


def draw_shelf(
    screen: Screen, title: str, entries: Sequence[Entry], picker: Picker, puzzle: Puzzle
) -> None:
    screen.clear()
    Arena(puzzle.track, puzzle.caption).draw(screen, World(puzzle.track))
    speak(screen, Mood.CALM, puzzle.track.description)
    panel(screen, SIDE, title)
    picker.target(screen, ROWS)
    for offset, index in picker.visible():
        entry = entries[index]
        picker.draw_row(screen, ROWS, offset, index, clip(entry.label, ROWS.width - 5))
        if entry.best or entry.helped:
            won = medal(entry.best, entry.par) if entry.best else HELPED
            paper = Colour.BLUE if index == picker.index else Colour.BLACK
            screen.write(ROWS.x + ROWS.width - 3, ROWS.y + offset, won.sign, won.colour.on(paper))
    _draw_totals(screen, entries, puzzle, entries[picker.index])


def _draw_totals(screen: Screen, entries: Sequence[Entry], puzzle: Puzzle, chosen: Entry) -> None:
    x, y, best = TALLY.x + 1, TALLY.y, chosen.best
    after = screen.write(x, y, f"Par {puzzle.par}", Theme.HEADING)
    if puzzle.author:
        screen.write(after + 1, y, clip(f"by {puzzle.author}", 79 - after), Theme.LABEL)
    elif best:
        won = medal(best, puzzle.par)
        screen.write(after + 2, y, f"{won.sign} {won.name}", won.colour)
        screen.write(72, y, f"{puzzle.points(best.statements):3} pts", Theme.STRONG)
    unranked = "Solved with a hint: 0 pts" if chosen.helped else "Not solved yet"
    screen.write(x, y + 1, describe(best) if best else unranked, Theme.TEXT)
    solved = sum(bool(entry.best or entry.helped) for entry in entries)
    after = screen.write(x, y + 2, f"Solved {solved}/{len(entries)} ", Theme.LABEL)
    meter(screen, after, y + 2, 79 - after, solved / len(entries), Theme.GOOD)
