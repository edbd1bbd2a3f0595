"""The hundred members who have won most, and under them the house."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from typing_extensions import override

from bbs.board.pages import List
from bbs.board.play.board import Board
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.board.services.door_access import house_bots
from bbs.doors.kit import Bot, Door
from bbs.features.members.card import Needs, open_card
from bbs.features.members.content import LISTED, RANK_COLUMNS, rank_row
from bbs.store import Db
from bbs.store.games import medals
from bbs.store.games.medals import Haul
from bbs.store.games.scores import MARK
from bbs.text import Refused, counted
from bbs.ui import BODY, Binding, Content, Handle, Heading, Section, Styled, TableRow, Tone, ask

_ABOUT = """
Your best result on each table, and in each daily, may earn a medal. Bronze
counts 1, silver 2 and gold 3. Each week's champion has a trophy. Trophies rank
first, and then the medals' points. The house's bots have no rank.
"""


class _HouseRow(NamedTuple):
    """A bot, as it is listed."""

    door: Door
    bot: Bot


@dataclass
class MemberList(List[Board, Haul | _HouseRow]):
    """It opens on the caller, if they are listed."""

    needs: Needs
    title = "Members"
    about = _ABOUT
    activity = "Looking at the members"
    columns = RANK_COLUMNS

    @override
    async def load(self) -> None:
        member_id = self.node.caller.member_id
        bots = [_HouseRow(*each) for each in house_bots(self.board.config, self.board.catalog)]

        def read(db: Db) -> tuple[list[Haul], Haul | None, int]:
            return medals.top(db, LISTED), medals.of_member(db, member_id), medals.ranked(db)

        top, self._own, self._ranked = await self.board.store.read(read)
        self.adopt([*top, *bots])
        self.picker.index = top.index(self._own) if self._own in top else 0

    @override
    def bindings(self) -> list[Binding]:
        return [
            self.moves(),
            self.on_row("enter", "card", self._card),
            Binding("c", "your card", self._own_card, hinted=self.node.caller.member),
            Binding("f", "find", self._find, "Anybody's card, by their handle"),
        ]

    async def _card(self, row: Haul | _HouseRow) -> None:
        handle = row.handle if isinstance(row, Haul) else row.bot.name + MARK
        await open_card(self.board, self.needs, self.node, handle)

    async def _own_card(self) -> None:
        if not self.node.caller.member:
            raise Refused("Sign up with U on the main menu, and you get a card of your own.")
        await open_card(self.board, self.needs, self.node, self.node.caller.handle)

    async def _find(self) -> None:
        if handle := await ask(self.node, "Find", "Whose card?", MAX_HANDLE_LENGTH):
            await open_card(self.board, self.needs, self.node, handle)

    @override
    def row(self, item: Haul | _HouseRow) -> TableRow:
        if isinstance(item, _HouseRow):
            name = Handle(item.bot.name + MARK), f", {item.door.title}"
            return TableRow(["", name, *[""] * (len(self.columns) - 2)], Tone.LABEL)
        row = rank_row(item)
        return replace(row, tone=Tone.GOOD) if item == self._own else row

    @override
    def content(self) -> Content:
        verdict = Styled(self._verdict(), Tone.GOOD)
        table = replace(self.table("Nobody has a medal yet."), look="menu")
        return [
            Heading("Members", f"{counted(self._ranked, 'member')} ranked"),
            Section("Trophies and medals", [table], box=BODY, footer=verdict),
        ]

    def _verdict(self) -> str:
        if self.rows and isinstance(row := self.chosen, _HouseRow) and self.picker.index:
            return f"The {row.bot.level.name.lower()} one in {row.door.title}."
        if not self.node.caller.member:
            return "Guests aren't ranked. U on the main menu signs you up."
        if not self._own:
            return "A bronze medal in any door puts you on this list."
        return f"You are number {self._own.rank:,}, with {counted(self._own.points, 'point')}."
