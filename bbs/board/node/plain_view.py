"""Plain mode: a node's pages as lines of words, and typed lines as its keys.

Keys wait in the node's queue as they came, and are gathered into a line only when the node asks for
one. So each of several lines that were sent at once is read, and echoed or hidden, by the page that
it meets.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from bbs.ansi import Command, Key, Pasted
from bbs.board.node.keyboard import Keyboard
from bbs.board.node.teletype import MAX_COLUMNS, MAX_LINE_LENGTH, MIN_COLUMNS, Prompt, Teletype
from bbs.net.line import Line
from bbs.text import Refused
from bbs.ui import Field, Markup, Medium
from bbs.ui.answers import Answer
from bbs.ui.content import choices_in, field_in
from bbs.ui.help_pages import pages_for
from bbs.ui.line_reader import (
    Request,
    Word,
    read_line,
    takes_paragraphs,
    what_can_be_typed,
    words_for_any_page,
)
from bbs.ui.narrator import Narrator, Scene, is_same_but_for_figures
from bbs.ui.page import Layer, Page
from bbs.ui.plain import CHOSEN, plain_lines, row_line, without_art
from bbs.ui.sheet import BREAK
from bbs.ui.typed_keys import TYPED_AS

MAX_UNSENT_LINES = 1000
INTRODUCTION = "Plain text. Type ? for what can be typed, on any page."
_HOT_KEYS_ON = "Keys now act at once. Start a word with a slash, as in /look or /hotkeys."
_UNDER_A_QUESTION = "That help is for when you have answered here. Type ? for what works now."
_ON_RETURNING = "Type look to hear a page again."
_PARAGRAPHS = "End with a full stop alone on a line. /back cancels."


class Host(Protocol):
    """What plain mode needs of its node."""

    keys: Keyboard

    @property
    def number(self) -> int:
        """0 until the caller has logged in."""

    @property
    def help(self) -> Sequence[str]:
        """The help's pages."""

    def scene(self) -> Scene:
        """What the caller is looking at."""

    def choose_plain(self, plain: bool) -> None:
        """Changes the caller's view, and keeps the choice."""

    def choose_hot_keys(self, hot_keys: bool) -> None:
        """Changes whether a key needs Enter after it, and keeps the choice."""

    def choose_columns(self, columns: int) -> None:
        """Changes the length of lines, and keeps the choice."""


class PlainView:
    """Belongs to one terminal, for as long as that is in plain mode."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self.teletype = Teletype(line)
        self._narrator = Narrator()
        self.keys: deque[Key] = deque()
        """What the last line stood for, less the keys that have been read."""
        self._unsent: deque[str] = deque([INTRODUCTION], MAX_UNSENT_LINES)
        self._help_pages: list[str] = []
        self._last_notice = ""
        self._was_asked = True
        self._if_silent = ""
        """What to say if nothing comes of the last line."""
        self._field: object = None
        self._wants_text = False
        self._knows_look = False
        self._knows_common_words = False
        self.has_hot_keys = False

    def say(self, text: str) -> None:
        """Words to go before the page's next changes."""
        self._unsent += filter(None, map(without_art, text.split("\n")))

    def notice(self, text: str) -> None:
        """The same, unless it only counts on from the last."""
        if self._was_asked or not is_same_but_for_figures(text, self._last_notice):
            self.say(text)
        self._last_notice = text

    def repeat(self) -> None:
        """Makes the next telling a whole one."""
        self._narrator.forget()

    def show(self, scene: Scene | None) -> None:
        """Sends what was said, and what has changed. A page that is busy has no scene."""
        lines = [*self._unsent]
        if len(lines) == MAX_UNSENT_LINES:
            lines.insert(0, "Lines came too fast, and some before these may be lost.")
        self._unsent.clear()
        if lines:
            self._if_silent = ""
        if scene:
            self._tell(scene, lines)
        else:
            self.teletype.write(lines)

    def _tell(self, scene: Scene, said: list[str]) -> None:
        narrator = self._narrator
        page_before = narrator.page
        field = field_in(scene.content)
        self._wants_text = scene.wants_text
        changes = narrator.changes(_as_told(scene), was_asked=self._was_asked)
        lines = [*said, *changes, *self._about(field, scene)]
        if narrator.has_returned and not (field or self._knows_look):
            self._knows_look = True
            lines.append(_ON_RETURNING)
        if not (narrator.page or field):
            # A game that has yet to draw its first screen isn't ready for an answer.
            self.teletype.write(lines)
            return
        is_new_page = bool(lines) and narrator.page is not page_before
        # After a rival's move it shows that the board is waiting. In a chat it would only nag.
        prompts_anew = is_new_page or bool(changes and not field)
        prompt = _prompt_for(field, scene)
        self.teletype.write(lines or [self._if_silent], prompt, anew=prompts_anew)
        self._was_asked = False
        self._if_silent = ""

    def hang_up(self, farewell: str) -> None:
        """Sends the last words."""
        self.say(farewell)
        self.show(None)
        self.teletype.end()

    def take(self, host: Host) -> Key | None:
        """The next key for the page. None if the line is unfinished, or was for the view."""
        for _ in range(min(len(host.keys.waiting), MAX_LINE_LENGTH)):
            key = host.keys.waiting.popleft()
            if self._is_hot(key):
                self.teletype.type(key)
                key = Key("enter")
            if not self.teletype.type(key):
                self._act_on(key, host)
                break
        if not self.keys:
            self.teletype.write(())
            return None
        return self.keys.popleft()

    def take_rest(self) -> list[Key]:
        """The keys of the last line that have yet to be read."""
        keys = [*self.keys]
        self.keys.clear()
        return keys

    def _is_hot(self, key: Key) -> bool:
        """Whether `key` is a whole line by itself. A slash starts a longer one."""
        if not self.has_hot_keys or self._line.edits_lines or self._wants_text:
            return False
        return key.printable and key != "/" and not (self.teletype.typed or isinstance(key, Pasted))

    def _act_on(self, key: Key, host: Host) -> None:
        """Enter ends the line. Any other named key acts at once, unless it would spoil one."""
        teletype = self.teletype
        if key == "tab" and (teletype.typed or isinstance(key, Pasted)):
            teletype.type(Key(" "))
            return
        if teletype.typed and key not in ("enter", "esc", "ctrl+x"):
            return
        line = teletype.finish_line()
        self._was_asked = True
        try:
            if key == "enter":
                self._read(line, host)
            elif key == "f1":
                self._answer(Request(Word.HELP), host)
            elif key != "esc" or not line:
                self.keys.append(key)
        except Refused as refused:
            self.say(str(refused))

    def _read(self, line: str, host: Host) -> None:
        if len(line) > MAX_LINE_LENGTH:
            raise Refused(f"A line has at most {MAX_LINE_LENGTH:,} characters.")
        scene = host.scene()
        reading = read_line(line, scene)
        if isinstance(reading, Request):
            self._answer(reading, host)
            return
        self._help_pages = []
        self.keys += reading
        self._if_silent = _if_nothing_comes_of(reading[0], scene)

    def _answer(self, request: Request, host: Host) -> None:
        scene = host.scene()
        match request.word:
            case Word.LOOK:
                self._field = None
                self._knows_look = True
                self._say_all(self._narrator.look(_as_told(scene)))
            case Word.LIST:
                self._list_words(host, in_full=not self._knows_common_words)
            case Word.HELP if host.help:
                self._help_pages = [*pages_for(host.help, Medium.LINES)]
                self._read_help(scene)
                if isinstance(scene.owner, Page) and scene.owner.layer is Layer.WINDOW:
                    self.say(_UNDER_A_QUESTION)
            case Word.HELP:
                self._list_words(host, in_full=True)
            case Word.MORE if self._help_pages:
                self._read_help(scene)
            case Word.MORE if not self._narrator.turn_rows(scene):
                self.say("There is no more.")
            case Word.WIDTH:
                self._set_width(request.rest, host)
            case Word.HOTKEYS if self._line.edits_lines:
                self.say("Your client sends nothing until you press Enter.")
            case Word.HOTKEYS:
                host.choose_hot_keys(not self.has_hot_keys)
                self.say(_HOT_KEYS_ON if self.has_hot_keys else "Hot keys are off.")
            case Word.SCREEN:
                host.choose_plain(False)

    def _say_all(self, lines: Iterable[str]) -> None:
        self._unsent += lines

    def _list_words(self, host: Host, *, in_full: bool) -> None:
        scene = host.scene()
        is_logged_in = bool(host.number)
        self._say_all(what_can_be_typed(scene))
        self._say_all(words_for_any_page(scene, is_logged_in=is_logged_in, in_full=in_full))
        self._knows_common_words = is_logged_in

    def _read_help(self, scene: Scene) -> None:
        self._say_all(plain_lines([Markup(self._help_pages.pop(0))]))
        if self._help_pages:
            mark = scene.command_mark
            self.say(f"Type {mark}more for the next page of help, of {len(self._help_pages)} left.")

    def _set_width(self, asked: str, host: Host) -> None:
        if asked == "auto":
            host.choose_columns(0)
        elif asked.isascii() and asked.isdigit() and MIN_COLUMNS <= int(asked) <= MAX_COLUMNS:
            host.choose_columns(int(asked))
        elif asked:
            raise Refused(f"A width is from {MIN_COLUMNS} to {MAX_COLUMNS}, or auto.")
        self.say(f"The width is {self.teletype.columns}.")

    def _about(self, field: Field | None, scene: Scene) -> list[str]:
        """What a field holds already, and how to end it, when it is first asked for."""
        if field is None or field.typing is self._field:
            return []
        self._field = field.typing
        so_far = "" if field.secret else field.typing.text
        if takes_paragraphs(field, scene.bindings):
            room = f"{field.label.removesuffix(':')}, up to {field.typing.limit:,} characters."
            start = ["So far, until you type /clear:", *so_far.split(BREAK)] if so_far else []
            return [f"{room} {_PARAGRAPHS}", *start]
        return [f"Enter alone keeps this: {so_far.replace(BREAK, ' ')}"] if so_far else []


def _as_told(scene: Scene) -> Scene:
    """The keys of a field are the same everywhere, and need a slash."""
    if field_in(scene.content):
        return replace(scene, bindings=())
    if scene.takes_text:
        # A door's hints may name these, whose words it would be sent letter by letter.
        own = [each for each in scene.bindings if each.name.lower() not in (*TYPED_AS, "f1")]
        return replace(scene, bindings=own)
    return scene


def _if_nothing_comes_of(key: Key, scene: Scene) -> str:
    """A new prompt alone doesn't say whether a line was obeyed."""
    if isinstance(key, Answer):
        table = scene.table
        if table and isinstance(key.value, int) and 0 <= key.value < len(table.rows):
            return row_line(table, key.value) + CHOSEN
        return ""
    typed = f"{key[1:]} {key.rest}" if isinstance(key, Command) else key.lower()
    chosen = (each for each in choices_in(scene.content) if each.chosen)
    if any(typed in (each.key, each.command) for each in chosen):
        return "That is chosen already."
    if key == "enter" or any(binding.takes(key) for binding in scene.bindings):
        return ""
    if key == "ctrl+p":
        return "There is no page to answer."
    if key in ("esc", "ctrl+x"):
        return f"Still here: {scene.title}" if scene.title else ""
    if not key.printable and scene.wants_text:
        return ""
    return f"{key.strip() or 'Space'} does nothing here. Type ? for what does."


def _prompt_for(field: Field | None, scene: Scene) -> Prompt:
    if field is None or takes_paragraphs(field, scene.bindings):
        return Prompt()
    label = without_art(field.label)
    if not label:
        return Prompt("", field.secret)
    return Prompt(f"{label}: " if label[-1].isalnum() else f"{label} ", field.secret)
