"""A stored bulletin as content: for a terminal, the site, the feed and the .html file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from typing_extensions import override

from bbs.board.setup.config import Config
from bbs.features.bulletins.front_page import FrontColumn, front_page, inside
from bbs.store import Db, users
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Bulletin, Kind, Line
from bbs.ui import (
    Block,
    Column,
    DataTable,
    Heading,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    TableRow,
    Tone,
    Words,
    mentioning,
)

RANKED = {Kind.WINNER: "Best of the day", Kind.LEADER: "All-time leaders"}
MEDAL_TONES = {"G": Tone.GOLD, "S": Tone.SILVER, "B": Tone.BRONZE}
_COLUMNS = Column(), Column(right=True)
_PLACE_COLUMNS = *_COLUMNS, Column(look="medal")


def long_date(day: date) -> str:
    """Such as "Monday 2 March 2026"."""
    return f"{day:%A} {day.day} {day:%B %Y}"


def dateline(bulletin: Bulletin) -> str:
    """Its day, and whether it is a preview."""
    return long_date(date.fromisoformat(bulletin.day)) + ("" if bulletin.final else ", so far")


def art_address(picture: str) -> str:
    """Where the site has the masthead, or a story's picture."""
    return f"/bulletins/art/{picture}.png"


@dataclass(frozen=True)
class Issue:
    """A bulletin, ready to be shown."""

    bulletin: Bulletin
    handles: Mapping[int, str]
    """By member. One that is left out stays plain text."""

    @override
    def __hash__(self) -> int:
        # Its lines and handles can't be hashed, but they still count when two are compared.
        return hash(self.bulletin.day)

    def front(self, board_name: str, address: Callable[[str], str] = art_address) -> Section:
        """The masthead, and under it the front page if it has one."""
        when = Styled(board_name, Tone.STRONG), " ", Styled(dateline(self.bulletin), Tone.LABEL)
        blocks: list[Block] = [
            Heading("The Bulletin"),
            Picture(address=address("masthead"), look="masthead"),
            Paragraph(when, look="dateline"),
        ]
        if front := front_page(self.bulletin):
            lead = front.lead
            briefs = [Paragraph(self._words(story), look="brief") for story in front.briefs]
            story = Section(
                self._words(lead), [Paragraph(self._naming(lead.detail, lead)), *briefs]
            )
            words = Section("", [Paragraph(lead.figure, look="splash"), story])
            photo = Picture(address=address(lead.picture), look="photo")
            blocks.append(Section("", [photo, words], look="lead-story"))
            blocks.append(Section("", [*map(self._column, front.columns)], look="foot"))
        return Section("", blocks, look="paper")

    def sections(self) -> list[Section]:
        """All that follows the front page."""
        return [
            Section(heading.text, list(self._blocks(rest)), heading.figure)
            for heading, *rest in inside(self.bulletin)
        ]

    def _words(self, line: Line) -> Words:
        return self._naming(line.text, line)

    def _naming(self, text: str, line: Line) -> Words:
        named = (self.handles.get(each or 0, "") for each in (line.user_id, line.other_id))
        return mentioning(text, *named)

    def _column(self, column: FrontColumn) -> Section:
        heading = column.heading
        table = DataTable(_COLUMNS, [*map(self._column_row, column.rows)], empty=heading.detail)
        return Section(heading.text, [table], heading.figure)

    def _column_row(self, line: Line) -> TableRow:
        name = self._words(line)
        if line.kind is Kind.MEDALLIST:
            return TableRow([name, tuple(Styled(each, MEDAL_TONES[each]) for each in line.figure)])
        if line.kind is Kind.RUNNER:
            place = (line.detail, " ", name)
            return TableRow([place, line.figure], Tone.PLAIN if line.user_id else Tone.LABEL)
        return TableRow([name, Styled(line.figure, Tone.LABEL)])

    def _place(self, line: Line) -> TableRow:
        tone = MEDAL_TONES.get(line.detail[:1].upper(), Tone.STRONG)
        return TableRow([self._words(line), line.figure, line.detail], tone)

    def _blocks(self, lines: Sequence[Line]) -> Iterator[Block]:
        for kind, run in groupby(lines, lambda line: line.kind):
            if kind is Kind.PLACE:
                yield DataTable(_PLACE_COLUMNS, [*map(self._place, run)], look="ranking places")
            elif kind in RANKED:
                rows = [
                    TableRow([self._words(line), line.figure], Tone.of_rank(place))
                    for place, line in enumerate(run, 1)
                ]
                yield DataTable(_COLUMNS, rows, caption=RANKED[kind], look="ranking half")
            elif kind is Kind.TABLE:
                yield from (Subheading(line.text, line.figure) for line in run)
            else:
                yield from (Paragraph(self._words(line), look=kind) for line in run)


def read_issue(db: Db, day: str) -> Issue | None:
    """A day's bulletin, if it has one."""
    if not (bulletin := bulletins.get(db, day)):
        return None
    named = {each for line in bulletin.lines for each in (line.user_id, line.other_id) if each}
    members = users.by_ids(db, list(named))
    return Issue(bulletin, {member.id: member.handle for member in members.values()})


def first_is_due(config: Config) -> str:
    """For a board that has no bulletin yet."""
    return f"The first bulletin comes out at {config.nightly_time:%H:%M}, {config.zone}."
