import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Key, Pasted
from bbs.ansi.glyphs import Charset
from bbs.ansi.input.decoder import MAX_SEQUENCE_LENGTH, KeyDecoder
from bbs.ansi.input.reports import Report

FORMS = {
    "enter": [b"\r", b"\r\n", b"\r\0", b"\x1bOM"],
    "backspace": [b"\b", b"\x7f"],
    "delete": [b"\x1b[3~"],
    "tab": [b"\t"],
    "shift+tab": [b"\x1b[Z"],
    "up": [b"\x1b[A", b"\x1bOA", b"\x1b[1;2A", b"\x1b[1;5A"],
    "down": [b"\x1b[B"],
    "right": [b"\x1b[C"],
    "left": [b"\x1b[D"],
    "home": [b"\x1b[H", b"\x1b[1~", b"\x1bOH"],
    "end": [b"\x1b[K", b"\x1b[F", b"\x1b[4~"],
    "pgup": [b"\x1b[V", b"\x1b[5~"],
    "pgdn": [b"\x1b[U", b"\x1b[6~"],
    "insert": [b"\x1b[@", b"\x1b[2~"],
    "centre": [b"\x1b[E", b"\x1bOE", b"\x1b[G"],
    "f1": [b"\x1b[11~", b"\x1bOP", b"\x1b[[A", b"\x1b[11;2~"],
    "f3": [b"\x1b[13~", b"\x1bOR"],
    "f4": [b"\x1b[14~", b"\x1bOS"],
    "f5": [b"\x1b[15~"],
    "f8": [b"\x1b[19~"],
    "f12": [b"\x1b[24~"],
    "ctrl+x": [b"\x18"],
    "é": ["é".encode()],
    "a": [b"a"],
}
ANSWERS = [
    b"\x1b[24;80R",
    b"\x1b[=67;84;101;114;109;1;326c",
    b"\x1b[?64;1;2c",
    b"\x1b[<0;1;2;3;4;5;6;7c",
    b"\x1b_SyncTERM:VER;SyncTERM 1.8\x1b\\",
    b"\x1b[=103K",
]
PRESSES = [(name, form) for name, forms in FORMS.items() for form in forms]


def keys(*pieces, charset=Charset.UTF8, syncterm=False):
    decoder = KeyDecoder(charset, syncterm)
    events = [event for piece in pieces for event in decoder.feed(piece)] + decoder.flush()
    return [event for event in events if isinstance(event, Key)]


@pytest.mark.parametrize(("name", "form"), PRESSES)
def test_each_form_is_its_key_split_at_any_byte(name, form):
    for cut in range(len(form) + 1):
        assert keys(form[:cut], form[cut:]) == [name]


@given(st.lists(st.sampled_from(PRESSES + [(None, answer) for answer in ANSWERS])), st.data())
def test_keys_among_answers_survive_any_splitting(presses, data):
    stream = b"".join(form for _, form in presses)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    pieces = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, len(stream)], strict=True)]
    assert keys(*pieces) == [name for name, _ in presses if name]


def test_enter_comes_at_once_and_two_are_two():
    assert KeyDecoder().feed(b"\r") == ["enter"]
    assert keys(b"\r\r") == keys(b"\n\n") == keys(b"\r\n\r\n") == ["enter", "enter"]


def test_syncterm_sends_delete_as_0x7f():
    assert keys(b"\x7f\b", syncterm=True) == ["delete", "backspace"]


def test_esc_is_known_by_silence_or_by_what_follows():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b") == []
    assert decoder.undecided
    assert decoder.flush() == ["esc"]
    assert keys(b"\x1bq\x1b\x1b[A") == ["esc", "q", "esc", "up"]
    assert keys(b"\x1bP") == ["esc", "P"]


def test_half_an_answer_waits_however_long_the_rest_takes():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b[1;") + decoder.flush() + decoder.feed(b"4R") == [Report(column=4)]


def test_a_bracketed_paste_is_marked():
    found = keys(b"a\x1b[200~b\r\x1b[201~c")
    assert found == ["a", "b", "enter", "c"]
    assert [isinstance(key, Pasted) for key in found] == [False, True, True, False]


def test_cp437_is_decoded():
    assert keys(b"\x82", charset=Charset.CP437) == ["é"]


@given(st.lists(st.binary(max_size=300) | st.sampled_from([b"\x1b[", b"\x1b_", b"1;" * 90])))
def test_any_bytes_give_harmless_keys_in_bounded_memory(pieces):
    decoder = KeyDecoder(Charset.UTF8)
    for piece in pieces:
        assert all(key.isprintable() for key in decoder.feed(piece) if isinstance(key, Key))
        assert len(decoder._held) < MAX_SEQUENCE_LENGTH
