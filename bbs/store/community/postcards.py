"""Postcards, from the letter box to the wall."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from math import cos, radians, sin
from typing import Any

from bbs.store.database import Db, listed

Position = tuple[float, float]
"""Latitude and longitude."""

MAX_ON_WALL = 1200


class Status(StrEnum):
    """What the sysop made of a card."""

    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Writing:
    """What its sender put on a card."""

    door: str
    """Empty for a card about the board."""
    place: str
    latitude: float | None
    longitude: float | None
    message: str


@dataclass(frozen=True)
class Postcard:
    """A card as it is stored."""

    id: int
    user_id: int | None
    writer: str
    at: int
    status: Status
    reply: str
    writing: Writing


@dataclass(frozen=True)
class Pin:
    """A place on the map, and how many cards came from it."""

    place: str
    latitude: float
    longitude: float
    cards: int


def _each_row(db: Db, clause: str, **values: Any) -> Iterator[Postcard]:
    rows = db.execute(
        f"""SELECT postcards.id, user_id, coalesce(handle, 'a guest'), at, status, reply,
                   door, place, latitude, longitude, message
            FROM postcards LEFT JOIN users ON users.id = user_id {clause}""",
        values,
    )
    return (
        Postcard(card_id, user_id, writer, at, Status(status), reply, Writing(*writing))
        for card_id, user_id, writer, at, status, reply, *writing in rows
    )


_cards = listed(_each_row)


def by_id(db: Db, card_id: int) -> Postcard | None:
    """A card by its number, whatever its status."""
    return next(iter(_cards(db, "WHERE postcards.id = :id", id=card_id)), None)


def each_card(db: Db, status: Status | None = None, limit: int = -1) -> Iterator[Postcard]:
    """Those that wait, oldest first, and then the newest of the rest."""
    clause = """WHERE status = coalesce(:status, status)
        ORDER BY iif(status = 'waiting', postcards.id, NULL) NULLS LAST, postcards.id DESC
        LIMIT :limit"""
    return _each_row(db, clause, status=status, limit=limit)


listing = listed(each_card)


_VISIBLE = """(status = 'approved' OR status = 'waiting'
    AND (user_id = ? OR id IN (SELECT value FROM json_each(?))))"""


def on_wall(db: Db, user_id: int | None, own_ids: Sequence[int]) -> list[int]:
    """The ids of what one caller sees: their own that wait, and then what is approved.

    A guest's own are `own_ids`.
    """
    rows = db.execute(
        f"""SELECT id FROM postcards WHERE {_VISIBLE}
           ORDER BY status = 'approved', approved_at DESC, id DESC LIMIT ?""",
        (user_id, str(list(own_ids)), MAX_ON_WALL),
    )
    return [row[0] for row in rows]


def at_pin(db: Db, pin: Pin, user_id: int | None = None, own_ids: Sequence[int] = ()) -> list[int]:
    """The numbers of the cards from one place that this caller may see."""
    rows = db.execute(
        f"""SELECT id FROM postcards WHERE {_VISIBLE} AND latitude = ? AND longitude = ?
            ORDER BY status = 'approved', approved_at DESC, id DESC LIMIT ?""",
        (user_id, str(list(own_ids)), pin.latitude, pin.longitude, MAX_ON_WALL),
    )
    return [row[0] for row in rows]


def showing(db: Db, card_ids: Sequence[int]) -> dict[int, Postcard]:
    """Those of these cards that haven't been taken down."""
    clause = "WHERE postcards.id IN (SELECT value FROM json_each(:ids)) AND status != 'rejected'"
    return {card.id: card for card in _cards(db, clause, ids=str(list(card_ids)))}


def pins(db: Db, limit: int, user_id: int | None = None, own_ids: Sequence[int] = ()) -> list[Pin]:
    """The places that wrote most lately, with those of one caller's own cards that wait."""
    rows = db.execute(
        f"""SELECT place, latitude, longitude, count(*) FROM postcards
            WHERE {_VISIBLE} AND latitude IS NOT NULL
            GROUP BY latitude, longitude ORDER BY max(id) DESC LIMIT ?""",
        (user_id, str(list(own_ids)), limit),
    )
    return [Pin(*row) for row in rows]


def farthest(db: Db, home: Position, since: int = 0, until: int = 1 << 62) -> Postcard | None:
    """Among those approved from `since` up to `until`. Of equals, the first to be approved."""
    rows = db.execute(
        """SELECT latitude, longitude, min(approved_at), id FROM postcards
           WHERE status = 'approved' AND approved_at >= ? AND approved_at < ?
           AND latitude IS NOT NULL GROUP BY latitude, longitude""",
        (since, until),
    )
    found = min(rows, key=lambda row: (_nearness(home, row[:2]), row[2:]), default=None)
    return by_id(db, found[3]) if found else None


def _nearness(here: Position, there: Position) -> float:
    """The cosine of the angle between them. Not every SQLite has trigonometry."""
    north, east, other_north, other_east = map(radians, (*here, *there))
    return sin(north) * sin(other_north) + cos(north) * cos(other_north) * cos(east - other_east)


def count_approved(db: Db, since: int = 0, until: int = 1 << 62) -> int:
    """How many cards were approved in a span of time."""
    query = """SELECT count(*) FROM postcards
               WHERE status = 'approved' AND approved_at >= ? AND approved_at < ?"""
    return int(db.execute(query, (since, until)).fetchone()[0])


def count_waiting(db: Db) -> int:
    """How many cards wait for the sysop."""
    return int(db.execute("SELECT count(*) FROM postcards WHERE status = 'waiting'").fetchone()[0])


def count_waiting_from(db: Db, user_id: int | None) -> int:
    """None counts all guests' cards."""
    query = "SELECT count(*) FROM postcards WHERE status = 'waiting' AND user_id IS ?"
    return int(db.execute(query, (user_id,)).fetchone()[0])


def add(db: Db, user_id: int | None, writing: Writing, at: int) -> int:
    """Stores a card for the sysop to read, and returns its number."""
    added = db.execute(
        """INSERT INTO postcards (user_id, at, door, place, latitude, longitude, message)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (user_id, at, *astuple(writing)),
    )
    return added.lastrowid or 0


def approve(db: Db, card_id: int, at: int) -> None:
    """Puts a card on the wall."""
    query = "UPDATE postcards SET status = 'approved', approved_at = ? WHERE id = ?"
    db.execute(query, (at, card_id))


def reject(db: Db, card_id: int) -> None:
    """Keeps a card off the wall, or takes it down."""
    query = "UPDATE postcards SET status = 'rejected', approved_at = NULL WHERE id = ?"
    db.execute(query, (card_id,))


def set_reply(db: Db, card_id: int, reply: str) -> None:
    """Stores the sysop's reply."""
    db.execute("UPDATE postcards SET reply = ? WHERE id = ?", (reply, card_id))


def set_place(db: Db, card_id: int, place: str, position: Position) -> None:
    """Corrects where a card is from."""
    query = "UPDATE postcards SET place = ?, latitude = ?, longitude = ? WHERE id = ?"
    db.execute(query, (place, *position, card_id))


def delete(db: Db, card_id: int) -> None:
    """Deletes a card and its reply."""
    db.execute("DELETE FROM postcards WHERE id = ?", (card_id,))
