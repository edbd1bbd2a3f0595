"""A match's options as lines that its host can change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bbs.doors.kit import Option
from bbs.text import Refused


@dataclass(frozen=True)
class OptionLine:
    """One line of the waiting room's options."""

    option: Option
    flag: str | None = None
    """The name of one of the option's bits, or None for the option as a whole."""

    def label(self) -> str:
        """The option's name, or its flag's, indented."""
        return self.option.label if self.flag is None else f"  {self.flag}"

    def shown(self, values: Mapping[str, str]) -> str:
        """The value, or a tick box for a flag."""
        value = values[self.option.name]
        if self.flag is None:
            return value
        return "[x]" if int(value) & self.option.flags[self.flag] else "[ ]"

    def note(self, values: Mapping[str, str]) -> str:
        """A few words on what the present value means."""
        note = self.option.notes.get(values[self.option.name], "")
        if self.option.flags and self.flag is None:
            return f"{note}. Or type a number." if note else "Tick the rules, or type their number."
        return "" if self.flag else note

    def turned(self, values: Mapping[str, str], step: int) -> str:
        """The option's value after an arrow key: the next choice, or the flag flipped."""
        value = values[self.option.name]
        choices = self.option.choices
        if self.flag is not None:
            return str(int(value) ^ self.option.flags[self.flag])
        return choices[(choices.index(value) + step) % len(choices) if value in choices else 0]

    def typed(self, text: str) -> str:
        """The value for flags typed as one number. Refused if it is no sum of them."""
        every = sum(self.option.flags.values())
        if not (text.isascii() and text.isdigit()) or int(text) & ~every:
            raise Refused(f"{self.option.label} is a number from 0 to {every}.")
        return str(int(text))


def option_lines(options: Iterable[Option]) -> list[OptionLine]:
    """A line for each option, and one under it for each of its flags."""
    return [OptionLine(option, flag) for option in options for flag in (None, *option.flags)]
