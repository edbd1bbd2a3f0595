"""The rules that a server chooses, under the names that Quake's command line gives them."""

from dataclasses import dataclass
from enum import IntEnum

from bbs.doors.kit import Refused, counted


class Rule(IntEnum):
    """The bits of `temp1`."""

    BREAK_IN = 128
    DROP_WHEN_HIT = 64
    ANONYMOUS_THEFT = 32
    NO_QUAD_OR_PENTAGRAM = 16
    ANTI_GRAVITY = 8
    NO_HOOK = 4
    TEAM_BOX = 2
    HEAVY_MONEY = 1


RULE_NAMES = {
    Rule.BREAK_IN: "break into cashboxes",
    Rule.DROP_WHEN_HIT: "drop coins when hit",
    Rule.ANONYMOUS_THEFT: "anonymous thefts",
    Rule.NO_QUAD_OR_PENTAGRAM: "no Quad or Pentagram",
    Rule.ANTI_GRAVITY: "anti-gravity cashboxes",
    Rule.NO_HOOK: "no hook",
    Rule.TEAM_BOX: "one box a team",
    Rule.HEAVY_MONEY: "heavy money",
}
TEAMPLAY_NAMES = {0: "no teams", 1: "teams, no friendly fire", 2: "teams, friendly fire"}
DEATHMATCH_NAMES = {1: "weapons return in 30 seconds", 3: "weapons stay"}

_RANGES = {"temp1": 255, "teamplay": 2, "fraglimit": 100_000, "timelimit": 60}


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """Raises Refused for a value that is out of range."""

    temp1: int = 0
    teamplay: int = 0
    deathmatch: int = 1
    fraglimit: int = 0
    """Dollars, or 0 for no limit."""
    timelimit: int = 5
    """Minutes, or 0 for no limit."""

    def __post_init__(self) -> None:
        for name, most in _RANGES.items():
            if not 0 <= (value := getattr(self, name)) <= most:
                raise Refused(f"{name} must be from 0 to {most}, not {value}")
        if self.deathmatch not in DEATHMATCH_NAMES:
            raise Refused(f"deathmatch must be 1 or 3, not {self.deathmatch}")
        if not (self.timelimit or self.fraglimit):
            raise Refused("timelimit and fraglimit are both 0, so a match would never end")

    def has(self, rule: Rule) -> bool:
        """Whether one of the `temp1` flags is set."""
        return bool(self.temp1 & rule)

    @property
    def team_box(self) -> bool:
        """Whether a team shares one cashbox."""
        return bool(self.teamplay) and self.has(Rule.TEAM_BOX)

    @property
    def friendly_fire(self) -> bool:
        """Whether teammates can hurt each other."""
        return self.teamplay == 2

    @property
    def weapons_stay(self) -> bool:
        """Whether a weapon stays on its spot when it is taken."""
        return self.deathmatch == 3

    def in_words(self) -> str:
        """The goal and any special rules, for the briefing."""
        goals = []
        if self.fraglimit:
            goals.append(f"first to ${self.fraglimit:,}")
        if self.timelimit:
            goals.append(f"richest after {counted(self.timelimit, 'minute')}")
        extras = []
        if self.teamplay:
            extras.append(TEAMPLAY_NAMES[self.teamplay])
        if self.weapons_stay:
            extras.append(DEATHMATCH_NAMES[self.deathmatch])
        extras += [
            name
            for rule, name in RULE_NAMES.items()
            if (self.team_box if rule is Rule.TEAM_BOX else self.has(rule))
        ]
        rules = f"Rules: {', '.join(extras)}." if extras else "Standard rules."
        return f"{' or '.join(goals).capitalize()} wins. {rules}"
