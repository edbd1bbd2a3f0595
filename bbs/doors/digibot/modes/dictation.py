"""The workbench's commands, by which a program is typed a line at a time, or tapped together."""

from collections.abc import Callable
from functools import partial

from bbs.doors.digibot.editing.bench import Bench
from bbs.doors.digibot.editing.line_editor import LineEditor
from bbs.doors.digibot.rules.language import Mistake, Unclosed, defined_names, parse
from bbs.doors.digibot.rules.words import MAX_NAME_LENGTH, SENSES
from bbs.doors.digibot.view.speech import sentence
from bbs.doors.digibot.words.bench import listing
from bbs.doors.kit import Visit, ask, choose
from bbs.ui import Binding, Medium, command

_STATEMENTS = {
    "forward N": "add a move of one square, or N",
    "back N": "the same in reverse",
    "left": "add a quarter turn",
    "right": "add the other turn",
    "else": "start the other part of an if",
    "end": "close a repeat, while, if or to",
    "to NAME": "start teaching a new word",
}
_TESTS = [*SENSES, *(f"not {sense}" for sense in SENSES)]
_NEW_WORD = "Teach a new word"


class Dictation:
    """Edits the bench's program, and reads back what was written to a caller who can't see it."""

    def __init__(self, visit: Visit, bench: Bench) -> None:
        self._visit = visit
        self._bench = bench
        self.lines = LineEditor(bench.editor)
        self.commands = self._commands()

    def calls(self) -> list[Binding]:
        """The program's own words are typed just as the language's are."""
        names = dict.fromkeys(defined_names(self._bench.editor.text))
        return [command(name, "add your own word", partial(self._add, name)) for name in names]

    def _commands(self) -> list[Binding]:
        lines = self.lines
        statements = (
            command(usage, label, partial(self._add, usage.split()[0]))
            for usage, label in _STATEMENTS.items()
        )
        return [
            *statements,
            command("repeat N", "start a loop of N rounds", self._add_repeat),
            command("while TEST", "start a loop with a test", partial(self._add_test, "while")),
            command("if TEST", "start a choice", partial(self._add_test, "if")),
            command("word", "add one of your own words", self._add_word),
            command("add STATEMENTS", "add any, with ; between", partial(self._edit, lines.add)),
            command("list", "read the program", lambda _: self._visit.say(listing(lines))),
            command("change LINE STATEMENTS", "replace a line", partial(self._edit, lines.change)),
            command("insert LINE STATEMENTS", "put them before", partial(self._edit, lines.insert)),
            command("delete LINE", "delete that line, or the latest", self._delete),
            command("after LINE", "add what follows after that line", self._mark),
            command("raise", "add 1 to the latest line's number", partial(self._count, 1)),
            command("lower", "take 1 off", partial(self._count, -1)),
        ]

    def _edit(self, edit: Callable[[str], range], typed: str) -> None:
        written = edit(typed)
        self._bench.note_edit()
        self._read_back(listing(self.lines, written))
        if self._visit.medium is Medium.LINES:
            self._point_out_a_slip(written)

    def _point_out_a_slip(self, written: range) -> None:
        """At once, as the colours of a program in cells do."""
        try:
            parse(self._bench.editor.text)
        except Unclosed:
            pass
        except Mistake as slip:
            if slip.line in written:
                self._visit.say(f"{sentence(str(slip))} Type change {slip.line} and the new line.")

    def _add(self, word: str, rest: str) -> None:
        self._edit(self.lines.add, f"{word} {rest}")

    def _add_repeat(self, rest: str) -> None:
        self._add("repeat", rest or "2")

    async def _add_test(self, word: str, rest: str) -> None:
        if rest:
            self._add(word, rest)
        elif (picked := await choose(self._visit, f"{word} what?", _TESTS)) is not None:
            self._add(word, _TESTS[picked])

    async def _add_word(self, rest: str) -> None:
        visit = self._visit
        names = [*dict.fromkeys(defined_names(self._bench.editor.text))]
        picked = await choose(visit, "Your words", [*names, _NEW_WORD]) if names else 0
        if picked is None:
            return
        if picked < len(names):
            self._add(names[picked], "")
        elif name := await ask(visit, _NEW_WORD, "What is it called?", MAX_NAME_LENGTH):
            self._add("to", name)

    def _count(self, step: int, rest: str) -> None:
        self._edit(lambda _: self.lines.count(step), rest)

    def _delete(self, number: str) -> None:
        line = self.lines.delete(number)
        self._bench.note_edit()
        self._read_back(f"Deleted: {line}")

    def _mark(self, number: str) -> None:
        self.lines.mark(number)
        self._read_back(f"What you add goes after line {self.lines.current}.")

    def _read_back(self, text: str) -> None:
        # HTML shows the program itself.
        if self._visit.medium is Medium.LINES:
            self._visit.say(text)
