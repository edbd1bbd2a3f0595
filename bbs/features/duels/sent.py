"""The dares that a member has sent: their list, and word of those that lapse."""

from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.board.pages import List
from bbs.board.play.board import Board
from bbs.board.services.events import Reached
from bbs.board.services.extensions import MemberCards
from bbs.board.setup.catalog import Catalog
from bbs.features.duels.games import name_of, score_of
from bbs.store import Db, notifications
from bbs.store.games import duels
from bbs.store.games.duels import Dare, State
from bbs.text import ago
from bbs.ui import BODY, Binding, Column, Content, Handle, Heading, Section, Styled, TableRow, Tone

MAX_LISTED = 100
_HOW_TO_SEND = "S on a member's card sends one of yours."
_ABOUT = """
S on a member's card dares them to beat one of your games. They have one try,
and 14 days to begin it. You get a letter when they play or decline it, and
when it lapses.
"""
_STATES = {
    State.WAITING: ("Out", Tone.HEADING),
    State.BEGUN: ("Begun", Tone.HEADING),
    State.WON: ("Beaten", Tone.BAD),
    State.LOST: ("Stands", Tone.GOOD),
    State.DRAWN: ("Matched", Tone.LABEL),
    State.DECLINED: ("Declined", Tone.LABEL),
    State.LAPSED: ("Lapsed", Tone.LABEL),
}


class Needs:
    """Of other features."""

    cards: MemberCards


async def lapse_old_dares(board: Board) -> None:
    """Each night: end the dares that nobody began, and tell their senders."""
    await board.store.write(_lapse, board.catalog, await board.uptime.now())


def _lapse(db: Db, catalog: Catalog, now: int) -> None:
    for dare in duels.lapse(db, now):
        game = name_of(catalog, dare.game)
        text = f"Your dare to {dare.to_handle} in {game} has lapsed: they did not take it up."
        notifications.send(db, dare.game.user_id, text, now, dare.to_id)


@dataclass
class SentDares(List[Board, Dare]):
    """Those that are still out come first."""

    needs: Needs
    when_empty: str = "You have sent no dares."

    title = "Your dares"
    about = _ABOUT
    activity = "Looking at their dares"
    columns = Column("", 8), Column("To", 15), Column("Game", 39), Column("Sent")
    stale_after = (Reached,)

    @override
    async def load(self) -> None:
        member_id = self.node.caller.member_id or 0
        self.adopt(await self.board.store.read(duels.sent_by, member_id, MAX_LISTED))

    @override
    def bindings(self) -> list[Binding]:
        if not self.rows:
            return []
        return [self.moves(), self.on_row("enter c", "card", self._show_card)]

    async def _show_card(self, dare: Dare) -> None:
        await self.needs.cards.open(self.node, dare.to_handle)

    @override
    def row(self, item: Dare) -> TableRow:
        catalog = self.board.catalog
        game = f"{name_of(catalog, item.game)}: {score_of(catalog, item.game)}"
        sent = ago(self.board.calendar.now() - item.at)
        return TableRow([Styled(*_STATES[item.state]), Handle(item.to_handle), game, sent])

    @override
    def content(self) -> Content:
        out = sum(dare.state in (State.WAITING, State.BEGUN) for dare in self.rows)
        how = "Send one from a member's card." if self.is_html else _HOW_TO_SEND
        table = replace(self.table(f"{self.when_empty}\n\n{how}"), look="menu")
        return [Heading("Dares"), Section(f"Your dares: {out} out", [table], box=BODY)]
