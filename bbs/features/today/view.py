"""Today, as content and as cells."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, clip, panel, read_picture, wrap
from bbs.board.call.menu_view import door_colour
from bbs.board.services.race import Place, Race
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog
from bbs.features.today import wording
from bbs.features.today.day import Challenge
from bbs.store.games.dailies import Streak, Try
from bbs.text import counted, time_left
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    DataTable,
    Details,
    Handle,
    Heading,
    Picture,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
    draw_content,
    draw_key,
)
from bbs.ui.cells import draw_words, style_of
from bbs.ui.content import text_of

WEEK_ROWS = 8
_CHALLENGES = Box(0, 3, 55, 13)
_WEEK = Box(55, 3, 25, 11)
_NOTES = Box(0, 16, 55, 7)
_STREAK = Box(55, 14, 25, 9)
_CHALLENGES_SHOWN = 5
_NOTE_LINES = 2
_FOR_GUESTS = ("Sign up for", "the dailies,", "a streak, a", "card, medals", "and badges.")
_NEW_RACE = "A new race.\nMedals count 1, 2 and 3."
_NEW_RACE_IN_CELLS = "A new race\nMedals count\n1, 2 and 3."
_WEEK_COLUMNS = Column("Rank", 2, right=True), Column(), Column("Points", 2, right=True)


class Note(NamedTuple):
    """A line that the main menu's `key` opens."""

    key: str
    text: str
    waits: bool


Row = Challenge | Note


@cache
def _picture(name: str) -> Screen:
    return read_picture(Path(__file__).with_name(f"{name}.pic").read_text("utf-8"))


def content(calendar: Calendar, streak: Streak | None, race: Race, rows: DataTable) -> Content:
    """`rows` has the challenges and the notes. A guest has no streak."""
    about: list[Block] = [Choices([Choice("Sign up", "u", " ".join(_FOR_GUESTS))])]
    if streak:
        about = [
            Picture(screen=_picture("flame" if streak.days else "embers"), look="aside"),
            Details(_days_of(streak, calendar.today())),
        ]
    cards = replace(rows, look="menu cards", empty="No door here has a daily challenge.")
    return [
        _heading(calendar),
        cards,
        _week(race, _NEW_RACE),
        Section("Your streak", about, look="pictured"),
    ]


def _days_of(streak: Streak, today: date) -> list[tuple[str, Words]]:
    is_kept = today in streak.lately
    return [
        ("Now", counted(streak.days, "day")),
        ("Longest", counted(streak.longest, "day")),
        ("Today", Styled("kept", Tone.GOOD) if is_kept else Styled("finish one!", Tone.HEADING)),
    ]


def as_row(row: Row) -> TableRow:
    """A challenge or a note, as content."""
    if isinstance(row, Note):
        waits = Styled("waiting", Tone.GOOD) if row.waits else ""
        cells: list[Words] = [Styled(row.key, Tone.KEY), row.text, waits, ""]
        return TableRow(cells, Tone.PLAIN if row.waits else Tone.LABEL)
    rivals = wording.rivals(row)
    if beaten := wording.bots_beaten(row):
        rivals = rivals, f" · {beaten}"
    return TableRow([wording.name(row), wording.status(row), wording.target(row), rivals])


def _heading(calendar: Calendar) -> Heading:
    today = calendar.today()
    left = calendar.end_of(today) - calendar.now()
    return Heading("Today", f"{today:%a %d %b} · {time_left(left)} left")


def _week(race: Race, empty: str) -> Section:
    shown = race.places[:WEEK_ROWS]
    if race.own and race.own not in shown:
        shown[-1] = race.own

    def row(place: Place) -> TableRow:
        if not place.rank:
            return TableRow(["", place.name, str(place.points)], Tone.LABEL)
        tone = Tone.GOOD if place == race.own else Tone.of_rank(place.rank)
        return TableRow([str(place.rank), Handle(place.name), str(place.points)], tone)

    table = DataTable(_WEEK_COLUMNS, [*map(row, shown)], empty, titled=False)
    return Section("This week", [table], box=_WEEK, footer=Styled(wording.chase(race), Tone.KEY))


def draw_standing(screen: Screen, calendar: Calendar, streak: Streak | None, race: Race) -> None:
    """The heading, the week and the streak, of which a guest has none."""
    draw_content(screen, [_heading(calendar), _week(race, _NEW_RACE_IN_CELLS)])
    screen.target(_WEEK, "w")
    x, y, _, _ = panel(screen, _STREAK, "Your streak")
    screen.paste(_picture("flame" if streak is None or streak.days else "embers"), x - 1, y)
    if streak:
        _draw_streak(screen, x, y, streak, calendar.today())
        return
    for row, line in enumerate(_FOR_GUESTS):
        screen.write(x + 9, y + row, line, Theme.STRONG)
    draw_key(screen, x, y + 6, "u", "signs you up.", Theme.HEADING)


def _draw_streak(screen: Screen, x: int, y: int, streak: Streak, today: date) -> None:
    screen.paste(block_letters(str(min(streak.days, 999))), x + 10, y)
    screen.write(x + 10, y + 3, f"Longest {streak.longest:,}", Theme.TEXT)
    if today not in streak.lately:
        screen.write(x + 10, y + 4, "Finish one!", Theme.HEADING)
    for back in range(7):
        day = today - timedelta(back)
        column = x + 19 - 3 * back
        screen.write(column, y + 5, f"{day:%a}"[:2], Theme.LABEL if back else Theme.STRONG)
        kept = day in streak.lately
        screen.write(column, y + 6, "▀▀" if kept else "··", Theme.GOOD if kept else Theme.FAINT)


def draw_rows(screen: Screen, catalog: Catalog, rows: Sequence[Row], chosen: int) -> dict[int, Box]:
    """Returns where each showing row is, by its index."""
    places = {}
    challenges = [row for row in rows if isinstance(row, Challenge)]
    notes = [row for row in rows if isinstance(row, Note)]
    x, y, width, height = panel(screen, _CHALLENGES, "The daily challenges")
    if not challenges:
        screen.write(x, y + 1, "No door here has a daily challenge.", Theme.TEXT)
    first = max(0, min(chosen, len(challenges) - 1) - _CHALLENGES_SHOWN + 1)
    for row, challenge in enumerate(challenges[first : first + _CHALLENGES_SHOWN]):
        places[first + row] = area = Box(x, y + 2 * row, width, 2)
        colour = door_colour(catalog, challenge.door.name)
        _draw_challenge(screen, area, challenge, colour, chosen=first + row == chosen)
    if chosen < len(challenges):
        if beaten := wording.bots_beaten(challenges[chosen]):
            screen.write(x, y + height, f" {beaten} ", Theme.LABEL)
        draw_words(screen, x, y + height - 1, wording.rivals(challenges[chosen]), width, Tone.KEY)
    if first + _CHALLENGES_SHOWN < len(challenges):
        screen.write(x + width - 8, y + height, " more ▼ ", Theme.KEY)
    shown = _draw_notes(screen, notes, chosen - len(challenges))
    return places | {len(challenges) + at: area for at, area in shown.items()}


def _draw_challenge(
    screen: Screen, area: Box, challenge: Challenge, colour: Colour, *, chosen: bool
) -> None:
    x, y, width, _ = area
    paper = Theme.PAPER if chosen else Colour.BLACK
    status = wording.status(challenge)
    word = text_of(status)
    screen.write(x, y, " √ " if challenge.state is Try.ENDED else "   ", Colour.WHITE.on(colour))
    screen.write(x, y + 1, "▀▀▀", colour)
    screen.write(x + 3, y, ("► " if chosen else "").ljust(width - 3), Colour.YELLOW.on(paper))
    name = clip(wording.name(challenge), width - 7 - len(word))
    screen.write(x + 5, y, name, Colour.WHITE.on(paper))
    screen.write(x + width - 1 - len(word), y, word, style_of(status.tone).on(paper))
    draw_words(screen, x + 5, y + 1, wording.target(challenge), width - 5, Tone.LABEL)


def _draw_notes(screen: Screen, notes: Sequence[Note], chosen: int) -> dict[int, Box]:
    places = {}
    waiting = sum(note.waits for note in notes)
    x, y, width, height = panel(
        screen, _NOTES, f"{waiting} waiting for you" if waiting else "Lately"
    )
    if not notes:
        screen.write(x, y, "Nothing yet. Whatever you do next is the news.", Theme.TEXT)
    texts = [wrap(note.text, width - 2)[:_NOTE_LINES] for note in notes]
    first = 0
    while sum(map(len, texts[first : max(0, chosen + 1)])) > height:
        first += 1
    bottom = y + height
    for at in range(first, len(notes)):
        if y + len(texts[at]) > bottom:
            break
        places[at] = Box(x, y, width, len(texts[at]))
        _draw_note(screen, places[at], notes[at], texts[at], chosen=at == chosen)
        y += len(texts[at])
    return places


def _draw_note(screen: Screen, area: Box, note: Note, lines: list[str], *, chosen: bool) -> None:
    style: int = Theme.HEADING if note.waits else Theme.TEXT
    if chosen:
        style = Theme.CHOSEN
        screen.fill(area, " ", style)
        screen.write(area.x - 1, area.y, "►", style)
    screen.write(area.x, area.y, note.key, style if chosen else Theme.KEY)
    for y, line in enumerate(lines, area.y):
        screen.write(area.x + 2, y, line, style)
