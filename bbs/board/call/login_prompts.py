"""The prompts under the welcome picture."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Box, Colour, Key, Screen, Theme, clip, write_markup
from bbs.ansi.glyphs import Charset
from bbs.board.pages import Company, Page
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.ui import Binding, Block, Content, Field, Heading, Layer, Markup, Paragraph, Tone

_TOP = 19
_FIELD_X = 33


@dataclass
class _Prompt(Page[Company]):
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
    def content(self) -> Content:
        callers = self.board.nodes.on_now
        heading = Heading(self.board.config.board.name, f"{callers} on now" if callers else "")
        under = Paragraph(self.problem, Tone.BAD) if self.problem else Markup(self.advice)
        return [heading, self.question(), under]

    @override
    def draw(self) -> None:
        screen = self.screen
        screen.fill(Box(0, _TOP, 80, 4))
        screen.cursor = None
        _draw_nameplate(screen, self.board.config.board.name, self.board.nodes.on_now)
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
    """A handle or a password. It closes once there is something in its field."""

    field: Field

    @override
    def question(self) -> Block:
        return self.field

    @override
    def draw(self) -> None:
        super().draw()
        label = self.field.label
        self.screen.write(_FIELD_X - 1 - len(label), _TOP + 2, label, Theme.STRONG)
        self.field.typing.draw(self.screen, _FIELD_X, _TOP + 2, MAX_HANDLE_LENGTH + 2)

    @override
    def bindings(self) -> list[Binding]:
        keys = [Binding("enter", "go on", self._finish, hinted=False)]
        if self.field.secret:
            keys.append(Binding("esc", "back", self.back_out, hinted=False))
        terminal = self.node.terminal
        if terminal and not terminal.draws_cells:
            label = f"if the picture is garbled (characters are {terminal.charset.upper()} now)"
            keys.append(Binding("tab", label, self._next_charset))
        return keys

    @override
    async def press_unbound(self, key: Key) -> None:
        self.field.typing.press(key)

    def _finish(self) -> None:
        if self.field.typing.text:
            self.close()

    def _next_charset(self) -> None:
        if terminal := self.node.terminal:
            order = list(Charset)
            self.node.choose_charset(order[(order.index(terminal.charset) + 1) % len(order)])


@dataclass
class SignUpQuestion(_Prompt):
    """For a handle that nobody has."""

    handle: str

    @property
    def _words(self) -> str:
        return f"Nobody here is called {self.handle}. Sign up? (Y/n)"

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
            Binding("y enter", "sign up", self.close),
            Binding("n esc", "another handle", self.back_out),
        ]


def _draw_nameplate(screen: Screen, name: str, callers: int) -> None:
    screen.write(0, _TOP, "▀" * 80, Theme.PAPER)
    screen.centre(_TOP, f" {name} ", Colour.YELLOW.on(Theme.PAPER))
    if callers:
        label = f" {callers} on now "
        screen.write(79 - len(label), _TOP, label, Colour.BRIGHT_CYAN.on(Theme.PAPER))
