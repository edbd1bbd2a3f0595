from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi.art.sauce import Sauce, read_sauce, strip_sauce, write_sauce


def text(size):
    return st.text("abc XYZ░é", max_size=size).map(str.rstrip)


SAUCES = st.builds(
    Sauce,
    title=text(35),
    author=text(20),
    group=text(20),
    day=st.none() | st.dates(),
    width=st.integers(0, 65535),
    height=st.integers(0, 65535),
    ice_colours=st.booleans(),
    comments=st.lists(text(64), max_size=4).map(tuple),
)


@given(st.binary().map(lambda art: art.replace(b"\x1a", b"")), SAUCES)
def test_what_is_written_reads_back(art, sauce):
    file = write_sauce(art, sauce)
    assert (strip_sauce(file), read_sauce(file)) == (art, sauce)


def test_fields_lie_where_other_programs_look_for_them():
    sauce = Sauce(title="Café", author="Ann", day=date(1994, 3, 1), width=80, height=24)
    record = write_sauce(b"art", sauce).removeprefix(b"art\x1a")
    assert len(record) == 128
    assert record[:42] == b"SAUCE00Caf\x82".ljust(42)
    assert record[42:62] == b"Ann".ljust(20)
    assert record[82:100] == b"19940301\x03\0\0\0\x01\x01\x50\0\x18\0"


def test_long_text_is_cut_to_fit():
    sauce = read_sauce(write_sauce(b"", Sauce(title="t" * 99, comments=("c" * 99,) * 300)))
    assert (sauce.title, sauce.comments) == ("t" * 35, ("c" * 64,) * 255)


def test_a_wrong_comment_count_costs_no_art():
    file = bytearray(write_sauce(b"x" * 500, Sauce()))
    file[-128 + 104] = 3
    assert strip_sauce(bytes(file)) == b"x" * 500
    assert read_sauce(bytes(file)).comments == ()


def test_a_file_may_have_no_record():
    assert read_sauce(b"SAUCE is nice") is None
    assert strip_sauce(b"SAUCE is nice\x1a\0\0") == b"SAUCE is nice"


@given(st.binary(max_size=300), st.binary(min_size=123, max_size=123))
def test_any_record_is_read_and_stripped(art, rest):
    file = art + b"SAUCE" + rest
    assert read_sauce(file) is not None
    assert art.startswith(strip_sauce(file))
