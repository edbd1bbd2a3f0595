"""Games by post: who plays, whose turn it is, and the moves so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bbs.store import outages
from bbs.store.database import Db

KEPT_DAYS = 30
MAX_LISTED = 40


class SeatState(StrEnum):
    """A challenge is accepted by making a move."""

    INVITED = "invited"
    PLAYING = "playing"
    FORFEITED = "forfeited"


class Outcome(StrEnum):
    """How a game ended."""

    OPEN = ""
    PLAYED = "played"
    CALLED_OFF = "called off"


class PostSeat(NamedTuple):
    """One player. A deleted member has no id."""

    user_id: int | None
    handle: str
    points: int
    state: SeatState
    address_groups: frozenset[str]
    """Where they have moved from, until the game ends."""


class PostMove(NamedTuple):
    """With no text, the seat has forfeited."""

    seat: int
    text: str | None


@dataclass(frozen=True)
class Game:
    """A game without its moves."""

    id: int
    door: str
    seed: int
    to_move: int | None
    due_at: int
    rated: bool
    """False for a game that release 1.1 found to be played from one address."""
    outcome: Outcome
    seats: tuple[PostSeat, ...]

    def seat_of(self, user_id: int | None) -> int:
        """A member's seat, counted from 0."""
        return [seat.user_id for seat in self.seats].index(user_id)

    def awaits(self, user_id: int | None) -> bool:
        """Whether it is this member's move."""
        return self.to_move is not None and self.seats[self.to_move].user_id == user_id

    def rivals_of(self, user_id: int | None) -> list[str]:
        """The handles of the other players."""
        return [seat.handle for seat in self.seats if seat.user_id != user_id]

    def challenger_of(self, user_id: int | None) -> int | None:
        """Whose challenge this member has yet to answer, if the game is one."""
        state = self.seats[self.seat_of(user_id)].state
        # Letting a challenge run out is a forfeit, but no answer.
        has_lapsed = self.outcome is Outcome.CALLED_OFF and state is SeatState.FORFEITED
        challenger_id = self.seats[0].user_id
        is_unanswered = state is SeatState.INVITED or has_lapsed
        return challenger_id if is_unanswered and challenger_id != user_id else None

    @property
    def by_forfeit(self) -> bool:
        """Whether it ended because only one player was left."""
        left = sum(seat.state is not SeatState.FORFEITED for seat in self.seats)
        return self.outcome is Outcome.PLAYED and left == 1

    @property
    def winners(self) -> list[PostSeat]:
        """The seats with the most points, in a game that was played out."""
        left = [seat for seat in self.seats if seat.state is not SeatState.FORFEITED]
        best = max((seat.points for seat in left), default=0)
        return [seat for seat in left if seat.points == best and self.outcome is Outcome.PLAYED]


def _seats(db: Db, game_id: int) -> tuple[PostSeat, ...]:
    rows = db.execute(
        """SELECT user_id, coalesce(handle, '(deleted)'), points, state, address_group
           FROM post_seats LEFT JOIN users ON id = user_id WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    )
    return tuple(
        PostSeat(user_id, handle, points, SeatState(state), frozenset(groups.split()))
        for user_id, handle, points, state, groups in rows
    )


def _games(db: Db, clause: str, *values: int) -> list[Game]:
    query = f"SELECT id, door, seed, to_move, due_at, rated, outcome FROM post_games {clause}"
    return [
        Game(number, door, seed, seat, due, bool(rated), Outcome(outcome), _seats(db, number))
        for number, door, seed, seat, due, rated, outcome in db.execute(query, values).fetchall()
    ]


def by_id(db: Db, game_id: int) -> Game | None:
    """A game by its number."""
    return next(iter(_games(db, "WHERE id = ?", game_id)), None)


def of_member(db: Db, user_id: int) -> list[Game]:
    """Those still open, and then the latest to end."""
    clause = """WHERE id IN (SELECT game_id FROM post_seats WHERE user_id = ?)
                ORDER BY to_move IS NULL, due_at DESC LIMIT ?"""
    return _games(db, clause, user_id, MAX_LISTED)


def overdue(db: Db, now: int) -> list[Game]:
    """The games whose time for a move has run out."""
    return _games(db, "WHERE due_at <= ? AND to_move IS NOT NULL", now)


def moves(db: Db, game_id: int, first: int = 0) -> list[PostMove]:
    """A game's moves, from the one with this number."""
    query = "SELECT seat, text FROM post_moves WHERE game_id = ? AND number >= ? ORDER BY number"
    return [PostMove(*row) for row in db.execute(query, (game_id, first))]


def add(db: Db, door: str, seed: int, user_ids: Sequence[int], to_move: int, due_at: int) -> int:
    """Stores a new game, and returns its number."""
    query = "INSERT INTO post_games (door, seed, to_move, due_at) VALUES (?, ?, ?, ?)"
    game_id = db.execute(query, (door, seed, to_move, due_at)).lastrowid or 0
    for seat, user_id in enumerate(user_ids):
        query = "INSERT INTO post_seats (game_id, seat, user_id) VALUES (?, ?, ?)"
        db.execute(query, (game_id, seat, user_id))
    return game_id


def add_move(db: Db, game_id: int, number: int, move: PostMove, group: str) -> bool:
    """False if the game has moved on. `group` joins the addresses that its player has used."""
    query = """INSERT OR IGNORE INTO post_moves
               SELECT id, ?, ?, ? FROM post_games WHERE id = ? AND to_move IS NOT NULL"""
    if not db.execute(query, (number, *move, game_id)).rowcount:
        return False
    state = SeatState.FORFEITED if move.text is None else SeatState.PLAYING
    groups = " ".join(sorted({*_seats(db, game_id)[move.seat].address_groups, group}))
    query = "UPDATE post_seats SET state = ?, address_group = ? WHERE game_id = ? AND seat = ?"
    db.execute(query, (state, groups, game_id, move.seat))
    return True


def set_points(db: Db, game_id: int, points: Sequence[int]) -> None:
    """Whoever has forfeited keeps the score that they had then."""
    query = "UPDATE post_seats SET points = ? WHERE game_id = ? AND seat = ? AND state != ?"
    for seat, score in enumerate(points):
        db.execute(query, (score, game_id, seat, SeatState.FORFEITED))


def set_turn(db: Db, game_id: int, to_move: int, due_at: int) -> None:
    """Sets whose move it is, and when it is due."""
    query = "UPDATE post_games SET to_move = ?, due_at = ? WHERE id = ?"
    db.execute(query, (to_move, due_at, game_id))


def postpone(db: Db, game_id: int, due_at: int) -> None:
    """Gives a game that is going on a new time for its move."""
    query = "UPDATE post_games SET due_at = ? WHERE id = ? AND to_move IS NOT NULL"
    db.execute(query, (due_at, game_id))


def postpone_all(db: Db, seconds: int, latest: int) -> None:
    """Adds time to every game that is going on, up to a latest moment."""
    query = "UPDATE post_games SET due_at = min(due_at + ?, ?) WHERE to_move IS NOT NULL"
    db.execute(query, (seconds, latest))


def count_win(db: Db, user_id: int, loser_id: int) -> None:
    """Counts one member's win over another."""
    query = "INSERT INTO post_wins VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET wins = wins + 1"
    db.execute(query, (user_id, loser_id))


def wins(db: Db, user_id: int, loser_id: int) -> int:
    """How often one member has beaten another."""
    query = "SELECT total(wins) FROM post_wins WHERE user_id = ? AND loser_id = ?"
    return int(db.execute(query, (user_id, loser_id)).fetchone()[0])


def end(db: Db, game_id: int, outcome: Outcome, at: int) -> bool:
    """Whether it was open."""
    db.execute("UPDATE post_seats SET address_group = '' WHERE game_id = ?", (game_id,))
    query = """UPDATE post_games SET to_move = NULL, due_at = ?, outcome = ?
               WHERE id = ? AND to_move IS NOT NULL"""
    return db.execute(query, (at, outcome, game_id)).rowcount == 1


def forget_old(db: Db, now: int) -> None:
    """Deletes the finished games that are past their time."""
    query = "DELETE FROM post_games WHERE to_move IS NULL AND due_at < ?"
    db.execute(query, (outages.cutoff(db, now, KEPT_DAYS * 86400),))
