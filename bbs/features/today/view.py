"""Today, as content and as cells."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, read_picture
from bbs.board.call.menu_view import door_colour
from bbs.board.play.results import best_first
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.features.today.day import Challenge
from bbs.store.games.dailies import Streak, Try
from bbs.store.games.scores import Entry
from bbs.text import counted, time_left
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Content,
    DataTable,
    Details,
    Heading,
    Section,
    Styled,
    TableRow,
    Tone,
    draw_heading,
    draw_key,
    mentioning,
)

_CHALLENGES = Box(0, 3, 55, 11)
_STREAK = Box(55, 3, 25, 11)
_NOTES = Box(0, 14, 80, 9)
_CHALLENGES_SHOWN = 4
_FOR_GUESTS = ("Sign up for", "the dailies,", "a streak, a", "card, a rank", "and badges.")


class Note(NamedTuple):
    """A line that the main menu's `key` opens."""

    key: str
    text: str
    waits: bool


Row = Challenge | Note


@cache
def _picture(name: str) -> Screen:
    return read_picture(Path(__file__).with_name(f"{name}.pic").read_text("utf-8"))


def content(calendar: Calendar, streak: Streak | None, rows: DataTable) -> Content:
    """`rows` has the challenges and the notes. A guest has no streak."""
    about: Block = Choices([Choice("signs you up", "u", " ".join(_FOR_GUESTS))])
    if streak:
        days = [("Now", counted(streak.days, "day")), ("Longest", counted(streak.longest, "day"))]
        about = Details(days)
    return [Heading("Today", _time_left(calendar)), rows, Section("Your streak", [about])]


def as_row(row: Row) -> TableRow:
    """A challenge or a note, as content."""
    if isinstance(row, Note):
        return TableRow([Styled(row.key, Tone.KEY), row.text, ""])
    named = (each.handle for each in (row.leader, *row.bots) if each)
    return TableRow([row.door.title, _status(row), mentioning(_standing(row), *named)])


def _time_left(calendar: Calendar) -> str:
    today = calendar.today()
    left = calendar.start_of(today + timedelta(1)) - calendar.now()
    return f"{today:%a %d %b} · {time_left(left)} left"


def _status(challenge: Challenge) -> str:
    if challenge.yesterdays_is_open:
        return "begun yesterday"
    if challenge.own:
        return f"#{challenge.own.rank:,} of {challenge.players:,}"
    return {Try.NONE: "to do", Try.OPEN: "begun", Try.ENDED: "no score"}[challenge.state]


def draw_streak(screen: Screen, calendar: Calendar, streak: Streak | None) -> None:
    """The heading too. A guest has no streak."""
    today = calendar.today()
    draw_heading(screen, "Today", _time_left(calendar))
    x, y, _, _ = panel(screen, _STREAK, "Your streak")
    screen.paste(_picture("flame" if streak is None or streak.days else "embers"), x - 1, y)
    if streak is None:
        for row, line in enumerate(_FOR_GUESTS):
            screen.write(x + 9, y + row, line, Theme.STRONG)
        draw_key(screen, x, y + 7, "u", "signs you up.", Theme.HEADING)
        return
    screen.paste(block_letters(str(min(streak.days, 999))), x + 10, y + 1)
    screen.write(x + 10, y + 4, "day" if streak.days == 1 else "days", Theme.HEADING)
    for back in range(7):
        day = today - timedelta(back)
        column = x + 19 - 3 * back
        screen.write(column, y + 6, f"{day:%a}"[:2], Theme.LABEL if back else Theme.STRONG)
        tried = day in streak.lately
        screen.write(column, y + 7, "██" if tried else "··", Theme.GOOD if tried else Theme.FAINT)
    if today in streak.lately:
        screen.write(x, y + 8, f"Longest: {counted(streak.longest, 'day')}", Theme.TEXT)
    else:
        screen.write(x, y + 8, f"One try {'keeps' if streak.days else 'lights'} it.", Theme.HEADING)


def draw_rows(screen: Screen, catalog: Catalog, rows: Sequence[Row], chosen: int) -> dict[int, Box]:
    """Returns where each showing row is, by its index."""
    places = {}
    challenges = [row for row in rows if isinstance(row, Challenge)]
    notes = [row for row in rows if isinstance(row, Note)]
    inside = panel(screen, _CHALLENGES, "The daily challenges")
    if not challenges:
        screen.write(inside.x, inside.y + 1, "No door here has a daily challenge.", Theme.TEXT)
    first = max(0, min(chosen, len(challenges) - 1) - _CHALLENGES_SHOWN + 1)
    for row, challenge in enumerate(challenges[first : first + _CHALLENGES_SHOWN]):
        places[first + row] = area = Box(inside.x, inside.y + 1 + 2 * row, inside.width, 2)
        colour = door_colour(catalog, challenge.door.name)
        _draw_challenge(screen, area, challenge, colour, chosen=first + row == chosen)
    if first + _CHALLENGES_SHOWN < len(challenges):
        screen.write(44, _CHALLENGES.y + _CHALLENGES.height - 1, " more ▼ ", Theme.KEY)
    shown = _draw_notes(screen, notes, chosen - len(challenges))
    return places | {len(challenges) + at: area for at, area in shown.items()}


def _draw_challenge(
    screen: Screen, area: Box, challenge: Challenge, colour: Colour, *, chosen: bool
) -> None:
    x, y, width, _ = area
    paper = Theme.PAPER if chosen else Colour.BLACK
    done = challenge.state is Try.ENDED
    status = _status(challenge)
    screen.write(x, y, " √ " if done else "   ", Colour.WHITE.on(colour))
    screen.write(x, y + 1, "▀▀▀", colour)
    screen.write(x + 3, y, ("► " if chosen else "").ljust(width - 3), Colour.YELLOW.on(paper))
    screen.write(
        x + 5, y, clip(challenge.door.title, width - 7 - len(status)), Colour.WHITE.on(paper)
    )
    ink = Colour.BRIGHT_GREEN if done else Colour.YELLOW
    screen.write(x + width - 1 - len(status), y, status, ink.on(paper))
    line = clip(_standing(challenge), width - 5)
    screen.write(x + 5, y + 1, line, Theme.KEY if chosen else Theme.LABEL)


def _standing(challenge: Challenge) -> str:
    own = challenge.own
    leader = challenge.leader
    bots = challenge.bots
    table = challenge.table

    def score(entry: Entry) -> str:
        return table.describe(entry.score, entry.second).partition(", ")[0]

    if own:
        ahead = "you lead" if leader == own or not leader else f"{leader.handle} leads"
        beaten = len(bots) - best_first(table, [own, *bots]).index(own)
        against_bots = f" · beat {beaten} of {len(bots)} bots" if bots else ""
        return f"{score(own)}: {ahead}{against_bots}"
    if len(bots) > 1 and not leader:
        return f"Bots: from {score(bots[-1])} to {score(bots[0])}"
    best = leader or next(iter(bots), None)
    return f"{best.handle} has {score(best)}" if best else "First place is going free."


def _draw_notes(screen: Screen, notes: Sequence[Note], chosen: int) -> dict[int, Box]:
    places = {}
    waiting = sum(note.waits for note in notes)
    inside = panel(screen, _NOTES, f"{waiting} waiting for you" if waiting else "Lately")
    if not notes:
        screen.write(
            inside.x, inside.y, "Nothing yet. Whatever you do next is the news.", Theme.TEXT
        )
    first = max(0, chosen - inside.height + 1)
    for row, note in enumerate(notes[first : first + inside.height]):
        y = inside.y + row
        is_chosen = first + row == chosen
        places[first + row] = Box(inside.x, y, inside.width, 1)
        if is_chosen:
            style = Theme.CHOSEN
        elif note.waits:
            style = Theme.HEADING
        else:
            style = Theme.TEXT
        screen.write(
            inside.x - 1, y, f"{'►' if is_chosen else ' '}  {clip(note.text, 74):<75}", style
        )
        screen.write(inside.x, y, note.key, style if is_chosen else Theme.KEY)
    return places
