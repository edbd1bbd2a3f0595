"""What the workbench holds: statements to tap under the track, or a few lines to listen to."""

from dataclasses import dataclass
from functools import cached_property

from bbs.ansi import Box
from bbs.doors.digibot.editing.bench import SPEEDS, Bench, State
from bbs.doors.digibot.editing.line_editor import LineEditor
from bbs.doors.digibot.puzzle import Puzzle
from bbs.doors.digibot.rules.language import count_statements
from bbs.doors.digibot.rules.runner import Score
from bbs.doors.digibot.rules.words import MOVES
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.view.bench import commentary, describe
from bbs.doors.digibot.view.medals import target
from bbs.doors.digibot.view.speech import Mood
from bbs.doors.digibot.words.track import Survey
from bbs.doors.kit import Goal, Rival, counted
from bbs.ui import (
    Choice,
    Choices,
    Content,
    Heading,
    Paragraph,
    Picture,
    Section,
    Styled,
    Tone,
    Words,
)

_MOVES = (
    *(Choice(word, command=word) for word in MOVES),
    Choice("+1", command="raise"),
    Choice("-1", command="lower"),
)
_BLOCKS = [Choice(word, command=word) for word in ("repeat", "while", "if", "else", "end", "word")]
_DELETE = Choice("delete", command="delete")
_SPEED = Choice("speed", "f6")
# As many in each state, so that none moves when the robot starts or stops.
_CONTROLS = {
    State.EDITING: (
        _DELETE,
        Choice("undo", "ctrl+z"),
        _SPEED,
        Choice("step", "f8"),
        Choice("run", "f5"),
    ),
    State.RUNNING: (
        _DELETE,
        Choice("stop", "esc"),
        _SPEED,
        Choice("step", "enter"),
        Choice("pause", "space"),
    ),
    State.PAUSED: (
        _DELETE,
        Choice("stop", "esc"),
        _SPEED,
        Choice("step", "enter"),
        Choice("go on", "space"),
    ),
}
_TONES = {Mood.SORRY: Tone.BAD, Mood.HAPPY: Tone.GOOD}
_HOW_TO_TAP = "Tap my orders. +1 and -1 change a number."
_READY = "Ready to run."
_HOW_TO_TYPE = "Type my orders, and then run. You can also type track, list, step, undo or options."


def listing(lines: LineEditor, numbers: range | None = None) -> str:
    """Those lines, or all, each after its number."""
    program = lines.lines
    shown = range(1, len(program) + 1) if numbers is None else numbers
    return "\n".join(f"{at}: {program[at - 1]}" for at in shown) or "The program is empty."


@dataclass
class BenchWords:
    """The facts of the workbench's screen."""

    puzzle: Puzzle
    bench: Bench
    lines: LineEditor
    goal: Goal
    rival: Rival | None

    def survey(self) -> Survey:
        """Of the track as the run has left it."""
        return Survey(self.bench.world, self.puzzle.chalk)

    def to_tap(self, track_area: Box, best: Score | None, *, hinted: bool) -> Content:
        """The track, the program, and the statements that can be added."""
        mood, remark = commentary(
            self.bench, _HOW_TO_TAP, f"{_READY} Speed: {SPEEDS[self.bench.speed].name}."
        )
        rows = _MOVES, _BLOCKS, _CONTROLS[self.bench.state]
        blocks = (
            Picture(f"{self.puzzle.caption}. {self._setting}", area=track_area),
            Paragraph(remark, _TONES.get(mood, Tone.STRONG), look="status"),
            self._program(),
            Paragraph(self.tally(best, hinted=hinted), look="facts"),
            Section("", [Choices(row, look="row") for row in rows], look="keypad"),
        )
        return [Section("", blocks, look="workbench")]

    def to_read(self, best: Score | None, *, hinted: bool) -> Content:
        """Only the first lines are given unasked, and they never change."""
        work = Paragraph(listing(self.lines)), Paragraph(self.tally(best, hinted=hinted))
        return [
            Heading(self.puzzle.caption),
            Paragraph(self.puzzle.track.description),
            Paragraph(self._setting),
            Paragraph(_HOW_TO_TYPE),
            Section("Program", work, on_request=True),
        ]

    def outcome(self) -> str:
        """How a run or a step has turned out."""
        bench = self.bench
        _, remark = commentary(bench, "The program is empty.", _READY)
        if bench.state is State.PAUSED:
            remark = f"Line {self._line_in_hand()}: {remark}"
        is_on_its_way = bench.run and not bench.run.won and not bench.world.fallen
        return f"{remark} {self.survey().robot()}" if is_on_its_way else remark

    def tally(self, best: Score | None, *, hinted: bool) -> str:
        """The program's size, and what it is measured against."""
        statements = count_statements(self.bench.editor.text)
        aim = target(self.goal, statements)
        facts = [counted(statements, "statement") + (f": {aim}" if aim else "")]
        if self.puzzle.par:
            facts.append(f"Par {self.puzzle.par}")
        if best:
            facts.append(f"Your best {best.statements}")
        if rival := self.rival:
            facts.append(f"To beat: {describe(Score(rival.score, rival.second))}")
        if hinted:
            facts.append("With hints: no score")
        return ". ".join(facts) + "."

    @cached_property
    def _setting(self) -> str:
        start = Survey(World(self.puzzle.track))
        return f"{start.summary()} {start.robot()}"

    def _program(self) -> Choices:
        """A line is tapped to have statements go after it."""
        in_hand = self._line_in_hand()
        chosen = self.lines.current if self.bench.state is State.EDITING else in_hand
        rows = [Choice("start", chosen=chosen == 0, command="after 0")]
        for number, line in enumerate(self.lines.lines, 1):
            label: Words = Styled(f"{number} ", Tone.FAINT), line
            if self.bench.mistake and number == in_hand:
                label = Styled((label, " !"), Tone.BAD)
            rows.append(Choice(label, chosen=number == chosen, command=f"after {number}"))
        return Choices(rows, look="chips")

    def _line_in_hand(self) -> int:
        """The line that is wrong, or is being obeyed. 0 if there is none."""
        bench = self.bench
        if bench.mistake:
            return bench.mistake.line or 0
        if bench.run and bench.run.beat:
            return bench.editor.text.count("\n", 0, bench.run.beat.instruction.start) + 1
        return 0
