"""The dares that a member has sent: their list, and word of those that lapse."""

from dataclasses import dataclass

from bbs.ansi import Box, Colour, Theme, clip, panel
from bbs.board.pages import BODY, Binding, Board, List, draw_heading
from bbs.board.play.extensions import MemberCards
from bbs.board.setup.catalog import Catalog
from bbs.features.duels.games import name_of, score_of
from bbs.store import Db, letters
from bbs.store.games import duels
from bbs.store.games.duels import Dare, State
from bbs.text import ago

MAX_LISTED = 100
_ABOUT = """
S on a member's card dares them to beat one of your games. They have one try,
and 14 days to begin it. You get a letter when they play or decline it, and
when it lapses.
"""
_STATES = {
    State.WAITING: ("Out", Colour.YELLOW),
    State.BEGUN: ("Begun", Colour.YELLOW),
    State.WON: ("Beaten", Colour.BRIGHT_RED),
    State.LOST: ("Stands", Colour.BRIGHT_GREEN),
    State.DRAWN: ("Matched", Colour.CYAN),
    State.DECLINED: ("Declined", Colour.CYAN),
    State.LAPSED: ("Lapsed", Colour.CYAN),
}


async def lapse_old_dares(board: Board) -> None:
    """Each night: end the dares that nobody began, and tell their senders."""
    await board.store.write(_lapse, board.catalog, await board.uptime.now())


def _lapse(db: Db, catalog: Catalog, now: int) -> None:
    for dare in duels.lapse(db, now):
        game = name_of(catalog, dare.game)
        text = f"Your dare to {dare.to_handle} in {game} has lapsed: they did not take it up."
        letters.send(db, dare.game.user_id, text, now, dare.to_id)


@dataclass
class SentDares(List[Board, Dare]):
    """Those that are still out come first."""

    when_empty: str = "You have sent no dares."

    title = "Your dares"
    about = _ABOUT
    activity = "Looking at their dares"
    area = Box(2, 5, 76, 17)

    async def load(self) -> None:
        member_id = self.node.caller.member_id or 0
        self.adopt(await self.board.store.read(duels.sent_by, member_id, MAX_LISTED))

    def bindings(self) -> list[Binding]:
        if not self.rows:
            return []
        return [self.moves(), self.on_row("enter c", "card", self._show_card)]

    async def _show_card(self, dare: Dare) -> None:
        await self.board.parts[MemberCards](self.node, dare.to_handle)

    def line(self, row: Dare) -> str:
        catalog = self.board.catalog
        state, _ = _STATES[row.state]
        game = f"{name_of(catalog, row.game)}: {score_of(catalog, row.game)}"
        sent = ago(self.board.calendar.now() - row.at)
        return f"{state:<9}{clip(row.to_handle, 15):<16}{clip(game, 39):<40}{sent}"

    def draw(self) -> None:
        screen = self.screen
        out = sum(dare.state in (State.WAITING, State.BEGUN) for dare in self.rows)
        draw_heading(screen, "Dares")
        x, y, _, _ = panel(screen, BODY, f"Your dares: {out} out")
        if not self.rows:
            screen.centre(y + 7, self.when_empty, Theme.HEADING)
            screen.centre(y + 9, "S on a member's card sends one of yours.", Theme.TEXT)
            return
        screen.write(x + 11, y, f"{'To':<16}{'Game':<40}Sent", Theme.LABEL)
        self.draw_rows()
        for offset, at in self.picker.visible():
            if at != self.picker.index:
                screen.write(x + 2, self.area.y + offset, *_STATES[self.rows[at].state])
