"""How busy the board has been."""

from collections.abc import Sequence
from itertools import pairwise

from bbs.store.database import Db


def calls_between(db: Db, moments: Sequence[int]) -> list[int]:
    """The number of calls from each moment up to the next."""
    query = "SELECT count(*) FROM calls WHERE at >= ? AND at < ?"
    return [db.execute(query, span).fetchone()[0] for span in pairwise(moments)]
