"""A page on which a few lines are typed, and then sent."""

from collections.abc import Sequence
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Key, Pasted, TextField
from bbs.ui.bindings import Binding
from bbs.ui.content import Field
from bbs.ui.dialogs import confirm
from bbs.ui.page import Page
from bbs.ui.sheet import BREAK, move_by_lines


class FormPage(Page):
    """Call `start` from `load`, put `entry()` in the content, and override `send`.

    A text that is refused stays to be mended.
    """

    sheet: Box
    limit: int
    paragraphs = False
    """Whether Enter starts a new line. Tab then sends."""
    edits_stored_text = False
    """Whether leaving it unchanged loses nothing. A draft that was taken up again would be lost."""
    verb = "send"
    back = ""

    async def send(self, text: str) -> None:
        """Take what was typed, and call `close` once it has gone."""
        raise NotImplementedError

    def start(self, text: str) -> None:
        """Put `text` on the sheet."""
        self.field = TextField(self.limit, text.replace("\n", BREAK))
        self._first_text = text

    @property
    def text(self) -> str:
        """What is on the sheet."""
        return self.field.text.replace(BREAK, "\n" if self.paragraphs else " ")

    def entry(self, label: str) -> Field:
        """The sheet, as content."""
        return Field(label, self.field, self.sheet)

    @override
    def bindings(self) -> Sequence[Binding]:
        sending = "tab" if self.paragraphs else "enter"
        new_line = partial(self.field.press, Key(BREAK))
        move = partial(move_by_lines, self.field, self.sheet)
        return [
            Binding(sending, self.verb, lambda: self.send(self.text.strip())),
            Binding("enter", "new line", new_line, hinted=self.paragraphs, edits=True),
            Binding({"up": -1, "down": 1}, "move", move, hinted=False),
            Binding("ctrl+u", "clear", self.field.clear, hinted=self.paragraphs, edits=True),
            Binding("esc", "cancel", self.cancel),
        ]

    @override
    async def press(self, key: Key) -> None:
        if isinstance(key, Pasted) and not key.printable:
            key = Key(BREAK if key == "enter" and self.paragraphs else " ")
        await super().press(key)

    @override
    async def press_unbound(self, key: Key) -> None:
        self.field.press(key)

    async def cancel(self) -> None:
        """Close the page, asking first if that would lose anything."""
        is_stored = self.edits_stored_text and self.text == self._first_text
        is_safe = is_stored or not self.text.strip()
        if is_safe or await confirm(self.session, "Cancel", "Throw this away?"):
            self.close()
