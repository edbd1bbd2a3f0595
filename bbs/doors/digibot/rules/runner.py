"""Runs a program on a track, one visible beat at a time."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from bbs.doors.digibot.rules.language import Instruction, Mistake, Op, Program
from bbs.doors.digibot.rules.track import Track
from bbs.doors.digibot.rules.world import Happening, World
from bbs.doors.kit import Work

MAX_STEPS = 10_000
MAX_EVALUATED = 100_000
DEEPEST_CALLS = 100

_BEATS_PER_SLICE = 200
_ACTIONS: dict[Op, Callable[[World], list[Happening]]] = {
    Op.FORWARD: World.forward,
    Op.BACK: World.back,
    Op.LEFT: lambda world: world.turn(-1),
    Op.RIGHT: lambda world: world.turn(1),
}


class Score(NamedTuple):
    """Lower is better, in this order."""

    statements: int
    steps: int


class Beat(NamedTuple):
    """One thing to show: a step, a test, a call or the start of a round."""

    instruction: Instruction
    happenings: Sequence[Happening] = ()
    round: int = 1
    """Which of the instruction's `count` squares or rounds this is."""
    sensed: bool = False
    """What a test found, before any `not`."""


class Run:
    """A program part-way through a track."""

    def __init__(self, track: Track, program: Program) -> None:
        self.program = program
        self.world = World(track)
        self.steps = 0
        self.deepest = 0
        """The most calls that have been nested."""
        self.won = False
        self.failure: Mistake | None = None
        self.beat: Beat | None = None
        self._evaluated = 0
        self._returns: list[int] = []
        self._rounds: list[int] = []
        self._beats = self._execute()

    @property
    def over(self) -> bool:
        """Whether the robot has won or failed."""
        return self.won or self.failure is not None

    @property
    def score(self) -> Score:
        """The program's statements, and the steps taken so far."""
        return Score(self.program.statements, self.steps)

    def advance(self) -> Sequence[Happening]:
        """Go on by one beat, unless the run is over."""
        if self.over:
            return ()
        try:
            beat = self.beat = next(self._beats)
        except Mistake as failure:
            self.failure = failure
            return ()
        self.won = Happening.ARRIVED in beat.happenings
        if Happening.FELL in beat.happenings:
            column, row = self.world.robot
            cause = f"the robot fell into the hole at {column},{row}"
            self.failure = self._failure(cause, beat.instruction)
        return beat.happenings

    def _execute(self) -> Iterator[Beat]:
        code = self.program.instructions
        at = 0
        while at < len(code):
            at = yield from self._perform(code[at], at + 1)
        flag = self.world.next_flag
        goal = f"took flag {flag[1]}" if flag else "reached the end flag"
        last = self.beat.instruction if self.beat else Instruction(Op.JUMP, 0, 0)
        raise self._failure(f"the program ended before the robot {goal}", last)

    def _perform(self, instruction: Instruction, following: int) -> Generator[Beat, None, int]:
        """Carry out one instruction, and return the index of the next."""
        match instruction.op:
            case Op.FORWARD | Op.BACK | Op.LEFT | Op.RIGHT:
                yield from self._act(instruction)
                return following
            case Op.IF | Op.WHILE:
                self._evaluate(instruction, 2)
                return (yield from self._test(instruction, following))
            case Op.END_WHILE:
                loop = self.program.instructions[instruction.target]
                self._evaluate(loop)
                return (yield from self._test(loop, instruction.target + 1))
            case Op.REPEAT:
                self._evaluate(instruction)
                # Empty rounds evaluate nothing, so no limit would bound the time that they take.
                is_empty = instruction.target == following + 1
                self._rounds.append(instruction.count if is_empty else 1)
                yield Beat(instruction)
                return following
            case Op.END_REPEAT:
                return (yield from self._go_round(instruction.target, following))
            case Op.CALL:
                self._call(instruction, following)
                yield Beat(instruction)
            case Op.RETURN:
                return self._returns.pop()
        return instruction.target

    def _act(self, instruction: Instruction) -> Iterator[Beat]:
        self._evaluate(instruction)
        for square in range(1, instruction.count + 1):
            if self.steps == MAX_STEPS:
                cause = f"the robot took more than {MAX_STEPS:,} steps. Is a loop endless?"
                raise self._failure(cause, instruction)
            self.steps += 1
            yield Beat(instruction, _ACTIONS[instruction.op](self.world), square)

    def _test(self, instruction: Instruction, body: int) -> Generator[Beat, None, int]:
        sensed = self.world.senses(instruction.sense)
        yield Beat(instruction, sensed=sensed)
        return body if sensed != instruction.negated else instruction.target

    def _go_round(self, body: int, following: int) -> Generator[Beat, None, int]:
        repeat = self.program.instructions[body - 1]
        if self._rounds[-1] == repeat.count:
            self._rounds.pop()
            return following
        self._rounds[-1] += 1
        yield Beat(repeat, round=self._rounds[-1])
        return body

    def _call(self, instruction: Instruction, following: int) -> None:
        self._evaluate(instruction)
        if len(self._returns) == DEEPEST_CALLS:
            cause = f'more than {DEEPEST_CALLS} nested calls. Does "{instruction.name}" ever end?'
            raise self._failure(cause, instruction)
        self._returns.append(following)
        self.deepest = max(self.deepest, len(self._returns))

    def _evaluate(self, instruction: Instruction, count: int = 1) -> None:
        self._evaluated += count
        if self._evaluated > MAX_EVALUATED:
            cause = f"more than {MAX_EVALUATED:,} statements and tests ran. Is a loop endless?"
            raise self._failure(cause, instruction)

    def _failure(self, cause: str, instruction: Instruction) -> Mistake:
        return Mistake(cause, self.program.text, instruction.start, instruction.stop)


def prove(track: Track, program: Program) -> Work[Score]:
    """The score of a program that solves the track. Raises Mistake for one that doesn't."""
    run = Run(track, program)
    while not run.over:
        for _ in range(_BEATS_PER_SLICE):
            run.advance()
        yield
    if run.failure:
        raise run.failure
    return run.score
