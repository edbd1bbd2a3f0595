"""All the SQL. Each module is one subject: typed records, and functions that take a `Db` first.

A function is one transaction, run by `Store.read` or `Store.write`. Times are UTC epoch seconds.
"""

from bbs.store.community import bulletins, comments, donations, postcards, texts, wall
from bbs.store.database import Db, Store, StoreError
from bbs.store.games import dailies, door_states, saves, scores, uploads
from bbs.store.people import audit, bans, calls, notifications, users

__all__ = [
    "Db", "Store", "StoreError", "audit", "bans", "bulletins", "calls", "comments", "dailies",
    "donations", "door_states", "notifications", "postcards", "saves", "scores", "texts", "uploads",
    "users", "wall",
]  # fmt: skip
