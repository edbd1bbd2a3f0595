"""How a caller's day stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from bbs.board.play.daily import daily_of, is_unfinished
from bbs.board.play.results import best_first
from bbs.doors.kit import Door, Table
from bbs.store import Db, dailies, scores
from bbs.store.games import house
from bbs.store.games.dailies import Streak, Try
from bbs.store.games.scores import Entry, TableKey


@dataclass(frozen=True)
class Challenge:
    """One door's daily."""

    door: Door
    table: Table
    key: TableKey
    state: Try
    own: Entry | None
    players: int
    leader: Entry | None
    bots: list[Entry]
    """The best first."""
    yesterdays_is_open: bool
    """That try comes first, until its day is settled."""


@dataclass(frozen=True)
class Day:
    """All the challenges, and the streak that they feed."""

    challenges: list[Challenge]
    streak: Streak


def read_day(
    db: Db, doors: Iterable[Door], today: date, member_id: int | None, *, bots: bool
) -> Day:
    """The challenges of those of `doors` that have one."""
    challenges = []
    for door in (door for door in doors if door.daily):
        table = daily_of(db, door, str(today)).table
        key = TableKey(door.name, table.name, day=str(today))
        ranking = scores.ranking(db, key, member_id, limit=1)
        rivals = best_first(table, house.on_table(db, key)) if bots else []
        state = dailies.state(db, str(today), door.name, member_id or 0)
        own = ranking.own
        leader = next(iter(ranking.top), None)
        is_open = is_unfinished(db, door, today - timedelta(1), member_id or 0)
        challenges.append(
            Challenge(door, table, key, state, own, ranking.players, leader, rivals, is_open)
        )
    return Day(challenges, dailies.streak(db, member_id or 0, today))
