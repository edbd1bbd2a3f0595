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
)
from bbs.board.services.events import LoggedIn
from bbs.board.services.reach import Speaker, check_pageable
from bbs.store import letters, users
from bbs.text import Refused

_HOW_TO_ANSWER = " (Ctrl+P answers)"


@dataclass
class _Paging:
    """A caller's page in the making."""

    typing: bool = False


@dataclass(frozen=True)
class _Page:
    """What an answer needs. Its references are weak, so that it keeps no ended call in memory."""

    speaker: Speaker
    sender: ref[Node] | None
    reader: ref[Node]
    text: str


async def page(board: Company, node: Node, other: Node) -> None:
    await _converse(board, node, other, f"Your line to {other.caller.handle}:", PAGES)


async def take_up_kept_page(board: Company, logged_in: LoggedIn) -> None:
    """Ctrl+P answers a page that waited for this call, as it does any other."""
    node = logged_in.node
    member_id = node.caller.member_id
    if not (member_id and node.caller.inbox.unread):
        return
    if kept := await board.store.read(letters.newest_unseen_page, member_id):
        sender_id, text = kept
        if sender := await board.store.read(users.by_id, sender_id):
            paged = _Page(Speaker(sender.id, sender.handle, ""), None, ref(node), text)
            node.caller.inbox.answer = partial(_answer, board, paged)


async def _converse(
    board: Company, node: Node, other: Node, prompt: str, allowance: Allowance
) -> None:
    """Raises Refused, before anything is typed, if `other` would not get it."""
    check_pageable(node, other)
    paging, text = node.caller.parts[_Paging], ""
    paging.typing = True
    try:
        # A line that came too fast stays in its window, to be sent again.
        while text := await ask(node, "Page", prompt, MAX_LINE_LENGTH, text) or "":
            too_fast = board.chatter.must_wait(node, allowance)
            # They may have hung up meanwhile, and even called again.
            other = board.nodes.of_member(other.caller.member_id or 0) or other
            if await _send(board, node, other, text, allowance) or not too_fast:
                return
    finally:
        paging.typing = False


async def _send(board: Company, node: Node, other: Node, text: str, allowance: Allowance) -> bool:
    line = f"{node.caller.handle} pages: {text}"
    # In an outside door, Ctrl+P is the door's.
    hint = "" if other.display.raw else _HOW_TO_ANSWER
    if not await board.chatter.page(node, other, line, allowance, hint):
        return False
    board.chatter.overhear(node, "page", text)
    inbox = other.caller.inbox
    if other.terminal:
        inbox.pages.append((board.calendar.now(), line))
        inbox.unread_page = True
    inbox.answer = partial(_answer, board, _Page(Speaker.of(node), ref(node), ref(other), line))
    return True


async def _answer(board: Company, paged: _Page) -> None:
    node, (member_id, handle, _) = paged.reader(), paged.speaker
    if not node or node.caller.parts[_Paging].typing:
        return
    node.caller.inbox.unread_page = False
    other = board.nodes.of_member(member_id) if member_id else paged.sender and paged.sender()
    try:
        if other and not other.life.closing:
            await _converse(board, node, other, f"{paged.text}\n\nYour answer:", CONVERSATION)
        elif member_id and node.caller.member:
            node.caller.inbox.answer = None
            node.notice(f"{handle} has hung up, so your answer goes as a letter.")
            await board.parts[LetterWriter](node, handle)
        else:
            node.notice(f"{handle} has hung up.")
    except Refused as refused:
        # This may be in the middle of a game, which a refusal must not end.
        node.notice(str(refused))
