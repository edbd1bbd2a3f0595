"""How a caller comes to plain text: by their settings, their window's width, or a word."""

from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.board.node.preferences import Preferences
from bbs.board.pages import Node, Page
from bbs.board.play.board import Board
from bbs.net.line import Account, Line
from bbs.store import users
from bbs.ui import Binding, Content, Paragraph

PLAIN = "plain"
"""Typed in place of a handle, or given to SSH as the user's name."""


async def choose_view(board: Board, node: Node, line: Line) -> None:
    """Finds out what the terminal is. One whose caller is known to want words gets no probe."""
    assert node.terminal
    terminal = node.terminal
    account = line.credentials.proved
    if isinstance(account, Account) and not terminal.draws_cells:
        if member := await board.store.read(users.by_id, account.member_id):
            stored = Preferences.decode(member.preferences)
            node.prefer(
                Preferences(
                    plain=stored.plain,
                    columns=stored.columns,
                    screen_terminals=stored.screen_terminals,
                )
            )
    elif line.login_name.lower() == PLAIN:
        node.choose_plain(True)
    await terminal.detect()
    if terminal.is_too_narrow and node.plain and not node.caller.preferences.plain:
        await _Offer(board, node, line.size[0])


async def answer_plain(board: Board, node: Node, handle: str) -> str:
    """Acts on `handle` if it is the word, and returns what to tell the caller. Otherwise "".

    A member may have had that handle first. They type it twice, and keep the view that they had.
    """
    terminal = node.terminal
    if handle.lower() != PLAIN or not terminal:
        return ""
    member = await board.store.read(users.by_spelling, handle)
    chosen = node.caller.preferences
    if member and (terminal.draws_cells or node.plain):
        node.prefer(replace(chosen, plain=None))
        return ""
    if terminal.draws_cells:
        return "In a browser, a screen reader is given this page as ordinary text."
    node.choose_plain(True)
    return f"If {member.handle} is your handle, type it again." if member else "Now, your handle."


@dataclass
class _Offer(Page[Board]):
    """Asked in plain text, which any window can show."""

    columns: int
    back = ""

    @override
    def content(self) -> Content:
        problem = f"Your window has {self.columns} columns, and the board's pictures need 80."
        return [Paragraph(f"{problem} Go on in plain text?")]

    @override
    def bindings(self) -> list[Binding]:
        return [Binding("y enter", "yes", self.close), Binding("n", "no", self._decline)]

    def _decline(self) -> None:
        self.node.choose_plain(False)
        self.close()
