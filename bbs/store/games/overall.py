"""The overall rank.

Each door gives a member 25 points for having a result, and up to 75 more for the share of players
whom they beat on their best table there. So last place in five doors outranks first place in one,
and a table that nobody else plays is worth no more than turning up.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from bbs.store.database import Db

FOR_PLAYING = 25
FOR_WINNING = 75
MAX_DOOR_POINTS = FOR_PLAYING + FOR_WINNING

Change = tuple[int, int, str]
"""A member, their points, and each door's as JSON. With no points they have no rank."""


@dataclass(frozen=True)
class Overall:
    """A member's overall standing. Equal points share a rank."""

    rank: int
    user_id: int
    handle: str
    points: int
    doors: dict[str, int]


def fingerprint(db: Db) -> tuple[int, int]:
    """Changes with every result, and with every act of a sysop's, which may remove one."""
    query = "SELECT (SELECT max(id) FROM results), (SELECT max(id) FROM audit)"
    result_id, act_id = db.execute(query).fetchone()
    return result_id or 0, act_id or 0


def changes(db: Db, doors: Sequence[str]) -> list[Change]:
    """How the stored points differ from the tables'. Slow: run it with `read_in_background`."""
    return db.execute(
        """WITH places AS (
               SELECT user_id, table_id,
                      1 - cume_dist() OVER (PARTITION BY table_id ORDER BY first_key, second_key)
                      AS beaten FROM bests),
           by_door AS (
               SELECT user_id, door, ? + CAST(round(? * max(beaten)) AS INTEGER) AS points
               FROM places JOIN score_tables ON id = table_id
               WHERE door IN (SELECT value FROM json_each(?)) GROUP BY user_id, door),
           fresh AS MATERIALIZED (
               SELECT user_id, sum(points), json_group_object(door, points) FROM by_door
               GROUP BY user_id)
           SELECT * FROM fresh EXCEPT SELECT * FROM overall
           UNION ALL SELECT user_id, 0, '' FROM overall
           WHERE user_id NOT IN (SELECT user_id FROM fresh)""",
        (FOR_PLAYING, FOR_WINNING, json.dumps(list(doors))),
    ).fetchall()


def apply(db: Db, changed: Sequence[Change]) -> None:
    """Stores the points that have changed. A member with none leaves the rank."""
    gone = [(user_id,) for user_id, points, _ in changed if not points]
    db.conn.executemany("DELETE FROM overall WHERE user_id = ?", gone)
    db.conn.executemany(
        "REPLACE INTO overall SELECT id, ?, ? FROM users WHERE id = ?",
        [(points, doors, user_id) for user_id, points, doors in changed if points],
    )


def ranked(db: Db) -> int:
    """How many members have an overall rank."""
    return int(db.execute("SELECT count(*) FROM overall").fetchone()[0])


def top(db: Db, limit: int) -> list[Overall]:
    """The best members, in order. Equal points share a rank."""
    rows = db.execute(
        """SELECT rank() OVER (ORDER BY points DESC), user_id, handle, points, doors
           FROM (SELECT * FROM overall ORDER BY points DESC, user_id LIMIT ?)
           JOIN users ON id = user_id ORDER BY points DESC, user_id""",
        (limit,),
    )
    return [
        Overall(rank, user_id, handle, points, json.loads(doors))
        for rank, user_id, handle, points, doors in rows
    ]


def of_member(db: Db, user_id: int | None) -> Overall | None:
    """A member's rank and points, if they have any."""
    query = """SELECT 1 + (SELECT count(*) FROM overall WHERE points > own.points), id, handle,
               points, doors FROM overall AS own JOIN users ON id = user_id WHERE id = ?"""
    for rank, member_id, handle, points, doors in db.execute(query, (user_id,)).fetchall():
        return Overall(rank, member_id, handle, points, json.loads(doors))
    return None
