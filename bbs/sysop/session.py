"""A sysop at the console. Each read and act checks their rights, in the same transaction."""

import logging
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from typing_extensions import override

from bbs.ansi import Key
from bbs.board.call.upkeep import refresh
from bbs.board.node.keyboard import ToMenu
from bbs.board.pages import List, Node
from bbs.board.play.board import Board
from bbs.net.line import Proved
from bbs.store import Db, StoreError, users
from bbs.sysop.actor import Actor
from bbs.sysop.edition import Story
from bbs.text import Refused
from bbs.ui import tell

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class _NoRights(Exception):
    """Raised inside a transaction, so that none of it is kept."""


class ConsoleSession:
    """What a console page is handed in place of the store."""

    def __init__(self, board: Board, node: Node, stories: Sequence[Story]) -> None:
        self.stories = stories
        self.events = board.events
        self.board = board
        self.node = node
        self.calendar = board.calendar

    async def read(
        self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a query, if the caller is still a sysop."""
        return await self._checked(lambda db: query(db, *args, **kwargs), writes=False)

    async def act(
        self, act: Callable[Concatenate[Db, Actor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run an act, and bring the board up to date with what it did."""
        name = self.node.caller.handle if self.node.caller.member else "(console)"
        actor = Actor(name, self.board.calendar.now(), self.board)
        outcome = await self._checked(lambda db: act(db, actor, *args, **kwargs), writes=True)
        await refresh(self.board)
        await self.board.messenger.deliver_notifications()
        return outcome

    async def _checked(self, work: Callable[[Db], T], *, writes: bool) -> T:
        node = self.node
        store = self.board.store
        line = node.credentials
        member_id = node.caller.member_id or 0

        def transaction(db: Db) -> T:
            if line.proved is not Proved.OWNER:
                member = users.by_id(db, member_id)
                carried = self.board.config.admits_sysop(line)
                if not (member and member.sysop and not member.locked and carried):
                    raise _NoRights
            return work(db)

        try:
            return await (store.write(transaction) if writes else store.read(transaction))
        except _NoRights:
            node.notice("You are no longer a sysop.")
            raise ToMenu from None


class ConsoleList(List[ConsoleSession, T]):
    """Whatever the sysop asks for and can't have is explained in a window."""

    activity = "Sysop"

    @override
    async def refuse(self, reason: str) -> None:
        await tell(self.node, "Not done", reason)

    @override
    async def press(self, key: Key) -> None:
        try:
            await super().press(key)
        except (StoreError, OSError) as error:
            log.error("a console action failed: %s", error)
            raise Refused(f"The disk or the database failed: {error}") from None
