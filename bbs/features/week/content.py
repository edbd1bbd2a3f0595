"""The standings and the champions, for a terminal and for the site."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from bbs.ansi import Screen, read_picture
from bbs.board.pages.poster import poster
from bbs.board.pages.routes import Document, Image, Request
from bbs.board.play.board import Board
from bbs.board.services.door_access import house_bots
from bbs.board.services.race import CHAMPIONS_NAMED, RULE, Place, Race, names_of, read_race
from bbs.store import Db
from bbs.store.games import weeks
from bbs.store.games.weeks import Champions
from bbs.text import counted
from bbs.ui import (
    Block,
    Column,
    DataTable,
    Handle,
    Heading,
    Paragraph,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
    mentioning,
)

LISTED = 100
WEEKS_LISTED = 8
NOBODY_YET = "Nobody has a medal yet this week.\nOne bronze in a daily takes the lead."
_DAYS = "Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"
COLUMNS = (
    Column("#", 3, right=True, look="place", spoken="Rank"),
    Column("Handle", spoken=""),
    *(Column(day, 2, right=True, look="figure wide") for day in _DAYS),
    Column("Pts", 3, right=True, look="figure strong", spoken="Points"),
)


@cache
def trophy() -> Screen:
    """Its picture."""
    return read_picture(Path(__file__).with_name("trophy.pic").read_text("utf-8"))


def past_champions(db: Db) -> list[Champions]:
    """Those of the latest weeks, the newest first."""
    return weeks.champions(db, WEEKS_LISTED, CHAMPIONS_NAMED)


def reigning(board: Board) -> Words:
    """Names last week's champion, or is empty if that week had none."""
    last_week = weeks.monday_of(board.calendar.today()) - timedelta(7)
    for champions in board.cache[past_champions]:
        if champions.week == last_week:
            title = "Champions" if champions.count > 1 else "Champion"
            return f"{title} of the week: ", _named(champions)
    return ""


def _named(champions: Champions) -> Words:
    return mentioning(names_of(champions), *champions.handles)


def race_now(db: Db, board: Board, member_id: int | None = None) -> Race:
    """This week's, with the house's bots as its pace-setters."""
    bots = house_bots(board.config, board.catalog)
    return read_race(db, board.calendar.today(), bots, LISTED, member_id)


def dates(week: date) -> str:
    """Such as "28 Dec to 3 Jan"."""
    sunday = week + timedelta(6)
    return f"{week.day} {week:%b} to {sunday.day} {sunday:%b}"


def row(place: Place, *, is_own: bool = False) -> TableRow:
    """Under `COLUMNS`."""
    days = [str(points) if points else Styled("·", Tone.FAINT) for points in place.days]
    if not place.rank:
        return TableRow(["", place.name, *days, str(place.points)], Tone.LABEL)
    tone = Tone.GOOD if is_own else Tone.of_rank(place.rank)
    return TableRow([f"{place.rank:,}", Handle(place.name), *days, str(place.points)], tone)


def roll_of_champions(board: Board) -> list[Block]:
    """A paragraph for each week that had one."""
    roll: list[Block] = []
    for champions in board.cache[past_champions]:
        week = Styled(f"{champions.week.day} {champions.week:%b} ", Tone.LABEL)
        roll.append(Paragraph((week, Styled(_named(champions), Tone.GOLD))))
    return roll or [Paragraph("The first is crowned on Monday.")]


async def document(board: Board, request: Request) -> Document:
    """/week"""
    race = await board.store.read(race_now, board)
    table = DataTable(COLUMNS, [row(place) for place in race.places], NOBODY_YET, look="ranking")
    sections = [
        Section(dates(race.week), [table], counted(race.runners, "member")),
        Section("Champions", roll_of_champions(board)),
    ]
    columns = Section("", sections, look="columns with-side")
    return Document("The week", [Heading("The week", RULE), columns], "/week.png")


async def standings_poster(board: Board, request: Request) -> Image:
    """/week.png, which goes with a link to the week."""
    race = await board.store.read(race_now, board)
    columns = *COLUMNS[:2], COLUMNS[-1]
    rows = [
        replace(each, cells=[*each.cells[:2], each.cells[-1]]) for each in map(row, race.places)
    ]
    words = Section(dates(race.week), [DataTable(columns, rows, NOBODY_YET)])
    return poster(board.config.board.name, "The week", trophy(), words)
