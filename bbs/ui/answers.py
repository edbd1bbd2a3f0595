"""A row that is picked, or a field that is filled, in one step.

A terminal gets there key by key. HTML and plain lines don't, so they queue an answer among the
keys. When its turn comes it is entered in the content, and the page gets only the key that follows.
"""

from bbs.ansi import Key
from bbs.text import Refused
from bbs.ui.content import Content, DataTable, each_block, field_in
from bbs.ui.sheet import BREAK

_JOINERS = "\u200c\u200d"
"""They print nothing, but Persian and emoji are spelt with them."""


class Answer(Key):
    """Equals "answer", which no binding takes, so on its own it only draws the page again."""

    value: int | str
    then: str

    def __new__(cls, value: int | str, then: str = "") -> "Answer":
        """A number is a row's index, and a text is the field's. `then` is a key to press next."""
        answer = super().__new__(cls, "answer")
        answer.value = value
        answer.then = then
        return answer


def enter_answer(answer: Answer, content: Content) -> Key:
    """Put `answer` in `content`, and return the key for the page. Raises Refused."""
    if isinstance(answer.value, str):
        _fill(content, answer.value)
    else:
        _pick(content, answer.value)
    return Key(answer.then or answer)


def _pick(content: Content, index: int) -> None:
    for block in each_block(content):
        if isinstance(block, DataTable) and block.cursor and 0 <= index < len(block.rows):
            block.cursor.index = index
            return
    raise Refused(f"There is no number {index + 1} to choose here.")


def _fill(content: Content, text: str) -> None:
    field = field_in(content)
    if field is None:
        raise Refused("There is nothing to type in here.")
    # A password must be one that a terminal can type too.
    joiners = "" if field.secret else _JOINERS
    lines = (
        "".join(char for char in line.expandtabs(1) if char.isprintable() or char in joiners)
        for line in text.splitlines()
    )
    typed = (BREAK if field.sheet else " ").join(lines)
    limit = field.typing.limit
    if len(typed) > limit:
        raise Refused(f"That is {len(typed):,} characters, and there is room for {limit:,}.")
    field.typing.fill(typed)
