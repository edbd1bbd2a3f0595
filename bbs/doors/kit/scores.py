"""What a door says about its score tables, and what it hears back."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Table:
    """A kind of score table. The board keeps one for each variant: a map, track or rule set."""

    name: str
    """Stored with every result, so it never changes."""
    title: str
    unit: str = "points"
    """In the plural. It follows the score, except that "$" leads it."""
    tiebreak: str = ""
    """The unit of a second number that settles ties, if there is one."""
    low_wins: bool = False
    rating: bool = False
    """An Elo ladder, fed by `Match.rate`."""
    spoilers: bool = False
    """Only those with a result on a variant may watch it played or replayed."""
    closed: bool = False
    """Its rules are no longer played. It is listed as closed, wherever it has results."""
    record: str = ""
    """How a new record is announced, with {who}, {score} and perhaps {variant}."""
    rated_turns: int = 0
    """On a ladder: a game that a player leaves with fewer turns played is not rated."""

    def order(self, score: int, second: int = 0) -> tuple[int, int]:
        """A key that sorts results, the best first. The second number settles a tie."""
        return (score, second) if self.low_wins else (-score, -second)

    def describe(self, score: int, second: int = 0) -> str:
        """A result in words, with its units and any tiebreak."""
        if self.unit == "$":
            text = f"{'-' if score < 0 else ''}${abs(score):,}"
        else:
            text = _measure(score, self.unit)
        return f"{text}, {_measure(second, self.tiebreak)}" if self.tiebreak else text


def _measure(number: int, unit: str) -> str:
    # Only a plural that is plainly its noun and an s: not "tries", "boxes" or "ms".
    singular = number == 1 and len(unit) > 2 and not unit.endswith(("ies", "xes", "hes", "ses"))
    return f"{number:,} {unit.removesuffix('s') if singular else unit}".rstrip()


@dataclass(frozen=True)
class Standing:
    """A member's best result on a table."""

    rank: int
    handle: str
    score: int
    second: int


@dataclass(frozen=True)
class Spread:
    """How many members' bests on a table have each score, and each second number."""

    scores: Mapping[int, int]
    seconds: Mapping[int, int]
