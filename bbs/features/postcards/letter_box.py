"""Takes a caller's postcard, within the letter box's limits."""

from bbs.store import Db, users
from bbs.store.community import postcards
from bbs.store.community.postcards import Writing
from bbs.text import Refused

MAX_MESSAGE_LENGTH = 280
MAX_WAITING_EACH = 3
MAX_WAITING_FROM_GUESTS = 30
MAX_WAITING = 300


def check_room(db: Db, member_id: int | None) -> None:
    """Raises Refused if a card from this caller wouldn't fit in the letter box."""
    own = postcards.count_waiting_from(db, member_id)
    if member_id is None and own >= MAX_WAITING_FROM_GUESTS:
        raise Refused("The guests' letter box is full. Sign up, or write another day.")
    if member_id is not None and own >= MAX_WAITING_EACH:
        raise Refused(f"You have {own} cards waiting. Write again once the sysop has read them.")
    if postcards.count_waiting(db) >= MAX_WAITING:
        raise Refused("The letter box is full. Please write another day.")


def send(db: Db, member_id: int | None, writing: Writing, at: int) -> int:
    """Stores a card and returns its number. Refused if the letter box is full."""
    if member_id is not None and not users.by_id(db, member_id):
        raise Refused("Your account is closed.")
    check_room(db, member_id)
    return postcards.add(db, member_id, writing, at)
