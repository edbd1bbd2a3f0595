"""The bots' results and ratings.

A bot's result is given out as an `Entry` with no rank and no member. Its id is negative, so that
its replay can lie beside the members' and be played by the same code.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass

from bbs.store.database import Db, listed
from bbs.store.games.scores import Entry, TableKey

MARK = " (bot)"
"""Follows a computer's name everywhere. No handle can have it."""

_TABLE = "door = ? AND name = ? AND variant = ? AND day = ?"


@dataclass(frozen=True)
class Rounds:
    """How often the bots have played a table, when they last did, and whether any has scored."""

    count: int
    at: int
    scored: bool


@dataclass(frozen=True)
class Rating:
    """A bot's Elo among its door's bots."""

    rating: int
    games: int


def each_result(
    db: Db, door: str | None = None, bot: str | None = None
) -> Iterator[tuple[TableKey, Entry]]:
    """Newest first."""
    rows = db.execute(
        """SELECT id, bot, score, second, at, door, name, variant, day FROM house_results
           WHERE door = coalesce(?, door) AND bot = coalesce(?, bot) COLLATE NOCASE
           ORDER BY id DESC""",
        (door, bot),
    )
    return ((TableKey(*row[5:]), _entry(*row[:5])) for row in rows)


results = listed(each_result)


def on_table(db: Db, key: TableKey, since: int | None = None) -> list[Entry]:
    query = f"SELECT id, bot, score, second, at FROM house_results WHERE {_TABLE} AND at >= ?"
    return [_entry(*row) for row in db.execute(query, (*astuple(key), since or 0))]


def among(members: Sequence[Entry], bots: Sequence[Entry], *, low_wins: bool) -> list[Entry]:
    """Both in one order, with the members' ranks as they were. A member wins a tie."""
    sign = 1 if low_wins else -1
    return sorted([*members, *bots], key=lambda entry: (entry.score * sign, entry.second * sign))


def played_tables(db: Db) -> list[TableKey]:
    """Daily challenges aside."""
    query = "SELECT DISTINCT door, name, variant FROM house_results WHERE day = ''"
    return [TableKey(*row) for row in db.execute(query)]


def add(
    db: Db, key: TableKey, bot: str, result: tuple[int, int], at: int, *, low_wins: bool
) -> tuple[int, int | None] | None:
    """If it is the bot's best there: its id, and that of the result which it replaces."""
    sign, which = 1 if low_wins else -1, (*astuple(key), bot)
    query = f"SELECT id, score, second FROM house_results WHERE {_TABLE} AND bot = ?"
    old = db.execute(query, which).fetchone()
    if old and (old[1] * sign, old[2] * sign) <= (result[0] * sign, result[1] * sign):
        return None
    query = "REPLACE INTO house_results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
    return -(db.execute(query, (*which, *result, at)).lastrowid or 0), -old[0] if old else None


def rounds(db: Db) -> dict[TableKey, Rounds]:
    rows = db.execute(
        """SELECT door, name, variant, day, rounds, at, (door, name, variant, day) IN (
               SELECT door, name, variant, day FROM house_results) FROM house_rounds"""
    )
    return {TableKey(*row[:4]): Rounds(row[4], row[5], bool(row[6])) for row in rows}


def count_round(db: Db, key: TableKey, at: int) -> None:
    query = """INSERT INTO house_rounds VALUES (?, ?, ?, ?, 1, ?)
               ON CONFLICT DO UPDATE SET rounds = rounds + 1, at = excluded.at"""
    db.execute(query, (*astuple(key), at))


def ratings(db: Db, door: str) -> dict[str, Rating]:
    rows = db.execute("SELECT bot, rating, games FROM house_ratings WHERE door = ?", (door,))
    return {bot: Rating(rating, games) for bot, rating, games in rows}


def set_ratings(db: Db, door: str, after_a_game: Mapping[str, int]) -> None:
    db.conn.executemany(
        """INSERT INTO house_ratings VALUES (?, ?, ?, 1)
           ON CONFLICT DO UPDATE SET rating = excluded.rating, games = games + 1""",
        [(door, bot, rating) for bot, rating in after_a_game.items()],
    )


def forget_dailies(db: Db, before: str) -> list[int]:
    """Returns the ids of the results that went."""
    db.execute("DELETE FROM house_rounds WHERE day != '' AND day < ?", (before,))
    query = "DELETE FROM house_results WHERE day != '' AND day < ? RETURNING id"
    return [-row[0] for row in db.execute(query, (before,)).fetchall()]


def _entry(result_id: int, bot: str, score: int, second: int, at: int) -> Entry:
    return Entry(0, -result_id, 0, bot + MARK, score, second, at)
