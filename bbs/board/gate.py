"""The board as the network sees it: who may connect, and who they are."""

import asyncio
import contextlib
from collections import Counter

from bbs.board.arrival import check_standing
from bbs.board.board import Board
from bbs.board.call import take_call
from bbs.board.caller import Caller
from bbs.board.node import Node
from bbs.board.nodes import is_limited
from bbs.board.terminal import Terminal
from bbs.net.addresses import Address, household
from bbs.net.drop_folder import DropBox
from bbs.net.gate import Account, Barred
from bbs.net.line import Line
from bbs.net.wire import Turnstile, Wire
from bbs.store import users
from bbs.store.database import StoreError

MOST_UNPROVED = 512
"""Connections that have not logged in. Past this the oldest goes, so a real caller gets in."""

_LAST_WORDS_SECONDS = 1


class BoardGate:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.wires: dict[Wire, None] = {}
        """Oldest first."""
        self._households: Counter[str] = Counter()
        self._emptied = asyncio.Event()
        self.closed = False
        self.turnstile = Turnstile(board.clock)

    def is_proxy(self, address: Address) -> bool:
        return any(address in proxy for proxy in self._board.config.proxies)

    def admit(self, wire: Wire) -> None:
        board, home = self._board, household(wire.address)
        if not wire.is_local:
            board.bans.check(board.now(), wire.address)
            most = board.config.limits.connections_per_address
            if is_limited(board.config, wire.address) and self._households[home] >= most:
                raise Barred(f"Your address has {most} connections open already. Close one first.")
        if len(self.wires) >= MOST_UNPROVED:
            unproved = [w for w in self.wires if w.has_deadline and not w.closing]
            if len(unproved) >= MOST_UNPROVED:
                unproved[0].abort()
        self.wires[wire] = None
        self._households[home] += 1

    def release(self, wire: Wire) -> None:
        del self.wires[wire]
        if self.closed and not self.wires:
            self._emptied.set()
        home = household(wire.address)
        self._households[home] -= 1
        if not self._households[home]:
            del self._households[home]

    async def disconnect_all(self) -> None:
        """Give the last screens a moment to go out, and then cut whatever is left."""
        for wire in self.wires:
            wire.close()
        if self.wires:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), _LAST_WORDS_SECONDS)
        for wire in self.wires:
            wire.abort()

    def answer(self, line: Line) -> None:
        if self.closed:
            line.close()
            return
        node = Node(self._board.clock, Terminal(line), Caller())
        self._board.nodes.arriving[node] = None
        self._board.spawn(take_call(self._board, node))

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
        return self._board.uploads.drop_box(member_id)
