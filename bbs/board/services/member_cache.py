"""Lets the main menu show what takes a query, without waiting for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bbs.board.services.board import Company
from bbs.store import Db

T = TypeVar("T")


@dataclass
class MemberCache(Generic[T]):
    """The answer to a query about one member, which is fetched behind the menu's back."""

    answer: T | None = None
    asked_for: object = None

    def get(
        self, board: Company, member_id: int, version: object, query: Callable[[Db], T]
    ) -> T | None:
        """The latest answer. If `version` has changed, a new one is sent for."""
        if (member_id, version) != self.asked_for:
            self.asked_for = member_id, version
            board.tasks.spawn(self._fetch(board, member_id, query))
        return self.answer

    async def _fetch(self, board: Company, member_id: int, query: Callable[[Db], T]) -> None:
        old = self.answer
        self.answer = await board.store.read(query)
        if old != self.answer and (node := board.nodes.of_member(member_id)):
            node.wake()
