"""A lasting world: a place of a door's where members own things, and which goes on overnight.

The door has the rules, and the board has the books. A rule is a plain function that takes a `Book`,
and the `Keeper` runs it as one transaction: all that it changes, pays and tells is kept, or none.
It runs on the database's thread, so it must be quick and must touch nothing but its book.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, Protocol, TypeVar

from bbs.ansi import Screen
from bbs.doors.kit.house import Bot
from bbs.doors.kit.medals import Medal
from bbs.doors.kit.visit import Upgrade, Visit
from bbs.ui import Content

S = TypeVar("S")
T = TypeVar("T")

OnFrame = Callable[[Screen, float], None]
"""Takes a screen, and the seconds for which it is shown."""


@dataclass(eq=False)
class Resident(Generic[S]):
    """A member or a bot who lives in a world. Change `state` freely, and nothing else."""

    id: int
    """Never given to anybody else. Store this, since a name can change."""
    name: str
    bot: Bot | None
    moved_in: date
    last_call: date | None
    """To the board. None for a bot, and for a member who is locked out."""
    balance: int
    """Below zero only if a medal was struck after its pay was spent."""
    trophies: int
    state: S

    @property
    def money(self) -> int:
        """What they can spend or lose."""
        return max(0, self.balance)


@dataclass(frozen=True, kw_only=True)
class News:
    """For the main menu, the list of happenings and the night's bulletin."""

    text: str
    """One line, in which {who} and {whom} stand for the two residents."""
    weight: int = 1
    """From 1, for the everyday, to 3, for the front page."""
    banner: str = ""
    """At most nine characters. With one, it is a story of its own in the bulletin."""
    detail: str = ""
    """A sentence or two under that story's headline. It may have {who} and {whom} too."""


class Book(Protocol[S]):
    """A world, inside one transaction. A resident is the same object however it is found."""

    @property
    def today(self) -> date:
        """In the board's time zone."""

    @property
    def now(self) -> int:
        """In seconds since 1970."""

    def resident(self, resident_id: int) -> Resident[S] | None:
        """None if they have gone, as a deleted member has."""

    def bots(self) -> list[Resident[S]]:
        """In the order of the world's `bots`. There are none if the sysop has the house off."""

    def members(
        self, limit: int, *, near: int | None = None, called_since: date | None = None
    ) -> list[Resident[S]]:
        """At most 500: the richest first, or else those whose worth is nearest to `near`."""

    def barred(self, resident: Resident[S]) -> frozenset[int]:
        """Those with whom no money may move: they share an address, or one has muted the other."""

    def pay(
        self, payer: Resident[S] | None, payee: Resident[S] | None, amount: int, reason: str
    ) -> None:
        """Move money, and enter it in the ledger. None is the outside, such as a shop.

        Raises Refused if the payer has too little, or the two are barred.
        """

    def tell(self, resident: Resident[S], text: str, about: Resident[S] | None = None) -> None:
        """Put a line on a member's doormat, beside the world's key. It goes if `about` does."""

    def announce(self, news: News, who: Resident[S], whom: Resident[S] | None = None) -> None:
        """Tell the whole board."""

    def new_replay(self, one: Resident[S], other: Resident[S]) -> int:
        """The number for a replay that only these two may see. It is kept for ten days."""

    def set_public(self, replay: int, is_public: bool) -> None:
        """Let everybody see a replay, or again only its two residents."""


class Keeper(Protocol[S]):
    """The board's side of a world."""

    @property
    def seed(self) -> int:
        """New at every reading."""

    async def read(self, rule: Callable[[Book[S]], T]) -> T:
        """Run a rule that changes nothing."""

    async def change(self, rule: Callable[[Book[S]], T]) -> T:
        """Run a rule, and commit. Raises Refused, with nothing kept, if it or the disk does."""

    def insist(self, rule: Callable[[Book[S]], object]) -> None:
        """Queue a rule that can't be asked for again, such as a game's outcome.

        It outlives the call, waits out a full disk, and runs before any later `change`.
        """

    def recording(self, replay: int, *, resumed: bool = False) -> AbstractContextManager[OnFrame]:
        """Takes a replay's frames: from its start, or after those that it has."""


class Stay(Keeper[S], Protocol[S]):
    """One caller in a world. Nobody can watch them there."""

    @property
    def resident_id(self) -> int | None:
        """None for a guest, who may only look."""

    async def watch(self, replay: int, handle: str) -> None:
        """Play a replay of `handle`'s. Raises Refused if it has gone, or is private to others."""


@dataclass(frozen=True)
class Postcard:
    """How a world looks to anybody, on the site."""

    picture: Screen
    words: str
    """They stand for the picture."""
    content: Content


@dataclass(frozen=True, kw_only=True)
class World(Generic[S]):
    """A door's `world`. A member moves in at their first visit, or their first daily medal."""

    name: str
    """Lower-case letters and `-`. It is stored, and is the site's /NAME and [board]'s switch."""
    title: str
    """For the main menu, in at most 16 characters."""
    key: str
    """On the main menu: K, F, I or Z."""
    state: type[S]
    """What is kept for each resident: a dataclass that msgspec can encode in 64 KiB."""
    new: Callable[[], S]
    visit: Callable[[Visit, Stay[S]], Awaitable[None]]
    version: int = 1
    upgrade: Upgrade | None = None
    value: Callable[[S], int] = lambda state: 0
    """What a resident's possessions would fetch. With their balance, that is their worth."""
    wages: Mapping[Medal, int] = field(default_factory=dict)
    """What each medal in any door's daily pays. A struck medal's pay is taken back."""
    payslip: str = ""
    """Said to whoever has just won a medal, with {medal} and {amount} filled in."""
    welcome: str = ""
    """The doormat's line for a member whom a medal has moved in."""
    bots: Sequence[Bot] = ()
    night: Callable[[Keeper[S]], Awaitable[None]] | None = None
    """Runs once a night. One that is cut short is run again, so it must do nothing twice."""
    postcard: Callable[[Book[S]], Postcard] | None = None
    """Its page on the site."""
