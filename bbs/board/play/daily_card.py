"""Says what a daily challenge is, before the one try is used."""

from collections.abc import Sequence
from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key, Pasted
from bbs.board.pages import Page
from bbs.board.pages.medal_words import marks_words
from bbs.board.play.board import Board
from bbs.board.services.marks import MarksSet
from bbs.doors.kit import Daily, Door
from bbs.store.games.scores import TableKey
from bbs.ui import (
    Binding,
    Block,
    Choice,
    Choices,
    Content,
    Layer,
    Paragraph,
    Section,
    Styled,
    Subheading,
    Tone,
    Words,
)

_WIDTH = 70


@dataclass
class DailyCard(Page[Board]):
    """Its name, its brief, its keys and its marks, and then a question."""

    door: Door
    daily: Daily
    key: TableKey
    question: str
    layer = Layer.WINDOW
    stale_after = (MarksSet,)
    back = ""
    is_accepted = False

    @override
    async def load(self) -> None:
        self.board.marks.work_out(self.key, self.daily)

    @override
    def content(self) -> Content:
        daily = self.daily
        gap = Paragraph("")
        blocks: list[Block] = []
        if daily.title:
            blocks += [Subheading(daily.title), Paragraph(daily.brief, Tone.STRONG), gap]
        if daily.keys and self.is_cells:
            widest = max(len(key) for key, _ in daily.keys)
            for key, does in daily.keys:
                blocks.append(Paragraph((Styled(key.rjust(widest), Tone.KEY), "  ", does)))
            blocks.append(gap)
        if daily.marks or daily.table.marks:
            blocks += [Paragraph(self._marks()), gap]
        buttons = Choices([Choice("yes", "y"), Choice("no", "n")])
        blocks += [Paragraph(self.question, Tone.STRONG), gap, buttons]
        return [Section(f"Daily challenge: {self.door.title}", blocks, width=_WIDTH)]

    def _marks(self) -> Words:
        goal = self.board.marks.goal(self.key, self.daily.table)
        if not goal.marks:
            return "The marks are being worked out."
        unit = "" if goal.table.unit == "$" else f" {goal.table.unit}"
        return "Medals: ", marks_words(goal), unit

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return self.daily.help or self.door.help

    @override
    def bindings(self) -> list[Binding]:
        return [Binding("y", "yes", self._accept), Binding("n esc enter", "no", self.close)]

    @override
    async def press(self, key: Key) -> None:
        if not isinstance(key, Pasted):
            await super().press(key)

    def _accept(self) -> None:
        self.is_accepted = True
        self.close()
