"""Who's on and who called last. From here a caller watches, pages or mutes."""

from dataclasses import dataclass
from itertools import zip_longest

from typing_extensions import override

from bbs.ansi import Box
from bbs.board.pages import Company, List, Node
from bbs.board.play.watching import watch
from bbs.board.services.reach import Speaker, has_muted
from bbs.features.who.paging import Needs, page
from bbs.store import calls
from bbs.store.people.calls import Call
from bbs.text import Refused, ago
from bbs.ui import (
    Binding,
    Column,
    Content,
    DataTable,
    Handle,
    Heading,
    Incidental,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
)

_NODES = Box(0, 3, 80, 15)
_LAST = Box(0, 18, 80, 5)
_LAST_CALLERS = 6
_NOBODY = "No member has called yet."
_ABOUT = """
A {Y}held{w} node has lost its line. A page waits for its member's next call.
A daily challenge or a puzzle is shown only once you have finished it yourself.
"""


@dataclass
class WhoIsOn(List[Company, Node]):
    """The highlight stays on its caller as others come and go."""

    title = "Who's on"
    about = _ABOUT
    activity = "Looking at who's on"
    needs: Needs
    renew_seconds = 1
    columns = (
        Column("Node", 4, right=True),
        Column(" Handle", 21, spoken=""),
        Column("Doing", 32, spoken=""),
        Column("By", 7),
        Column(),
    )

    @override
    async def load(self) -> None:
        self._last_callers = await self.board.store.read(calls.last_callers, _LAST_CALLERS)

    @override
    def bindings(self) -> list[Binding]:
        watching = "Watch live, unless they forbid it (Ctrl+O)"
        paging = "Page them, on their bottom row. Ctrl+P answers."
        if self.is_lines:
            watching = "Watching needs a screen"
            paging = "Send them a line, which they get at once"
        return [
            self.moves(),
            Binding("enter w", "watch", self._watch, watching, hinted=not self.is_lines),
            Binding("p", "page", self._page, paging),
            Binding("l", "letter", self._write, "Write them a letter, which waits for them"),
            Binding("c", "card", self._show_card, "See their card"),
            Binding("m", "mute", self._mute, "Mute them, or hear them again. They are not told."),
        ]

    def _other(self) -> Node:
        if self.chosen is self.node:
            how = (
                "Pick another caller with the arrows." if self.is_cells else "Pick another caller."
            )
            raise Refused(f"That is you. {how}")
        return self.chosen

    async def _watch(self) -> None:
        handle = self._other().caller.handle
        if not (feed := self.chosen.display.feed):
            raise Refused(f"{handle} is not playing anything that can be watched just now.")
        await watch(self.board, self.node, feed, handle)

    async def _page(self) -> None:
        await page(self.board, self.needs, self.node, self._other())

    async def _write(self) -> None:
        await self.needs.messages.write(self.node, _member_handle(self._other()))

    async def _show_card(self) -> None:
        await self.needs.cards.open(self.node, _member_handle(self.chosen))

    async def _mute(self) -> None:
        await self.board.chatter.toggle_muted(self.node, Speaker.of(self._other()))

    def _mark(self, other: Node) -> str:
        feed = other.display.feed
        may_watch = self.board.doors.may_watch(self.node.caller.member, other.display.door or "")
        watchable = feed and feed.allowed and may_watch
        if has_muted(self.node, other):
            return "muted"
        if watchable and not self.is_lines:
            return "watch"
        return ""

    @override
    def row(self, item: Node) -> TableRow:
        caller = item.caller
        who = Styled((" ", Handle(caller.handle) if caller.member else caller.handle), Tone.HEADING)
        doing = Incidental(self.board.doors.doing(item))
        mark = Styled(self._mark(item), Tone.GOOD)
        return TableRow([str(item.number), who, doing, item.credentials.transport, mark])

    @override
    def content(self) -> Content:
        now = self.board.calendar.now()
        calls = [_last_call(call, now) for call in self._last_callers]
        last = _in_two_columns(calls) if self.is_cells else _in_one_column(calls)
        return [
            Heading(self.title),
            Section(Incidental(self._head_count()), [self.table()], box=_NODES),
            Section("Last callers", [last], box=_LAST),
        ]

    def _head_count(self) -> str:
        on_now = self.board.nodes.on_now
        held = len(self.rows) - on_now
        return f"{on_now} on now, {held} held" if held else f"{on_now} on now"

    @override
    def draw(self) -> None:
        self.adopt(list(self.board.nodes), follow=True)
        self.picker.key = "" if self.is_lines else "enter"
        super().draw()


def _member_handle(node: Node) -> str:
    if not node.caller.member:
        raise Refused(f"{node.caller.handle} is a guest, with no card or letterbox.")
    return node.caller.handle


def _last_call(call: Call, now: int) -> list[Words]:
    return [
        Styled(("  ", Handle(call.handle)), Tone.STRONG),
        Styled(ago(now - call.at), Tone.LABEL),
    ]


def _in_one_column(calls: list[list[Words]]) -> DataTable:
    return DataTable([Column(), Column(right=True)], [*map(TableRow, calls)], _NOBODY)


def _in_two_columns(calls: list[list[Words]]) -> DataTable:
    half = _LAST_CALLERS // 2
    pairs = zip_longest(calls[:half], calls[half:])
    rows = [TableRow([*left, *(right or ["", ""])]) for left, right in pairs]
    columns = [Column(width=22), Column(width=14)] * 2
    return DataTable(columns, rows, _NOBODY)
