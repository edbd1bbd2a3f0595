"""Questions and messages in a window. They are private, and stop the game's clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Key, Pasted, TextField
from bbs.ui.bindings import HELP, LEAVE, Binding
from bbs.ui.content import (
    Choice,
    Choices,
    Content,
    Field,
    Markup,
    Paragraph,
    Section,
    TableRow,
    Tone,
)
from bbs.ui.help_pages import pages_for
from bbs.ui.lists import ListPage
from bbs.ui.page import Layer, Page
from bbs.ui.stage import Medium, Session, described

_WHOLE_SCREEN = Box(0, 0, 80, 23)
_MIN_LIST_WIDTH = 24
_MAX_LIST_WIDTH = 72
_GO_ON = Binding("enter esc space", "go on")
_YES_OR_NO = Binding("y", "yes"), Binding("n esc enter", "no")


async def tell(session: Session, title: str, text: str) -> None:
    """Show `text` until the caller goes on."""
    await show_window(session, Section(title, [Paragraph(text, Tone.STRONG)]))


async def show_window(
    session: Session, section: Section, answers: Sequence[Binding] = (_GO_ON,)
) -> str:
    """Show `section` until one of `answers` is pressed, and return that one's first key."""
    window = _Window(session, section, answers)
    await window
    return window.answer


async def confirm(session: Session, title: str, question: str) -> bool:
    """Ask for a yes or a no. Only a Y that is typed means yes."""
    section = Section(title, [Paragraph(question, Tone.STRONG)])
    dialog = _Confirmation(session, section, _YES_OR_NO)
    await dialog
    return dialog.answer == "y"


async def ask(
    session: Session, title: str, prompt: str, limit: int, text: str = "", *, secret: bool = False
) -> str | None:
    """One typed line of at most `limit` characters, or None after Esc."""
    dialog = _Prompt(session, title, prompt, TextField(limit, text, secret))
    await dialog
    return dialog.answer


async def choose(session: Session, title: str, items: Sequence[str], index: int = 0) -> int | None:
    """The index of the item picked, or None after Esc."""
    dialog = _Chooser(session, title)
    dialog.picker.index = index
    dialog.adopt(items)
    await dialog
    return dialog.answer


async def read_pages(session: Session, title: str, pages: Sequence[str]) -> None:
    """Full-screen pages of markup. The key that closes them does nothing else."""
    pages = pages_for(pages, session.medium)
    if session.medium is Medium.CELLS:
        pages = [leaf for page in pages for leaf in _leaves(page)]
    if pages:
        await _Booklet(session, title, pages)


def _leaves(page: str) -> list[str]:
    """A page that is too long for the screen goes on over the next."""
    lines = page.strip("\n").split("\n")
    height = _WHOLE_SCREEN.height - 2
    return ["\n".join(lines[top : top + height]) for top in range(0, len(lines), height)]


async def wait_for(
    session: Session, bindings: Sequence[Binding], content: Content = (), *, any_key: bool = False
) -> str:
    """Leave the screen as it is until one of these is pressed, and return that one's first key.

    `content` is what the screen holds. With `any_key`, a key that none of them has returns "".
    """
    session.bindings = bindings
    with described(session, content):
        while True:
            key = await session.key()
            if binding := _answer_to(key, bindings):
                return binding.names[0]
            if any_key:
                return ""


def _answer_to(key: Key, bindings: Sequence[Binding]) -> Binding | None:
    """The board's own keys are only hints here."""
    return next((each for each in bindings if each not in (HELP, LEAVE) and each.takes(key)), None)


class _Dialog(Page):
    """A window over what was showing, whose help stays as it was."""

    layer = Layer.WINDOW
    back = ""


@dataclass(eq=False)
class _Window(_Dialog):
    """A section, with a button for each answer."""

    session: Session
    section: Section
    answers: Sequence[Binding]
    answer: str = ""

    @override
    def content(self) -> Content:
        buttons = [Choice(each.label, each.names[0]) for each in self.answers if each.button]
        blocks = [*self.section.blocks, Paragraph(""), Choices(buttons)]
        return [replace(self.section, blocks=blocks)]

    @override
    def bindings(self) -> Sequence[Binding]:
        return self.answers

    @override
    async def press_unbound(self, key: Key) -> None:
        if binding := _answer_to(key, self.answers):
            self.answer = binding.names[0]
            self.close()


class _Confirmation(_Window):
    """A paste can't answer it."""

    @override
    async def press(self, key: Key) -> None:
        if not isinstance(key, Pasted):
            await super().press(key)


@dataclass(eq=False)
class _Prompt(_Dialog):
    """A message, and a line to type."""

    session: Session
    heading: str
    prompt: str
    typing: TextField
    answer: str | None = None

    @override
    def content(self) -> Content:
        if self.session.medium is Medium.LINES:
            advice, _, label = self.prompt.rpartition("\n")
            if label.endswith("."):
                advice = self.prompt
                label = "Your answer"
            return [Section(self.heading, [Paragraph(advice), Field(label, self.typing)])]
        blocks = Paragraph(self.prompt, Tone.STRONG), Field(self.heading, self.typing)
        return [Section(self.heading, blocks)]

    @override
    def bindings(self) -> Sequence[Binding]:
        return [Binding("enter", "done", self._finish), Binding("esc", "cancel", self.close)]

    @override
    async def press(self, key: Key) -> None:
        if isinstance(key, Pasted) and not key.printable:
            # Or the rest of the paste would be typed at whatever comes next.
            key = Key("" if self.typing.secret else " ")
        await super().press(key)

    @override
    async def press_unbound(self, key: Key) -> None:
        self.typing.press(key)

    def _finish(self) -> None:
        text = self.typing.text
        self.answer = text if self.typing.secret else text.strip()
        self.close()


@dataclass(eq=False)
class _Chooser(_Dialog, ListPage[str]):
    """A list, of which one is picked."""

    session: Session
    heading: str
    answer: int | None = None
    opens_at_a_click = True

    @override
    def row(self, item: str) -> TableRow:
        return TableRow([item])

    @override
    def content(self) -> Content:
        longest = max(map(len, [self.heading, *self.rows]))
        width = max(_MIN_LIST_WIDTH, min(longest + 4, _MAX_LIST_WIDTH))
        return [Section(self.heading, [self.table()], width=width)]

    @override
    def bindings(self) -> Sequence[Binding]:
        pick = self.on_row("enter", "choose", self._pick)
        return [self.moves(), pick, Binding("esc q", "back", self.close)]

    def _pick(self, item: str) -> None:
        self.answer = self.picker.index
        self.close()


@dataclass(eq=False)
class _Booklet(_Dialog):
    """Pages to leaf through."""

    session: Session
    heading: str
    pages: Sequence[str]
    at = 0

    @override
    def content(self) -> Content:
        number = f", page {self.at + 1} of {len(self.pages)}" if len(self.pages) > 1 else ""
        return [Section(self.heading + number, [Markup(self.pages[self.at])], box=_WHOLE_SCREEN)]

    @override
    def bindings(self) -> Sequence[Binding]:
        has_more = self.at < len(self.pages) - 1
        onward = partial(self._turn, 1)
        backward = Binding("left up pgup", "back", partial(self._turn, -1), hinted=has_more)
        if self.session.medium is not Medium.CELLS:
            # There "back" means leaving, and the page before is out of sight.
            backward = backward._replace(label="previous page", hinted=self.at > 0)
        return [
            Binding("space right down pgdn enter", "next page", onward, hinted=has_more),
            backward,
            Binding("esc", "close", self.close),
        ]

    @override
    def offer_targets(self) -> None:
        self.screen.target(_WHOLE_SCREEN, " ")

    @override
    async def press_unbound(self, key: Key) -> None:
        self.close()

    def _turn(self, step: int) -> None:
        if self.at + step < len(self.pages):
            self.at = max(0, self.at + step)
        else:
            self.close()
