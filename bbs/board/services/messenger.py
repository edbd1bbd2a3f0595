"""The one way in which anything is told to a member.

What must not be missed is stored first, in the transaction that causes it, as a notification or
in its feature's own table. Then this says so to whoever is on. It knows mutes, it lets words wait
for a line that has dropped, it keeps a page that it can't show, and it makes open pages stale.
"""

from functools import partial

from bbs.board.node.caller import SentPage
from bbs.board.node.node import Node
from bbs.board.node.nodes import Nodes
from bbs.board.node.tunes import PAGE
from bbs.board.services.events import Events, Reached
from bbs.board.services.pending import PendingWrite, PendingWrites
from bbs.board.services.reach import MAX_KEPT_PAGES, keep_page
from bbs.runtime.clock import Clock
from bbs.store import Store, notifications
from bbs.store.database import as_refusal
from bbs.text import Refused
from bbs.ui.hint_row import ROOM


class Messenger:
    """Brings words to members, wherever on the board they are."""

    def __init__(
        self, clock: Clock, store: Store, nodes: Nodes, events: Events, pending: PendingWrites
    ) -> None:
        self._clock = clock
        self._store = store
        self._nodes = nodes
        self._events = events
        self._pending = pending
        self._newest_delivered = 0

    def tell(self, member_id: int, text: str, sender_id: int | None = None) -> None:
        """Put `text` on a member's bottom row, if they are on and have not muted its sender.

        With no text, their open pages are only brought up to date.
        """
        node = self._nodes.of_member(member_id)
        if node and sender_id not in node.caller.inbox.muted:
            self._show(node, member_id, text)

    async def page(
        self, node: Node, text: str, sender_id: int | None, hint: str = "", key: str = ""
    ) -> bool:
        """Show a line to a caller, or else keep it for their next call and return False.

        `hint` follows it where there is room, and `key` answers it. Raises Refused if it can be
        neither shown nor kept.
        """
        caller = node.caller
        page = SentPage(int(self._clock.now().timestamp()), text, sender_id)
        if node.terminal and not node.life.closing:
            caller.inbox.unseen_pages.append(page)
            if node.plain and key == "ctrl+p":
                stop = "" if text.endswith((".", "!", "?")) else "."
                hint = f"{stop} Type /reply to answer."
            has_room = node.plain or len(text + hint) <= ROOM
            node.bottom.message(text + hint if has_room else text, key)
            node.play_tune(PAGE)
            node.show()
            return True
        if not caller.member:
            raise Refused(f"{caller.handle} has hung up.")
        with as_refusal("That wasn't sent"):
            is_kept = await self._store.write(keep_page, caller.member.id, page)
        if not is_kept:
            backlog = f"{caller.handle} has yet to read {MAX_KEPT_PAGES} pages."
            raise Refused(f"{backlog} Write a letter.")
        return False

    def keep_unseen_pages(self, node: Node) -> None:
        """As a call ends: store the pages that came after the member's last key."""
        if member_id := node.caller.member_id:
            for page in node.caller.inbox.unseen_pages:
                attempt = partial(self._store.write, keep_page, member_id, page)
                self._pending.add(PendingWrite(attempt=attempt, member_ids=[member_id]))

    async def start(self) -> None:
        """Pass over the notifications from before now, which each member loads as they log in."""
        self._newest_delivered = await self._store.read(notifications.newest_id)

    async def deliver_notifications(self) -> None:
        """Show those that any process has stored since the last look."""
        new = await self._store.read(notifications.after, self._newest_delivered)
        nodes = {node.caller.member_id: node for node in self._nodes} if new else {}
        for member_id, notification in new:
            # Another look may have been under way.
            if notification.id <= self._newest_delivered:
                continue
            self._newest_delivered = notification.id
            node = nodes.get(member_id)
            if node and notification not in node.caller.inbox.notifications:
                inbox = node.caller.inbox
                inbox.notifications = [*inbox.notifications, notification][-notifications.KEPT :]
                self._show(node, member_id, notification.text)

    def _show(self, node: Node, member_id: int, text: str) -> None:
        if text:
            node.bottom.message(text)
        self._events.signal(Reached(member_id))
        node.wake()
