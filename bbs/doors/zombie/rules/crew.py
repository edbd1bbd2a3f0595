"""Who works the farm. Hands are hired in order, and the newest is the one who fights."""

from dataclasses import dataclass, field

FARMER = "Farmer McOwen"
HANDS = ("Katie Sue", "Slim Buck", "Fat Roy", "L'il Rex")
WAGE = 250

_NUMERALS = (
    (100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"),
    (1, "I"),
)  # fmt: skip


@dataclass
class Crew:
    """The farm's hands, living and buried."""

    hands: int = 0
    buried: list[int] = field(default_factory=lambda: [0] * len(HANDS))
    """How many of each hand's family the zombies have had."""

    @property
    def size(self) -> int:
        """The people on the farm, McOwen included."""
        return self.hands + 1

    @property
    def full(self) -> bool:
        """Whether every hand has been hired."""
        return self.hands == len(HANDS)

    @property
    def newest(self) -> str:
        """The name of whoever fights next: the newest hand, or the farmer."""
        return self.name(self.hands - 1) if self.hands else FARMER

    def name(self, place: int) -> str:
        """Who fills that place now, or would if hired."""
        lost = self.buried[place]
        return f"{HANDS[place]} {_roman(lost + 1)}" if lost else HANDS[place]

    def bury_newest(self) -> None:
        """Loses the newest hand."""
        self.hands -= 1
        self.buried[self.hands] += 1


def _roman(number: int) -> str:
    written = ""
    for worth, letters in _NUMERALS:
        times, number = divmod(number, worth)
        written += letters * times
    return written
