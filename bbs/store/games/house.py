"""What the bots have played and how they are rated. Their results are among the members'."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from bbs.store.database import Db
from bbs.store.games.scores import MARK, Entry, TableKey, table_id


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


_BOTS_RESULTS = """results INDEXED BY results_by_user
                   JOIN score_tables ON score_tables.id = table_id WHERE user_id IS NULL"""


def bests(db: Db, door: str, bot: str) -> list[tuple[TableKey, Entry]]:
    """A bot's best on each table, newest first."""
    rows = db.execute(
        f"""SELECT results.id, bot, score, second, at, door, name, variant, day
            FROM {_BOTS_RESULTS} AND door = ? AND bot = ? ORDER BY results.id DESC""",
        (door, bot),
    )
    return [(TableKey(*row[5:]), _entry(*row[:5])) for row in rows]


def _entry(result_id: int, bot: str, score: int, second: int, at: int) -> Entry:
    return Entry(0, result_id, 0, bot + MARK, score, second, at)


def on_table(db: Db, key: TableKey, since: int | None = None) -> list[Entry]:
    """The bots' bests on a table, in no order."""
    rows = db.execute(
        f"""SELECT results.id, bot, score, second, at FROM {_BOTS_RESULTS}
            AND table_id = ? AND at >= ?""",
        (table_id(db, key), since or 0),
    )
    return [_entry(*row) for row in rows]


def played_tables(db: Db) -> list[TableKey]:
    """Those on which a bot has a result, daily challenges aside."""
    query = f"SELECT DISTINCT door, name, variant FROM {_BOTS_RESULTS} AND day = ''"
    return [TableKey(*row) for row in db.execute(query)]


def rounds(db: Db) -> dict[TableKey, Rounds]:
    """For each table that the bots have played."""
    rows = db.execute(
        f"""SELECT door, name, variant, day, rounds, at, (door, name, variant, day) IN (
                SELECT door, name, variant, day FROM {_BOTS_RESULTS}) FROM house_rounds"""
    )
    return {TableKey(*row[:4]): Rounds(row[4], row[5], bool(row[6])) for row in rows}


def count_round(db: Db, key: TableKey, at: int) -> None:
    """Notes that the bots have played another round on a table."""
    query = """INSERT INTO house_rounds VALUES (?, ?, ?, ?, 1, ?)
               ON CONFLICT DO UPDATE SET rounds = rounds + 1, at = excluded.at"""
    db.execute(query, (*astuple(key), at))


def ratings(db: Db, door: str) -> dict[str, Rating]:
    """Each bot's rating in a door."""
    rows = db.execute("SELECT bot, rating, games FROM house_ratings WHERE door = ?", (door,))
    return {bot: Rating(rating, games) for bot, rating, games in rows}


def set_ratings(db: Db, door: str, after_a_game: Mapping[str, int]) -> None:
    """Stores the bots' new ratings, and counts a game for each."""
    db.conn.executemany(
        """INSERT INTO house_ratings VALUES (?, ?, ?, 1)
           ON CONFLICT DO UPDATE SET rating = excluded.rating, games = games + 1""",
        [(door, bot, rating) for bot, rating in after_a_game.items()],
    )


def forget_dailies(db: Db, before: str) -> None:
    """Delete the bots' rounds and results in the challenges of earlier days."""
    db.execute("DELETE FROM house_rounds WHERE day != '' AND day < ?", (before,))
    db.execute(
        f"""DELETE FROM results WHERE id IN (
                SELECT results.id FROM {_BOTS_RESULTS} AND day != '' AND day < ?)""",
        (before,),
    )
