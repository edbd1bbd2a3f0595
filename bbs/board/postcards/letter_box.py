"""Takes a caller's postcard, within the letter box's limits."""

from bbs.doors.kit import Refused
from bbs.store import postcards, users
from bbs.store.database import Db
from bbs.store.postcards import Writing

LONGEST_MESSAGE = 280
MOST_WAITING_EACH = 3
MOST_WAITING_FROM_GUESTS = 30
MOST_WAITING = 300


def check_room(db: Db, member_id: int | None) -> None:
    """Raises Refused if a card from this caller wouldn't fit in the letter box."""
    own = postcards.count_waiting_from(db, member_id)
    if member_id is None and own >= MOST_WAITING_FROM_GUESTS:
        raise Refused("The guests' letter box is full. Sign up, or write another day.")
    if member_id is not None and own >= MOST_WAITING_EACH:
        raise Refused(f"You have {own} cards waiting. Write again once the sysop has read them.")
    if postcards.count_waiting(db) >= MOST_WAITING:
        raise Refused("The letter box is full. Please write another day.")


def send(db: Db, member_id: int | None, writing: Writing, at: int) -> int:
    if member_id is not None and not users.by_id(db, member_id):
        raise Refused("Your account is closed.")
    check_room(db, member_id)
    return postcards.add(db, member_id, writing, at)
