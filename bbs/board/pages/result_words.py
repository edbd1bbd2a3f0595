"""How a result is worded and linked, wherever one is listed."""

from dataclasses import asdict
from urllib.parse import urlencode

from bbs.doors.kit import Table
from bbs.store.games.scores import Entry, TableKey
from bbs.ui import Link, Styled, Tone, Words


def table_address(key: TableKey, period: str = "") -> str:
    """Of a score table. With no `period` it is of all time."""
    query = {name: value for name, value in asdict(key).items() if value and name != "door"}
    if period:
        query["period"] = period
    return f"/scores/{key.door}?{urlencode(query)}"


def replay_link(entry: Entry, label: str) -> Link:
    """The mark beside a result that has a replay."""
    return Link("►", f"/replays/{entry.result_id}", label, "go")


def score_words(table: Table, entry: Entry) -> Words:
    """On a phone a line may break after "6 statements," but not after "6"."""
    first, comma, second = table.describe(entry.score, entry.second).partition(", ")
    if not comma:
        return Styled(first, Tone.PLAIN)
    return Styled(f"{first},", Tone.PLAIN), " ", Styled(second, Tone.PLAIN)
