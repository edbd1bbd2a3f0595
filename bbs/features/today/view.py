"""Draws Today."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, read_picture
from bbs.board.call.menu_view import door_colour
from bbs.board.pages import draw_heading
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.features.today.day import Challenge
from bbs.store.games import house
from bbs.store.games.dailies import Streak, Try
from bbs.store.games.scores import Entry
from bbs.text import counted, time_left

_CHALLENGES, _STREAK, _NOTES = Box(0, 3, 55, 11), Box(55, 3, 25, 11), Box(0, 14, 80, 9)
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


def draw_streak(screen: Screen, calendar: Calendar, streak: Streak | None) -> None:
    """The heading too. A guest has no streak."""
    today = calendar.today()
    left = calendar.start_of(today + timedelta(1)) - calendar.now()
    draw_heading(screen, "Today", f"{today:%a %d %b} · {time_left(left)} left")
    x, y, _, _ = panel(screen, _STREAK, "Your streak")
    screen.paste(_picture("flame" if streak is None or streak.days else "embers"), x - 1, y)
    if streak is None:
        for row, line in enumerate(_FOR_GUESTS):
            screen.write(x + 9, y + row, line, Theme.STRONG)
        screen.write(screen.write(x, y + 7, "U ", Theme.KEY), y + 7, "signs you up.", Theme.HEADING)
        return
    screen.paste(block_letters(str(min(streak.days, 999))), x + 10, y + 1)
    screen.write(x + 10, y + 4, "day" if streak.days == 1 else "days", Theme.HEADING)
    for back in range(7):
        day, column = today - timedelta(back), x + 19 - 3 * back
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
    own, done = challenge.own, challenge.state is Try.ENDED
    if challenge.yesterdays_is_open:
        status = "begun yesterday"
    elif own:
        status = f"#{own.rank:,} of {challenge.players:,}"
    else:
        status = {Try.NONE: "to do", Try.OPEN: "begun", Try.ENDED: "no score"}[challenge.state]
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
    own, leader, bots, table = challenge.own, challenge.leader, challenge.bots, challenge.table

    def score(entry: Entry) -> str:
        return table.describe(entry.score, entry.second).partition(", ")[0]

    if own:
        ahead = "you lead" if leader == own or not leader else f"{leader.handle} leads"
        beaten = len(bots) - house.among([own], bots, low_wins=table.low_wins).index(own)
        return f"{score(own)}: {ahead}" + f" · beat {beaten} of {len(bots)} bots" * bool(bots)
    if len(bots) > 1 and not leader:
        return f"Bots: from {score(bots[-1])} to {score(bots[0])}"
    best = leader or next(iter(bots), None)
    return f"{best.handle} has {score(best)}" if best else "First place is going free."


def _draw_notes(screen: Screen, notes: Sequence[Note], chosen: int) -> dict[int, Box]:
    places, waiting = {}, sum(note.waits for note in notes)
    inside = panel(screen, _NOTES, f"{waiting} waiting for you" if waiting else "Lately")
    if not notes:
        screen.write(
            inside.x, inside.y, "Nothing yet. Whatever you do next is the news.", Theme.TEXT
        )
    first = max(0, chosen - inside.height + 1)
    for row, note in enumerate(notes[first : first + inside.height]):
        y, is_chosen = inside.y + row, first + row == chosen
        places[first + row] = Box(inside.x, y, inside.width, 1)
        style = Theme.CHOSEN if is_chosen else Theme.HEADING if note.waits else Theme.TEXT
        screen.write(
            inside.x - 1, y, f"{'►' if is_chosen else ' '}  {clip(note.text, 74):<75}", style
        )
        screen.write(inside.x, y, note.key, style if is_chosen else Theme.KEY)
    return places
