"""Reads a typed line against a page, and gives the keys that it stands for.

The page never knows: it gets a key, a `Command` or an `Answer`, as it would from any other view.
Where a field is being asked for, a line is its text, and anything else starts with a slash.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto

from bbs.ansi import Command, Key
from bbs.text import Refused
from bbs.ui.answers import Answer
from bbs.ui.bindings import Binding, is_key_name, key_called
from bbs.ui.content import DataTable, Field, choices_in, each_block, field_in, text_of
from bbs.ui.narrator import Scene
from bbs.ui.plain import without_art
from bbs.ui.sheet import BREAK
from bbs.ui.typed_keys import typed_keys

MIN_ABBREVIATION = 3
_MAX_RUN = 4
_MAX_ROWS_SEARCHED = 200
_MAX_QUOTED = 30
_LIKENESS = 0.8
_NUMBER = re.compile(r"[0-9]{1,6}")
_KEY_WORDS = {"back": "esc", "cancel": "esc", "menu": "ctrl+x", "reply": "ctrl+p"}
_KEY_WORDS |= {"escape": "esc", "yes": "y", "no": "n"}


class Word(Enum):
    """What a caller can ask of the view itself, on any page."""

    LOOK = auto()
    LIST = auto()
    HELP = auto()
    MORE = auto()
    WIDTH = auto()
    HOTKEYS = auto()
    SCREEN = auto()


_FIRST_WORDS = {"look": Word.LOOK, "?": Word.LIST, "help": Word.HELP}
"""No page can take these."""
_LAST_WORDS = {
    "more": Word.MORE,
    "width": Word.WIDTH,
    "hotkeys": Word.HOTKEYS,
    "screen": Word.SCREEN,
}
"""A page's own command or label of the same name comes first."""


@dataclass(frozen=True)
class Request:
    """A word for the view, and what followed it."""

    word: Word
    rest: str = ""


Reading = list[Key] | Request


def takes_paragraphs(field: Field, bindings: Sequence[Binding]) -> bool:
    """Whether Enter starts a new line in it, and Tab sends it."""
    return field.sheet is not None and any(binding.takes("tab") for binding in bindings)


def read_line(line: str, scene: Scene) -> Reading:
    """What `line` means here. Raises Refused, with advice, if it means nothing."""
    field = field_in(scene.content)
    if line.strip().lower() == "/menu":
        return [Key("ctrl+x")]
    if line.strip().lower() == "/reply" and not (field and field.secret):
        return [Key("ctrl+p")]
    if field:
        return _read_at_field(line, field, scene)
    words = " ".join(line.split())
    if not words:
        return [Key(" " if line else "enter")]
    if scene.takes_text and words != "?" and not words.startswith("/"):
        return [*map(Key, line), Key("enter")]
    if len(words) > 1:
        words = words.removeprefix("/").strip()
    if reading := _read_words(words, scene):
        return reading
    raise Refused(f"{_quoted(words)} means nothing here. {_advice(words, scene)}")


def _advice(words: str, scene: Scene) -> str:
    """Names the command or label that the first word is nearly."""
    names = [binding.usage.split()[0] for binding in scene.bindings if binding.usage]
    names += [without_art(label).lower() for label, _ in _labels(scene)]
    word = words.lower().partition(" ")[0][:_MAX_QUOTED]
    near = get_close_matches(word, [*names, *_FIRST_WORDS], 1, _LIKENESS)
    return f"Did you mean {near[0]}?" if near and near[0] != word else "Type ? for what does."


def _quoted(words: str) -> str:
    return f'"{words}"' if len(words) <= _MAX_QUOTED else f'"{words[:_MAX_QUOTED]}..."'


def what_can_be_typed(scene: Scene) -> list[str]:
    """A line for each command and key of the page."""
    field = field_in(scene.content)
    mark = scene.command_mark
    lines = []
    if field and takes_paragraphs(field, scene.bindings):
        lines.append("Each line is added to your text. A full stop alone on a line sends it.")
    elif scene.wants_text:
        lines.append("A line is your answer. Anything else starts with a slash.")
    if field and field.typing.text:
        lines.append("/clear: throw away what it holds so far")
    if (table := scene.table) and table.cursor:
        opens = _is_bound(table.cursor.key, scene)
        verb = "open" if opens else "choose"
        lines.append(f"{mark}NUMBER: {verb} that row. Put a key or a label after it to do that")
        lines += [f"{mark}pick NUMBER: only choose that row"] if opens else []
    lines += typed_keys(scene.bindings, at_a_field=bool(field))
    return list(dict.fromkeys(map(without_art, lines)))


def words_for_any_page(scene: Scene, *, is_logged_in: bool, in_full: bool) -> list[str]:
    """Each with what it does, or else only their names."""
    mark = scene.command_mark
    meanings = {
        "look": "the whole page again",
        "help": "how this works",
        "esc" if _is_bound(Command("back"), scene) else "back": "close this, or cancel",
        "width 60": "set the length of lines",
        "hotkeys": "have keys act without Enter, or stop that",
        "screen": "leave plain text",
    }
    words = {
        mark + word: meaning
        for word, meaning in meanings.items()
        if word in _FIRST_WORDS or not _is_bound(Command(word), scene)
    }
    if is_logged_in:
        words["/menu"] = "leave for the main menu"
        words["/reply"] = "answer a page from another caller"
    if not in_full:
        return [f"Anywhere: {', '.join(words)}."]
    labels = f"A label works like its key. So do names such as {mark}tab and {mark}space."
    return [*(f"{word}: {meaning}" for word, meaning in words.items()), labels]


def _read_at_field(line: str, field: Field, scene: Scene) -> Reading:
    words = " ".join(line.split())
    if field.secret:
        # Anything else may be the password, which no refusal may quote.
        return [Key("esc")] if line == "/back" else [Answer(line, "enter")]
    if words == "?":
        return Request(Word.LIST)
    if words == "/clear":
        return [Answer("")]
    is_marked = line.startswith("/") and len(words) > 1
    reading = _read_words(words[1:].strip(), scene) if is_marked else None
    if isinstance(reading, Request):
        return reading
    # A letter that no binding takes would be typed into the field.
    if reading and (not reading[0].printable or _is_bound(reading[0], scene)):
        return reading
    if is_marked and _is_conversation(scene):
        raise Refused(f"{_quoted(words)} is no command. To say it, put a space first.")
    if not line:
        return [Key("enter")]
    if not takes_paragraphs(field, scene.bindings):
        return [Answer(line, "enter")]
    if words == ".":
        return [Key("tab")]
    so_far = field.typing.text
    if so_far and not so_far.endswith(BREAK):
        so_far += BREAK
    return [Answer(so_far + line, "enter")]


def _is_conversation(scene: Scene) -> bool:
    """There a mistyped command would be heard by everybody."""
    return any(isinstance(each, DataTable) and each.is_log for each in each_block(scene.content))


def _read_words(words: str, scene: Scene) -> Reading | None:
    lower = words.lower()
    first, _, rest = lower.partition(" ")
    if lower in _FIRST_WORDS:
        return Request(_FIRST_WORDS[lower])
    command = Command(words)
    is_command = any(binding.usage and binding.takes(command) for binding in scene.bindings)
    if is_command:
        return [command]
    if (table := scene.table) and (answer := _row(lower, table, scene)):
        return [answer]
    if len(words) == 1:
        return [Key(words)]
    if keys := _by_label(lower, scene, in_full=True):
        return keys
    if first in _LAST_WORDS:
        return Request(_LAST_WORDS[first], rest)
    if key := named_key(lower):
        return [key]
    if keys := _by_label(lower, scene, in_full=False) or _run_of_keys(words, scene):
        return keys
    return _by_cell(lower, table, scene) if table else None


def named_key(name: str) -> Key | None:
    """The key that a word in lower case names, if it names one."""
    name = _KEY_WORDS.get(name, name)
    return Key(key_called(name)) if len(name) == 1 or is_key_name(name) else None


def _row(words: str, table: DataTable, scene: Scene) -> Answer | None:
    """A number alone, or with a key or a label before or after it."""
    first, _, rest = words.partition(" ")
    before, _, last = words.rpartition(" ")
    number, act = (first, rest) if _NUMBER.fullmatch(first) else (last, before)
    if not _NUMBER.fullmatch(number):
        return None
    index = int(number) - 1
    if not act:
        is_offered = any(choice.key == number for choice in choices_in(scene.content))
        is_hinted = any(each.hinted and each.takes(number) for each in scene.bindings)
        is_beyond = not 0 <= index < len(table.rows)
        if is_offered or is_hinted or (is_beyond and _is_bound(number, scene)):
            return None
        assert table.cursor
        return Answer(index, table.cursor.key)
    return _act_on_row(index, act, scene)


def _act_on_row(index: int, act: str, scene: Scene) -> Answer | None:
    if act == "pick":
        return Answer(index)
    keys = _by_label(act, scene, in_full=True) or [named_key(act) or Key("")]
    return Answer(index, keys[0]) if _is_bound(keys[0], scene) else None


def _labels(scene: Scene) -> Iterator[tuple[str, Sequence[Key]]]:
    """Each label, with the keys that it may mean."""
    for choice in choices_in(scene.content):
        if choice.command:
            yield text_of(choice.label), [Command(choice.command)]
        elif choice.key:
            yield text_of(choice.label), [Key(key_called(choice.key))]
    for binding in scene.bindings:
        if binding.keys and not binding.usage:
            names = binding.names[:1] if isinstance(binding.keys, str) else binding.names
            yield binding.label, [Key(key_called(name)) for name in names]


def _by_label(words: str, scene: Scene, *, in_full: bool) -> list[Key]:
    """Without `in_full`, the start of one label alone will do."""
    found: dict[str, Sequence[Key]] = {}
    for label, keys in _labels(scene):
        label = without_art(label).lower()
        is_start = len(words) >= MIN_ABBREVIATION and label.startswith(words)
        if label == words or (is_start and not in_full):
            found.setdefault(label, keys)
    if not found:
        return []
    if len({tuple(keys) for keys in found.values()}) > 1:
        raise Refused(f"Which one: {', '.join(found)}?")
    label, keys = next(iter(found.items()))
    if len(keys) > 1:
        names = ", ".join(key.strip() or "space" for key in keys)
        raise Refused(f"To {label}, type one of these: {names}.")
    return [*keys]


def _by_cell(words: str, table: DataTable, scene: Scene) -> list[Key]:
    """What one of a row's cells says, such as a handle, will do in place of its number."""
    assert table.cursor
    places: dict[str, list[int]] = {}
    for index, row in enumerate(table.rows[:_MAX_ROWS_SEARCHED]):
        # A cell may be padded into two columns.
        for name in {text_of(cell).strip().lower().partition("  ")[0] for cell in row.cells}:
            places.setdefault(name, []).append(index)
    first, _, rest = words.partition(" ")
    before, _, last = words.rpartition(" ")
    for name, act in (words, ""), (before, last), (rest, first):
        if not (name and name in places):
            continue
        index, *others = places[name]
        answer = _act_on_row(index, act, scene) if act else Answer(index, table.cursor.key)
        if answer and others:
            raise Refused(f"{len(others) + 1} rows have {_quoted(name)}. Type the number of one.")
        if answer:
            return [answer]
    return []


def _run_of_keys(words: str, scene: Scene) -> list[Key]:
    """Such as "a1". It needs a digit, so that a mistyped word doesn't press its letters."""
    run = words.replace(" ", "")
    is_run = len(run) <= _MAX_RUN and any(map(str.isdigit, run)) and not run.isdigit()
    return [*map(Key, run)] if is_run and all(_is_bound(key, scene) for key in run) else []


def _is_bound(key: str, scene: Scene) -> bool:
    return any(binding.takes(key) for binding in scene.bindings)
