"""What a door says about its score tables, and what it hears back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import ge, le

from bbs.doors.kit.medals import Marks, Medal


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
    marks: Marks | Callable[[str], Marks | None] | None = None
    """What earns a medal, or a quick function from a variant to that. A ladder has none."""
    hint: str = ""
    """A sentence of advice for a result below bronze, where the game gives none of its own."""
    cumulative: bool = False
    """Its score adds up over many games, so one below bronze is no failure to try again."""

    def marks_for(self, variant: str = "") -> Marks | None:
        """As the door declares them now. Show those of `Visit.goal`, which never move."""
        return self.marks(variant) if callable(self.marks) else self.marks

    def order(self, score: int, second: int = 0) -> tuple[int, int]:
        """A key that sorts results, the best first. The second number settles a tie."""
        return (score, second) if self.low_wins else (-score, -second)

    def describe(self, score: int, second: int = 0) -> str:
        """A result in words, with its units and any tiebreak."""
        text = self.figure(score) if self.unit == "$" else _measure(score, self.unit)
        return f"{text}, {_measure(second, self.tiebreak)}" if self.tiebreak else text

    def figure(self, score: int) -> str:
        """A score alone, such as "1,405" or "$320"."""
        if self.unit == "$":
            return f"{'-' if score < 0 else ''}${abs(score):,}"
        return f"{score:,}"


@dataclass(frozen=True)
class Goal:
    """What a game is played for. With no marks, there is no medal to win or to miss."""

    table: Table
    marks: Marks | None = None

    def medal(self, score: int) -> Medal:
        """The best medal that this score earns."""
        if not (marks := self.marks):
            return Medal.NONE
        reaches = le if self.table.low_wins else ge
        if reaches(score, marks.gold):
            return Medal.GOLD
        if reaches(score, marks.silver):
            return Medal.SILVER
        return Medal.BRONZE if reaches(score, marks.bronze) else Medal.NONE

    def falls_short(self, score: int) -> bool:
        """Whether this score is below bronze, and so no record, win or news."""
        return self.marks is not None and not self.medal(score)

    def target(self, score: int) -> str:
        """Such as "132 more for silver", "2 fewer for gold" or "gold". Empty with no marks."""
        if not self.marks:
            return ""
        medal = self.medal(score)
        if medal is Medal.GOLD:
            return medal.word
        wanted = Medal(medal + 1)
        gap = self.table.figure(abs(self.marks.of(wanted) - score))
        return f"{gap} {'fewer' if self.table.low_wins else 'more'} for {wanted.word}"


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
