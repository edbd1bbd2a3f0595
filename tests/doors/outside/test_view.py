"""A door's 25th row, and telnet commands in its output."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi.glyphs import Charset
from bbs.doors.outside.telnet_filter import TelnetFilter
from bbs.doors.outside.view import DoorView
from bbs.runtime.clock import Clock


def drawn(text, answers=None):
    view = DoorView(Charset.CP437, Clock(), (answers or []).append, lambda *_: None)
    view.feed(text.encode("cp437"))
    return view.screen


def rows(numbers):
    return "".join(f"\x1b[{n};1Hrow {n}" for n in numbers)


def test_a_status_line_leaves_the_prompt_alone():
    screen = drawn("top\x1b[24;1HYour move? \x1b[s\x1b[25;1H\x1b[KGold 5\x1b[u")
    lines = screen.text().split("\n")
    assert (lines[0], lines[-2:], screen.cursor) == ("top", ["Your move?", "Gold 5"], (11, 22))


@pytest.mark.parametrize("empty", [1, 2, 13, 24, 25])
def test_an_empty_row_is_the_one_that_goes(empty):
    full = [n for n in range(1, 26) if n != empty]
    assert drawn("\x1b[25;1H" + rows(full)).text().split("\n") == [f"row {n}" for n in full]


def test_a_full_screen_gives_up_a_repeated_row_before_its_top():
    assert drawn(rows(range(1, 26))).text().startswith("row 2\n")
    assert drawn(rows(range(1, 26)) + "\x1b[8;1Hrow 7\x1b[20H").text().startswith("row 1\n")


def test_the_cursors_row_stays():
    screen = drawn(rows(range(1, 26)) + "\x1b[H")
    assert (screen.text()[:11], screen.cursor) == ("row 1\nrow 3", (0, 0))


def test_a_door_that_measures_the_screen_finds_24_rows():
    drawn("\x1b[255;255H\x1b[6n\x1b[H\x1b[99B\x1b[B\x1b[6n", answers := [b""])
    assert b"".join(answers) == b"\x1b[24;80R\x1b[24;1R"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        (b"\xff\xfb\x01\xff\xfd\x03Hi", b"Hi"),
        (b"\xff\xfd\x18a\xff\xfa\x18\x01\xff\xf0b\xff\xf9\xff\xffc", b"ab\xffc"),
        (b"\xdb\xff\xff\xdb\xff\xf9\xff\xfeA", b"\xdb\xff\xff\xdb\xff\xf9\xff\xfeA"),
    ],
)
def test_telnet_commands_go_and_art_stays(sent, kept):
    assert TelnetFilter().feed(sent) == kept


@given(st.lists(st.lists(st.sampled_from(b"\xff\xff\xfb\xfa\xf0\x01a")).map(bytes)))
def test_the_filter_does_not_mind_how_bytes_are_split(pieces):
    assert b"".join(map(TelnetFilter().feed, pieces)) == TelnetFilter().feed(b"".join(pieces))
