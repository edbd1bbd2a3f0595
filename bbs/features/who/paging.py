"""Pages, and the one key that answers them."""

from dataclasses import dataclass
from functools import partial
from weakref import ref

from bbs.board.node.caller import PerCaller
from bbs.board.pages import Company, Node
from bbs.board.services.chatter import CONVERSATION, MAX_LINE_LENGTH, PAGES, Allowance
from bbs.board.services.events import LoggedIn
from bbs.board.services.extensions import MemberCards, MessageWriter
from bbs.board.services.reach import Speaker, check_pageable
from bbs.store import notifications, users
from bbs.text import Refused
from bbs.ui import ask

_HOW_TO_ANSWER = " (Ctrl+P answers)"


_IS_TYPING_A_PAGE = PerCaller(bool)


class Needs:
    """Of other features."""

    cards: MemberCards
    messages: MessageWriter


@dataclass(frozen=True)
class _Page:
    """What an answer needs. Its references are weak, so that it keeps no ended call in memory."""

    speaker: Speaker
    sender: ref[Node] | None
    reader: ref[Node]
    text: str


async def page(board: Company, needs: Needs, node: Node, other: Node) -> None:
    """Asks for a line, and pages another caller with it."""
    await _converse(board, needs, node, other, f"Your line to {other.caller.handle}:", PAGES)


async def take_up_kept_page(board: Company, needs: Needs, logged_in: LoggedIn) -> None:
    """Ctrl+P answers a page that waited for this call, as it does any other."""
    node = logged_in.node
    member_id = node.caller.member_id
    if not (member_id and node.caller.inbox.unread):
        return
    if kept := await board.store.read(notifications.newest_unseen_page, member_id):
        sender_id, text = kept
        if sender := await board.store.read(users.by_id, sender_id):
            paged = _Page(Speaker(sender.id, sender.handle, ""), None, ref(node), text)
            node.caller.inbox.answer = partial(_answer, board, needs, paged)


async def _converse(
    board: Company, needs: Needs, node: Node, other: Node, prompt: str, allowance: Allowance
) -> None:
    """Raises Refused, before anything is typed, if `other` would not get it."""
    check_pageable(node, other)
    text = ""
    _IS_TYPING_A_PAGE[node.caller] = True
    try:
        # A line that came too fast stays in its window, to be sent again.
        while text := await ask(node, "Page", prompt, MAX_LINE_LENGTH, text) or "":
            too_fast = board.chatter.must_wait(node, allowance)
            # They may have hung up meanwhile, and even called again.
            other = board.nodes.of_member(other.caller.member_id or 0) or other
            if await _send(board, needs, node, other, text, allowance) or not too_fast:
                return
    finally:
        _IS_TYPING_A_PAGE[node.caller] = False


async def _send(
    board: Company, needs: Needs, node: Node, other: Node, text: str, allowance: Allowance
) -> bool:
    line = f"{node.caller.handle} pages: {text}"
    # In an outside door, Ctrl+P is the door's.
    hint, key = ("", "") if other.display.raw else (_HOW_TO_ANSWER, "ctrl+p")
    if not await board.chatter.page(node, other, line, allowance, hint, key):
        return False
    board.chatter.overhear(node, "page", text)
    inbox = other.caller.inbox
    if other.terminal:
        inbox.pages.append((board.calendar.now(), line))
        inbox.unread_page = True
    inbox.answer = partial(
        _answer, board, needs, _Page(Speaker.of(node), ref(node), ref(other), line)
    )
    return True


async def _answer(board: Company, needs: Needs, paged: _Page) -> None:
    node = paged.reader()
    (member_id, handle, _) = paged.speaker
    if not node or _IS_TYPING_A_PAGE[node.caller]:
        return
    node.caller.inbox.unread_page = False
    other = board.nodes.of_member(member_id) if member_id else paged.sender and paged.sender()
    try:
        if other and not other.life.closing:
            await _converse(
                board, needs, node, other, f"{paged.text}\n\nYour answer:", CONVERSATION
            )
        elif member_id and node.caller.member:
            node.caller.inbox.answer = None
            node.notice(f"{handle} has hung up, so your answer goes as a letter.")
            await needs.messages.write(node, handle)
        else:
            node.notice(f"{handle} has hung up.")
    except Refused as refused:
        # This may be in the middle of a game, which a refusal must not end.
        node.notice(str(refused))
