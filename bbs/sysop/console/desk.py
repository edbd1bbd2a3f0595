"""A sysop at the console. Each read and act checks their rights, in the same transaction."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bbs.board.board import Board
from bbs.board.node import Node, ToMenu
from bbs.board.upkeep import deliver_letters, refresh
from bbs.net.line import Transport
from bbs.store import users
from bbs.store.database import Db
from bbs.sysop.actor import Actor

P = ParamSpec("P")
T = TypeVar("T")


class _NoRights(Exception):
    pass


class Desk:
    def __init__(self, board: Board, node: Node) -> None:
        self.board, self.node = board, node

    async def read(
        self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._checked(lambda db: query(db, *args, **kwargs), writes=False)

    async def act(
        self, act: Callable[Concatenate[Db, Actor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run an act, and bring the board up to date with what it did."""
        name = self.node.caller.handle if self.node.caller.member else "(console)"
        actor = Actor(name, self.board.now())
        outcome = await self._checked(lambda db: act(db, actor, *args, **kwargs), writes=True)
        await refresh(self.board)
        await deliver_letters(self.board)
        return outcome

    async def _checked(self, work: Callable[[Db], T], *, writes: bool) -> T:
        node, store = self.node, self.board.store
        transport, member_id = node.transport, node.caller.member_id or 0

        def transaction(db: Db) -> T:
            if transport is not Transport.LOCAL:
                member = users.by_id(db, member_id)
                carried = self.board.carries_sysop(transport)
                if not (member and member.sysop and not member.locked and carried):
                    raise _NoRights
            return work(db)

        try:
            return await (store.write(transaction) if writes else store.read(transaction))
        except _NoRights:
            node.notice("You are no longer a sysop.")
            raise ToMenu from None
