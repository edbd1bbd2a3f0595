"""Who is on a node, and what the board keeps for them during the call."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from bbs.board.preferences import Preferences
from bbs.store.letters import Letter
from bbs.store.postcards import Writing
from bbs.store.users import User

if TYPE_CHECKING:
    from bbs.board.play.locker import Locker
    from bbs.board.play.match import HostedMatch
    from bbs.board.play.results import Result

GUEST = "guest"
MOST_UNCLAIMED = 30
MOST_PAGES = 10


class Page(NamedTuple):
    at: int
    text: str


@dataclass
class Caller:
    member: User | None = None
    """None for a guest."""
    handle: str = GUEST
    preferences: Preferences = field(default_factory=Preferences)
    stored_preferences: Preferences | None = None
    letters: list[Letter] = field(default_factory=list)
    pages: deque[Page] = field(default_factory=lambda: deque(maxlen=MOST_PAGES))
    """The bottom row shows one for seconds, and a player's eyes may be elsewhere."""
    unread_page: bool = False
    unsent_comment: str = ""
    unsent_card: Writing | None = None
    """These two are what was being written when the caller left for the menu."""
    muted: dict[int, str] = field(default_factory=dict)
    muted_guests: set[str] = field(default_factory=set)
    """Guests have no id, so they are muted by address, for this call."""
    invitation: "HostedMatch | None" = None
    call_id: int | None = None
    earlier_calls: int = 0
    last_call_at: int | None = None
    """As they stood before this call, which `member` may count already."""
    seconds_on: int = 0
    seconds_earlier_today: int = 0
    postcard_ids: list[int] = field(default_factory=list)
    """A guest's cards that wait for the sysop."""
    lockers: "dict[str, Locker]" = field(default_factory=dict)
    unclaimed: "deque[Result]" = field(default_factory=lambda: deque(maxlen=MOST_UNCLAIMED))
    """Results not stored yet: a guest's, which signing up keeps, or those that the disk refused."""

    @property
    def member_id(self) -> int | None:
        return self.member.id if self.member else None
