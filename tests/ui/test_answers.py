"""Rows that are picked, fields that are filled and commands, each in one step."""

import pytest

from bbs.ansi import Box, Command, Key, TextField
from bbs.text import Refused
from bbs.ui import Column, Cursor, DataTable, Field, Section, TableRow, command
from bbs.ui.answers import Answer, enter_answer
from bbs.ui.sheet import BREAK


def test_a_number_moves_the_highlight_and_gives_the_next_key():
    cursor = Cursor(3, 1)
    content = [Section("", [DataTable([Column()], [TableRow(["a"])] * 3, cursor=cursor)])]
    assert enter_answer(Answer(2, "enter"), content) == "enter"
    assert cursor.index == 2
    with pytest.raises(Refused, match="no number 4"):
        enter_answer(Answer(3), content)


@pytest.mark.parametrize(("sheet", "typed"), [(None, "a b"), (Box(0, 0, 9, 2), f"a{BREAK}b")])
def test_a_text_replaces_what_was_typed(sheet, typed):
    typing = TextField(5, "old")
    enter_answer(Answer("a\x1b\r\nb"), [Field("Say", typing, sheet)])
    assert typing.text == typed


def test_joiners_are_kept_and_other_unseen_characters_are_not():
    typing = TextField(5)
    enter_answer(Answer("a\u200cb\u202e"), [Field("Say", typing)])
    assert typing.text == "a\u200cb"


def test_a_text_that_is_too_long_is_refused_whole():
    typing = TextField(5, "old")
    with pytest.raises(Refused, match="room for 5"):
        enter_answer(Answer("abcdef"), [Field("Say", typing)])
    assert typing.text == "old"


async def test_a_command_is_given_the_rest_of_its_line_and_is_no_key():
    heard = []
    binding = command("delete LINE", "delete a line", heard.append)
    assert not binding.takes(Key("delete"))
    assert binding.takes(Command("Delete 3"))
    await binding.run(Command(" Delete  3 to 4 "))
    assert heard == ["3 to 4"]
