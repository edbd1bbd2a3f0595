"""The list of tracks, beside a picture of the one that is picked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from bbs.ansi import Screen, Theme, clip, meter, panel
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.table import SHORTEST, TOTAL
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.bench import SIDE, TALLY, describe
from bbs.doors.digibot.view.medals import COLOURS, NO_MARKS, marks_in_words, sign
from bbs.doors.digibot.view.speech import Mood, speak
from bbs.doors.kit import Goal, Table
from bbs.ui import Column, Cursor, DataTable, Styled, TableRow, draw_table

ROWS = SIDE.inset()._replace(width=SIDE.width - 3, height=SIDE.height - 3)
COLUMNS = Column(), Column(width=3)


class Entry(NamedTuple):
    """A row in the list of tracks."""

    title: str
    best: Score | None
    goal: Goal = NO_MARKS
    helped: bool = False
    number: int | None = None
    """Its place in the campaign, if it has one."""

    @property
    def label(self) -> str:
        """Its title, after any number."""
        return f"{self.number:2} {self.title}" if self.number else self.title


GoalOf: TypeAlias = Callable[[Table, str], Goal]
"""`Visit.goal`, or `declared_goal` where there is no caller."""


def declared_goal(table: Table, variant: str) -> Goal:
    """A table's marks as the door declares them."""
    return Goal(table, table.marks_for(variant))


def campaign_entries(progress: Progress, goal_of: GoalOf) -> list[Entry]:
    """A row for each track of the campaign."""
    return [
        Entry(
            each.track.title,
            progress.best.get(each.track.title),
            goal_of(SHORTEST, each.track.title),
            each.track.title in progress.helped,
            each.number,
        )
        for each in campaign()
    ]


def entry_row(entry: Entry) -> TableRow:
    """Its name and its medal, under `COLUMNS`."""
    if entry.best:
        medal = entry.goal.medal(entry.best.statements)
        return TableRow([entry.label, Styled(sign(medal), COLOURS[medal])])
    return TableRow([entry.label, Styled("?", Theme.LABEL) if entry.helped else ""])


def entry_in_words(entry: Entry) -> TableRow:
    """The same row, with its medal named."""
    if entry.best:
        result = entry.goal.medal(entry.best.statements).word
    else:
        result = "solved with a hint" if entry.helped else ""
    return TableRow([entry.label, result])


def campaign_title(progress: Progress) -> str:
    """The heading of the campaign's list."""
    return f"Campaign: {progress.total:,} points"


def draw_campaign(
    screen: Screen, progress: Progress, index: int, goal_of: GoalOf = declared_goal
) -> None:
    """The list as it looks with that track chosen, for a replay."""
    entries = campaign_entries(progress, goal_of)
    draw_around_list(screen, campaign_title(progress), entries, entries[index], campaign()[index])
    draw_total_target(screen, progress, goal_of)
    cursor = Cursor(len(entries), ROWS.height, index)
    draw_table(screen, ROWS, DataTable(COLUMNS, [*map(entry_row, entries)], cursor=cursor))


def draw_total_target(screen: Screen, progress: Progress, goal_of: GoalOf) -> None:
    """Under the campaign's list."""
    aim = goal_of(TOTAL, "").target(progress.total)
    screen.write(ROWS.x, ROWS.y + ROWS.height, aim, Theme.HEADING)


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
    marks = chosen.goal.marks
    if marks and best:
        medal = chosen.goal.medal(best.statements)
        screen.write(x, y, chosen.goal.target(best.statements), COLOURS[medal])
        screen.write(72, y, f"{puzzle.points(best.statements):3} pts", Theme.STRONG)
    elif marks:
        screen.write(x, y, marks_in_words(marks), Theme.HEADING)
    else:
        after = screen.write(x, y, f"Par {puzzle.par}", Theme.HEADING)
        screen.write(after + 1, y, clip(f"by {puzzle.author}", 79 - after), Theme.LABEL)
    screen.write(x, y + 1, result_in_words(chosen), Theme.TEXT)
    solved = sum(bool(entry.best or entry.helped) for entry in entries)
    after = screen.write(x, y + 2, f"Solved {solved}/{len(entries)} ", Theme.LABEL)
    meter(screen, after, y + 2, 79 - after, solved / len(entries), Theme.GOOD)
