"""All that a feature can supply to the board or to another feature.

A feature names what it needs by these types, and never imports the feature that supplies it.
`server.py` joins the two as the board starts.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bbs.board.node.caller import Caller
from bbs.board.node.node import Node
from bbs.board.replays.tape import Tape
from bbs.doors.kit import Door, Play, Upload, UploadKind
from bbs.net.gate import DropBox
from bbs.net.line import Claim, Line
from bbs.store import Db
from bbs.store.games.scores import Entry, TableKey
from bbs.store.people.users import User
from bbs.ui import Section, Words

Opener = Callable[[Node], Awaitable[object]]
Notices = Callable[[Caller], Iterable[tuple[str, str]]]
"""Lines for the main menu, each with the key that opens it.

The menu is drawn every second for hundreds of callers, so this must neither wait nor be slow.
"""


class MenuEntry(NamedTuple):
    """A key on the main menu. One with no label is not listed, and is for a notice to point to."""

    key: str
    label: str
    open: Opener
    is_on: Callable[[], bool] = lambda: True
    """Asked again after each reload."""


@dataclass(frozen=True)
class MenuItems:
    """What the layers above put on the main menu."""

    entries: Sequence[MenuEntry]
    notices: Sequence[Notices]
    """What waits for the caller."""
    activity: Sequence[Notices]
    """What waits for nobody. These take turns in whatever room is left."""
    console: Opener


class ScorePages(NamedTuple):
    """The hiscores."""

    open: Callable[[Node, TableKey], Awaitable[None]]
    """On that table, or on its door's first if its name is empty."""
    replay: Callable[[Node, TableKey, Entry], Awaitable[None]]
    """Raises Refused if the result has no replay, or the caller may not see it."""


class ReplayPlayer(NamedTuple):
    """Plays any recording back, with pause, speed and seek."""

    play: Callable[[Node, Tape, str], Awaitable[None]]
    """The last argument is the handle of whoever played."""


class MemberCards(NamedTuple):
    """The cards of members and bots."""

    open: Callable[[Node, str], Awaitable[None]]
    """By handle. Raises Refused if there is none."""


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
        """Whether the viewer's own card has this key, or else whether another's does."""
        if self.own_only:
            return is_own
        return self.on_own_card or not is_own


class MessageWriter(NamedTuple):
    """What callers know as letters."""

    write: Callable[[Node, str], Awaitable[None]]
    """To the member with that handle."""


class LeaguePage(NamedTuple):
    """The league of boards."""

    open: Opener


class WeekPage(NamedTuple):
    """The week's standings."""

    open: Opener


class ReigningChampion(NamedTuple):
    """Who won last week, for the welcome screen and the site."""

    words: Callable[[], Words]
    """Empty if nobody did."""


class GameSender(NamedTuple):
    """Games that members dare each other to beat."""

    send: Callable[[Node, TableKey], Awaitable[None]]
    """Offers to send the latest game on that table, or any in its door if its name is empty."""
    sendable: Callable[[Db, int], set[TableKey]]
    """The tables on which that member has a game that could be sent now."""


class PostPages(NamedTuple):
    """Games by post."""

    open: Callable[[Node, Door, Callable[[Play], Awaitable[None]]], Awaitable[None]]
    """The caller's games in that door. The last argument takes them into one."""


class Glance(NamedTuple):
    """The caller's day, in a few words."""

    summary: str
    dailies: Mapping[str, tuple[str, bool]]
    """By door: how its challenge stands, and whether it is still to be played."""


class GlanceAtToday(NamedTuple):
    """What the main menu says of the day. It must be as quick as `Notices`."""

    of: Callable[[Caller], Glance]
    to_share: Callable[[Caller], Awaitable[str]]
    """A few lines to paste elsewhere, or "" if there is nothing to tell. This one may wait."""


class HappeningsPanel(NamedTuple):
    """What has happened, for the site."""

    headlines: Callable[[], Section]
    latest: Callable[[int], Awaitable[Section]]
    """At most that many."""


class NewsPanel(NamedTuple):
    """The sysop's news, for the site."""

    read: Callable[[], Awaitable[Section | None]]


class UploadHost(ABC):
    """Takes what members make for doors, and hands out what is approved."""

    @abstractmethod
    async def library(self, kind: UploadKind) -> Sequence[Upload]:
        """The approved uploads, oldest first."""

    @abstractmethod
    async def submit(self, kind: UploadKind, member_id: int | None, data: bytes) -> str:
        """Check `data`, queue it for review and return a line that says so. Raises Refused."""

    @abstractmethod
    async def upload(self, node: Node, kind: UploadKind) -> None:
        """Open the page on which a member sends a file."""

    @abstractmethod
    async def download(self, node: Node, kind: UploadKind, title: str) -> None:
        """Send the caller the public text of a stock or approved item."""

    @abstractmethod
    def drop_box(self, member_id: int) -> DropBox:
        """Where that member's files go, by scp or sftp."""


class VisitorHost(ABC):
    """Looks after callers who come through other boards."""

    @abstractmethod
    async def identify(self, line: Line, claim: Claim) -> User | None:
        """The visitor, or None if the line is no listed board's. Raises Barred."""

    @abstractmethod
    def check_room(self, tag: str) -> Node | None:
        """Raise Barred if that board has all its nodes. Returns a held one that must go."""


class BoardNeeds:
    """What the board itself needs of features. The first four are the kit's promises to doors."""

    scores: ScorePages
    dares: GameSender
    games_by_post: PostPages
    uploads: UploadHost
    visitors: VisitorHost | None
    today: GlanceAtToday | None
    happenings: HappeningsPanel | None
    champion: ReigningChampion | None
