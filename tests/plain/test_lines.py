"""The line reader, the narrator and the teletype, on pages and lines that are made up."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import Box, Command, Key, TextField
from bbs.ansi.glyphs import Charset
from bbs.board.node.teletype import Prompt, Teletype
from bbs.text import Refused
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Column,
    Cursor,
    DataTable,
    Field,
    Heading,
    Incidental,
    Paragraph,
    Section,
    TableRow,
    command,
)
from bbs.ui.answers import Answer
from bbs.ui.line_reader import Request, Word, read_line
from bbs.ui.narrator import Narrator, Scene

BINDINGS = [
    Binding("enter", "open"),
    Binding("d", "delete"),
    Binding("e", "delegate"),
    Binding({"left": -1, "right": 1}, "turn"),
    Binding("a 1", "plow"),
    command("seat GUEST CHAIR", "seat a guest"),
]
PIECES = ["seat", "d", "delete", "2", "99", "pick", "/", "?", "look", "back", "²", " ", "."]
LINES = st.text() | st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join)


def a_list(*more):
    rows = [TableRow([name]) for name in ("ann", "bob", "Amy Lee")]
    choices = Choices([Choice("Spain 1", command="seat 2 c4"), Choice("Members", "m")])
    return Scene(None, [DataTable([Column()], rows, cursor=Cursor(3, 3)), choices, *more], BINDINGS)


def meaning(line, scene):
    reading = read_line(line, scene)
    if isinstance(reading, Request):
        return reading
    return [
        (key.value, key.then) if isinstance(key, Answer)
        else f"{key} {key.rest}" if isinstance(key, Command)
        else key
        for key in reading
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("", ["enter"]),
        ("D", ["D"]),
        ("  Delete ", ["d"]),
        ("mem", ["m"]),
        ("SEAT 2  C4", ["/seat 2 C4"]),
        ("spain 1", ["/seat 2 c4"]),
        ("2", [(1, "enter")]),
        ("2 d", [(1, "d")]),
        ("delete 2", [(1, "d")]),
        ("pick 3", [(2, "")]),
        ("amy lee", [(2, "enter")]),
        ("amy lee d", [(2, "d")]),
        ("delete bob", [(1, "d")]),
        ("back", ["esc"]),
        ("menu", ["ctrl+x"]),
        ("reply", ["ctrl+p"]),
        ("tab", ["tab"]),
        ("a1", ["a", "1"]),
        ("/look", Request(Word.LOOK)),
        ("width 60", Request(Word.WIDTH, "60")),
    ],
)
def test_what_a_line_means(line, meant):
    assert meaning(line, a_list()) == meant


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("dele", "Which one: delete, delegate?"),
        ("turn", "left, right"),
        ("dead", "means nothing here. Type"),
        ("bob frobnicate", "means nothing here. Type"),
        ("seatt 2 c4", "Did you mean seat?"),
    ],
)
def test_a_line_that_is_unclear_presses_nothing(line, advice):
    with pytest.raises(Refused, match=advice):
        read_line(line, a_list())


@given(LINES)
def test_a_line_is_keys_or_a_request_or_is_refused_in_few_words(line):
    try:
        reading = read_line(line, a_list())
    except Refused as refused:
        assert len(str(refused)) < 100  # noqa: PT017
    else:
        assert isinstance(reading, Request) or 1 <= len(reading) <= 4


@given(LINES.filter(lambda line: line.strip().lower() not in ("/back", "/menu")))
def test_a_password_is_taken_as_it_was_typed(line):
    scene = a_list(Field("Password", TextField(99, secret=True)))
    assert meaning(line, scene) == [(line, "enter")]


@given(LINES.filter(lambda line: line.strip()[:1] not in ("", "/", "?", ".")), st.booleans())
def test_a_line_at_a_field_is_its_text(line, has_sheet):
    field = Field("Say", TextField(99), Box(0, 0, 9, 9) if has_sheet else None)
    assert meaning(line, a_list(field)) == [(line, "enter")]


FACTS = st.lists(st.sampled_from(["wood 1", "wood 2", "rain", "sun", "3 hours left"]), max_size=6)


@given(FACTS, FACTS)
def test_the_narrator_tells_all_that_is_new_and_nothing_twice(before, after):
    narrator = Narrator()

    def told(facts):
        scene = Scene(narrator, [Heading("Farm"), *map(Paragraph, facts)], ())
        return narrator.changes(scene, was_asked=True)

    assert told(before) == ["Farm", *before]
    news = told(after)
    for fact in {*before, *after}:
        assert news.count(fact) == max(0, after.count(fact) - before.count(fact))
    assert told(after) == []


def a_roll(*callers):
    rows = [TableRow([name, Incidental(doing)]) for name, doing in callers]
    columns = Column("Handle", spoken=""), Column("In")
    table = DataTable(columns, rows, cursor=Cursor(len(rows), 9))
    return Scene(a_roll, [table], BINDINGS)


def test_incidental_words_are_told_with_their_row_and_are_no_news():
    narrator = Narrator()
    assert narrator.changes(a_roll(("ann", "chat")), was_asked=True)[0] == "1. ann, In chat"
    busier = a_roll(("ann", "a game"), ("bob", "chat"))
    assert narrator.changes(busier, was_asked=False) == ["2. bob, In chat"]
    assert narrator.look(busier)[0] == "1. ann, In a game"


def test_rows_that_have_only_moved_are_not_read_again():
    callers = [(name, "chat") for name in "abcdef"]
    narrator = Narrator()
    narrator.changes(a_roll(*callers), was_asked=True)
    news = narrator.changes(a_roll(*callers[1:], ("g", "chat")), was_asked=False)
    assert news == ["6. g, In chat", "The rows have new numbers. Type look for them."]


def test_a_name_that_is_in_two_rows_acts_on_neither():
    with pytest.raises(Refused, match='2 rows have "ann"'):
        read_line("delete ann", a_roll(("ann", "chat"), ("ann", "a game")))


def test_a_section_on_request_waits_for_look():
    scene = Scene(None, [Paragraph("Hello"), Section("Map", [Paragraph("x")], on_request=True)], ())
    narrator = Narrator()
    assert narrator.changes(scene, was_asked=True) == ["Hello"]
    assert narrator.look(scene) == ["Hello", "Map", "x"]


def a_teletype(columns, charset=Charset.ASCII):
    sent = bytearray()
    line = SimpleNamespace(size=(columns, 24), edits_lines=False, write=sent.extend)
    line.hide_typing = lambda is_hidden: None
    line.end_prompt = lambda: None
    teletype = Teletype(line)
    teletype.charset = charset
    return teletype, sent


@given(st.lists(st.text()), st.text(), st.integers(20, 90), st.sampled_from(Charset))
def test_no_words_make_a_control_code_or_a_long_row(lines, typed, columns, charset):
    teletype, sent = a_teletype(columns, charset)
    teletype.write([], Prompt(typed))
    for char in filter(str.isprintable, typed):
        teletype.type(Key(char))
    teletype.write(lines)
    for row in sent.decode().split("\r\n"):
        assert row.replace("\xa0", " ").isprintable()
        assert len(row) <= columns


@given(st.lists(st.sampled_from(["a", "b", " ", "backspace", "ctrl+u", "news"]), max_size=60))
def test_the_row_in_view_is_always_the_end_of_what_is_typed(steps):
    teletype, sent = a_teletype(20)
    teletype.write([], Prompt())
    typed = ""
    for step in steps:
        if step == "news":
            teletype.write(["News"])
        else:
            teletype.type(Key(step))
            typed = {"backspace": typed[:-1], "ctrl+u": ""}.get(step, typed + step)
    teletype.write([])
    row = ""
    for char in sent.decode().split("\r\n")[-1].replace("\b \b", "\b"):
        row = row[:-1] if char == "\b" else row + char
    assert f"> {typed}".endswith(row)
    assert teletype.finish_line() == typed
