"""The console that `~` brings down. The match goes on behind it."""

from collections import deque
from collections.abc import Callable

from bbs.ansi import Box, Key, Screen, TextField, Theme, panel, wrap
from bbs.doors.kit import Refused
from bbs.doors.quake.input.controls import COMMANDS, CONSOLE_KEYS, Preferences, key_name
from bbs.ui import Binding, Content, Field, Paragraph, Section

BINDINGS = Binding("enter", "run"), Binding("up", "last command"), Binding("esc", "close")

_WINDOW = Box(0, 0, 80, 13)
_MAX_LINE_LENGTH = 60
_WELCOME = "Try: cashbox, hook, grq_scores, bind x cashbox, help"
_HELP = (
    "bind KEY COMMAND, bind KEY, bind (list yours), unbind KEY, defaults, rules. "
    f"Commands: {', '.join(COMMANDS)}."
)
_NAMED_KEYS = (
    *("enter", "tab", "backspace", "delete", "insert", "home", "end", "pgup", "pgdn", "centre"),
    *("up", "down", "left", "right"),
    *(f"f{number}" for number in range(2, 13)),
)
_RESERVED_KEYS = (*CONSOLE_KEYS, "?", "f1", "esc")


class Console:
    """A line being typed, and the answers so far."""

    def __init__(self, preferences: Preferences, obey: Callable[[str], None], rules: str) -> None:
        self.is_open = False
        self._preferences = preferences
        self._obey = obey
        self._rules = rules
        self._field = TextField(_MAX_LINE_LENGTH)
        self._last_line = ""
        self._log: deque[tuple[str, int]] = deque(maxlen=_WINDOW.height - 3)
        self._print(_WELCOME, Theme.LABEL)

    def press(self, key: Key) -> None:
        """Edits the line, runs it on Enter, or closes the console."""
        if key == "esc" or key in CONSOLE_KEYS:
            self.is_open = False
        elif key == "up":
            self._field = TextField(_MAX_LINE_LENGTH, self._last_line)
        elif key != "enter":
            self._field.press(key)
        elif line := self._field.text.strip():
            self._last_line = line
            self._field.clear()
            self._print(f"] {line}", Theme.STRONG)
            try:
                self._print(self._run(line.lower().split()), Theme.TEXT)
            except Refused as refusal:
                self._print(str(refusal), Theme.BAD)

    def content(self) -> Content:
        """What `draw` draws."""
        answers = Paragraph("\n".join(text for text, _ in self._log))
        return [Section("Console", [answers, Field("Command", self._field)])]

    def draw(self, screen: Screen) -> None:
        """Draws the console over the game."""
        inside = panel(screen, _WINDOW, "Console")
        prompt_row = inside.y + inside.height - 1
        for y, (text, style) in enumerate(self._log, prompt_row - len(self._log)):
            screen.write(inside.x, y, text, style)
        after = screen.write(inside.x, prompt_row, "] ", Theme.HEADING)
        self._field.draw(screen, after, prompt_row, inside.width - 2)

    def _print(self, text: str, style: int) -> None:
        self._log.extend((line, style) for line in wrap(text, _WINDOW.width - 4) if line)

    def _run(self, words: list[str]) -> str:
        preferences = self._preferences
        match [_unquoted(word) for word in words]:
            case ["bind"]:
                changed = (self._binding(key) for key in preferences.bindings)
                return "; ".join(changed) or "You have the default keys."
            case ["bind", name]:
                return self._binding(_key_named(name))
            case ["bind", name, command]:
                return self._bind(_key_named(name), _known(command))
            case ["unbind", name]:
                return self._bind(_key_named(name), "")
            case ["bind" | "unbind", *_]:
                raise Refused("Type it as: bind x cashbox, or: unbind x")
            case ["defaults"]:
                preferences.bindings.clear()
                return "You have the default keys again."
            case ["rules"]:
                return self._rules
            case ["help" | "?"]:
                return _HELP
            case _:
                self._obey(_known(_unquoted(" ".join(words))))
                return ""

    def _bind(self, key: str, command: str) -> str:
        self._preferences.bind(key, command)
        return self._binding(key)

    def _binding(self, key: str) -> str:
        return f"{key_name(key)} is {self._preferences.command_for(key) or 'not bound'}"


def _unquoted(word: str) -> str:
    """Quake players write `bind x "cashbox"`."""
    return word.strip("\"'“”‘’") or word


def _known(command: str) -> str:
    if command not in COMMANDS:
        raise Refused(f'Unknown command "{command}". Type help for the list.')
    return command


def _key_named(name: str) -> str:
    if name in _RESERVED_KEYS or name.startswith("ctrl+"):
        raise Refused(f"The board needs {name}, so it can't be bound.")
    if name == "space":
        return " "
    # Past Latin-1 there are too many keys for a save that must stay small.
    if name in _NAMED_KEYS or (len(name) == 1 and name <= "ÿ"):
        return name
    raise Refused(f'No key is named "{name}". Use a letter, digit or sign, or space, tab, f2...')
