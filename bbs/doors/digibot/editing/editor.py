"""The program editor's text, cursor and undo. Indentation is worked out, and never typed."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bbs.ansi import Key, Pasted
from bbs.doors.kit import Refused

MAX_CHARACTERS = 8000
MAX_LINES = 999
MAX_UNDOS = 100
_TOO_MANY_LINES = f"A program has at most {MAX_LINES} lines."
_TOO_MANY_CHARACTERS = f"A program has at most {MAX_CHARACTERS:,} characters."
_PAGE = 16
_TYPED = {"enter": "\n", "tab": " "}


class _Edit(Enum):
    """A run of edits of one kind is undone at one go."""

    TYPING = auto()
    ERASING = auto()
    PASTING = auto()


class _Version(NamedTuple):
    """A state to undo to."""

    text: str
    at: int


class Editor:
    """A program's text and the cursor in it."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.at = len(text)
        """The cursor, as an index into `text`."""
        self.overwriting = False
        self._undos: deque[_Version] = deque(maxlen=MAX_UNDOS)
        self._redos: list[_Version] = []
        self._editing: _Edit | None = None
        self._wanted_column: int | None = None

    def press(self, key: Key) -> bool:
        """Obey `key`, and say whether it is one of the editor's. Raises Refused when full."""
        if key in _LINES_DOWN:
            self._move_by_lines(_LINES_DOWN[key])
        elif key.printable or key in _TYPED:
            self._type(key)
        elif key in _COMMANDS:
            _COMMANDS[key](self)
        else:
            return False
        return True

    def go_to(self, at: int) -> None:
        """Moves the cursor, which also ends the present step of undo."""
        self.at = max(0, min(at, len(self.text)))
        self._editing = None
        self._wanted_column = None

    def clear(self) -> None:
        """Deletes the whole program, in a way that can be undone."""
        self._replace(0, len(self.text), "", None)

    def forget(self) -> None:
        """Deletes the whole program, so that no undo brings it back."""
        self.clear()
        self._undos.clear()
        self._redos.clear()

    def rewrite(self, lines: Sequence[str]) -> None:
        """Replaces the whole program, in one step of undo. Raises Refused if it is too long."""
        text = "\n".join(lines)
        if len(lines) > MAX_LINES:
            raise Refused(_TOO_MANY_LINES)
        if len(text) > MAX_CHARACTERS:
            raise Refused(_TOO_MANY_CHARACTERS)
        self._replace(0, len(self.text), text, None)

    @property
    def _line_start(self) -> int:
        return self.text.rfind("\n", 0, self.at) + 1

    @property
    def _line_end(self) -> int:
        found = self.text.find("\n", self.at)
        return len(self.text) if found < 0 else found

    def _type(self, key: Key) -> None:
        char = _TYPED.get(key, str(key))
        stop = self.at
        pasted = isinstance(key, Pasted)
        if char == " " and self.at == self._line_start:
            return
        if char == "\n":
            if self.text.count("\n") + 1 >= MAX_LINES:
                raise Refused(_TOO_MANY_LINES)
            stop = len(self.text) - len(self.text[self.at :].lstrip(" "))
        elif self.overwriting and not pasted:
            stop = min(self.at + 1, self._line_end)
        if len(self.text) >= MAX_CHARACTERS and stop == self.at:
            raise Refused(_TOO_MANY_CHARACTERS)
        self._replace(self.at, stop, char, _Edit.PASTING if pasted else _Edit.TYPING)
        if char == "\n" and not pasted:
            self._editing = None

    def _backspace(self) -> None:
        self._replace(max(0, self.at - 1), self.at, "", _Edit.ERASING)

    def _delete(self) -> None:
        # At the very end Delete can only mean Backspace: some terminals swap them.
        start = max(0, min(self.at, len(self.text) - 1))
        self._replace(start, start + 1, "", _Edit.ERASING)

    def _delete_line(self) -> None:
        start = self._line_start
        stop = self._line_end
        if stop == len(self.text):
            start = max(0, start - 1)
        self._replace(start, stop + 1, "", None)

    def _toggle_overwriting(self) -> None:
        self.overwriting = not self.overwriting

    def _undo(self) -> None:
        if self._undos:
            self._redos.append(self._restore(self._undos.pop()))

    def _redo(self) -> None:
        if self._redos:
            self._undos.append(self._restore(self._redos.pop()))

    def _restore(self, version: _Version) -> _Version:
        """Returns the version that this replaces."""
        replaced = _Version(self.text, self.at)
        self.text = version.text
        self.go_to(version.at)
        return replaced

    def _replace(self, start: int, stop: int, new: str, edit: _Edit | None) -> None:
        text = self.text[:start] + new + self.text[stop:]
        if text != self.text:
            if edit is None or edit is not self._editing:
                self._undos.append(_Version(self.text, self.at))
            self._redos.clear()
            self.text = text
            self._editing = edit
        self.at = start + len(new)
        self._wanted_column = None

    def _move_by_lines(self, down: int) -> None:
        lines = self.text.split("\n")
        column = self.at - self._line_start if self._wanted_column is None else self._wanted_column
        row = max(0, min(self.text.count("\n", 0, self.at) + down, len(lines) - 1))
        self.go_to(sum(map(len, lines[:row])) + row + min(column, len(lines[row])))
        self._wanted_column = column


_LINES_DOWN = {"up": -1, "down": 1, "pgup": -_PAGE, "pgdn": _PAGE}
_COMMANDS: dict[str, Callable[[Editor], None]] = {
    "left": lambda editor: editor.go_to(editor.at - 1),
    "right": lambda editor: editor.go_to(editor.at + 1),
    "home": lambda editor: editor.go_to(editor._line_start),
    "end": lambda editor: editor.go_to(editor._line_end),
    "backspace": Editor._backspace,
    "delete": Editor._delete,
    "insert": Editor._toggle_overwriting,
    "ctrl+k": Editor._delete_line,
    "ctrl+z": Editor._undo,
    "ctrl+y": Editor._redo,
}
_COMMANDS |= {"ctrl+a": _COMMANDS["home"], "ctrl+e": _COMMANDS["end"]}
