"""Who is on a node, and what the board keeps for them during the call."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from typing_extensions import override

from bbs.board.node.preferences import Preferences
from bbs.store.people.notifications import Notification
from bbs.store.people.users import User

GUEST = "guest"
T = TypeVar("T")
MAX_PAGES = 10


class SentPage(NamedTuple):
    """A page, as it is kept for a member who has not seen it."""

    at: int
    text: str
    sender_id: int | None


@dataclass
class Inbox:
    """What others have sent to a caller, and whom the caller won't hear."""

    notifications: list[Notification] = field(default_factory=list)
    pages: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=MAX_PAGES))
    """Each with its time. The bottom row shows one for seconds, which a player may miss."""
    unread_page: bool = False
    unseen_pages: deque[SentPage] = field(default_factory=lambda: deque(maxlen=MAX_PAGES))
    """Those since the caller's last key. If the call ends, they are kept for the next."""
    paged: set[int | str] = field(default_factory=set)
    """Whom the caller has paged, and who may answer even if pages are turned off."""
    answer: Callable[[], Awaitable[None]] | None = None
    """Asks for an answer to the last page, and sends it."""
    muted: dict[int, str] = field(default_factory=dict)
    muted_guests: set[str] = field(default_factory=set)
    """Guests have no id, so they are muted by address, for this call."""

    @property
    def unread(self) -> list[Notification]:
        """The notifications that the member has not seen."""
        return [notification for notification in self.notifications if not notification.seen]


@dataclass
class Usage:
    """This call's place among the caller's calls."""

    call_id: int | None = None
    earlier_calls: int = 0
    last_call_at: int | None = None
    """As they stood before this call, which the member's row may count already."""
    seconds_on: int = 0
    seconds_earlier_today: int = 0


@dataclass(eq=False)
class Caller:
    """A member or a guest."""

    member: User | None = None
    """None for a guest."""
    handle: str = GUEST
    preferences: Preferences = field(default_factory=Preferences)
    stored_preferences: Preferences | None = None
    inbox: Inbox = field(default_factory=Inbox)
    usage: Usage = field(default_factory=Usage)

    @property
    def member_id(self) -> int | None:
        """None for a guest."""
        return self.member.id if self.member else None

    @property
    def board(self) -> str:
        """A visitor's tag. Their address is that board's, so no limit counts them by it."""
        return self.member.board if self.member else ""

    def become(self, member: User) -> None:
        """Makes this the member's call, at login or sign-up."""
        self.member = member
        self.handle = member.handle

    def seconds_left(self, daily_minutes: int) -> int | None:
        """Of the daily limit, if there is one. Sysops have none."""
        if not daily_minutes or (self.member and self.member.sysop):
            return None
        return max(0, daily_minutes * 60 - self.usage.seconds_earlier_today - self.usage.seconds_on)


class PerCaller(WeakKeyDictionary[Caller, T]):
    """A module's own state for each call, such as a draft. It goes when the call does.

    What refers back to its caller would keep the call in memory, so its owner must delete that.
    """

    def __init__(self, new: Callable[[], T]) -> None:
        super().__init__()
        self._new = new

    @override
    def __getitem__(self, caller: Caller) -> T:
        try:
            return super().__getitem__(caller)
        except KeyError:
            return self.setdefault(caller, self._new())
