"""The program editor and the track editor, key by key."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Key, Pasted, Screen
from bbs.doors.digibot.editing.bench import Bench
from bbs.doors.digibot.editing.draft import Draft, Drawing
from bbs.doors.digibot.editing.editor import MAX_CHARACTERS, Editor
from bbs.doors.digibot.puzzle import campaign
from bbs.doors.digibot.rules.track import Heading
from bbs.doors.digibot.view.bench import BenchView
from bbs.doors.digibot.view.drawing import DrawingView
from bbs.doors.digibot.view.listing import indented
from bbs.doors.kit import Refused


def keys(text, kind=Key):
    return [kind({"\n": "enter", "\t": "tab"}.get(char, char)) for char in text]


def pressed(target, *names):
    for name in names:
        target.press(name if isinstance(name, Key) else Key(name))
    return target


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("up x", "onex\nthree"),
        ("up down x", "one\nthreex"),
        ("home backspace", "onethree"),
        ("up delete", "onethree"),
        ("delete", "one\nthre"),
        ("left left enter", "one\nthr\nee"),
        ("up home insert a b c d", "abcd\nthree"),
        ("ctrl+k", "one"),
        ("up ctrl+k", "three"),
        ("pgup home backspace left", "one\nthree"),
        ("a b enter c ctrl+z", "one\nthreeab\n"),
        ("a b backspace ctrl+z ctrl+z ctrl+z", "one\nthree"),
        ("a ctrl+z ctrl+y", "one\nthreea"),
        ("a ctrl+z b ctrl+y", "one\nthreeb"),
    ],
)
def test_editing(names, text):
    assert pressed(Editor("one\nthree"), *names.split()).text == text


@pytest.mark.parametrize("kind", [Key, Pasted])
@pytest.mark.parametrize("indent", ["", "  ", "\t", "      "])
def test_indentation_comes_out_the_same_however_it_arrives(kind, indent):
    text = "repeat 2\n_if wall # end\n__left\n_else\n__back\n_end\nend"
    editor = pressed(Editor(), *keys(text.replace("_", indent), kind))
    assert indented(editor.text) == text.replace("_", "  ").split("\n")


def test_a_paste_is_undone_at_one_go():
    editor = pressed(Editor(), *keys("left"), *keys("\nback\nback\n", Pasted), "ctrl+z")
    assert editor.text == "left"


def test_a_full_editor_refuses_and_loses_nothing():
    editor = Editor("x" * MAX_CHARACTERS)
    with pytest.raises(Refused, match="8,000"):
        editor.press(Key("y"))
    assert editor.text == "x" * MAX_CHARACTERS


NAMES = "enter backspace delete insert up down left right home end pgup pgdn tab ctrl+k ctrl+z"
PROGRAM_KEYS = [[Key(name)] for name in f"{NAMES} ctrl+y f5 f8 f6 esc + - # é".split()]
PROGRAM_KEYS += [keys(text) for text in ("forward 2\n", "left;" * 9, "repeat 3\n", "end\n" * 20)]


@given(st.lists(st.sampled_from(PROGRAM_KEYS), max_size=30), st.sampled_from(campaign()))
def test_after_any_keys_the_screen_is_right_and_undo_leads_back(bursts, puzzle):
    bench = Bench(puzzle.track, puzzle.solution)
    view = BenchView(puzzle)
    screen = Screen()
    for burst in bursts:
        pressed(bench, *burst).tick()
        view.draw(screen, bench)
        x, y = screen.cursor or (55, 1)
        assert 55 <= x < 79
        assert 1 <= y < 19
    afresh = Screen()
    BenchView(puzzle).draw(afresh, bench)
    if bursts:
        assert [row[:50] for row in screen.rows] == [row[:50] for row in afresh.rows]
    if len(bench.editor._undos) < 100:
        assert pressed(bench, *["ctrl+z"] * 100).editor.text == puzzle.solution


def drawn(names):
    return pressed(Drawing(Draft.new()), *names.split())


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("x right O right b", "XX <> BB --"),
        ("f right f right a right d", "F1 F2 A0 D0"),
        ("a 7 right d 7 right a", "A7 D7 A0 --"),
        ("e right right e", "-- -- FE --"),
        ("x tab right right tab right", "XX XX XX --"),
        ("x right x ctrl+z left delete", "-- -- -- --"),
    ],
)
def test_drawing(names, row):
    assert " ".join(drawn(names).track.grid[1][2:6]) == row


def test_the_robot_moves_turns_and_keeps_its_square_empty():
    drawing = drawn("x r r")
    assert (drawing.track.start, drawing.track.heading, drawing.square) == ((2, 1), Heading.S, "--")
    with pytest.raises(Refused, match="robot starts here"):
        drawing.press(Key("x"))


def test_resizing_keeps_the_drawing_and_the_robot():
    drawing = drawn("x right right r")
    with pytest.raises(Refused, match="cut off the robot"):
        drawing.resize(3, 3)
    with pytest.raises(Refused, match="24x18"):
        drawing.resize(25, 3)
    drawing.resize(24, 18)
    assert (drawing.track.width, drawing.track.height, drawing.track.grid[1][2]) == (24, 18, "XX")
    screen = Screen()
    DrawingView(drawing.track).draw(screen, drawing)
    assert "24x18" in screen.text()
