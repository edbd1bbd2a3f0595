"""What the board gives a door that one caller plays."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Protocol, TypeVar

from bbs.ansi import Key
from bbs.doors.kit.duels import Rival, Trace
from bbs.doors.kit.feats import Badge
from bbs.doors.kit.scores import Goal, Spread, Standing, Table
from bbs.doors.kit.stage import Session
from bbs.doors.kit.uploads import Upload, UploadKind

T = TypeVar("T")

Upgrade = Callable[[int, Any], Any]
"""Takes an older save's version and its decoded JSON, and returns today's JSON."""


@dataclass(frozen=True)
class Tick:
    """The game's clock has moved on by one step."""


class Visit(Session, Protocol):
    """One caller in one door.

    Ctrl+X, a hang-up and a shutdown raise through whatever the door is waiting on, and the
    board saves. While a line is down the clock stops, until the caller is back and presses a key.
    """

    @property
    def handle(self) -> str:
        """The caller's name on the board."""

    @property
    def member_id(self) -> int | None:
        """None for a guest, whose saves last as long as the call."""

    @property
    def security_level(self) -> int:
        """From 0 to 255: what the sysop has given this member, or else the usual level."""

    @property
    def calls(self) -> int:
        """How often this caller has called, counting this call."""

    @property
    def last_call(self) -> datetime | None:
        """The call before this one, in UTC."""

    @property
    def node(self) -> int:
        """The number of the caller's node."""

    @property
    def node_in_door(self) -> int:
        """In a door with a cap, the lowest number that was free as the caller came in.

        In any other it is `node`.
        """

    async def door_name(self) -> str:
        """What to call the caller in another program's files, or on another server.

        A member's never changes, and is never given to anybody else. It may hold spaces and dots.
        """

    @property
    def minutes_left(self) -> int | None:
        """None where the sysop sets no daily limit, on the board or in this door."""

    def note_failure(self) -> None:
        """For the sysop's list of visits: something went wrong, which the door has handled."""

    def note_time_up(self) -> None:
        """For the same list: the door is ending the visit because of its own limit on time."""

    @property
    def seed(self) -> int:
        """New at every reading, except in a daily challenge or a duel, where it is fixed."""

    @property
    def daily(self) -> date | None:
        """The day, if this is its challenge. Saves and results are then kept apart."""

    @property
    def rival(self) -> Rival | None:
        """The game to beat, in a duel. Saves are then kept apart, and no result enters a table."""

    @property
    def games_played(self) -> int:
        """How many results this caller has in this door, counted up to 100."""

    def award(self, badge: Badge) -> None:
        """Give one of the door's `badges`. The board tells the caller, if it is new to them."""

    def announce(self, text: str, *, weight: int = 1) -> None:
        """Tell the board of a happening, in a line where {who} stands for the caller.

        `weight` runs from 1, for the everyday, to 3, for the front page.
        """

    def pace(self, ticks_per_second: float) -> None:
        """Set the game's clock going, or stop it with 0."""

    def events(self) -> AsyncIterator[Key | Tick]:
        """Keys as they come, and ticks at the pace set."""

    def show(self) -> None:
        """Send a frame now, for drawing that no event caused."""

    async def resume(
        self,
        kind: type[T],
        new: Callable[[], T],
        *,
        slot: str = "game",
        version: int = 1,
        upgrade: Upgrade | None = None,
    ) -> T:
        """The game saved in `slot`, or a new one. `kind` is a dataclass that msgspec can encode.

        The board saves that very object at `save` and on every exit but a crash, until `finish`.
        """

    async def remember(
        self,
        kind: type[T],
        new: Callable[[], T],
        *,
        slot: str,
        version: int = 1,
        upgrade: Upgrade | None = None,
    ) -> T:
        """Like `resume`, for what outlives a game: `finish` leaves it alone."""

    async def save(self) -> None:
        """Commit all that was resumed or remembered. If that fails, the caller is told."""

    async def finish(
        self,
        table: Table,
        score: int | None,
        second: int = 0,
        *,
        variant: str = "",
        trace: Trace | None = None,
        hint: str = "",
    ) -> Standing | None:
        """Store the result, if there is one, and delete the resumed game, in one transaction.

        Returns the member's standing afterwards. When the door returns, the board shows the table.
        With a `trace`, a result on a table of the door's `duels` can be sent to another member.
        A result below bronze is shown with the `hint`, a sentence on what would have done better.
        """

    def goal(self, table: Table, variant: str = "") -> Goal:
        """The marks that this game is played for: in a daily the day's, and in a duel none."""

    async def send_game(self) -> None:
        """Let the caller send their latest result that has a trace to a member."""

    def attempt(self, table: Table, variant: str = "") -> AbstractContextManager[None]:
        """Mark one try at a variant, so that its replay starts here.

        A door with a `spoilers` table can be watched only inside this.
        """

    async def leaders(self, table: Table, variant: str = "") -> Sequence[Standing]:
        """The all-time top 15."""

    async def spread(self, table: Table, variant: str = "") -> Spread:
        """Of every member's best, for a histogram."""

    async def show_scores(self, table: Table, variant: str = "") -> None:
        """Open the board's hiscore screen, which offers a guest sign-up to keep a result."""

    async def join_match(self) -> None:
        """Join company or open a match, as Enter does in a door that has no `play`."""

    async def library(self, kind: UploadKind) -> Sequence[Upload]:
        """The approved uploads, oldest first."""

    async def submit(self, kind: UploadKind, text: str) -> str:
        """Check `text`, queue it for review and return a line that says so. Raises Refused."""

    async def upload(self, kind: UploadKind) -> None:
        """Open the board's screen for pasting or sending a file, and for earlier uploads' fate."""

    async def download(self, kind: UploadKind, title: str) -> None:
        """Send the public text of a stock or approved item by ZMODEM."""
