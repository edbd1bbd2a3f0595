"""The week's standings, day by day, beside the trophy and those who have won it."""

from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.ansi import Box, wrap
from bbs.board.pages import List
from bbs.board.play.board import Board
from bbs.board.services.events import NewDay, Refreshed
from bbs.board.services.extensions import MemberCards
from bbs.board.services.race import RULE, Place
from bbs.features.week import content
from bbs.text import Refused, counted
from bbs.ui import Binding, Content, Heading, Paragraph, Picture, Section, Styled, TableRow, Tone

_STANDINGS = Box(0, 3, 56, 16)
_RULE = Box(0, 19, 80, 4)
_CHAMPIONS = Box(56, 3, 24, 16)
_ABOUT = (
    f"{RULE} Whoever leads when Sunday is settled is the champion, and keeps the trophy for good. "
    "Members who are level share it. The bots of each level play as a team, to set the pace, and "
    "win nothing."
)


class Needs:
    """Of other features."""

    cards: MemberCards


@dataclass
class Week(List[Board, Place]):
    """It opens on the caller, if they have a point."""

    needs: Needs
    title = "The week"
    about = "\n".join(["", *wrap(_ABOUT, 74)])
    activity = "Looking at the week"
    columns = content.COLUMNS
    stale_after = NewDay, Refreshed

    @override
    async def load(self) -> None:
        await self.reload()
        if self._race.own:
            self.picker.index = self.rows.index(self._race.own)

    @override
    async def reload(self) -> None:
        member_id = self.node.caller.member_id
        self._race = await self.board.store.read(content.race_now, self.board, member_id)
        self.adopt(self._race.places, follow=True)

    @override
    def bindings(self) -> list[Binding]:
        return [self.moves(), self.on_row("enter c", "card", self._card)]

    async def _card(self, place: Place) -> None:
        if not place.rank:
            raise Refused("These bots play a daily each. Their cards are under M on the main menu.")
        await self.needs.cards.open(self.node, place.name)

    @override
    def row(self, item: Place) -> TableRow:
        return content.row(item, is_own=item == self._race.own)

    @override
    def content(self) -> Content:
        race = self._race
        table = replace(self.table(content.NOBODY_YET), look="menu")
        champions = [Picture(screen=content.trophy()), *content.roll_of_champions(self.board)]
        verdict = Styled(self._verdict(), Tone.GOOD)
        return [
            Heading("The week", content.dates(race.week)),
            Section("Standings", [table], box=_STANDINGS, footer=verdict),
            Section("Champions", champions, box=_CHAMPIONS),
            Section("How it counts", [Paragraph(RULE)], box=_RULE),
        ]

    def _verdict(self) -> str:
        race = self._race
        if not self.node.caller.member:
            return "Sign up with U on the main menu, and join the race."
        if not race.own:
            return "A medal in any daily puts you in the race."
        if ahead := race.next_ahead:
            return f"{counted(ahead.points - race.own.points, 'point')} behind {ahead.name}."
        is_shared = sum(place.rank == 1 for place in race.places) > 1
        return "You share the lead." if is_shared else "You lead."
