"""How a door describes itself. The `bbs.doors` entry-point group names one `Door` each."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from bbs.ansi import Sound
from bbs.doors.kit.feats import Badge
from bbs.doors.kit.house import BotPlay, House
from bbs.doors.kit.match import MatchRules
from bbs.doors.kit.post import PostRules
from bbs.doors.kit.scores import Table
from bbs.doors.kit.uploads import UploadKind
from bbs.doors.kit.visit import Visit

T = TypeVar("T")

Play = Callable[[Visit], Awaitable[None]]


class Setup(Protocol):
    """What the sysop has arranged for one door."""

    @property
    def folder(self) -> Path:
        """`doors/NAME` in the board's folder, for files the sysop adds. It may not exist."""

    def settings(self, kind: type[T]) -> T:
        """The `[doors.NAME]` table of bbs.toml as `kind`, a dataclass. Mistakes stop the start."""

    def complain(self, problem: str) -> None:
        """Report something that was left out. It is logged, and fails `bbs check`."""


@dataclass(frozen=True)
class Mode:
    """Another way to play, on the title screen. The board keeps the keys H, L, Q and Y."""

    key: str
    label: str
    play: Play
    watchable: bool = True
    """False for what isn't play, such as an editor. Nobody can watch it, and it has no replay."""


@dataclass(frozen=True)
class Daily:
    """A daily challenge: `play` runs on the day's seed, and its result on `table` counts."""

    table: Table
    play: Play
    house: BotPlay | None = None
    """How the door's bots play it."""
    replaces: "Daily | None" = None
    """The rules before these. A day that has a try under them keeps them."""

    @property
    def editions(self) -> "list[Daily]":
        """The oldest first, and this one last."""
        return [*(self.replaces.editions if self.replaces else ()), self]


@dataclass(frozen=True)
class Duel:
    """Results on `table` that have a `Trace` can be sent to a member, for whom `play` runs."""

    table: Table
    play: Play


@dataclass(frozen=True, kw_only=True)
class Admission:
    """Who may come in."""

    guests: bool = True
    nodes: int | None = None
    """The most callers that it can bear at once, whatever the sysop's cap."""
    minutes: int | None = None
    """The longest that a visit lasts, which is told to callers who find it full."""


@dataclass(frozen=True, kw_only=True)
class Door:
    """All that the board knows of a game."""

    name: str
    """Lower-case letters, digits and `-`. Stored with saves and scores, so it never changes."""
    title: str
    blurb: str = ""
    """One line for the main menu, of at most 40 characters."""
    credit: str = ""
    """The title screen's last line."""
    art: Path | None = None
    """A .pic or .ans file of 80x22 cells. Without one, the title is set in block letters."""
    help: Sequence[str] = ()
    """Pages of markup, each at most 76 columns by 21 lines."""
    position: int = 100
    """Lower comes first on the menu."""
    play: Play | None = None
    """What Enter does on the title screen. A door with `matches` needs none."""
    modes: Sequence[Mode] = ()
    matches: MatchRules | None = None
    post: PostRules[Any] | None = None
    tables: Sequence[Table] = ()
    daily: Daily | None = None
    badges: Sequence[Badge] = ()
    house: House | None = None
    duels: Sequence[Duel] = ()
    uploads: Sequence[UploadKind] = ()
    configure: "Callable[[Setup], Door] | None" = None
    """Returns the door as this board has set it up. Raising Refused stops the start."""
    admission: Admission = Admission()
    raw: bool = False
    """No title screen, all 24 rows, and every key but Ctrl+X pressed twice."""
    watchable: bool = True
    """False if its screen may show something private. Nobody can then watch it or replay it."""
    tune: Sound | None = None
    """A few seconds of music for the title screen."""
