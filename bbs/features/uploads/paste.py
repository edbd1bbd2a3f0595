"""Taking a file as pasted text."""

import re
from dataclasses import dataclass, field

from typing_extensions import override

from bbs.ansi import Box, Key, Pasted, Screen, TextField, Theme, meter, panel, write_markup
from bbs.doors.kit import UploadKind
from bbs.ui import Binding, Content, Field, Markup, Medium, Meter, Page, Paragraph, Section, command
from bbs.ui.stage import Session

_CHARACTERS = {"enter": "\n", "tab": "\t"}
_ADVICE = "{W}Paste the whole file now{w}, and then press {C}Ctrl+D{w}."
_ADVICE_IN_LINES = "Paste the whole file now, and then type /send on a line. /back cancels."
_TEXT_BOX = Box(0, 2, 80, 20)
_GUTTER = 5
_BREAKS = re.compile("\n+")


@dataclass
class Paste:
    """The text so far."""

    limit: int
    lines: list[str] = field(default_factory=lambda: [""])
    size: int = 0
    """In bytes. It goes on counting past the limit, where the text stops."""

    def press(self, key: Key) -> None:
        """Adds a key's character, rubs one out, or clears everything."""
        char = key if key.printable else _CHARACTERS.get(key)
        if char:
            self._add(char)
        elif key in ("backspace", "delete") and 0 < self.size <= self.limit:
            self._rub_out()
        elif key == "ctrl+u":
            self.lines = [""]
            self.size = 0

    @property
    def text(self) -> str:
        """What was pasted. Line breaks that the terminal doubled are single again."""
        text = "\n".join(self.lines)
        # Most terminals paste a Windows line end as two, which would throw line numbers out.
        if all(len(run) % 2 == 0 for run in _BREAKS.findall(text.rstrip("\n"))):
            return text.replace("\n\n", "\n")
        return text

    def _add(self, char: str) -> None:
        self.size += len(char.encode())
        if self.size > self.limit:
            return
        if char == "\n":
            self.lines.append("")
        else:
            self.lines[-1] += char

    def _rub_out(self) -> None:
        last = self.lines.pop()
        self.size -= len(last[-1:].encode()) or 1
        if last:
            self.lines.append(last[:-1])


async def take_paste(session: Session, kind: UploadKind, first: Key | None) -> Paste | None:
    """Everything up to Ctrl+D, or None after Esc. No part of a long paste gets out to a menu."""
    page = _PastePage(session, kind, Paste(kind.max_bytes))
    if first:
        page.paste.press(first)
    await page
    return page.paste if page.is_finished else None


@dataclass(eq=False)
class _PastePage(Page):
    """It takes all the keys that are waiting before it draws again."""

    session: Session
    kind: UploadKind
    paste: Paste
    back = ""
    is_finished = False

    @override
    async def load(self) -> None:
        self._line = TextField(self.paste.limit)

    @override
    def content(self) -> Content:
        if self.session.medium is Medium.LINES:
            return [Paragraph(_ADVICE_IN_LINES), Field("", self._line)]
        size = Meter("Bytes", self.paste.size, self.paste.limit)
        return [Markup(_ADVICE), Section(f"Paste a {self.kind.noun}", [size])]

    @override
    def draw(self) -> None:
        _draw(self.screen, self.kind, self.paste)

    @override
    def bindings(self) -> list[Binding]:
        return [
            # Ctrl+Z is how DOS ends a text.
            Binding("ctrl+d ctrl+z f2", "check and send", self._finish),
            command("send", "check and send", lambda rest: self._finish()),
            Binding("ctrl+u", "start again"),
            Binding("esc ctrl+c", "cancel", self.close),
        ]

    @override
    async def press(self, key: Key) -> None:
        for char in self._line.text:
            self.paste.press(Key(char))
        self._line.clear()
        for each in key, *self.session.typed_ahead():
            if each.printable or isinstance(each, Pasted):
                self.paste.press(each)
            else:
                await super().press(each)
            if not self.is_open:
                return

    @override
    async def press_unbound(self, key: Key) -> None:
        self.paste.press(key)

    def _finish(self) -> None:
        self.is_finished = True
        self.close()


def _draw(screen: Screen, kind: UploadKind, paste: Paste) -> None:
    screen.clear()
    write_markup(screen, 1, 0, _ADVICE)
    screen.write(1, 1, "Most terminals paste with Shift+Insert or a right click.", Theme.LABEL)
    inside = panel(screen, _TEXT_BOX, f"Paste a {kind.noun}")
    width = inside.width - _GUTTER
    first = max(0, len(paste.lines) - inside.height)
    for row, line in enumerate(paste.lines[first:]):
        shown = line[-(width - 1) :].replace("\t", " ")
        screen.write(inside.x, inside.y + row, f"{first + row + 1:>4}", Theme.LABEL)
        after = screen.write(inside.x + _GUTTER, inside.y + row, shown, Theme.STRONG)
        screen.cursor = (after, inside.y + row)
    over = paste.size > paste.limit
    meter(screen, 1, 22, 20, paste.size / paste.limit, Theme.BAD if over else Theme.GOOD)
    count = f"{paste.size:,} of {paste.limit:,} bytes" + (" - too big" if over else "")
    screen.write(23, 22, count, Theme.BAD if over else Theme.TEXT)
