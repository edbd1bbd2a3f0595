"""What follows a game: for a result below bronze a hint and another try, and then the table."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.board.pages import Company, Page
from bbs.board.pages.medal_words import marks_words
from bbs.doors.kit import Goal
from bbs.store.games.scores import TableKey
from bbs.ui import Binding, Choice, Choices, Content, Layer, Paragraph, Section, Tone

_USUAL_HINT = "The help, under ?, says what scores."


@dataclass(frozen=True)
class Ending:
    """A result that the caller has yet to see on its table."""

    key: TableKey
    goal: Goal
    score: int
    hint: str = ""

    @property
    def falls_short(self) -> bool:
        """Whether it is one game's, and below bronze."""
        return self.goal.falls_short(self.score) and not self.goal.table.cumulative


@dataclass
class ShortfallPage(Page[Company]):
    """How far off bronze the game was, and what would have done better."""

    ending: Ending
    layer = Layer.WINDOW
    back = ""
    tries_again = False

    @override
    def content(self) -> Content:
        goal = self.ending.goal
        score = self.ending.score
        gap = Paragraph("")
        usual_hint = "The game's help says what scores." if self.is_html else _USUAL_HINT
        blocks = [
            Paragraph(f"You scored {goal.table.figure(score)}: {goal.target(score)}.", Tone.STRONG),
            Paragraph(marks_words(goal)),
            gap,
            Paragraph(self.ending.hint or goal.table.hint or usual_hint, Tone.GOOD),
            gap,
            Choices([Choice(each.label, each.names[0]) for each in self.bindings()]),
        ]
        return [Section("No medal this time", blocks)]

    @override
    def bindings(self) -> list[Binding]:
        again = [] if self.ending.key.day else [Binding("r", "try again", self._try_again)]
        onward = "the hiscores" if self.is_lines else "the table"
        return [*again, Binding("enter esc q", onward, self.close)]

    def _try_again(self) -> None:
        self.tries_again = True
        self.close()
