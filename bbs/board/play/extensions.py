"""What doors are promised by the kit, and features supply. Each is found in `board.parts`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from bbs.board.pages import Node
from bbs.doors.kit import Door, Play, Upload, UploadKind
from bbs.net.gate import DropBox
from bbs.store import Db
from bbs.store.games.scores import Entry, TableKey
from bbs.store.people.users import User


class ScorePages(Protocol):
    """Opens the hiscores on `key`, or on a door's first table if its name is empty."""

    def __call__(self, node: Node, /, key: TableKey | None) -> Awaitable[None]: ...


class ReplayPlayer(Protocol):
    """Plays a result back. Raises Refused if it has no replay, or the caller may not see it."""

    def __call__(self, node: Node, /, key: TableKey, entry: Entry) -> Awaitable[None]: ...


class MemberCards(Protocol):
    """Opens the card of the member with this handle. Raises Refused if there is none."""

    def __call__(self, node: Node, /, handle: str) -> Awaitable[None]: ...


class CardAction(NamedTuple):
    """A key on a member's card."""

    key: str
    label: str
    act: Callable[[Node, User], Awaitable[object]]
    on_own_card: bool = False
    own_only: bool = False
    offered: Callable[[Db, int, int], bool] | None = None
    """Whether it would work, given the viewer's id and the card's. If not, it is not named."""

    def is_on_card(self, *, is_own: bool) -> bool:
        if self.own_only:
            return is_own
        return self.on_own_card or not is_own


class CardActions(list[CardAction]):
    """Features add theirs as they start."""


class GameSender(Protocol):
    """Offers to send the latest game on `key` to a member: any in the door if it has no name."""

    def __call__(self, node: Node, /, key: TableKey) -> Awaitable[None]: ...


class SendableGames(Protocol):
    """The tables on which a member has a game that could be sent now."""

    def __call__(self, db: Db, /, member_id: int) -> set[TableKey]: ...


class PostPages(Protocol):
    """Opens the caller's games by post in `door`. `run` takes them into one."""

    def __call__(
        self, node: Node, door: Door, run: Callable[[Play], Awaitable[None]], /
    ) -> Awaitable[None]: ...


class UploadHost(Protocol):
    """Takes what members make for doors, and hands out what is approved."""

    async def library(self, kind: UploadKind) -> Sequence[Upload]: ...

    async def submit(self, kind: UploadKind, member_id: int | None, data: bytes) -> str: ...

    async def upload(self, node: Node, kind: UploadKind) -> None: ...

    async def download(self, node: Node, kind: UploadKind, title: str) -> None: ...

    def drop_box(self, member_id: int) -> DropBox: ...
