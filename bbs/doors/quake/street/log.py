"""A house's raids of the last week, by its owner and against them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Box
from bbs.doors.kit import Session
from bbs.doors.quake.street.house import Hand
from bbs.doors.quake.street.scene import Lot, Report, named
from bbs.ui import (
    Binding,
    Column,
    Content,
    Heading,
    ListPage,
    Paragraph,
    Section,
    TableRow,
    Tone,
)

_LIST = Box(0, 3, 80, 15)
_STORY = Box(0, 18, 80, 5)


@dataclass(eq=False)
class RaidLog(ListPage[Report]):
    """The newest first, with the chosen one's story."""

    session: Session
    lot: Lot
    watch: Callable[[Report], Awaitable[None]]
    title = "The week's raids"
    about = """
A replay gives the hiding place away, so it is private until the box moves.
Watching one needs a screen.
"""
    columns = (
        Column("Day", 6),
        Column("Raider", 18),
        Column("House", 18),
        Column("Outcome"),
        Column("Replay", 7),
    )

    @override
    async def load(self) -> None:
        self.adopt(self.lot.reports)

    @override
    def row(self, item: Report) -> TableRow:
        raid = item.raid
        went_well = raid.account.escaped == (raid.raider_id == self.lot.id)
        replay = "yes" if item.can_be_watched else "private"
        names = (
            named(item.raider, item.raid.hand is Hand.BOT),
            named(item.owner, item.is_owner_a_bot),
        )
        cells = f"{raid.day.day} {raid.day:%b}", *names, item.outcome, replay
        return TableRow(cells, Tone.GOOD if went_well else Tone.BAD)

    @override
    def content(self) -> Content:
        story = self.chosen.story if self.rows else ""
        return [
            Heading("Raids", f"By and against {self.lot.name}"),
            Section("", [self.table("No raids this week.")], box=_LIST),
            Section("", [Paragraph(story, Tone.STRONG)], box=_STORY),
        ]

    @override
    def bindings(self) -> list[Binding]:
        return [self.moves(), self.on_row("enter w", "watch", self.watch)]
