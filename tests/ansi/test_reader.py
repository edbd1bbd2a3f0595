import random

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import BLINK, Colour, Screen
from bbs.ansi.art.reader import BELL, MAX_ANSWER_BYTES, MAX_NOTES, MAX_SEQUENCE_LENGTH, Reader
from bbs.ansi.glyphs import Charset
from bbs.ansi.output.renderer import Renderer

PIECES = [b"\x1b", b"\x1b[", b"\x1b[?", b"\x1b[M", b"\x1b[|", b"\x1b]", b"\x1b(0", b"9999", b"38;"]
PIECES += [bytes([code]) for code in b"\0\a\b\t\n\f\r\x0e 0125678;:.#<\\\xe2\x94\x80\xff"]
PIECES += [bytes([code]) for code in range(64, 127)] + [b"x" * 79, "界\u0301".encode()]
CHARSETS = [Charset.CP437, Charset.UTF8]


def read(data, charset=Charset.CP437):
    reader = Reader(charset)
    reader.feed(data)
    reader.flush()
    return reader.screen


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\x01\x03\x10\x1a\xdb", "☺♥►→█"),
        (b"a\x1b[sb\r\nc\x1b[ud", "ad\nc"),
        (b"a\x1b7b\r\nc\x1b8d", "ad\nc"),
        (b"old\r\nold\x1b[2Jnew", "new"),
        (b"old\r\nold\fnew", "new"),
        (b"x" * 80 + b"\r\ny", "x" * 80 + "\n\ny"),
        (b"\x1b[?7l" + b"x" * 85 + b"y", "x" * 79 + "y"),
        (b"a\nb", "a\n b"),
        (b"-\x1b[4b", "-----"),
        (b"\x1b[2Ia\x1b[2Zb", "        b       a"),
        (b"a\r\nb\x1b[H\x1b[M", "b"),
        (b"a\r\nb\x1b[H\x1b[MFace", "Face"),
        (b"\x1b(0lqk\x1b(Bq", "┌─┐q"),
        (b"\x1b]0;title\aa\x1b[>4;2mb\x1b[22;0;0tc\x1b[1 qd\x1b=", "abcd"),
    ],
)
def test_it_draws_as_a_pc_does(data, text):
    assert read(data).text().rstrip() == text


def test_utf8_keeps_columns_in_step():
    assert read("╭界e\u0301☺".encode() + b"\xff|", Charset.UTF8).text().rstrip() == "┌? e☺?|"


@pytest.mark.parametrize(
    ("numbers", "style"),
    [
        ("1;33;44", Colour.YELLOW.on(Colour.BLUE)),
        ("5;31", Colour.RED | BLINK),
        ("7", Colour.BLACK.on(Colour.GREY)),
        ("1;7;31;27;22", Colour.RED),
        ("8;44", Colour.BLUE.on(Colour.BLUE)),
        ("31;44;39;49", Colour.GREY),
        ("1;31;", Colour.GREY),
        ("91;104", Colour.BRIGHT_RED.on(Colour.BLUE)),
        ("38;5;226;48;5;4", Colour.YELLOW.on(Colour.BLUE)),
        ("38:2::0:160:0", Colour.GREEN),
    ],
)
def test_colours(numbers, style):
    assert read(f"\x1b[{numbers}mx".encode()).style_at(0, 0) == style


def test_erasing_leaves_the_paper():
    assert read(b"\x1b[44m\x1b[K").style_at(79, 0) == Colour.GREY.on(Colour.BLUE)


def test_the_cursor_and_key_mode_follow_the_program():
    reader = Reader()
    reader.feed(b"\x1b[3;5H\x1b[?1h")
    assert (reader.screen.cursor, reader.application_keys) == ((4, 2), True)
    reader.feed(b"\x1b[?25;1l")
    assert (reader.screen.cursor, reader.application_keys) == (None, False)


def test_queries_are_answered():
    effects = Reader().feed(b"\x1b[6n\x1b[255B\x1b[255C\x1b[6n\x1b[c")
    assert effects.answers == b"\x1b[1;1R\x1b[24;80R\x1b[?1;2c"


@pytest.mark.parametrize("start", [b"\x1b[M", b"\x1b[NM", b"\x1b[|", b"\x1b[|M"])
def test_music_is_heard_and_not_seen(start):
    reader = Reader()
    (sound,) = reader.feed(b"a" + start + b"F ML T120 O2 L8 C d#4. P16 > B- N1\x0eb").sounds
    assert sound.notes == "C4:250 D#4:750 R:125 A#5:250 C2:250"
    assert reader.screen.text().strip() == "ab"


def test_a_tune_may_end_with_the_next_sequence():
    reader = Reader()
    assert reader.feed(b"a\x1b[MBT120MLO2C8\x1b[00mb").sounds[0].notes == "C4:250"
    assert reader.screen.text().strip() == "ab"
    assert read(b"\x1b[MBAD 2\x1b[m").text().strip() == "BAD 2"


def test_notes_are_parted_unless_they_are_legato():
    assert Reader().feed(b"\x1b[|MSO2C\x0e").sounds[0].notes == "C4:375 R:125"


def test_delete_line_waits_to_see_whether_it_is_music():
    reader = Reader()
    reader.feed(b"a\x1b[M")
    assert (reader.undecided, reader.screen.text().strip()) == (True, "a")
    reader.flush()
    assert (reader.undecided, reader.screen.text().strip()) == (False, "")


def test_floods_are_capped():
    reader = Reader()
    effects = reader.feed(b"\a\x1b[6n\x1b[|CDE\x0e" * 1000)
    tune, bell = effects.sounds
    assert (len(tune.notes.split()), bell) == (MAX_NOTES, BELL)
    assert 0 < len(effects.answers) <= MAX_ANSWER_BYTES
    reader.feed(b"\x1b]" + b"x" * MAX_SEQUENCE_LENGTH + b"alive")
    assert "alive" in reader.screen.text()


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(CHARSETS))
def test_splitting_the_bytes_changes_nothing(pieces, charset):
    data = b"".join(pieces)
    reader = Reader(charset)
    for code in data:
        reader.feed(bytes([code]))
    reader.flush()
    whole = read(data, charset)
    assert (reader.screen.rows, reader.screen.cursor) == (whole.rows, whole.cursor)


@pytest.mark.parametrize("charset", CHARSETS)
def test_noise_leaves_a_whole_screen(charset):
    dice = random.Random(1)
    reader = Reader(charset)
    for _ in range(500):
        reader.feed(b"".join(dice.choices([*PIECES, *[b"\x1b["] * 30], k=200)) + dice.randbytes(50))
        x, y = reader.screen.cursor or (0, 0)
        assert [len(row) for row in reader.screen.rows] == [80] * 24
        assert (x in range(80), y in range(24)) == (True, True)


STEPS = st.one_of(
    st.text("abc─█", min_size=1, max_size=9).map(lambda text: text + "\x1b[D"),
    st.builds("\x1b[{};{}H".format, st.integers(0, 30), st.integers(0, 90)),
    st.builds("\x1b[{}{}".format, st.integers(0, 30), st.sampled_from("ABCDEFG@PXd")),
    st.builds("\r\x1b[{}{}".format, st.integers(1, 3), st.sampled_from("LM")),
    st.builds("\x1b[{}{}".format, st.integers(0, 2), st.sampled_from("JK")),
    st.sampled_from(["\r", "\n", "\b", "\t", "\x1bM", "\x1bD", "\x1b[4h", "\x1b[4l"]),
)


@given(st.lists(STEPS.map(lambda step: step + "\0"), max_size=25))
def test_utf8_agrees_with_another_emulator(steps):
    terminal = pyte.Screen(80, 24)
    stream = pyte.Stream(terminal)
    reader = Reader(Charset.UTF8)
    for step in ["".join(f"\r\n{n}" * 2 + "x" * n for n in range(24)), *steps]:
        # pyte stores only rows that were touched, and mishandles the others when lines move.
        assert len(terminal.display) == 24
        stream.feed(step)
        reader.feed(step.encode())
        # It also counts a cursor that waits to wrap as being in column 81.
        if reader.screen.cursor[0] > 68:
            stream.feed("\r")
            reader.feed(b"\r")
    assert reader.screen.text().split("\n") == [row.rstrip() for row in terminal.display]


def test_margins_scroll_alone():
    screen = read(b"top\r\na\r\nb\r\nfoot\x1b[2;3r\x1b[3;1H\nc", Charset.UTF8)
    assert screen.text().rstrip() == "top\nb\nc\nfoot"


@given(st.lists(st.tuples(st.integers(0, 79), st.integers(0, 22), st.integers(0, 255))))
def test_it_reads_what_the_renderer_writes(marks):
    screen = Screen()
    for x, y, style in marks:
        screen.write(x, y, "▓é☺", style)
    for charset in CHARSETS:
        assert read(Renderer(charset, True).render(screen.rows), charset).rows == screen.rows
