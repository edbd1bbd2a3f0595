"""Somebody else's door, for a caller in plain text.

Each row that the door finishes printing is said. The row that it stops on is its prompt, and a
typed line is sent as keys, with Enter after them.
"""

import asyncio
import re
from collections.abc import AsyncIterator

from bbs.ansi import Command, TextField
from bbs.doors.kit import Visit
from bbs.doors.outside.dos.screen_view import DosView
from bbs.doors.outside.view import DoorView
from bbs.ui import Content, Field, Medium, Paragraph, Picture, Section, command
from bbs.ui.line_reader import named_key
from bbs.ui.plain import lettering_of

MAX_LINE_LENGTH = 255
# This paces the wire and not the game, so it is the loop's time and not the board's.
PROMPT_SECONDS = 0.15
"""How long a door must rest on a row before that counts as its prompt."""
_SECRET = re.compile(r"pass ?(word|phrase)", re.IGNORECASE)
"""A program has no other way to tell us."""
_LOOK = Paragraph("/look gives all that is on the door's screen.")
_BINDINGS = (
    command("key KEY", "press one key, with no Enter after it, as in /key y or /key esc"),
    command("hotkeys", "send every line of one character without Enter, or stop doing so"),
)


class DoorLines:
    """Does nothing for a caller who has a screen, who may yet call back without one."""

    def __init__(self, visit: Visit, view: DoorView | DosView) -> None:
        self._visit = visit
        self._view = view
        self._typing = TextField(MAX_LINE_LENGTH)
        self._prompt = ""
        self._known = ""
        """The start of the unfinished row, which the caller has been told or has typed."""
        self._told_length = 0
        """How many of its characters, spaces apart, were the prompt."""
        self._sends_hotkeys = False
        self._timer: asyncio.TimerHandle | None = None
        visit.description = self._content
        visit.bindings = _BINDINGS
        if isinstance(view, DoorView):
            view.read_rows(self._say_row, lambda: visit.medium is Medium.LINES)

    def note_output(self) -> None:
        """Hears that the door has printed something."""
        if self._timer:
            self._timer.cancel()
        if self._visit.medium is Medium.LINES:
            self._timer = asyncio.get_running_loop().call_later(PROMPT_SECONDS, self._take_prompt)

    def close(self) -> None:
        """Says the door's last words."""
        if self._timer:
            self._timer.cancel()
        self._visit.bindings = ()
        if isinstance(self._view, DoorView):
            self._say_row(self._view.unfinished_row)
            self._visit.description = list
        else:
            self._visit.description = None

    async def keys(self) -> AsyncIterator[str]:
        """The keys for the door: a terminal's own, or those of each typed line."""
        async for key in self._visit.events():
            if isinstance(key, Command):
                if named := self._obey(key):
                    self._prompt = ""
                    yield named
            elif key == "enter" and self._visit.medium is Medium.LINES:
                for each in self._take_line():
                    yield each
            elif isinstance(key, str):
                yield key

    def _content(self) -> Content:
        screen = lettering_of(self._view.screen)
        field = Field(self._prompt, self._typing)
        if isinstance(self._view, DosView):
            return [Picture(screen), field]
        return [_LOOK, Section("", [Paragraph(screen)], on_request=True), field]

    def _obey(self, typed: Command) -> str | None:
        if typed == "/hotkeys":
            self._sends_hotkeys = not self._sends_hotkeys
            self._visit.say(f"Hot keys are {'on' if self._sends_hotkeys else 'off'}.")
            return None
        key = typed.rest if len(typed.rest) == 1 else named_key(typed.rest.lower())
        if not key:
            self._visit.say("Name one key, as in /key y or /key esc.")
        return key

    def _take_line(self) -> list[str]:
        text = self._typing.text
        self._typing.clear()
        self._typing.secret = False
        self._prompt = ""
        self._known += text
        is_hotkey = self._sends_hotkeys and len(text) == 1
        return [*text] if is_hotkey else [*text, "enter"]

    def _news_in(self, row: str) -> str:
        """`row`, less its start if that is known. A door echoes what is typed, or leaves it out."""
        at = 0
        for known in self._known.replace(" ", ""):
            rest = row[at:].lstrip()
            if rest[:1].lower() != known.lower():
                break
            at = len(row) - len(rest) + 1
        has_prompt = len(row[:at].replace(" ", "")) >= self._told_length
        return row[at:] if has_prompt else row

    def _say_row(self, row: str) -> None:
        if self._visit.medium is Medium.LINES:
            self._visit.say(self._news_in(row))
        self._known = ""
        self._told_length = 0
        self._prompt = ""

    def _take_prompt(self) -> None:
        if not isinstance(self._view, DoorView):
            return
        row = self._view.unfinished_row
        if news := self._news_in(row).strip():
            self._prompt = news
            self._typing.secret = bool(_SECRET.search(news))
        self._known = row
        self._told_length = len(row.replace(" ", ""))
        self._visit.show()
