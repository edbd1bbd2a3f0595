import codecs
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.sysop.installer.door_table import table_text, with_table
from bbs.text.decoding import decode_text

SETTINGS = '# Mine, with care\n[board]\nname = "Café"   # the old name\n'
VALUES = st.recursive(
    st.text() | st.booleans() | st.integers(-99, 99) | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(st.dictionaries(st.text(), VALUES, max_size=3))
def test_any_table_reads_back_as_it_was(table):
    text = table_text("game", table)
    assert text.isascii()
    assert tomllib.loads(text) == {"doors": {"game": table}}


def test_a_backslash_is_written_as_the_docs_write_it():
    assert table_text("a", {"dos": "GAME /PD:\\"}) == "[doors.a]\ndos = 'GAME /PD:\\'\n"


@pytest.mark.parametrize(
    "saved",
    [
        SETTINGS.encode(),
        SETTINGS.rstrip().encode(),
        SETTINGS.encode("utf-8-sig"),
        SETTINGS.replace("\n", "\r").encode(),
        SETTINGS.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
        codecs.BOM_UTF16_LE + SETTINGS.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + SETTINGS.encode("utf-16-be"),
        SETTINGS.encode("utf-16-le"),
        SETTINGS.encode("utf-32"),
    ],
)
def test_the_sysops_file_stays_as_it_was_saved(saved):
    new = with_table(saved, table_text("game", {"title": "Über"}))
    assert new.startswith(saved.rstrip(b"\x1a"))
    read = tomllib.loads(decode_text(new))
    assert read == {"board": {"name": "Café"}, "doors": {"game": {"title": "Über"}}}
    if b"\r\n" in saved:
        assert new.count(b"\n") == new.count(b"\r\n")
