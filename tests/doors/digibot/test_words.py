"""Tracks and runs in words, and programs that are edited by the line."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Key
from bbs.doors.digibot.daily import challenge_on
from bbs.doors.digibot.editing.bench import Bench
from bbs.doors.digibot.editing.draft import Draft, Drawing
from bbs.doors.digibot.editing.editor import MAX_CHARACTERS, Editor
from bbs.doors.digibot.editing.line_editor import LineEditor
from bbs.doors.digibot.puzzle import campaign
from bbs.doors.digibot.rules.language import parse
from bbs.doors.digibot.rules.runner import prove
from bbs.doors.digibot.rules.world import World
from bbs.doors.digibot.words.drawing import put
from bbs.doors.digibot.words.journey import run_unwatched
from bbs.doors.digibot.words.track import Survey
from bbs.doors.kit import Refused, at_once

TURNS = {"straight on": "", "left": "left;", "right": "right;", "about": "left;left;"}
UNDONE = {"straight on": "", "left": "right;", "right": "left;", "about": "left;left;"}


def program_for(route):
    program = ""
    for line in route.lower().split("\n")[1:]:
        turn, _, length = line.removeprefix("a dead end goes ").split(",")[0].rpartition(" ")
        program += f"{TURNS[turn]}forward {length};"
        if line.startswith("a dead end"):
            program += f"back {length};{UNDONE[turn]}"
    return program


@pytest.mark.parametrize("days", range(28))
def test_a_listener_who_follows_the_chalk_line_solves_the_daily(days):
    challenge = challenge_on(date(2027, 1, 4) + timedelta(days))
    puzzle = at_once(challenge.make(days)).puzzle
    route = Survey(World(puzzle.track), puzzle.chalk).route()
    assert at_once(prove(puzzle.track, parse(program_for(route)))).steps > 5


def test_unmarked_stones_keep_their_secret_from_all_but_their_maker():
    track = next(each for each in campaign() if each.lesson.topic == "Secrets").track
    heard = Survey(World(track)).whole()
    assert "unmarked stone" in heard
    assert "unmarked door" in heard
    assert not any(f"{kind} {digit} " in heard for kind in ("stone", "door") for digit in "56789")
    assert "unmarked" not in Survey(World(track), reveal=True).whole()


@pytest.mark.parametrize("asked", ["", "x", "-1", "99", "1,99", "²", "1" * 5000])
def test_a_place_that_is_not_on_the_track_is_refused(asked):
    survey = Survey(World(campaign()[0].track))
    for question in survey.row, survey.column, survey.square:
        with pytest.raises(Refused, match="from 0"):
            question(asked)


def test_an_endless_run_is_told_in_a_few_sentences():
    bench = Bench(campaign()[0].track, "while not flag; forward; back; end")
    bench.press(Key("f5"))
    story = at_once(run_unwatched(bench))
    assert "more moves" in story
    assert story.count(".") == 12
    assert "10,000 steps" in str(bench.mistake)


def test_statements_go_after_the_marked_line_wherever_edits_move_it():
    lines = LineEditor(Editor("forward\nleft\n"))
    lines.mark("1")
    lines.insert("1 repeat 2 # twice; really")
    lines.add("back; right")
    lines.delete("")
    lines.count(2)
    assert lines.lines == ["repeat 2", "# twice; really", "forward", "back 3", "left"]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["add", "insert", "change", "delete", "mark"]),
            st.from_regex(r"[0-3]? ?(left|;|#|x| ){0,3}", fullmatch=True),
        ),
        max_size=8,
    )
)
def test_an_edit_is_whole_or_refused_and_can_be_undone(edits):
    editor = Editor("forward")
    lines = LineEditor(editor)
    for name, typed in edits:
        before = editor.text
        try:
            getattr(lines, name)(typed.strip().replace("x", "x" * 5000))
        except Refused:
            assert editor.text == before
        assert 0 <= lines.current <= len(lines.lines)
        assert len(editor.text) <= MAX_CHARACTERS
    for _ in edits:
        editor.press(Key("ctrl+z"))
    assert editor.text == "forward"


def test_a_rectangle_is_drawn_whole_or_not_at_all():
    drawing = Drawing(Draft.new())
    blank = drawing.track
    with pytest.raises(Refused, match="robot starts here"):
        put(drawing, "wall 0,0 to 2,2")
    assert drawing.track == blank
    assert put(drawing, "Hole 5,3 to 4,2") == "5,3: hole."
    assert sum(row.count("<>") for row in drawing.track.grid) == 4
    drawing.press(Key("ctrl+z"))
    assert drawing.track == blank
