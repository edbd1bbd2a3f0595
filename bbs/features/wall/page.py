"""The one-liner wall."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Colour, Theme, panel
from bbs.board.pages import POSTS, Allowance, Caller, List, Membership, Records, offer_signup
from bbs.board.services.chatter import MAX_LINE_LENGTH
from bbs.board.services.events import Refreshed
from bbs.board.services.extensions import MemberCards
from bbs.store import Db
from bbs.store.community import wall as store
from bbs.store.community.wall import OneLiner
from bbs.ui import (
    BODY,
    Binding,
    Column,
    Content,
    Handle,
    Heading,
    Styled,
    TableRow,
    Tone,
    ask,
    draw_heading,
)

_ONE_LINERS = Allowance("one-liners", POSTS)
_CLEAN = "A clean wall. Press W, and be the first."
_ABOUT = """
Members leave a line here for everyone who calls after them. The newest
are on the main menu too. You can write three at once, then one every
ten minutes.
"""
_CHALKS = (
    Colour.YELLOW,
    Colour.BRIGHT_CYAN,
    Colour.BRIGHT_GREEN,
    Colour.BRIGHT_MAGENTA,
    Colour.BRIGHT_RED,
    Colour.WHITE,
)


class Needs:
    """Of other features."""

    cards: MemberCards


class _Posted:
    """Somebody has written on the wall."""


def newest(db: Db) -> list[OneLiner]:
    """The few lines that the menu shows."""
    return store.latest(db, 6)


def activity_feed(board: Records, caller: Caller) -> list[tuple[str, str]]:
    """The wall's newest lines, less those that the caller has muted."""
    heard = [line for line in board.cache[newest] if line.user_id not in caller.inbox.muted]
    return [("O", f"{line.handle}: {line.text}") for line in heard]


@dataclass
class Wall(List[Membership, OneLiner]):
    """The newest line is at the top."""

    needs: Needs
    title = "The wall"
    about = _ABOUT
    activity = "Reading the wall"
    columns = Column(width=19, right=True), Column()
    stale_after = _Posted, Refreshed

    @override
    async def load(self) -> None:
        posted = await self.board.store.read(store.latest)
        self.adopt(
            [line for line in posted if line.user_id not in self.node.caller.inbox.muted],
            follow=True,
        )

    @override
    def bindings(self) -> list[Binding]:
        muting = "Mute its writer's lines, pages and talk. They are not told. Settings undoes it."
        return [
            Binding("w enter", "write a line", self._write),
            self.moves(),
            self.on_row("c", "card", lambda line: self.needs.cards.open(self.node, line.handle)),
            self.on_row("m", "mute its writer", self._mute, muting),
        ]

    async def _mute(self, line: OneLiner) -> None:
        await self.board.chatter.set_muted(self.node, line.user_id, line.handle, mute=True)
        await self.load()

    async def _write(self) -> None:
        board = self.board
        node = self.node
        text = ""
        if not node.caller.member:
            await offer_signup(board, node, "The wall is for members.")
        if not (member := node.caller.member):
            return
        while text := await ask(node, "One-liner", "Your line:", MAX_LINE_LENGTH, text) or "":
            if board.chatter.allows(node, _ONE_LINERS):
                await board.store.write(store.post, member.id, text, board.calendar.now())
                await board.cache.renew()
                board.events.signal(_Posted())
                break
        await self.load()
        self.picker.index = 0

    @override
    def row(self, item: OneLiner) -> TableRow:
        chalk = _CHALKS[item.user_id % len(_CHALKS)]
        return TableRow([Styled((Handle(item.handle), " "), Tone.LABEL), Styled(item.text, chalk)])

    @override
    def content(self) -> Content:
        clean = "A clean wall.\nBe the first to write on it." if self.is_html else _CLEAN
        return [Heading("One-liners"), self.table(clean)]

    @override
    def draw(self) -> None:
        screen = self.screen
        draw_heading(screen, "One-liners")
        inside = panel(screen, BODY).inset(-1, 0)
        for row in range(len(self.rows), inside.height):
            bricks = ("▄▄▄▄▄▄▄ " * 12)[row % 2 * 4 :]
            screen.write(inside.x, inside.y + row, bricks[: inside.width], Colour.RED)
        if not self.rows:
            screen.centre(inside.y + 8, f"  {_CLEAN}  ", Theme.STRONG)
        self.draw_rows(inside._replace(width=inside.width - 1))
