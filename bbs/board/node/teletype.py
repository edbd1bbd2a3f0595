"""A line used as a teletype: text goes down the page, and nothing is ever drawn again.

A line client edits and echoes what is typed by itself. For any other terminal that is done here,
so that what comes in the meantime can be put above the unfinished line.
"""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from anyascii import anyascii

from bbs.ansi import Key
from bbs.ansi.glyphs import Charset, drawable
from bbs.net.line import Line

MIN_COLUMNS = 20
MAX_COLUMNS = 250
USUAL_COLUMNS = 80
MAX_LINE_LENGTH = 4000
_RUB_OUT = "\b \b"
_NEW_LINE = "\r\n"


class Prompt(NamedTuple):
    """What stands before the caller's typing."""

    text: str = "> "
    is_secret: bool = False


class Teletype:
    """Writes wrapped lines and prompts, and gathers keys into a line."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self.charset = Charset.ASCII
        self.chosen_columns = 0
        """The caller's own setting. With 0, their window's width is used."""
        self.typed = ""
        """The unfinished line. It takes a character too many, so that a long one can be refused."""
        self._prompt: Prompt | None = None
        """The one that is waiting for an answer."""
        self._column = 0
        self._out = ""

    @property
    def columns(self) -> int:
        """How wide the caller's lines are."""
        columns = self.chosen_columns or self._line.size[0] or USUAL_COLUMNS
        return max(MIN_COLUMNS, min(columns, MAX_COLUMNS))

    def write(
        self, lines: Iterable[str], prompt: Prompt | None = None, *, anew: bool = False
    ) -> None:
        """Sends `lines`, and then `prompt`. One that stands already is repeated only `anew`."""
        rows = [row for line in lines for row in self._wrapped(line)]
        is_buried = bool(rows and self.typed and not self._line.edits_lines)
        if rows:
            self._start_row()
            self._out += "".join(row + _NEW_LINE for row in rows)
        if is_buried:
            prompt = prompt or self._prompt
        if prompt and (anew or is_buried or prompt != self._prompt):
            self._ask(prompt)
        self._flush()

    def end(self) -> None:
        """Leaves the cursor at the start of a row, and typing in view."""
        self._start_row()
        self._flush()
        self._line.hide_typing(False)

    def type(self, key: Key) -> bool:
        """Applies a key that types or deletes, and says whether it was one."""
        if key.printable:
            if len(self.typed) <= MAX_LINE_LENGTH:
                self.typed += key
                self._echo(key)
        elif key in ("backspace", "delete"):
            self._erase(len(self.typed) - 1)
        elif key == "ctrl+u" and self.typed:
            self._erase(0)
        elif key == "ctrl+w" and self.typed:
            self._erase(self.typed.rstrip().rfind(" ") + 1)
        else:
            return False
        return True

    def finish_line(self) -> str:
        """What was typed. The next prompt will be a new one."""
        is_hidden = self._prompt and self._prompt.is_secret
        if is_hidden or not self._line.edits_lines:
            self._out += _NEW_LINE
        self._flush()
        self._line.hide_typing(False)
        self._column = 0
        self._prompt = None
        typed = self.typed
        self.typed = ""
        return typed

    def _ask(self, prompt: Prompt) -> None:
        self._start_row()
        if self._prompt and self._prompt.is_secret and not prompt.is_secret:
            # Half a password must not be shown at the prompt that took its place.
            self.typed = ""
        self._prompt = prompt
        *above, last = self._wrapped(prompt.text) or [""]
        last += " " if prompt.text.endswith(" ") else ""
        self._out += "".join(row + _NEW_LINE for row in above) + last
        self._column = len(last)
        self._line.hide_typing(prompt.is_secret)
        self._flush()
        if last:
            self._line.end_prompt()
        self._echo(self.typed)

    def _echo(self, text: str) -> None:
        if self._line.edits_lines or (self._prompt and self._prompt.is_secret):
            return
        for char in self._spelt(text):
            if self._column >= self.columns - 1:
                self._start_row()
            self._out += char
            self._column += 1

    def _erase(self, keep: int) -> None:
        gone = self.typed[max(0, keep) :]
        self.typed = self.typed[: max(0, keep)]
        if self._line.edits_lines or not self._prompt or self._prompt.is_secret:
            return
        cells = len(self._spelt(gone))
        if cells <= self._column:
            self._out += _RUB_OUT * cells
            self._column -= cells
        else:
            # A teletype can't go up a row, so the row's worth before the cursor is given again.
            self._start_row()
            self._echo(self.typed[1 - self.columns :])

    def _start_row(self) -> None:
        if self._column:
            self._out += _NEW_LINE
            self._column = 0

    def _wrapped(self, line: str) -> list[str]:
        # A terminal that is given its last column may add an empty row.
        width = self.columns - 1
        text = self._spelt(line).rstrip(" ")
        if 0 < len(text) <= width:
            return [text]
        return textwrap.wrap(text, width, break_on_hyphens=False)

    def _spelt(self, text: str) -> str:
        """With one cell for each character, and nothing that a terminal would obey."""
        if not text.isprintable():
            text = "".join(" " if char.isspace() else char for char in text)
            text = "".join(filter(str.isprintable, text))
        if self.charset is Charset.UTF8:
            return drawable(text)
        return text if text.isascii() else anyascii(text)

    def _flush(self) -> None:
        if self._out:
            self._line.write(self._out.encode())
            self._out = ""
