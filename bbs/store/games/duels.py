"""Games that can be sent to another member, and those that have been."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bbs.store import outages
from bbs.store.database import Db
from bbs.store.games.scores import TableKey

TRACES_KEPT = 10
DUELS_KEPT = 500
"""For each member."""
OPEN_SECONDS = 14 * 86400

_GAME = "results.id, results.user_id, handle, score, second, door, name, variant, day"
_JOINED = """JOIN results ON results.id = result_id AND NOT struck
             JOIN score_tables ON score_tables.id = table_id
             JOIN users ON users.id = results.user_id"""


class State(StrEnum):
    """How far the member who was sent a game has got."""

    WAITING = "waiting"
    BEGUN = "begun"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    DECLINED = "declined"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Game:
    """A result that can be raced."""

    result_id: int
    user_id: int
    handle: str
    score: int
    second: int
    key: TableKey


@dataclass(frozen=True)
class Sent:
    """A game that waits for its one try."""

    id: int
    state: State
    game: Game


@dataclass(frozen=True)
class Dare:
    """A game as its sender sees it."""

    state: State
    to_id: int
    to_handle: str
    at: int
    game: Game


def keep_trace(db: Db, result_id: int, seed: int, running: Sequence[int]) -> None:
    """Stores a result's seed and running score, and drops its member's oldest."""
    query = "INSERT INTO traces SELECT id, user_id, ?, ? FROM results WHERE id = ?"
    db.execute(query, (str(seed), json.dumps(list(running)), result_id))
    db.execute(
        """DELETE FROM traces WHERE result_id IN (
               SELECT result_id FROM traces
               WHERE user_id = (SELECT user_id FROM results WHERE id = ?)
               ORDER BY result_id DESC LIMIT -1 OFFSET ?)""",
        (result_id, TRACES_KEPT),
    )


def sendable(db: Db, user_id: int) -> list[Game]:
    """Newest first."""
    query = f"SELECT {_GAME} FROM traces {_JOINED} WHERE traces.user_id = ? ORDER BY result_id DESC"
    return [_game(*row) for row in db.execute(query, (user_id,))]


def send(db: Db, result_id: int, user_id: int, at: int) -> bool:
    """False if they have been sent that game before."""
    query = """INSERT OR IGNORE INTO duels SELECT NULL, result_id, ?, ?, ?, seed, running
               FROM traces WHERE result_id = ?"""
    is_new = db.execute(query, (user_id, at, State.WAITING, result_id)).rowcount == 1
    db.execute(
        """DELETE FROM duels WHERE id IN (
               SELECT id FROM duels WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (user_id, DUELS_KEPT),
    )
    return is_new


def results_sent_to(db: Db, user_id: int) -> set[int]:
    """The results that a member has been dared to beat."""
    query = "SELECT result_id FROM duels WHERE user_id = ?"
    return {result_id for (result_id,) in db.execute(query, (user_id,))}


def sent_by(db: Db, user_id: int, limit: int) -> list[Dare]:
    """Those that are still out, and then the newest of the rest."""
    order = "ORDER BY state NOT IN ('waiting', 'begun'), duels.id DESC"
    return _dares(db, f"results.user_id = ? {order} LIMIT ?", user_id, limit)


def lapse(db: Db, now: int) -> list[Dare]:
    """End those that were not begun in time, and return them."""
    overdue = "state = 'waiting' AND duels.at <= ?"
    cutoff = outages.cutoff(db, now, OPEN_SECONDS)
    lapsed = _dares(db, overdue, cutoff)
    db.execute(f"UPDATE duels SET state = 'lapsed', running = '[]' WHERE {overdue}", (cutoff,))
    return lapsed


def _dares(db: Db, clause: str, *values: int) -> list[Dare]:
    rows = db.execute(
        f"""SELECT state, duels.user_id, (SELECT handle FROM users WHERE id = duels.user_id),
                   duels.at, {_GAME} FROM duels {_JOINED} WHERE {clause}""",
        values,
    )
    return [
        Dare(State(state), to_id, to_handle, at, _game(*game))
        for state, to_id, to_handle, at, *game in rows
    ]


def waiting(db: Db, user_id: int, now: int) -> list[Sent]:
    """Oldest first. One that has been begun never lapses."""
    rows = db.execute(
        f"""SELECT duels.id, state, {_GAME} FROM duels {_JOINED} WHERE duels.user_id = ?
            AND (state = ? OR state = ? AND duels.at > ?) ORDER BY duels.id""",
        (user_id, State.BEGUN, State.WAITING, outages.cutoff(db, now, OPEN_SECONDS)),
    )
    return [Sent(duel_id, State(state), _game(*game)) for duel_id, state, *game in rows]


def running_score(db: Db, duel_id: int) -> list[int]:
    """Empty once it is over."""
    rows = db.execute("SELECT running FROM duels WHERE id = ?", (duel_id,)).fetchall()
    return json.loads(rows[0][0]) if rows else []


def begin(db: Db, duel_id: int) -> tuple[int, list[int]] | None:
    """Its seed and running score, unless it is over."""
    query = "UPDATE duels SET state = ? WHERE id = ? AND state IN (?, ?) RETURNING seed, running"
    rows = db.execute(query, (State.BEGUN, duel_id, State.WAITING, State.BEGUN)).fetchall()
    return (int(rows[0][0]), json.loads(rows[0][1])) if rows else None


def end(db: Db, duel_id: int, state: State) -> bool:
    """Whether it was still open."""
    query = "UPDATE duels SET state = ?, running = '[]' WHERE id = ? AND state IN (?, ?)"
    return db.execute(query, (state, duel_id, State.WAITING, State.BEGUN)).rowcount == 1


def won_and_lost(db: Db, user_id: int, other_id: int) -> tuple[int, int]:
    """The duels between two members, whoever sent them, from the first one's side."""
    query = """SELECT total(state = ?), total(state = ?) FROM duels
               CROSS JOIN results ON results.id = result_id
               WHERE duels.user_id = ? AND results.user_id = ?"""
    won, lost = db.execute(query, (State.WON, State.LOST, user_id, other_id)).fetchone()
    conceded, held = db.execute(query, (State.WON, State.LOST, other_id, user_id)).fetchone()
    return int(won + held), int(lost + conceded)


def _game(result_id: int, user_id: int, handle: str, score: int, second: int, *key: str) -> Game:
    return Game(result_id, user_id, handle, score, second, TableKey(*key))
