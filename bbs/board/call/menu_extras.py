"""What features show on the main menu, beyond their entries. Each is found in `board.parts`.

The menu is drawn every second for hundreds of callers, so nothing here may wait or be slow.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from bbs.board.pages import Board, Caller
from bbs.store import Db

T = TypeVar("T")

Notices = Callable[[Board, Caller], Iterable[tuple[str, str]]]
"""Lines for the doormat, each with the key that opens it."""


class Gossip(list[Notices]):
    """Lines that wait for nobody. They take turns in whatever room the doormat has left."""


class Glance(NamedTuple):
    """The caller's day, in a few words."""

    summary: str
    dailies: Mapping[str, tuple[str, bool]]
    """By door: how its challenge stands, and whether it is still to be played."""


class GlanceAtToday(Protocol):
    """Gives a caller's `Glance`."""

    def __call__(self, caller: Caller, /) -> Glance: ...


@dataclass
class MemberCopy(Generic[T]):
    """The answer to a query about one member, which is fetched behind the menu's back."""

    answer: T | None = None
    asked_for: object = None

    def get(
        self, board: Board, member_id: int, version: object, query: Callable[[Db], T]
    ) -> T | None:
        """The latest answer. If `version` has changed, a new one is sent for."""
        if (member_id, version) != self.asked_for:
            self.asked_for = member_id, version
            board.tasks.spawn(self._fetch(board, member_id, query))
        return self.answer

    async def _fetch(self, board: Board, member_id: int, query: Callable[[Db], T]) -> None:
        old, self.answer = self.answer, await board.store.read(query)
        if old != self.answer and (node := board.nodes.of_member(member_id)):
            node.wake()
