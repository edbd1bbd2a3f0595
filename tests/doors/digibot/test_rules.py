"""The squares and the language, which are stored formats."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.digibot.rules.language import Mistake, count_statements, parse
from bbs.doors.digibot.rules.runner import Run, prove
from bbs.doors.digibot.rules.track import KINDS, Heading, Place, Track
from bbs.doors.digibot.rules.words import KEYWORDS, SENSES
from bbs.doors.kit import at_once


def corridor(squares, start=0):
    """One row, with the robot facing east."""
    return Track("T", "D", (tuple(squares.split()),), Place(start, 0), Heading.E)


def finished(track, text):
    run = Run(track, parse(text))
    while not run.over:
        run.advance()
    return run


@pytest.mark.parametrize(
    ("squares", "text", "column", "steps", "won"),
    [
        ("-- -- FE", "forward 9", 2, 2, True),
        ("-- XX FE", "forward 3", 0, 3, False),
        ("-- FE", "back 2; forward", 1, 3, True),
        ("-- FE", "left; left; back", 1, 3, True),
        ("-- <> FE", "forward 2", 1, 1, False),
        ("-- BB <> FE", "forward 3", 3, 3, True),
        ("-- BB <> <> FE", "forward 4", 3, 3, False),
        ("-- BB BB -- FE", "forward", 0, 1, False),
        ("-- BB XX FE", "forward", 0, 1, False),
        ("-- BB D1 FE", "forward", 0, 1, False),
        ("-- BB FE", "forward 5", 1, 5, False),
        ("-- BB FE --", "forward 5", 2, 2, True),
        ("-- BB -- FE", "left; left; back", 0, 3, False),
        ("-- D0 FE", "forward 2", 0, 2, False),
        ("-- A7 D7 D7 FE", "forward 4", 4, 4, True),
        ("-- A7 D8 FE", "forward 3", 1, 3, False),
        ("-- BB A2 D2 FE --", "forward 4", 4, 4, True),
        ("-- F2 F4 FE", "forward 3", 3, 3, True),
        ("-- F2 F1 FE", "forward 3", 3, 3, False),
        ("-- F2 F1 FE", "forward 2; back; forward 2", 3, 5, True),
        ("-- FE F1", "forward 2; back", 1, 3, True),
        ("-- F1 FE F1", "forward 3; back", 2, 4, True),
        ("-- BB F1 FE --", "forward 3", 3, 3, True),
    ],
)
def test_squares(squares, text, column, steps, won):
    run = finished(corridor(squares), text)
    assert (run.world.robot.column, run.steps, run.won) == (column, steps, won)


@pytest.mark.parametrize(
    ("squares", "first", "true"),
    [
        ("--", "", "wall"),
        ("-- XX", "", "wall"),
        ("-- D1", "", "door"),
        ("-- BB", "", "box"),
        ("-- <>", "", "hole"),
        ("-- F1", "", "clear"),
        ("-- A1", "", "clear"),
        ("-- A1 D1", "forward", "clear stone"),
        ("-- BB <>", "forward", "clear"),
        ("-- BB F1", "forward", "box"),
        ("-- F1 XX", "forward", "wall flag"),
        ("-- F2 F1", "forward", "clear flag"),
        ("-- FE F1", "forward", "clear flag"),
    ],
)
def test_tests(squares, first, true):
    for sense in SENSES:
        run = finished(corridor(squares), f"{first}\nif {sense}; left; else; right; end")
        assert (run.world.heading is Heading.N) == (sense in true.split()), sense


@pytest.mark.parametrize(
    ("text", "statements", "steps"),
    [
        ("FORWARD 4 # all the way; left", 1, 4),
        (";;forward 2;\n\n  Forward 002;", 2, 4),
        ("repeat 2\nrepeat 2\nforward\nend\nend", 3, 4),
        ("repeat 4 forward end", 2, 4),
        ("while not wall; forward; end", 2, 4),
        ("while wall; back; end; forward 4", 3, 4),
        ("if not clear; left; else; forward 4; end", 3, 4),
        ("if wall left else if hole right else forward 4 end end", 5, 4),
        ("twice; TWICE\nto twice; once; once; end\nto once; forward; end", 7, 4),
        ("to go; forward; go; end; go", 4, 4),
        ("to up; forward 4; end; up", 3, 4),
        ("to gå_2; if clear; forward; repeat 1; gå_2; end; end; end; GÅ_2", 6, 4),
        ("to idle; end; repeat 3; end; idle; if wall; end; forward 4", 5, 4),
    ],
)
def test_scores(text, statements, steps):
    assert at_once(prove(corridor("-- -- -- -- FE"), parse(text))) == (statements, steps)
    assert count_statements(text) == statements


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("left\nfoward", 2, 'Did you mean "forward"'),
        ("repaet 4\nleft\nend", 1, 'Did you mean "repeat"'),
        ("forward3", 1, 'Did you mean "forward 3"'),
        ("move", 1, 'Did you mean "forward"'),
        ("until wall; end", 1, 'Did you mean "while not"'),
        ("turn left", 1, 'just say "left" or "right"'),
        ("repeat 3 times\nend", 1, 'no need for "times"'),
        ("if wall ahead\nend", 1, 'no need for "ahead"'),
        ("while clear:\nend", 1, 'no need for ":"'),
        ("forward(3)", 1, 'no need for "("'),
        ("repeat 3 {", 1, 'runs down to its "end"'),
        ("if wall or hole\nend", 1, "one test at a time"),
        ("left, right", 1, 'a new line or ";"'),
        ("forward two", 1, "in digits"),
        ("up", 1, 'Turn "left" or "right"'),
        ("zigzog\nto zigzag\nend", 1, 'Did you mean "zigzag"'),
        ("hop # to hop", 1, "not a known word"),
        ("if wal\nend", 1, 'Did you mean "wall"'),
        ("while\nend", 1, "needs a test"),
        ("wall", 1, "belongs in a test"),
        ("forward 0", 1, "1 to 999"),
        ("forward 1000", 1, "1 to 999"),
        ("back -1", 1, "1 to 999"),
        ("back 1.5", 1, "1 to 999"),
        ("repeat " + "9" * 5000, 1, "1 to 999"),
        ("repeat\nend", 1, "needs a number"),
        ("left 2", 1, "takes no number"),
        ("forward left", 1, "a line of its own"),
        ("left\nrepeat 2\nif wall\nend", 2, 'needs an "end"'),
        ("left\n\nend", 3, "has no repeat"),
        ("if wall\nelse\nelse\nend", 3, 'no "if"'),
        ("repeat 2\nto hop\nend\nend", 2, "can't be inside"),
        ("to left\nend", 1, "already means"),
        ("to a\nend\nto A\nend", 3, "already means"),
        ("to 3d\nend", 1, "a name is"),
        ("to", 1, "needs a name"),
        ("left\n" * 201, 201, "at most 200"),
    ],
)
def test_mistakes_name_the_line_and_the_cause(text, line, cause):
    with pytest.raises(Mistake) as raised:
        parse(text)
    assert raised.value.line == line
    assert cause in raised.value.cause


def test_blocks_nest_as_deep_as_a_program_is_long():
    text = "if clear\n" * 199 + "forward\n" + "end\n" * 199
    assert at_once(prove(corridor("-- FE"), parse(text))) == (200, 1)


def test_the_ten_thousandth_step_is_the_last():
    bumps = "repeat 10; back 999; end; back"
    assert finished(corridor("-- FE"), f"{bumps} 9; forward").won
    assert "10,000 steps" in finished(corridor("-- FE"), f"{bumps} 10; forward").failure.cause


def test_the_hundred_thousandth_evaluation_is_the_last():
    # 1 + 99 * (1 + 499 * 2) + 1 + 548 * 2 = 99,999 statements and tests
    idle = "repeat 99; repeat 499; if wall; end; end; end; repeat 548; if wall; end; end"
    assert finished(corridor("-- FE"), f"{idle}; forward").won
    assert "100,000" in finished(corridor("-- FE"), f"{idle}; back; forward").failure.cause


def test_the_hundredth_nested_call_is_the_last():
    text = "to go; forward; go; end; go"
    assert finished(corridor("-- " * 100 + "FE"), text).won
    assert "100 nested" in finished(corridor("-- " * 101 + "FE"), text).failure.cause


@pytest.mark.parametrize("text", ["while clear; end", "repeat 999;" * 5 + "end;" * 5])
def test_loops_that_do_nothing_are_stopped_after_bounded_work(text):
    run = Run(corridor("-- FE"), parse(text))
    for _ in range(250_000):
        run.advance()
    assert "100,000" in run.failure.cause


WORDS = st.sampled_from([*KEYWORDS, *SENSES, "a", "b", "2", ";", ";", "\n", "\n", "#"])
SIMPLE = st.sampled_from(["forward", "forward 3", "back", "left", "right", "go"])
HEADS = st.sampled_from(["repeat 3", *(f"if {sense}" for sense in SENSES), "if not clear"])
PROGRAMS = st.recursive(
    SIMPLE,
    lambda inner: (
        st.lists(inner, min_size=2, max_size=4).map("\n".join)
        | st.tuples(HEADS, inner, st.just("end")).map(";".join)
    ),
    max_leaves=12,
)


@given(
    st.binary().map(lambda data: data.decode("latin-1")) | st.text() | st.lists(WORDS).map(" ".join)
)
def test_any_text_is_a_program_or_a_mistake_on_one_of_its_lines(text):
    try:
        statements = parse(text).statements
    except Mistake as mistake:
        line = mistake.line
        cause = mistake.cause
    else:
        assert statements == count_statements(text)
        return
    assert 1 <= line <= text.count("\n") + 1
    assert cause.isprintable()


@given(st.lists(st.sampled_from([*KINDS, *["--", "BB"] * 12]), min_size=15, max_size=15), PROGRAMS)
def test_any_run_keeps_the_world_sound(squares, text):
    squares.insert(5, "--")
    grid = tuple(tuple(squares[at : at + 4]) for at in range(0, 16, 4))
    track = Track("T", "D", grid, Place(1, 1), Heading.E)
    run = finished(track, f"to go; forward; right; end; {text}")
    world = run.world
    filled = squares.count("<>") - list(world.ground.values()).count("<>")
    assert len(world.boxes) + filled == squares.count("BB")
    assert world.robot not in world.boxes
    assert all(world.ground[at] != "XX" for at in (world.robot, *world.boxes))
    assert run.won == (world.ground[world.robot] == "FE" and not world.flags_left)
