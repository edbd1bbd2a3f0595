"""Pages, and the one key that answers them."""

from dataclasses import dataclass
from functools import partial
from weakref import ref

from bbs.board.pages import Company, Node, ask
from bbs.board.services.chatter import (
    CONVERSATION,
    MAX_LINE_LENGTH,
    PAGES,
    Allowance,
    LetterWriter,
    Speaker,
)
from bbs.text import Refused

_HOW_TO_ANSWER = " (Ctrl+P answers)"
_ROW_WIDTH = 78


@dataclass
class _Paging:
    """A caller's page in the making."""

    typing: bool = False


@dataclass(frozen=True)
class _Page:
    """What an answer needs. Its references are weak, so that it keeps no ended call in memory."""

    speaker: Speaker
    sender: ref[Node]
    reader: ref[Node]
    text: str


async def page(board: Company, node: Node, other: Node) -> None:
    await _converse(board, node, other, f"Your line to {other.caller.handle}:", PAGES)


async def _converse(
    board: Company, node: Node, other: Node, prompt: str, allowance: Allowance
) -> None:
    paging, text = node.caller.parts[_Paging], ""
    paging.typing = True
    try:
        # A line that came too fast stays in its window, to be sent again.
        while text := await ask(node, "Page", prompt, MAX_LINE_LENGTH, text) or "":
            too_fast = board.chatter.must_wait(node, allowance)
            if _send(board, node, other, text, allowance) or not too_fast:
                return
    finally:
        paging.typing = False


def _send(board: Company, node: Node, other: Node, text: str, allowance: Allowance) -> bool:
    line = f"{node.caller.handle} pages: {text}"
    shown = line + _HOW_TO_ANSWER if len(line + _HOW_TO_ANSWER) <= _ROW_WIDTH else line
    if not board.chatter.page(node, other, shown, allowance):
        return False
    board.chatter.overhear(node, "page", text)
    inbox = other.caller.inbox
    inbox.pages.append((board.calendar.now(), line))
    inbox.unread_page = True
    inbox.answer = partial(_answer, board, _Page(Speaker.of(node), ref(node), ref(other), line))
    return True


async def _answer(board: Company, paged: _Page) -> None:
    node, (member_id, handle, _) = paged.reader(), paged.speaker
    if not node or node.caller.parts[_Paging].typing:
        return
    node.caller.inbox.unread_page = False
    other = board.nodes.of_member(member_id) if member_id else paged.sender()
    if other and not other.life.closing:
        await _converse(board, node, other, f"{paged.text}\n\nYour answer:", CONVERSATION)
    elif member_id and node.caller.member:
        node.caller.inbox.answer = None
        node.notice(f"{handle} has hung up, so your answer goes as a letter.")
        try:
            await board.parts[LetterWriter](node, handle)
        except Refused as refused:
            # This may be in the middle of a game, which a refusal must not end.
            node.notice(str(refused))
    else:
        node.notice(f"{handle} has hung up.")
