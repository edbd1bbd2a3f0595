"""A stored bulletin as content: for a terminal, the site, the feed and the .html file."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from bbs.board.setup.config import Config
from bbs.store import Db, bulletins, users
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.ui import (
    Block,
    Column,
    DataTable,
    Paragraph,
    Section,
    Subheading,
    TableRow,
    Tone,
    Words,
    mentioning,
)

RANKED = {Kind.WINNER: "Best of the day", Kind.LEADER: "All-time leaders"}
_COLUMNS = Column(), Column(right=True)


def long_date(day: date) -> str:
    """Such as "Monday 2 March 2026"."""
    return f"{day:%A} {day.day} {day:%B %Y}"


def dateline(bulletin: Bulletin) -> str:
    """Its day, and whether it is a preview."""
    return long_date(date.fromisoformat(bulletin.day)) + ("" if bulletin.final else ", so far")


def read_issue(db: Db, day: str) -> tuple[Bulletin, list[Section]] | None:
    """A day's bulletin, and its sections with the members whom they name marked."""
    if not (bulletin := bulletins.get(db, day)):
        return None
    named = {each for line in bulletin.lines for each in (line.user_id, line.other_id) if each}
    members = users.by_ids(db, list(named))
    return bulletin, sections(bulletin, {member.id: member.handle for member in members.values()})


def sections(bulletin: Bulletin, handles: Mapping[int, str]) -> list[Section]:
    """`handles` are by member. One that is left out stays plain text."""
    lines = bulletin.lines
    starts = [at for at, line in enumerate(lines) if line.kind is Kind.SECTION or at == 0]
    parts = (lines[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=False))
    return [
        Section(heading.text, list(_blocks(rest, handles)), heading.figure)
        for heading, *rest in parts
    ]


def _blocks(lines: Sequence[Line], handles: Mapping[int, str]) -> Iterator[Block]:
    def words(line: Line) -> Words:
        named = (handles.get(each or 0, "") for each in (line.user_id, line.other_id))
        return mentioning(line.text, *named)

    for kind, run in groupby(lines, lambda line: line.kind):
        if kind in RANKED:
            rows = [
                TableRow([words(line), line.figure], Tone.of_rank(place))
                for place, line in enumerate(run, 1)
            ]
            yield DataTable(_COLUMNS, rows, caption=RANKED[kind], look="ranking half")
        elif kind is Kind.TABLE:
            yield from (Subheading(line.text, line.figure) for line in run)
        else:
            yield from (Paragraph(words(line), look=kind) for line in run)


def first_is_due(config: Config) -> str:
    """For a board that has no bulletin yet."""
    return f"The first bulletin comes out at {config.nightly_time:%H:%M}, {config.zone}."
