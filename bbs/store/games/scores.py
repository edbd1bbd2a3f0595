"""Every result, a member's or a bot's, and each member's place.

`bests` holds each member's best on each table, with keys in which smaller is better, so that a
rank is a count in an index. Bots have no place there, and so take nobody's. Of equal results, the
earlier ranks higher.
"""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import NamedTuple

from bbs.store.database import Db, listed
from bbs.store.games import medals

TOP = 15
MARK = " (bot)"
"""Follows a computer's name everywhere. No handle can have it."""


@dataclass(frozen=True)
class TableKey:
    """Names one score table."""

    door: str
    name: str
    variant: str = ""
    day: str = ""
    """YYYY-MM-DD for a daily challenge."""


@dataclass(frozen=True)
class Entry:
    """A best on a table. A bot's has 0 for its rank and its member."""

    rank: int
    result_id: int
    user_id: int
    handle: str
    score: int
    second: int
    at: int

    @property
    def is_character(self) -> bool:
        """Whether it is from an outside door's own file, and not known to be any member's."""
        return bool(self.rank and not self.user_id)


@dataclass(frozen=True)
class Ranking:
    """The top of a table, and the asker's place on it."""

    top: list[Entry]
    own: Entry | None
    players: int


@dataclass(frozen=True)
class Placed:
    """What became of a new result."""

    result_id: int
    table_id: int
    best: Entry
    displaced: Entry | None
    """Who held the rank that it took."""
    falls_short: bool
    """Whether it is below bronze, and so no record and no news."""


class Result(NamedTuple):
    """One game's score. A bot's has 0 for its member."""

    id: int
    key: TableKey
    user_id: int
    handle: str
    score: int
    second: int
    at: int
    struck: bool


# Smaller is better, and on a ladder only the latest result counts.
_SIGN = "iif(low_wins, 1, -1)"
BY_SCORE = f"score * {_SIGN}, second * {_SIGN}, results.id"
"""The one order of results in SQL. The kit's `Table.order` is the same, and a test holds it so."""
BEST_FIRST = f"iif(rating, -results.id, 0), {BY_SCORE}"
_ENTRY = "results.id, results.user_id, handle, score, second, at"


def table_id(db: Db, key: TableKey) -> int | None:
    """A table's number, or None until it has had a result."""
    query = "SELECT id FROM score_tables WHERE door = ? AND name = ? AND variant = ? AND day = ?"
    row = db.execute(query, astuple(key)).fetchone()
    return int(row[0]) if row else None


def played_tables(db: Db) -> list[TableKey]:
    """The tables that have a result, daily challenges aside."""
    rows = db.execute(
        """SELECT door, name, variant FROM score_tables WHERE day = ''
           AND EXISTS (SELECT 1 FROM bests WHERE table_id = id) ORDER BY variant COLLATE NOCASE"""
    )
    return [TableKey(*row) for row in rows]


def add(
    db: Db,
    key: TableKey,
    user_id: int,
    score: int,
    second: int,
    at: int,
    *,
    low_wins: bool = False,
    rating: bool = False,
) -> Placed:
    """Store a member's result, and say what it did to the table."""
    table = _open_table(db, key, low_wins=low_wins, rating=rating)
    before = _own_best(db, table, user_id)
    query = "INSERT INTO results (table_id, user_id, score, second, at) VALUES (?, ?, ?, ?, ?)"
    result_id = db.execute(query, (table, user_id, score, second, at)).lastrowid or 0
    _choose_best(db, table, user_id)
    best = _own_best(db, table, user_id)
    assert best
    climbed = before is None or best.rank < before.rank
    displaced = next(iter(_bests(db, table, 1, skip=best.rank)), None) if climbed else None
    falls_short = medals.falls_short(db, result_id)
    leads = best.rank == 1 and best.result_id == result_id
    if leads and not falls_short and (climbed or not rating):
        beaten = displaced.user_id if displaced else None
        db.execute("UPDATE results SET record = 1, beaten_id = ? WHERE id = ?", (beaten, result_id))
    return Placed(result_id, table, best, displaced, falls_short)


def add_for_bot(
    db: Db, key: TableKey, bot: str, score: int, second: int, at: int, *, low_wins: bool
) -> int | None:
    """Keep a bot's result in place of its last best, and return its id, unless it is no better."""
    table = _open_table(db, key, low_wins=low_wins, rating=False)
    query = "INSERT INTO results (table_id, bot, score, second, at) VALUES (?, ?, ?, ?, ?)"
    result_id = db.execute(query, (table, bot, score, second, at)).lastrowid
    beaten = db.execute(
        f"""DELETE FROM results WHERE id IN (
                SELECT results.id FROM results JOIN score_tables ON score_tables.id = table_id
                WHERE user_id IS NULL AND table_id = ? AND bot = ?
                ORDER BY {BY_SCORE} LIMIT -1 OFFSET 1) RETURNING id""",
        (table, bot),
    ).fetchall()
    return None if (result_id,) in beaten else result_id


def _open_table(db: Db, key: TableKey, *, low_wins: bool, rating: bool) -> int:
    """Which way a table sorts is settled once a member has a place on it."""
    db.execute(
        """INSERT INTO score_tables (door, name, variant, day, low_wins, rating)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET low_wins = excluded.low_wins, rating = excluded.rating
           WHERE NOT EXISTS (SELECT 1 FROM bests WHERE table_id = id)""",
        (*astuple(key), low_wins, rating),
    )
    return table_id(db, key) or 0


def best_of(db: Db, key: TableKey, user_id: int) -> Entry | None:
    """A member's best entry on a table, with its rank."""
    return _own_best(db, table_id(db, key) or 0, user_id)


def ranking(
    db: Db,
    key: TableKey,
    user_id: int | None = None,
    since: int | None = None,
    until: int = 1 << 62,
    limit: int = TOP,
) -> Ranking:
    """One entry for each member: of all time, or among results from `since` up to `until`."""
    table = table_id(db, key) or 0
    if since is None:
        players = db.execute("SELECT count(*) FROM bests WHERE table_id = ?", (table,)).fetchone()
        return Ranking(_bests(db, table, limit), _own_best(db, table, user_id), players[0])
    rows = db.execute(
        f"""SELECT * FROM (
                SELECT row_number() OVER (ORDER BY {BY_SCORE}) AS rank,
                       {_ENTRY}, count(*) OVER ()
                FROM (
                    SELECT results.*, low_wins,
                           row_number() OVER (PARTITION BY user_id ORDER BY {BEST_FIRST}) AS nth
                    FROM results JOIN score_tables ON score_tables.id = table_id
                    WHERE table_id = ? AND at >= ? AND at < ? AND NOT struck
                ) AS results JOIN users ON users.id = user_id WHERE nth = 1
            ) WHERE rank <= ? OR user_id = ? ORDER BY rank""",
        (table, since, until, limit, user_id),
    ).fetchall()
    entries = [Entry(*row[:-1]) for row in rows]
    own = next((entry for entry in entries if entry.user_id == user_id), None)
    return Ranking(entries[:limit], own, rows[0][-1] if rows else 0)


def spread(db: Db, key: TableKey) -> tuple[dict[int, int], dict[int, int]]:
    """How many members' bests have each score, and each second number."""
    query = f"""SELECT {{0}} * {_SIGN}, count(*) FROM bests JOIN score_tables ON id = table_id
                WHERE table_id = ? GROUP BY {{0}} ORDER BY 1"""
    table = (table_id(db, key),)
    return (
        dict(db.execute(query.format("first_key"), table).fetchall()),
        dict(db.execute(query.format("second_key"), table).fetchall()),
    )


def games_played(db: Db, user_id: int, door: str, limit: int) -> int:
    """How many results a member has in a door, counted up to a limit."""
    query = """SELECT count(*) FROM (
                   SELECT 1 FROM results CROSS JOIN score_tables ON score_tables.id = table_id
                   WHERE user_id = ? AND door = ? AND NOT rating LIMIT ?)"""
    return int(db.execute(query, (user_id, door, limit)).fetchone()[0])


def has_played_outside_dailies(db: Db, user_id: int, door: str) -> bool:
    """Whether a member has any result in a door but those of its daily challenge."""
    query = """SELECT 1 FROM results CROSS JOIN score_tables ON score_tables.id = table_id
               WHERE door = ? AND day = '' AND user_id = ? LIMIT 1"""
    return db.execute(query, (door, user_id)).fetchone() is not None


def ranked_ids(db: Db, result_ids: list[int]) -> set[int]:
    """Those of these results that are in an all-time top 15, may be again, or are a bot's."""
    rows = db.execute(
        """SELECT result_id FROM bests WHERE result_id IN (SELECT value FROM json_each(:ids))
           AND result_id IN (
               SELECT top.result_id FROM bests AS top WHERE top.table_id = bests.table_id
               ORDER BY top.first_key, top.second_key, top.result_id LIMIT :top)
           UNION SELECT id FROM results
           WHERE (struck OR bot IS NOT NULL) AND id IN (SELECT value FROM json_each(:ids))""",
        {"ids": str(result_ids), "top": TOP},
    )
    return {row[0] for row in rows}


def places_of(db: Db, result_ids: list[int]) -> dict[int, tuple[str, int]]:
    """For those of these results that are a member's best: their table's day, and their rank."""
    rows = db.execute(
        """SELECT result_id, day, (
               SELECT count(*) FROM bests AS other WHERE other.table_id = own.table_id
               AND (other.first_key, other.second_key, other.result_id)
                   <= (own.first_key, own.second_key, own.result_id))
           FROM bests AS own JOIN score_tables ON id = table_id
           WHERE result_id IN (SELECT value FROM json_each(?))""",
        (str(result_ids),),
    )
    return {result_id: (day, rank) for result_id, day, rank in rows}


def each_result(
    db: Db,
    *,
    result_id: int | None = None,
    door: str | None = None,
    handle: str | None = None,
    limit: int = -1,
    bots: bool = False,
) -> Iterator[Result]:
    """Newest first, struck ones included. A bot's `handle` may have its mark or not."""
    conditions = [] if bots else ["bot IS NULL"]
    if result_id is not None:
        conditions.append("results.id = :id")
    if door is not None:
        conditions.append("door = :door")
    if handle is not None:
        is_the_bot = " OR bot = :bot COLLATE NOCASE" if bots else ""
        conditions.append(f"(handle = :handle{is_the_bot})")
    # The bots' results from before they shared this table have ids that are out of turn.
    order = "at DESC, results.id DESC" if bots else "results.id DESC"
    bot = handle and handle.removesuffix(MARK)
    rows = db.execute(
        f"""SELECT results.id, door, name, variant, day, coalesce(user_id, 0),
                   coalesce(handle, bot || '{MARK}'), score, second, at, struck
            FROM results JOIN score_tables ON score_tables.id = table_id
            LEFT JOIN users ON users.id = user_id
            WHERE {" AND ".join(conditions) or "1"} ORDER BY {order} LIMIT :limit""",
        {"id": result_id, "door": door, "handle": handle, "bot": bot, "limit": limit},
    )
    # A million results share a few thousand tables.
    table_key = lru_cache(maxsize=1024)(TableKey)
    return (
        Result(found, table_key(*key), user_id, name, score, second, at, bool(struck))
        for found, *key, user_id, name, score, second, at, struck in rows
    )


results = listed(each_result)


def set_struck(db: Db, result_id: int, struck: bool) -> None:
    """Strikes a result or restores it, and picks its member's best again."""
    query = "UPDATE results SET struck = ? WHERE id = ? RETURNING table_id, user_id"
    for table, user_id in db.execute(query, (struck, result_id)).fetchall():
        _choose_best(db, table, user_id)


def _choose_best(db: Db, table: int, user_id: int) -> None:
    db.execute("DELETE FROM bests WHERE user_id = ? AND table_id = ?", (user_id, table))
    db.execute(
        f"""INSERT INTO bests
            SELECT table_id, user_id, score * {_SIGN}, second * {_SIGN}, results.id
            FROM results JOIN score_tables ON score_tables.id = table_id
            WHERE user_id = ? AND table_id = ? AND NOT struck ORDER BY {BEST_FIRST} LIMIT 1""",
        (user_id, table),
    )
    medals.follow_best(db, table, user_id)


def _bests(db: Db, table: int, limit: int, skip: int = 0) -> list[Entry]:
    rows = db.execute(
        f"""SELECT {_ENTRY} FROM (
                SELECT * FROM bests WHERE table_id = ?
                ORDER BY first_key, second_key, result_id LIMIT ? OFFSET ?
            ) JOIN results ON results.id = result_id JOIN users ON users.id = results.user_id
            ORDER BY first_key, second_key, result_id""",
        (table, limit, skip),
    )
    return [Entry(rank, *row) for rank, row in enumerate(rows, skip + 1)]


def _own_best(db: Db, table: int, user_id: int | None) -> Entry | None:
    row = db.execute(
        f"""SELECT (SELECT count(*) FROM bests AS other WHERE other.table_id = own.table_id
                    AND (other.first_key, other.second_key, other.result_id)
                        <= (own.first_key, own.second_key, own.result_id)), {_ENTRY}
            FROM bests AS own JOIN results ON results.id = result_id
            JOIN users ON users.id = own.user_id WHERE own.table_id = ? AND own.user_id = ?""",
        (table, user_id),
    ).fetchone()
    return Entry(*row) if row else None
