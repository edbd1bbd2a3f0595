import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import BLINK, Colour, Screen, cell
from bbs.ansi.art.files import MAX_BYTES, MAX_ROWS, load_art, read_ans
from bbs.ansi.art.sauce import Sauce, write_sauce
from bbs.ansi.glyphs import Charset
from bbs.ansi.output.renderer import Renderer, as_ans

A = b"a" * 80
B = b"b" * 80
PICTURE = f"{'a' * 80}\n{'b' * 80}\nend"
HABITS = {
    "wraps": A + B + b"end",
    "CR LF": A + b"\r\n" + B + b"\x1b[0m\r\nend\r\n",
    "bare LF": A + b"\n" + B + b"\nend\n",
    "bare CR": A + b"\r" + B + b"\rend\r",
    "breaks and steps back up": A + b"\r\n\x1b[A" + B + b"\r\n\x1b[Aend",
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("columns", [80, 132])
@pytest.mark.parametrize(("charset", "syncterm"), [(Charset.CP437, True), (Charset.UTF8, False)])
def test_every_wrapping_habit_gives_the_same_picture(habit, columns, charset, syncterm):
    screen = Screen()
    terminal = pyte.Screen(columns, 24)
    screen.paste(read_ans(HABITS[habit]))
    pyte.Stream(terminal).feed(Renderer(charset, syncterm).render(screen.rows).decode())
    assert "\n".join(row.rstrip() for row in terminal.display).strip() == PICTURE


def test_art_that_wraps_keeps_its_blank_rows_and_indents():
    assert read_ans(A + b"\x1b[2Cx\r\n" + B + b"\r\nend").text().split("\n")[1:] == [
        "  x",
        "b" * 80,
        "",
        "end",
    ]


def test_the_stated_height_settles_a_doubt_about_wrapping():
    assert read_ans(write_sauce(A + b"\r\nend", Sauce(height=3))).height == 3
    assert read_ans(write_sauce(A + b"\r\nend", Sauce(height=2))).height == 2


@pytest.mark.parametrize("size", [0, 2, 3, 2**32 - 1])
@pytest.mark.parametrize("end", [b"\x1a", b""])
def test_no_part_of_sauce_is_shown(size, end):
    file = write_sauce(b"art", Sauce(title="Title", comments=("one", "two")))
    file = file[:3] + end + file[4:-38] + size.to_bytes(4, "little") + file[-34:]
    assert read_ans(file).text() == "art"


def test_art_has_its_own_size():
    tall = read_ans(b"".join(b"%d\r\n" % row for row in range(59)))
    assert (tall.height, tall.text().split()[0], tall.cursor) == (59, "0", None)
    assert read_ans(write_sauce(b"abcdef", Sauce(width=3))).text() == "abc\ndef"


def test_ice_colours_do_not_blink():
    art = b"\x1b[5;44;31m \xdfx"
    assert read_ans(art).style_at(2, 0) & BLINK
    assert list(read_ans(write_sauce(art, Sauce(ice_colours=True))).rows[0][:3]) == [
        cell("█", Colour.BRIGHT_BLUE.on(Colour.RED)),
        cell("▄", Colour.BRIGHT_BLUE.on(Colour.RED)),
        cell("x", Colour.RED.on(Colour.BLUE)),
    ]


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16"])
def test_art_may_be_saved_by_a_text_editor(encoding):
    assert read_ans("╔═╗ ░▒▓█\r\ncafé".encode(encoding)).text() == "╔═╗ ░▒▓█\ncafé"


def test_cp437_that_happens_to_be_valid_utf8_stays_cp437():
    assert read_ans("█▓▄░".encode("cp437")).text() == "█▓▄░"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pic_is_known_by_its_name(tmp_path, encoding):
    (tmp_path / "A.PIC").write_text("YY\r\nYY\r\ntext 0 0 é\r\n", encoding)
    assert load_art(tmp_path / "A.PIC").text() == "é█"


def test_a_pic_is_read_as_it_is_now_whatever_was_drawn_on_it_before(tmp_path):
    path = tmp_path / "a.pic"
    path.write_text("YY\nYY\n")
    load_art(path).write(0, 0, "x")
    assert load_art(path).text() == "██"
    path.write_text("Y.\nY.\n")
    assert load_art(path).text() == "█"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.ans", b"x" * (MAX_BYTES + 1), "256 KiB"),
        ("a.ans", b"x\n" * (MAX_ROWS + 1), "1000 rows"),
        ("a.ans", write_sauce(b"x", Sauce(width=9000)), "9000 columns"),
        ("a.ans", b"\x89PNG\r\n", "a PNG file"),
        ("a.ans", b"", "draws nothing"),
        ("a.pic", b"Y" * 321, "320 columns"),
        ("a.pic", b"Y\n" * 2001, "1000 rows"),
        ("a.pic", b"YY\nY?", "line 2"),
        ("a.pic", b"\xdb\xdb", "UTF-8"),
        ("a.ans", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(ValueError, match=f"^{name}: .*{cause}"):
        load_art(tmp_path / name)


@given(st.lists(st.tuples(st.text("a█▓", max_size=3), st.booleans(), st.integers(0, 255))))
def test_our_own_ans_files_read_back(rows):
    screen = Screen(80, len(rows) + 1)
    for y, (words, full, style) in enumerate([*rows, ("end", False, 7)]):
        screen.write(0, y, words.ljust(80 * full, "x"), style)
    assert read_ans(write_sauce(as_ans(screen), Sauce(height=screen.height))).rows == screen.rows


@given(st.lists(st.binary(max_size=4) | st.from_regex(rb"\x1b\[[0-9]{0,2}[@-~]", fullmatch=True)))
def test_any_bytes_make_a_whole_picture(pieces):
    art = read_ans(b"x" + b"".join(pieces[:10]))
    assert [len(row) for row in art.rows] == [80] * art.height
