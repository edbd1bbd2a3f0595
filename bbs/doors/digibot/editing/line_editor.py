"""Edits a program by whole lines, for callers who type commands or tap statements."""

import re

from bbs.doors.digibot.editing.editor import Editor
from bbs.doors.digibot.rules.language import MAX_NUMBER
from bbs.doors.digibot.rules.words import BREAK
from bbs.doors.kit import Refused

_COUNTED = re.compile(r"(forward|back|repeat)(?: +([0-9]{1,3}))?", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,4})\b\s*(.*)")


class LineEditor:
    """Lines are numbered from 1. Each method that edits returns the numbers that it wrote."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._marked: int | None = None
        """None follows the last line."""

    @property
    def lines(self) -> list[str]:
        """Without the empty ones at the end, where a typist's cursor was waiting."""
        text = self._editor.text.rstrip()
        return text.split("\n") if text else []

    @property
    def current(self) -> int:
        """The line that new statements go after, or 0 for the top."""
        last = len(self.lines)
        return last if self._marked is None else min(self._marked, last)

    def mark(self, number: str) -> None:
        """Makes a line the current one."""
        self._mark(0 if number == "0" else self._number_in(number)[0])

    def add(self, typed: str) -> range:
        """Puts statements after the current line, and moves on to the last of them."""
        written = self._splice(self.current, 0, _statements(typed))
        self._mark(written[-1])
        return written

    def insert(self, typed: str) -> range:
        """Takes a number and statements, which go before that line."""
        number, rest = self._number_in(typed)
        return self._splice(number - 1, 0, _statements(rest))

    def change(self, typed: str) -> range:
        """Takes a number and statements, which replace that line."""
        number, rest = self._number_in(typed)
        return self._splice(number - 1, 1, _statements(rest))

    def delete(self, typed: str) -> str:
        """Deletes the line with that number, or else the current one, and returns it."""
        number, _ = self._number_in(typed or str(self.current))
        line = self.lines[number - 1]
        self._splice(number - 1, 1, [])
        return line

    def count(self, step: int) -> range:
        """Raises or lowers the number in the current line."""
        counted = _COUNTED.fullmatch(self.lines[self.current - 1].strip()) if self.current else None
        if not counted:
            raise Refused("Only forward, back and repeat have a number.")
        word = counted[1]
        number = max(1, min(int(counted[2] or 1) + step, MAX_NUMBER))
        is_needless = number == 1 and word.lower() != "repeat"
        return self._splice(self.current - 1, 1, [word if is_needless else f"{word} {number}"])

    def _mark(self, number: int) -> None:
        self._marked = None if number == len(self.lines) else number

    def _number_in(self, typed: str) -> tuple[int, str]:
        """The line that `typed` starts with, and the rest of it."""
        if not self.lines:
            raise Refused("The program is empty.")
        found = _NUMBERED.fullmatch(typed)
        if not (found and 1 <= int(found[1]) <= len(self.lines)):
            raise Refused(f"Give a line's number, from 1 to {len(self.lines)}.")
        return int(found[1]), found[2]

    def _splice(self, start: int, removed: int, new: list[str]) -> range:
        lines = self.lines
        lines[start : start + removed] = new
        self._editor.rewrite(lines)
        if self._marked is not None and start < self._marked:
            self._marked += len(new) - removed
        return range(start + 1, start + 1 + len(new))


def _statements(typed: str) -> list[str]:
    """One to a line, so that each has a number to be edited by."""
    code, sign, comment = typed.partition("#")
    parts = (part.strip() for part in (*code.split(BREAK), sign + comment))
    lines = [part for part in parts if part]
    if not lines:
        raise Refused("Give a statement as well, such as forward 2.")
    return lines
