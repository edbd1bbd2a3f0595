"""A day on each door's score tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from bbs.doors.kit import Door, Goal
from bbs.features.bulletins.places import PLACES, goal_of, place_lines, result_of, worth_telling
from bbs.store import Db, scores
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Activity, Kind, Line, Record
from bbs.store.games.scores import Entry
from bbs.sysop.edition import Edition
from bbs.text import counted

MAX_TABLES = 8
"""In full, for each door. The others that were played get their winner's line."""
MAX_BRIEF_TABLES = 30
MAX_RECORDS = 5


@dataclass(frozen=True)
class TableDay:
    """A table on which somebody was placed that day."""

    title: str
    goal: Goal
    games: int
    players: int
    placed: list[Entry]
    """The day's first three, or a ladder's."""
    holder: Entry
    """Who had the record that night."""
    records: list[Record]


@dataclass(frozen=True)
class DoorDay:
    """A door's day, its dailies aside."""

    door: Door
    activity: list[Activity]
    tables: list[TableDay]
    """The busiest first."""

    @property
    def games(self) -> int:
        """How many scores went up."""
        return sum(each.games for each in self.activity)


def door_days(db: Db, edition: Edition) -> list[DoorDay]:
    """For each door that has ever had a score, the busiest first."""
    days = []
    for door in edition.catalog.shown.values():
        if activity := bulletins.activity(db, door.name, edition.span):
            tables = (_table_day(db, edition, each) for each in activity if each.games)
            told = islice(filter(None, tables), MAX_TABLES + MAX_BRIEF_TABLES)
            days.append(DoorDay(door, activity, list(told)))
    return sorted(days, key=lambda each: -each.games)


def _title(goal: Goal, activity: Activity) -> str:
    return goal.table.title + (f", {activity.key.variant}" if activity.key.variant else "")


def _table_day(db: Db, edition: Edition, activity: Activity) -> TableDay | None:
    goal = goal_of(db, activity.key, edition.catalog.table(activity.key))
    since, until = edition.span
    day = scores.ranking(db, activity.key, since=since, until=until, limit=PLACES)
    if not (placed := worth_telling(goal, day.top)):
        return None
    leaders = bulletins.leaders(db, activity.table_id, until, PLACES)
    return TableDay(
        _title(goal, activity),
        goal,
        activity.games,
        day.players,
        leaders if goal.table.rating else placed,
        leaders[0],
        _runs_as_one(bulletins.records(db, activity.table_id, edition.span)),
    )


def _runs_as_one(records: Sequence[Record]) -> list[Record]:
    """A member's run of records is told as its last, taken from whoever held it before the run."""
    runs = (list(run) for _, run in groupby(records, lambda record: record.user_id))
    return [replace(run[-1], loser_id=run[0].loser_id, loser=run[0].loser) for run in runs]


def report(day: DoorDay) -> Iterator[Line]:
    """A door's section, or nothing if nobody was placed in it."""
    if day.tables:
        yield Line(Kind.SECTION, day.door.title, counted(day.games, "score"))
    for table in day.tables[:MAX_TABLES]:
        yield from _in_full(table)
    if others := day.tables[MAX_TABLES:]:
        yield Line(Kind.TABLE, "Also played")
    for table in others:
        best = table.placed[0]
        text = f"{table.title}: {best.handle}, {result_of(table.goal, best)}"
        kind = Kind.RECORD if table.records else Kind.ITEM
        yield Line(kind, f"{text}, a record" if table.records else text, user_id=best.user_id)


def _in_full(table: TableDay) -> Iterator[Line]:
    turnout = f"{counted(table.games, 'score')} by {counted(table.players, 'player')}"
    yield Line(Kind.TABLE, table.title, turnout)
    yield from place_lines(table.goal, table.placed)
    news = "New leader" if table.goal.table.rating else "New record"
    for record in table.records[-MAX_RECORDS:]:
        taken = f", taken from {record.loser}" if record.loser else ""
        text = f"{news}: {record.handle}{taken}."
        yield Line(Kind.RECORD, text, user_id=record.user_id, other_id=record.loser_id)
    holder = table.holder
    if holder.result_id != table.placed[0].result_id:
        text = f"The record is still {holder.handle}'s {result_of(table.goal, holder)}."
        yield Line(Kind.TEXT, text, user_id=holder.user_id)


def records_to_beat(db: Db, edition: Edition, days: Sequence[DoorDay]) -> Iterator[Line]:
    """For a night with no tables: the record on each door's oldest."""
    lines = []
    for day in days:
        oldest = min(day.activity, key=lambda each: each.table_id)
        goal = goal_of(db, oldest.key, edition.catalog.table(oldest.key))
        for best in worth_telling(goal, bulletins.leaders(db, oldest.table_id, edition.span[1], 1)):
            where = f"{day.door.title}, {_title(goal, oldest)}"
            text = f"{where}: {best.handle}, {result_of(goal, best)}"
            lines.append(Line(Kind.ITEM, text, user_id=best.user_id))
    if lines:
        yield Line(Kind.SECTION, "Records to beat")
        yield from lines
