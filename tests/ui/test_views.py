"""One content, in each of the three views."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import Screen, TextField
from bbs.doors.kit.stage import read_hints
from bbs.runtime.slices import at_once
from bbs.ui import (
    BODY,
    Choice,
    Choices,
    Column,
    DataTable,
    Details,
    Field,
    Handle,
    Heading,
    Link,
    Paragraph,
    Picture,
    Section,
    Subheading,
    TableRow,
    draw_content,
    mentioning,
)
from bbs.ui.hint_row import hint_text
from bbs.ui.html import as_html, making_html
from bbs.ui.plain import plain_lines

typed_text = st.text(st.characters(exclude_categories=("C", "Z")) | st.sampled_from("<>&\"' "))


def everywhere(text):
    table = DataTable([Column(text), Column(right=True)], [TableRow([Handle(text), text])])
    blocks = [
        Subheading(text, text),
        Paragraph((text, Link(text, "/", text))),
        Picture(text),
        Choices([Choice(text, "a", text)]),
        Details([(text, text)]),
        table,
    ]
    return [Heading(text, text), Section(text, blocks, text, box=BODY)]


def tags_in(content):
    return [element.tag for element in ElementTree.fromstring(f"<x>{as_html(content)}</x>").iter()]


@settings(max_examples=40)
@given(typed_text)
def test_what_people_type_stays_text_in_every_view(text):
    content = everywhere(f"x{text}")
    assert tags_in(content) == tags_in(everywhere("x"))
    assert " ".join(f"x{text}".split()) in plain_lines(content)[0]
    draw_content(screen := Screen(), content)
    assert "x" in screen.text()


def test_no_view_gives_away_a_secret():
    content = [Section("Log in", [Field("Password", TextField(20, "swordfish", secret=True))])]
    draw_content(screen := Screen(), content)
    assert 'type="password"' in as_html(content)
    for shown in screen.text(), as_html(content), "".join(plain_lines(content)):
        assert "swordfish" not in shown


def test_a_handle_is_a_link_and_a_longer_word_is_not():
    words = mentioning("Ann Lee@XA beat ann, but not anna or jo-ann.", "ann", "Ann Lee@XA")
    page = ElementTree.fromstring(as_html([Paragraph(words)]))
    assert [link.get("href") for link in page] == ["/members/Ann%20Lee%40XA", "/members/ann"]


@pytest.mark.parametrize(
    ("hints", "keys"),
    [
        ("0-2 dial  Enter try", ["0", "1", "2", "enter"]),
        ("Left/Right turn  Ctrl+X leave", ["left", "right", "ctrl+x"]),
        ("Arrows move  WASD fire", ["up", "down", "left", "right", "w", "a", "d", "s"]),
        ("Thinking hard  / find", ["/"]),
    ],
)
def test_a_doors_line_of_hints_reads_back_as_it_was_written(hints, keys):
    bindings = read_hints(hints)
    assert [key for binding in bindings for key in binding.names] == keys
    assert hint_text(bindings) == hints


def test_a_document_made_in_slices_is_the_same():
    content = [*everywhere("<x>"), DataTable([Column()], [], "Nobody"), *everywhere("y")]
    assert at_once(making_html(content)) == as_html(content)


@given(st.text("ab -@", max_size=12), st.lists(st.text("ab @", min_size=1, max_size=3), min_size=1))
def test_a_handle_is_marked_only_where_it_stands_whole(text, handles):
    longest_first = "|".join(sorted(handles, key=len, reverse=True))
    parts = re.split(rf"(?<![\w-])({longest_first})(?![\w@-])", text)
    marked = tuple(Handle(part) if at % 2 else part for at, part in enumerate(parts))
    assert mentioning(text, *handles) == marked
