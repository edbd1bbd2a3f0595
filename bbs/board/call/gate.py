"""The board as the network sees it: who may connect, and who they are."""

import asyncio
import contextlib
from collections import Counter

from bbs.board.call.arrival import check_standing
from bbs.board.call.call import take_call
from bbs.board.node.nodes import is_limited
from bbs.board.node.terminal import Terminal
from bbs.board.pages import Board, Node
from bbs.board.play.extensions import UploadHost
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Barred, Connection, HandshakeQueue
from bbs.net.gate import DropBox
from bbs.net.line import Account, Line
from bbs.store import StoreError, users

MAX_UNPROVED = 512
"""Connections that have not logged in. Past this the oldest goes, so a real caller gets in."""

_LAST_WORDS_SECONDS = 1


class BoardGate:
    """Counts connections, checks logins, and gives each line a node."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.connections: dict[Connection, None] = {}
        """Oldest first."""
        self._address_groups: Counter[str] = Counter()
        self._emptied = asyncio.Event()
        self.closed = False
        self.handshakes = HandshakeQueue(board.clock)

    def is_proxy(self, address: Address) -> bool:
        return any(address in proxy for proxy in self._board.config.proxies)

    def admit(self, connection: Connection) -> None:
        board, group = self._board, address_group(connection.address)
        if not connection.is_local:
            board.bans.check(board.calendar.now(), connection.address)
            most = board.config.limits.connections_per_address
            if is_limited(board.config, connection.address) and self._address_groups[group] >= most:
                raise Barred(f"Your address has {most} connections open already. Close one first.")
        if len(self.connections) >= MAX_UNPROVED:
            unproved = [w for w in self.connections if w.has_deadline and not w.closing]
            if len(unproved) >= MAX_UNPROVED:
                unproved[0].abort()
        self.connections[connection] = None
        self._address_groups[group] += 1

    def release(self, connection: Connection) -> None:
        del self.connections[connection]
        if self.closed and not self.connections:
            self._emptied.set()
        group = address_group(connection.address)
        self._address_groups[group] -= 1
        if not self._address_groups[group]:
            del self._address_groups[group]

    async def disconnect_all(self) -> None:
        """Give the last screens a moment to go out, and then cut whatever is left."""
        for connection in self.connections:
            connection.close()
        if self.connections:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), _LAST_WORDS_SECONDS)
        for connection in self.connections:
            connection.abort()

    def answer(self, line: Line) -> None:
        self.resume(line, None)

    def resume(self, line: Line, known: Node | None) -> None:
        """Answer a line whose transport has proved that it is `known`'s caller, come back."""
        if self.closed:
            line.close()
        else:
            self.take(Terminal(line), known)

    def take(self, terminal: Terminal, known: Node | None = None) -> None:
        node = Node(self._board.clock, terminal)
        self._board.nodes.arriving[node] = None
        self._board.tasks.spawn(take_call(self._board, node, known))

    async def account(self, name: str, address: Address) -> Account | None:
        try:
            user = await self._board.store.read(users.by_handle, name)
            keys = await self._board.store.read(users.ssh_keys, user.id) if user else []
        except StoreError as error:
            raise Barred(f"Sorry: {error.trouble}. Call again soon.") from None
        if user is None:
            return None
        check_standing(self._board, address, user)
        return Account(user.id, user.password_hash, frozenset(key.key for key in keys))

    async def check_password(self, member_id: int, password: str, address: Address) -> bool:
        try:
            user = await self._board.store.read(users.by_id, member_id)
            return user is not None and await self._board.accounts.verify(user, password, address)
        except StoreError as error:
            raise Barred(f"Sorry: {error.trouble}. Call again soon.") from None

    def drop_box(self, member_id: int) -> DropBox:
        return self._board.parts[UploadHost].drop_box(member_id)
