"""The list of tracks, beside a picture of the one that is picked."""

from collections.abc import Sequence
from typing import NamedTuple

from bbs.ansi import Screen, Theme, clip, meter, panel
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.bench import SIDE, TALLY, describe
from bbs.doors.digibot.view.medals import HELPED, medal
from bbs.doors.digibot.view.speech import Mood, speak
from bbs.ui import Column, Cursor, DataTable, Styled, TableRow, draw_table

ROWS = SIDE.inset()._replace(width=SIDE.width - 3)
COLUMNS = Column(), Column(width=2)


class Entry(NamedTuple):
    """A row in the list of tracks."""

    label: str
    best: Score | None
    par: int = 0
    helped: bool = False


def campaign_entries(progress: Progress) -> list[Entry]:
    """A row for each track of the campaign."""
    return [
        Entry(
            f"{each.number:2} {each.track.title}",
            progress.best.get(each.track.title),
            each.par,
            each.track.title in progress.helped,
        )
        for each in campaign()
    ]


def entry_row(entry: Entry) -> TableRow:
    """Its name and its medal, under `COLUMNS`."""
    if not (entry.best or entry.helped):
        return TableRow([entry.label, ""])
    won = medal(entry.best, entry.par) if entry.best else HELPED
    return TableRow([entry.label, Styled(won.sign, won.colour)])


def campaign_title(progress: Progress) -> str:
    """The heading of the campaign's list."""
    return f"Campaign: {progress.total:,} points"


def draw_campaign(screen: Screen, progress: Progress, index: int) -> None:
    """The list as it looks with that track chosen, for a replay."""
    entries = campaign_entries(progress)
    draw_around_list(screen, campaign_title(progress), entries, entries[index], campaign()[index])
    cursor = Cursor(len(entries), ROWS.height, index)
    draw_table(screen, ROWS, DataTable(COLUMNS, [*map(entry_row, entries)], cursor=cursor))


def draw_around_list(
    screen: Screen, title: str, entries: Sequence[Entry], chosen: Entry, puzzle: Puzzle
) -> None:
    """All but the rows: the chosen track, what Digibot says of it, and the totals."""
    screen.clear()
    Arena(puzzle.track, puzzle.caption).draw(screen, World(puzzle.track))
    speak(screen, Mood.CALM, puzzle.track.description)
    panel(screen, SIDE, title)
    _draw_totals(screen, entries, puzzle, chosen)


def result_in_words(entry: Entry) -> str:
    """The caller's best on a track."""
    if entry.best:
        return describe(entry.best)
    return "Solved with a hint: 0 pts" if entry.helped else "Not solved yet"


def _draw_totals(screen: Screen, entries: Sequence[Entry], puzzle: Puzzle, chosen: Entry) -> None:
    x = TALLY.x + 1
    y = TALLY.y
    best = chosen.best
    after = screen.write(x, y, f"Par {puzzle.par}", Theme.HEADING)
    if puzzle.author:
        screen.write(after + 1, y, clip(f"by {puzzle.author}", 79 - after), Theme.LABEL)
    elif best:
        won = medal(best, puzzle.par)
        screen.write(after + 2, y, f"{won.sign} {won.name}", won.colour)
        screen.write(72, y, f"{puzzle.points(best.statements):3} pts", Theme.STRONG)
    screen.write(x, y + 1, result_in_words(chosen), Theme.TEXT)
    solved = sum(bool(entry.best or entry.helped) for entry in entries)
    after = screen.write(x, y + 2, f"Solved {solved}/{len(entries)} ", Theme.LABEL)
    meter(screen, after, y + 2, 79 - after, solved / len(entries), Theme.GOOD)
