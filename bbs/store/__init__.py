"""All the SQL. Each module is one subject: typed records, and functions that take a `Db` first.

A function is one transaction, run by `Store.read` or `Store.write`. Times are UTC epoch seconds.
Every command imports this package, so it names only the subjects that many parts share.
"""

from bbs.store.community import texts
from bbs.store.database import Db, Store, StoreError
from bbs.store.games import dailies, door_states, saves, scores
from bbs.store.people import audit, bans, calls, notifications, users

__all__ = [
    "Db", "Store", "StoreError", "audit", "bans", "calls", "dailies", "door_states",
    "notifications", "saves", "scores", "texts", "users",
]  # fmt: skip
