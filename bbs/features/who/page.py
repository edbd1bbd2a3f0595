"""Who's on and who called last. From here a caller watches, pages or mutes."""

from bbs.ansi import Box, Screen, Theme, clip, panel
from bbs.board.pages import Binding, Company, List, Node, draw_heading
from bbs.board.play.extensions import MemberCards
from bbs.board.play.watching import watch
from bbs.board.services.chatter import LetterWriter
from bbs.board.services.reach import Speaker, has_muted
from bbs.features.who.paging import page
from bbs.store import calls
from bbs.store.people.calls import Call
from bbs.text import Refused, ago

_NODES, _LAST = Box(0, 3, 80, 15), Box(0, 18, 80, 5)
_ABOUT = """
A {Y}held{w} node has lost its line. A page waits for its member's next call.
A daily challenge or a puzzle is shown only once you have finished it yourself.
"""


class WhoIsOn(List[Company, Node]):
    """The highlight stays on its caller as others come and go."""

    title, about, activity = "Who's on", _ABOUT, "Looking at who's on"
    area, renew_seconds = Box(2, 5, 76, 12), 1

    async def load(self) -> None:
        draw_heading(self.screen, self.title)
        last = await self.board.store.read(calls.last_callers, 6)
        _draw_last_callers(self.screen, last, self.board.calendar.now())

    def bindings(self) -> list[Binding]:
        return [
            self.moves(),
            Binding("enter w", "watch", self._watch, "Watch live, unless they forbid it (Ctrl+O)"),
            Binding("p", "page", self._page, "Page them, on their bottom row. Ctrl+P answers."),
            Binding("l", "letter", self._write, "Write them a letter, which waits for them"),
            Binding("c", "card", self._show_card, "See their card"),
            Binding("m", "mute", self._mute, "Mute them, or hear them again. They are not told."),
        ]

    def _other(self) -> Node:
        if self.chosen is self.node:
            raise Refused("That is you. Pick another caller with the arrows.")
        return self.chosen

    async def _watch(self) -> None:
        handle = self._other().caller.handle
        if not (feed := self.chosen.display.feed):
            raise Refused(f"{handle} is not playing anything that can be watched just now.")
        await watch(self.board, self.node, feed, handle)

    async def _page(self) -> None:
        await page(self.board, self.node, self._other())

    async def _write(self) -> None:
        await self.board.parts[LetterWriter](self.node, _member_handle(self._other()))

    async def _show_card(self) -> None:
        await self.board.parts[MemberCards](self.node, _member_handle(self.chosen))

    async def _mute(self) -> None:
        await self.board.chatter.toggle_muted(self.node, Speaker.of(self._other()))

    def _mark(self, other: Node) -> str:
        watchable = other.display.feed and other.display.feed.allowed
        return "muted" if has_muted(self.node, other) else "watch" if watchable else ""

    def line(self, row: Node) -> str:
        text = f"{row.number:>4}  {row.caller.handle:<21}{clip(row.doing, 32):<33}"
        return f"{text}{row.credentials.transport:<8}{self._mark(row)}"

    def _head_count(self) -> str:
        on_now = self.board.nodes.on_now
        held = len(self.rows) - on_now
        return f"{on_now} on now, {held} held" if held else f"{on_now} on now"

    def draw(self) -> None:
        self.adopt(list(self.board.nodes), follow=True)
        x, y, _, _ = panel(screen := self.screen, _NODES, self._head_count())
        screen.write(x, y, f"  Node  {'Handle':<21}{'Doing':<33}{'By':<8}", Theme.LABEL)
        self.draw_rows()
        for offset, index in self.picker.visible():
            if index != self.picker.index:
                screen.write(x + 8, y + 1 + offset, self.rows[index].caller.handle, Theme.HEADING)
                screen.write(x + 70, y + 1 + offset, self._mark(self.rows[index]), Theme.GOOD)


def _member_handle(node: Node) -> str:
    if not node.caller.member:
        raise Refused(f"{node.caller.handle} is a guest, with no card or letterbox.")
    return node.caller.handle


def _draw_last_callers(screen: Screen, last: list[Call], now: int) -> None:
    inside = panel(screen, _LAST, "Last callers")
    if not last:
        screen.write(inside.x + 2, inside.y + 1, "No member has called yet.", Theme.TEXT)
    for index, call in enumerate(last):
        x, y = inside.x + 2 + index // inside.height * 38, inside.y + index % inside.height
        screen.write(x, y, call.handle, Theme.STRONG)
        screen.write(x + 21, y, ago(now - call.at), Theme.LABEL)
