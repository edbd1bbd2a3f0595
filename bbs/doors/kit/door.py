"""How a door describes itself. The `bbs.doors` entry-point group names one `Door` each."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Protocol, TypeVar

from bbs.ansi import Sound
from bbs.doors.kit.feats import Badge
from bbs.doors.kit.house import BotPlay, House
from bbs.doors.kit.match import MatchRules
from bbs.doors.kit.medals import Marks
from bbs.doors.kit.post import PostRules
from bbs.doors.kit.scores import Table
from bbs.doors.kit.uploads import UploadKind
from bbs.doors.kit.visit import Visit
from bbs.doors.kit.world import World
from bbs.runtime.slices import Work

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
class About:
    """How the title screen lists a way to play."""

    name: str
    """At most 12 characters."""
    text: str
    """What it is, in at most 48 characters."""
    length: str = ""
    """How long it takes, in at most 8 characters, such as "5 min"."""


@dataclass(frozen=True)
class Mode:
    """Another way to play, on the title screen. The board keeps the keys H, L, Q and Y."""

    key: str
    label: str
    play: Play
    watchable: bool = True
    """False for what isn't play, such as an editor. Nobody can watch it, and it has no replay."""
    about: About | None = None
    needs_screen: bool | None = None
    """As the door's, which None follows."""


@dataclass(frozen=True)
class Daily:
    """A daily challenge: `play` runs on the day's seed, and its result on `table` counts."""

    table: Table
    play: Play
    house: BotPlay | None = None
    """How the door's bots play it."""
    replaces: "Daily | Rota | None" = None
    """The rules before these. A day that has a try under them keeps them."""
    title: str = ""
    """At most 24 characters. It is published days ahead, so it must give nothing away."""
    brief: str = ""
    """What to do, in one line of at most 70 characters."""
    length: str = ""
    """As `About.length`."""
    keys: Sequence[tuple[str, str]] = ()
    """At most six keys, each with what it does. They are shown before the try is used."""
    marks: Callable[[int], Work[Marks]] | None = None
    """Works out the marks from the day's seed. Without it, they are the table's."""
    help: Sequence[str] = ()
    """The pages to read before the try is used, where the door's own start with another game."""
    needs_screen: bool | None = None
    """As the door's, which None follows."""

    def on(self, day: date) -> "Daily":
        """That day's challenge, which is this one every day."""
        return self


@dataclass(frozen=True)
class Rota:
    """A different daily challenge each day."""

    on: Callable[[date], Daily]
    """Quick, and the same for a date for ever: to change it, make a new rota that replaces this."""
    replaces: "Daily | Rota | None" = None
    """As a daily's. That of a challenge which `on` returns is ignored."""


@dataclass(frozen=True)
class Duel:
    """Results on `table` that have a `Trace` can be sent to a member, for whom `play` runs."""

    table: Table
    play: Play
    needs_screen: bool | None = None
    """As the door's, which None follows."""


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
    photo: tuple[int, int] | None = None
    """The column and row in `art` of the 30x11 cells that the bulletin prints beside its news."""
    help: Sequence[str] = ()
    """Pages of markup, each at most 76 columns by 21 lines."""
    position: int = 100
    """Lower comes first on the menu."""
    play: Play | None = None
    """What Enter does on the title screen. A door with `matches` needs none."""
    about: About | None = None
    """How the title screen lists what Enter does."""
    modes: Sequence[Mode] = ()
    matches: MatchRules | None = None
    post: PostRules[Any] | None = None
    tables: Sequence[Table] = ()
    daily: Daily | Rota | None = None
    badges: Sequence[Badge] = ()
    house: House | None = None
    duels: Sequence[Duel] = ()
    uploads: Sequence[UploadKind] = ()
    world: World[Any] | None = None
    configure: "Callable[[Setup], Door] | None" = None
    """Returns the door as this board has set it up. Raising Refused stops the start."""
    admission: Admission = Admission()
    raw: bool = False
    """No title screen, all 24 rows, and every key but Ctrl+X pressed twice."""
    watchable: bool = True
    """False if its screen may show something private. Nobody can then watch it or replay it."""
    needs_screen: bool = False
    """True of a game in real time. Callers in plain text are told so, before anything is used up.

    It covers `play`, the matches, and each mode, daily and duel that doesn't say otherwise.
    """
    tune: Sound | None = None
    """A few seconds of music for the title screen."""

    def screen_needed_by(self, way: Mode | Daily | Duel) -> bool:
        """Whether this way to play is closed to callers in plain text."""
        return self.needs_screen if way.needs_screen is None else way.needs_screen

    def dailies_on(self, day: date) -> list[Daily]:
        """That day's challenge under each of the rules that the door has had, the oldest first."""
        editions: list[Daily] = []
        rules = self.daily
        while rules:
            editions.insert(0, rules.on(day))
            rules = rules.replaces
        return editions
