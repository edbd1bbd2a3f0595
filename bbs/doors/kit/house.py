"""The house: a door's named bots, which put scores on a quiet board by really playing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum

from bbs.ansi import Screen
from bbs.doors.kit.scores import Table
from bbs.runtime.slices import Work

MAX_BOT_NAME = 16


class Level(IntEnum):
    """How well a bot plays."""

    EASY = 1
    FAIR = 2
    HARD = 3


@dataclass(frozen=True)
class Bot:
    """One of a door's computer players."""

    name: str
    """Stored with its scores and rating."""
    level: Level
    about: str = ""
    """A line for its card."""

    def __post_init__(self) -> None:
        if not 0 < len(self.name) <= MAX_BOT_NAME:
            raise ValueError(f"a bot's name has 1 to {MAX_BOT_NAME} characters: {self.name!r}")


@dataclass
class BotGame:
    """One game for a bot to play, and the screen that it is seen on."""

    bot: Bot
    seed: int
    variant: str = ""
    daily: date | None = None
    screen: Screen = field(default_factory=Screen)
    on_frame: Callable[[Screen, float], None] = lambda screen, seconds: None
    """How the board takes each frame, for a replay or a watcher."""
    announced: list[tuple[str, int]] = field(default_factory=list)

    def frame(self, seconds: float) -> None:
        """`screen`, as it is now, is shown for this long."""
        self.on_frame(self.screen, seconds)

    def announce(self, text: str, *, weight: int = 1) -> None:
        """As `Visit.announce`. The board tells at most one for a game."""
        self.announced.append((text, weight))


BotPlay = Callable[[BotGame], Work[tuple[int, int] | None]]
"""Plays a whole game, and returns its score and second number, or None if it has none."""


@dataclass(frozen=True)
class HouseGame:
    """A table that the bots play on."""

    table: Table
    play: BotPlay
    variants: Sequence[str] = ("",)


@dataclass(frozen=True)
class House:
    """A door's bots. The first game is played first, and is the one that callers can watch."""

    bots: Sequence[Bot]
    games: Sequence[HouseGame]
