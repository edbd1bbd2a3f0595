"""Where the Full and Classic games differ."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """What differs between the manual's versions of the game."""

    name: str
    """Stored with scores as their variant, so it never changes."""
    most_waiters: int
    second_guest: bool
    """Whether another guest may follow one who scored."""
    one_country_points: int
    hands_shrink: bool
    swaps: bool
    closes_at: int | None
    """The game ends once no more than this many wait outside."""
    guest_penalty: int
    free_guest_penalty: int


FULL = RuleSet(
    name="Full",
    most_waiters=4,
    second_guest=True,
    one_country_points=8,
    hands_shrink=True,
    swaps=True,
    closes_at=4,
    guest_penalty=5,
    free_guest_penalty=10,
)
CLASSIC = RuleSet(
    name="Classic",
    most_waiters=2,
    second_guest=False,
    one_country_points=4,
    hands_shrink=False,
    swaps=False,
    closes_at=None,
    guest_penalty=0,
    free_guest_penalty=0,
)
RULE_SETS = {rules.name: rules for rules in (FULL, CLASSIC)}
