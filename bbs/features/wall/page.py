"""The one-liner wall."""

from collections.abc import Sequence

from bbs.ansi import Box, Colour, Picker, Screen, Theme, clip, panel
from bbs.board.pages import (
    BODY,
    POSTS,
    Allowance,
    Binding,
    Caller,
    List,
    Membership,
    Records,
    ask,
    draw_heading,
    offer_signup,
)
from bbs.board.play.extensions import MemberCards
from bbs.board.services.chatter import MAX_LINE_LENGTH
from bbs.store import Db
from bbs.store import wall as store
from bbs.store.community.wall import OneLiner

_ONE_LINERS = Allowance("one-liners", POSTS)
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


def newest(db: Db) -> list[OneLiner]:
    return store.latest(db, 6)


def gossip(board: Records, caller: Caller) -> list[tuple[str, str]]:
    heard = [line for line in board.copies[newest] if line.user_id not in caller.inbox.muted]
    return [("O", f"{line.handle}: {line.text}") for line in heard]


class Wall(List[Membership, OneLiner]):
    """The newest line is at the top."""

    title, about, activity, area = "The wall", _ABOUT, "Reading the wall", BODY.inset(2, 1)

    async def load(self) -> None:
        posted = await self.board.store.read(store.latest)
        self.adopt([line for line in posted if line.user_id not in self.node.caller.inbox.muted])

    def bindings(self) -> list[Binding]:
        muting = (
            "You no longer get their lines, pages or talk. They are not told. Settings undoes it."
        )
        return [
            Binding("w enter", "write a line", self._write),
            self.moves(),
            self.on_row(
                "c", "card", lambda line: self.board.parts[MemberCards](self.node, line.handle)
            ),
            self.on_row("m", "mute its writer", self._mute, muting),
        ]

    async def _mute(self, line: OneLiner) -> None:
        await self.board.chatter.set_muted(self.node, line.user_id, line.handle, mute=True)
        await self.load()

    async def _write(self) -> None:
        board, node, text = self.board, self.node, ""
        if not node.caller.member:
            await offer_signup(board, node, "The wall is for members.")
        if not (member := node.caller.member):
            return
        while text := await ask(node, "One-liner", "Your line:", MAX_LINE_LENGTH, text) or "":
            if board.chatter.allows(node, _ONE_LINERS):
                await board.store.write(store.post, member.id, text, board.calendar.now())
                await board.copies.renew()
                break
        self.picker.index = 0
        await self.load()

    def draw(self) -> None:
        draw_heading(self.screen, "One-liners")
        _draw(self.screen, self.rows, self.picker)


def _draw(screen: Screen, lines: Sequence[OneLiner], picker: Picker) -> None:
    inside = panel(screen, BODY)
    for row in range(inside.height):
        bricks = ("▄▄▄▄▄▄▄ " * 12)[row % 2 * 4 :][: inside.width + 2]
        screen.write(inside.x - 1, inside.y + row, bricks, Colour.RED)
    if not lines:
        screen.centre(inside.y + 8, "  A clean wall. Press W, and be the first.  ", Theme.STRONG)
    for row, index in picker.visible():
        line, y = lines[index], inside.y + row
        paper = Theme.PAPER if index == picker.index else Colour.BLACK
        screen.fill(Box(inside.x - 1, y, inside.width + 2, 1), " ", Colour.GREY.on(paper))
        screen.write(inside.x - 1, y, "►" * (index == picker.index), Colour.WHITE.on(paper))
        screen.write(inside.x, y, clip(line.handle, 19).rjust(19), Colour.CYAN.on(paper))
        screen.write(
            inside.x + 21,
            y,
            clip(line.text, inside.width - 21),
            _CHALKS[line.user_id % len(_CHALKS)].on(paper),
        )
