"""What is stored for each resident of the street."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from typing import TypeAlias

from bbs.doors.kit import Book, Resident
from bbs.doors.quake.burglary import BARE, Account, Plan


class Hand(StrEnum):
    """Who went in."""

    OWN = auto()
    HIRED = auto()
    BOT = auto()


@dataclass(frozen=True)
class Job:
    """A raid that has begun. It plays the house as it stood then."""

    replay: int
    """This also tells it from every other raid."""
    day: date
    raider_id: int
    owner_id: int
    plan: Plan
    seed: int
    prize: int
    hand: Hand
    is_revenge: bool


@dataclass(frozen=True)
class Raid:
    """One that is over. Both houses keep it."""

    replay: int
    day: date
    raider_id: int
    owner_id: int
    hand: Hand
    is_revenge: bool
    account: Account
    amount: int
    """What left the owner's box, or else what the raider left behind."""
    box: tuple[int, int]
    """The hiding place that its replay gives away."""
    fenced: int = 0
    """What the fence added to a thin take."""

    @property
    def haul(self) -> int:
        """What a getaway brought, before a burglar's half."""
        return self.amount + self.fenced


@dataclass
class House:
    """A plan, and what has lately gone on there."""

    plan: Plan = BARE
    is_taught: bool = False
    job: Job | None = None
    """The owner's own raid, until it is settled."""
    went_out_on: date | None = None
    is_reminder_due: bool = False
    """Whether the doormat has yet to tell of the raid after that one."""
    robbed_on: date | None = None
    intruder_since: int = 0
    """When the raid that is under way here began, or 0."""
    entered_on: date | None = None
    """When a member last began a raid here."""
    bot_came_on: date | None = None
    tended_on: date | None = None
    """Of a bot's house: when its owner was last paid."""
    raids: list[Raid] = field(default_factory=list)
    """By and against the owner, in the order that they ended."""
    seen: list[int] = field(default_factory=list)
    """The replays of those against the owner that they have been shown."""
    truces: dict[int, date] = field(default_factory=dict)
    """Until when each of these residents may not raid here."""


Street: TypeAlias = Book[House]
Owner: TypeAlias = Resident[House]
