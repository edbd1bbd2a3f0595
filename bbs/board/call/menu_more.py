"""The entries that are seldom used, in a window over the main menu."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from typing_extensions import override

from bbs.ansi import Box
from bbs.board.pages import Menu, Node
from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuEntry
from bbs.ui import Binding, Column, Content, Layer, Section, Styled, TableRow, Tone

SELDOM_USED = {
    "m": "Everybody's card",
    "p": "From callers around the world",
    "e": "What has happened on the board",
    "n": "From the sysop, and notes for you",
    "c": "Only the sysop reads it",
    "d": "What keeps the board going",
    "s": "Sound, terminal, password",
}
"""Their keys, each with what it leads to."""

_BOX = Box(0, 6, 80, 13)
"""It covers the main menu's entries, and leaves its banner and its notices in view."""


async def open_more(board: Board, entries: Sequence[MenuEntry], node: Node) -> None:
    """Lets the caller pick one of `entries`, and opens it."""
    await (page := _More(board, node, entries))
    if page.picked:
        await page.picked.open(node)


@dataclass
class _More(Menu[Board]):
    """It closes when one is picked, which is then `picked`."""

    entries: Sequence[MenuEntry]
    picked: MenuEntry | None = None
    layer = Layer.WINDOW
    columns = Column(width=2), Column(width=22), Column()

    @override
    async def load(self) -> None:
        self.adopt([Binding(e.key, e.label, partial(self._pick, e)) for e in self.entries])

    def _pick(self, entry: MenuEntry) -> None:
        self.picked = entry
        self.close()

    @override
    def bindings(self) -> list[Binding]:
        return [
            self.moves(),
            self.choice("enter", "choose"),
            Binding("+", "", self.close, hinted=False),
        ]

    @override
    def row(self, item: Binding) -> TableRow:
        about = SELDOM_USED[item.names[0]]
        cells = Styled(item.name, Tone.KEY), Styled(item.label, Tone.STRONG)
        return TableRow([*cells, Styled(about, Tone.LABEL)])

    @override
    def content(self) -> Content:
        table = replace(self.table(), titled=False)
        footer = "" if self.is_html else "These keys work on the main menu too."
        return [Section("More", [table], box=_BOX, footer=footer)]
