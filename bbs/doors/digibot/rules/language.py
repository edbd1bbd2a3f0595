"""Turns a program's text into a flat list of instructions, or says what is wrong with it.

Blocks become jumps, so that the runner needs no recursion and can stop after any instruction. The
parser keeps a stack of the blocks that are open, and fills in each jump's target at its `end`.
Every instruction remembers where its words are, for the highlight and for mistakes.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice

from bbs.doors.digibot.rules.advice import advice_on
from bbs.doors.digibot.rules.words import (
    BREAK,
    COMMENT,
    KEYWORDS,
    MAX_NAME_LENGTH,
    NAME,
    SENSES,
    Token,
    probably_meant,
    tokens,
)
from bbs.doors.digibot.rules.world import Sense
from bbs.doors.kit import Refused

MAX_STATEMENTS = 200
MAX_NUMBER = 999

_NUMBER = re.compile(r"0*+([1-9][0-9]{0,2})")
_LOOKS_NUMERIC = re.compile(r"[-.]?\d")
_DEFINITION = re.compile(rf"(?<![\w.-])to[^\S\n]++({NAME.pattern})")


class Op(Enum):
    """What an instruction does."""

    FORWARD = auto()
    BACK = auto()
    LEFT = auto()
    RIGHT = auto()
    REPEAT = auto()
    WHILE = auto()
    IF = auto()
    TO = auto()
    CALL = auto()
    # What `else` and `end` become.
    JUMP = auto()
    END_REPEAT = auto()
    END_WHILE = auto()
    RETURN = auto()


@dataclass(slots=True)
class Instruction:
    """One statement, and where it is in the text."""

    op: Op
    start: int
    stop: int
    """With `start`, where its words stand in the program's text."""
    count: int = 1
    sense: Sense = Sense.CLEAR
    negated: bool = False
    name: str = ""
    target: int = 0
    """The instruction that it may go to instead of the next."""


@dataclass(frozen=True)
class Program:
    """A text that has parsed."""

    text: str
    instructions: tuple[Instruction, ...]
    statements: int


class Mistake(Refused):
    """What is wrong with a program, and which characters of its text are to blame."""

    def __init__(self, cause: str, text: str, start: int, stop: int) -> None:
        super().__init__(cause, text.count("\n", 0, start) + 1)
        self.start = start
        self.stop = stop
        self.mend_at = stop
        """Where the typing that mends it will most likely start."""


class Unclosed(Mistake):
    """A block has no end, which is no fault in a program that is still being written."""


def parse(text: str) -> Program:
    """Raises Mistake."""
    return _Parser(text).parse()


def defined_names(text: str) -> list[str]:
    """The words that a program teaches with "to". It may be half written."""
    definitions = _DEFINITION.finditer(COMMENT.sub("", text).lower())
    return [found[1][:MAX_NAME_LENGTH] for found in islice(definitions, MAX_STATEMENTS)]


def count_statements(text: str) -> int:
    """Agrees with `parse`, and gives a fair figure for a program that is half written."""
    count = 0
    at_start = True
    words_to_skip = 0
    for word, _, _ in islice(tokens(text), MAX_STATEMENTS * 8):
        if word in (BREAK, "else", "end"):
            at_start = True
            words_to_skip = 0
        elif words_to_skip:
            if word != "not":
                words_to_skip -= 1
        elif at_start:
            count += 1
            at_start = word in ("repeat", "while", "if", "to")
            words_to_skip = int(at_start)
    return count


@dataclass
class _Block:
    """A block that has been opened and not yet ended."""

    opener: Token
    index: int
    """Of the instruction that opened it."""
    exit: Instruction = field(repr=False)
    """The instruction that jumps to just past its end."""


class _Parser:
    """Turns words into instructions."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = tokens(text)
        self._last = self._next = Token(BREAK, 0, 0)
        self._exhausted = False
        self._code: list[Instruction] = []
        self._blocks: list[_Block] = []
        self._bodies: dict[str, int] = {}
        self._statements = 0
        # Names are gathered first, so that a misspelt word is reported before what it upsets.
        self._names = defined_names(text)

    def parse(self) -> Program:
        while not self._exhausted:
            self._read(self._take())
        if self._blocks:
            opener = self._blocks[-1].opener
            cause = f'this {opener.quoted} needs an "end" to close it'
            unclosed = Unclosed(cause, self._text, opener.start, opener.stop)
            unclosed.mend_at = len(self._text)
            raise unclosed
        for instruction in self._code:
            if instruction.op is Op.CALL:
                instruction.target = self._bodies[instruction.name]
        return Program(self._text, tuple(self._code), self._statements)

    def _read(self, token: Token) -> None:
        match token.word:
            case ";":
                pass
            case "forward" | "back":
                self._move(token)
            case "left" | "right":
                self._statement(Op[token.word.upper()], token)
                self._expect_break(token)
            case "repeat":
                count = self._number(token)
                self._open(Op.REPEAT, token).count = count
            case "while" | "if":
                self._condition(token)
            case "to":
                self._define(token)
            case "else":
                self._else(token)
            case "end":
                self._end(token)
            case _:
                self._call(token)

    def _move(self, token: Token) -> None:
        count = self._number(token) if _LOOKS_NUMERIC.match(self._next.word) else 1
        self._statement(Op[token.word.upper()], token).count = count
        self._expect_break(token)

    def _number(self, owner: Token) -> int:
        token = self._take()
        if number := _NUMBER.fullmatch(token.word):
            return int(number[1])
        cause = f"{owner.quoted} needs a number from 1 to {MAX_NUMBER}"
        if token.word == BREAK:
            raise self._mistake(f'{cause}, as in "{owner.word} 3"', owner)
        raise self._mistake(f"{cause}, not {token.quoted}", token)

    def _condition(self, token: Token) -> None:
        test = self._take()
        if negated := test.word == "not":
            test = self._take()
        if test.word == BREAK:
            raise self._mistake(f"{token.quoted} needs a test: {', '.join(SENSES)}", token)
        if test.word not in SENSES:
            meant = probably_meant(test.word, [*SENSES, "not"])
            advice = f'Did you mean "{meant}"?' if meant else f"Use one of: {', '.join(SENSES)}"
            raise self._mistake(f"{test.quoted} is not a test. {advice}", test)
        instruction = self._open(Op[token.word.upper()], token)
        instruction.sense = Sense(test.word)
        instruction.negated = negated

    def _define(self, token: Token) -> None:
        if self._blocks:
            inside = self._blocks[-1].opener.quoted
            raise self._mistake(f'"to" can\'t be inside {inside}. Is an "end" missing?', token)
        name = self._take()
        if name.word == BREAK:
            raise self._mistake('"to" needs a name for the new word, as in "to hop"', token)
        if name.word in KEYWORDS or name.word in self._bodies:
            raise self._mistake(f"{name.quoted} already means something. Pick another name", name)
        if not NAME.fullmatch(name.word) or len(name.word) > MAX_NAME_LENGTH:
            rule = f"a letter, then letters, digits, _ or -, up to {MAX_NAME_LENGTH} in all"
            raise self._mistake(f"a name is {rule}", name)
        self._open(Op.TO, token)
        self._bodies[name.word] = len(self._code)

    def _call(self, token: Token) -> None:
        if token.word not in self._names or token.word in KEYWORDS:
            raise self._mistake(self._unknown(token), token)
        self._statement(Op.CALL, token).name = token.word
        self._expect_break(token)

    def _unknown(self, token: Token) -> str:
        if token.word in (*SENSES, "not"):
            return f'{token.quoted} belongs in a test, after "if" or "while"'
        if advice := advice_on(token.word):
            return advice
        if _LOOKS_NUMERIC.match(token.word):
            return 'a number goes after its word, as in "forward 3"'
        meant = probably_meant(token.word, [*KEYWORDS, *self._names])
        return f"{token.quoted} is not a known word" + (
            f'. Did you mean "{meant}"?' if meant else ""
        )

    def _else(self, token: Token) -> None:
        if not self._blocks or self._blocks[-1].exit.op is not Op.IF:
            raise self._mistake('this "else" has no "if" of its own to belong to', token)
        block = self._blocks[-1]
        jump = self._emit(Op.JUMP, token)
        block.exit.target = len(self._code)
        block.exit = jump

    def _end(self, token: Token) -> None:
        if not self._blocks:
            raise self._mistake('this "end" has no repeat, while, if or to above it', token)
        block = self._blocks.pop()
        match block.exit.op:
            case Op.REPEAT:
                self._emit(Op.END_REPEAT, token).target = block.index + 1
            case Op.WHILE:
                self._emit(Op.END_WHILE, token).target = block.index
            case Op.TO:
                self._emit(Op.RETURN, token)
        block.exit.target = len(self._code)
        self._expect_break(token)

    def _expect_break(self, after: Token) -> None:
        extra = self._next
        if extra.word in (BREAK, "else", "end"):
            return
        if _LOOKS_NUMERIC.match(extra.word) and after.word not in ("forward", "back"):
            cause = f'{after.quoted} takes no number. To do it again, use "repeat"'
        elif extra.word in KEYWORDS or extra.word in self._names:
            cause = f'{extra.quoted} needs a line of its own, or a ";" before it'
        else:
            cause = advice_on(extra.word) or f"{extra.quoted} doesn't belong after {after.quoted}"
        raise self._mistake(cause, extra)

    def _open(self, op: Op, token: Token) -> Instruction:
        instruction = self._statement(op, token)
        self._blocks.append(_Block(token, len(self._code) - 1, instruction))
        return instruction

    def _statement(self, op: Op, token: Token) -> Instruction:
        self._statements += 1
        if self._statements > MAX_STATEMENTS:
            raise self._mistake(f"a program has at most {MAX_STATEMENTS} statements", token)
        return self._emit(op, token)

    def _emit(self, op: Op, token: Token) -> Instruction:
        self._code.append(Instruction(op, token.start, self._last.stop))
        return self._code[-1]

    def _take(self) -> Token:
        following = next(self._tokens, None)
        self._exhausted = following is None and self._next.word == BREAK
        self._last = self._next
        self._next = following or Token(BREAK, 0, 0)
        return self._last

    def _mistake(self, cause: str, token: Token) -> Mistake:
        return Mistake(cause, self._text, token.start, token.stop)
