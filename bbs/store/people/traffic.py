"""How busy the board has been."""

from collections.abc import Sequence
from itertools import pairwise

from bbs.store.database import Db
from bbs.store.people.calls import QUARTER_SECONDS


def calls_between(db: Db, moments: Sequence[int]) -> list[int]:
    """The number of calls from each moment up to the next. They are on quarters of an hour."""
    query = "SELECT coalesce(sum(calls), 0) FROM call_counts WHERE quarter >= ? AND quarter < ?"
    quarters = [moment // QUARTER_SECONDS for moment in moments]
    return [db.execute(query, span).fetchone()[0] for span in pairwise(quarters)]
