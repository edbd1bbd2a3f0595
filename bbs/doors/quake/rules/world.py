"""Everything in one match: its players, their money, and what lies about or flies."""

from dataclasses import dataclass, field

from bbs.doors.kit import Dice
from bbs.doors.quake.rules.events import Event
from bbs.doors.quake.rules.level import Level
from bbs.doors.quake.rules.pieces import (
    Backpack,
    Cashbox,
    Coin,
    Ledger,
    Missile,
    Player,
    Spot,
    Team,
)
from bbs.doors.quake.rules.ruleset import Ruleset


@dataclass(slots=True, eq=False)
class World:
    """The whole state of a match."""

    level: Level
    rules: Ruleset
    dice: Dice
    now: int = 0
    over: bool = False
    players: list[Player] = field(default_factory=list)
    spots: dict[int, Spot] = field(default_factory=dict)
    coins: dict[int, list[Coin]] = field(default_factory=dict)
    backpacks: dict[int, list[Backpack]] = field(default_factory=dict)
    missiles: list[Missile] = field(default_factory=list)
    lit_until: dict[int, int] = field(default_factory=dict)
    """For each dark tile that a rocket has lit."""
    ledger: Ledger = field(default_factory=Ledger)
    events: list[Event] = field(default_factory=list)
    """What has happened since the last step ended."""

    def living(self) -> list[Player]:
        """The players who are alive."""
        return [player for player in self.players if player.alive]

    def boxes(self) -> list[Cashbox]:
        """The cashboxes that have been put down."""
        return [player.box for player in self.players if player.box]

    def members(self, team: Team) -> list[Player]:
        """A team's players, present or not."""
        return [player for player in self.players if player.team is team]

    def team_score(self, team: Team) -> int:
        """The money of a whole team."""
        return sum(player.score for player in self.members(team))

    def ranking(self) -> list[Player]:
        """The players, richest first."""
        return sorted(self.players, key=lambda player: -player.score)
