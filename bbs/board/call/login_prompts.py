"""The prompts under the welcome picture."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Box, Click, Colour, Key, Screen, TextField, Theme, clip, write_markup
from bbs.ansi.glyphs import Charset
from bbs.board.node.caller import GUEST
from bbs.board.pages import Node, Page
from bbs.board.play.board import Board
from bbs.board.services.accounts import MAX_CODE_LENGTH, MAX_HANDLE_LENGTH, MAX_PASSWORD_LENGTH
from bbs.board.services.requests import MAX_NOTE_LENGTH
from bbs.net.connection import Barred
from bbs.net.line import DoorRequest
from bbs.runtime.clock import Timer
from bbs.text import Cancelled
from bbs.ui import Binding, Block, Content, Field, Heading, Layer, Markup, Paragraph, Tone, Words
from bbs.ui.content import text_of

LOGIN_SECONDS = 120
LONGER_SECONDS = 300
"""From when a caller starts on something that takes thought, such as a note to the sysop."""
MAX_GUESSES = 3

_TOP = 19
_FIELD_X = 33
_NOTE_X = 13
_NOTE_WIDTH = 60
_LAST_SCREEN_SECONDS = 30


class Done(Exception):
    """Something has been left for the sysop. Its text is shown at the prompt for a handle."""


class Prompts:
    """Asks one caller who has yet to log in, and hangs up on them if they take too long.

    Backing out of a question raises Cancelled.
    """

    def __init__(self, board: Board, node: Node) -> None:
        self.board = board
        self.node = node
        self._wrong_guesses = 0
        self._has_more_time = False
        self._deadline = self._hang_up_in(LOGIN_SECONDS)

    def _hang_up_in(self, seconds: float) -> Timer:
        farewell = "Nobody logged in, so the board has hung up. Call again any time."
        return self.board.clock.call_later(seconds, lambda: self.node.life.end(farewell))

    def allow_more_time(self) -> None:
        """It works once in a call, so that nobody can hold a line for ever."""
        if self._has_more_time or not self.node.terminal:
            return
        self._has_more_time = True
        self._deadline.cancel()
        self._deadline = self._hang_up_in(LONGER_SECONDS)
        connection = self.node.terminal.line.connection
        # One that another terminal has logged in on has no deadline, and must not get one.
        if connection.has_deadline:
            connection.allow(LONGER_SECONDS + _LAST_SCREEN_SECONDS)

    def close(self) -> None:
        """Stops the clock."""
        self._deadline.cancel()

    def count_wrong_guess(self) -> None:
        """Raises Barred at the last that one call may make."""
        self._wrong_guesses += 1
        if self._wrong_guesses >= MAX_GUESSES:
            raise Barred("Too many wrong passwords. If you have forgotten yours, leave it empty.")

    async def handle(self, advice: str, problem: str) -> str:
        """It takes a character too many, so that a long one is refused and not cut short."""
        field = Field("Handle:", TextField(MAX_HANDLE_LENGTH + 1))
        return await self._ask(
            _HandlePrompt(self.board, self.node, advice, problem, field, has_back=False)
        )

    async def code(self, advice: str, problem: str) -> str:
        """It may be empty."""
        field = Field("Code:", TextField(MAX_CODE_LENGTH))
        prompt = LinePrompt(self.board, self.node, advice, problem, field, may_be_empty=True)
        return await self._ask(prompt)

    async def secret(
        self, label: str, advice: str, problem: str, *, may_be_empty: bool = False
    ) -> str:
        """A password."""
        field = Field(label, TextField(MAX_PASSWORD_LENGTH, secret=True))
        prompt = LinePrompt(
            self.board, self.node, advice, problem, field, may_be_empty=may_be_empty
        )
        return await self._ask(prompt)

    async def note(self, advice: str) -> str:
        """A line for the sysop."""
        field = Field("Note:", TextField(MAX_NOTE_LENGTH))
        prompt = LinePrompt(self.board, self.node, advice, "", field, is_wide=True)
        return (await self._ask(prompt)).strip()

    async def agrees(self, question: str, advice: str, yes: str, *, usually: bool) -> bool:
        """`yes` is the label of Y, and `usually` what Enter answers."""
        prompt = YesOrNo(self.board, self.node, advice, "", question, yes, usually)
        await prompt
        return not prompt.backed_out

    async def _ask(self, prompt: "LinePrompt") -> str:
        await prompt
        if prompt.backed_out:
            raise Cancelled
        return prompt.field.typing.text


@dataclass
class _Prompt(Page[Board]):
    """The board's name, a question, and under it advice or what went wrong."""

    advice: str
    """Markup."""
    problem: str
    layer = Layer.PUBLIC
    back = ""
    backed_out = False

    def question(self) -> Block:
        """What is being asked."""
        raise NotImplementedError

    @override
    async def load(self) -> None:
        if self.node.plain:
            # As content, it would be passed over when the same thing goes wrong twice.
            self.node.say(self.problem)

    @override
    def content(self) -> Content:
        callers = self.board.nodes.on_now
        heading = Heading(self.board.config.board.name, f"{callers} on now" if callers else "")
        under = Paragraph(self.problem, Tone.BAD) if self.problem else Markup(self.advice)
        if self.problem and self.node.plain:
            under = Paragraph("")
        champion = [Paragraph(words, Tone.GOLD)] if (words := self._champion()) else []
        return [heading, *champion, self.question(), under]

    def _champion(self) -> Words:
        champion = self.board.needs.champion
        return champion.words() if champion else ""

    @override
    def draw(self) -> None:
        screen = self.screen
        screen.fill(Box(0, _TOP, 80, 4))
        screen.cursor = None
        _draw_nameplate(screen, self.board.config.board.name, self.board.nodes.on_now)
        if champion := text_of(self._champion()):
            screen.centre(_TOP + 1, f"☼ {clip(champion, 76)} ☼", Colour.YELLOW)
        if self.problem:
            screen.centre(_TOP + 3, clip(self.problem, 80), Theme.BAD)
        else:
            width = write_markup(Screen(80, 1), 0, 0, self.advice)
            write_markup(screen, (80 - width) // 2, _TOP + 3, self.advice)

    @override
    def close(self) -> None:
        self.screen.cursor = None
        super().close()

    def back_out(self) -> None:
        """Go back to the handle."""
        self.backed_out = True
        self.close()


@dataclass
class LinePrompt(_Prompt):
    """A handle, a password, a code or a note."""

    field: Field
    has_back: bool = True
    may_be_empty: bool = False
    is_wide: bool = False

    @override
    def question(self) -> Block:
        return self.field

    @override
    def draw(self) -> None:
        super().draw()
        label = self.field.label
        x, width = (_NOTE_X, _NOTE_WIDTH) if self.is_wide else (_FIELD_X, MAX_HANDLE_LENGTH + 2)
        self.screen.write(x - 1 - len(label), _TOP + 2, label, Theme.STRONG)
        self.field.typing.draw(self.screen, x, _TOP + 2, width)

    @override
    def bindings(self) -> list[Binding]:
        keys = [Binding("enter", "go on", self._finish, hinted=False)]
        if self.has_back:
            keys.append(Binding("esc", "back", self.back_out, hinted=False))
        terminal = self.node.terminal
        if terminal and not (terminal.draws_cells or terminal.plain):
            label = f"if the picture is garbled (characters are {terminal.charset.upper()} now)"
            keys.append(Binding("tab", label, self._next_charset))
            if not self.has_back:
                keys.append(Binding("", "for text only", face="plain"))
        return keys

    @override
    async def press_unbound(self, key: Key) -> None:
        self.field.typing.press(key)

    def _finish(self) -> None:
        if self.field.typing.text or self.may_be_empty:
            self.close()

    def _next_charset(self) -> None:
        if terminal := self.node.terminal:
            order = list(Charset)
            self.node.choose_charset(order[(order.index(terminal.charset) + 1) % len(order)])


class _HandlePrompt(LinePrompt):
    """A click on a door in the picture goes in by it, as a guest unless a handle has been typed."""

    def _doors(self) -> dict[str, Box]:
        boxes = self.board.pictures.welcome_doors
        return {name: boxes[key] for name, key in self.board.catalog.keys.items() if key in boxes}

    @override
    def offer_targets(self) -> None:
        for box in self._doors().values():
            self.screen.target(box)

    @override
    async def press_unbound(self, key: Key) -> None:
        if not isinstance(key, Click):
            await super().press_unbound(key)
            return
        for name, box in self._doors().items():
            if box.holds(key.x, key.y) and (terminal := self.node.terminal):
                terminal.line.wanted_door = DoorRequest(name, hang_up=False)
                self.field.typing.fill(self.field.typing.text or GUEST)
                self.close()


@dataclass
class YesOrNo(_Prompt):
    """No is backing out."""

    asked: str
    yes: str
    usually: bool

    @property
    def _words(self) -> str:
        return f"{self.asked} {'(Y/n)' if self.usually else '(y/N)'}"

    @override
    def question(self) -> Block:
        return Paragraph(self._words, Tone.STRONG)

    @override
    def draw(self) -> None:
        super().draw()
        self.screen.centre(_TOP + 2, self._words, Theme.STRONG)

    @override
    def bindings(self) -> list[Binding]:
        return [
            Binding("y enter" if self.usually else "y", self.yes, self.close),
            Binding("n esc" if self.usually else "n esc enter", "go back", self.back_out),
        ]


def _draw_nameplate(screen: Screen, name: str, callers: int) -> None:
    screen.write(0, _TOP, "▀" * 80, Theme.PAPER)
    screen.centre(_TOP, f" {name} ", Colour.YELLOW.on(Theme.PAPER))
    if callers:
        label = f" {callers} on now "
        screen.write(79 - len(label), _TOP, label, Colour.BRIGHT_CYAN.on(Theme.PAPER))
