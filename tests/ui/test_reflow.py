"""Help that was written as lines of 76 columns, on a narrow page."""

import pytest

from bbs.ansi.markup import inline, without_markup
from bbs.board.setup.catalog import installed_doors
from bbs.ui import Subheading
from bbs.ui.content import text_of
from bbs.ui.reflow import Sprite, reflowed

LONG = "This line is long enough that the next word could not have fitted after it."


@pytest.mark.parametrize(
    ("markup", "texts"),
    [
        ("A line that is\nbroken.\n\nAnother.", ["A line that is broken.", "Another."]),
        (f"{LONG}\nSo it goes on.", [f"{LONG} So it goes on."]),
        ("Short.\nAnother.", ["Short.", "Another."]),
        (f"{LONG}\n{{C}}K{{w}} is a key.", [LONG, "K is a key."]),
        ("{C}A{w}  left    {C}D{w}  right\n{C}S{w}  stop", ["A left", "D right", "S stop"]),
        ("{C}Tab{w}   moves on to\n      the next", ["Tab moves on to the next"]),
    ],
)
def test_lines_are_joined_only_where_they_were_broken(markup, texts):
    assert [text_of(block.words) for block in reflowed(markup)] == texts


def test_a_line_in_the_heading_s_colour_is_a_heading():
    assert reflowed("{Y}Keys\nwords")[0] == Subheading("Keys")


def test_a_sprite_of_two_rows_stays_whole():
    (legend,) = reflowed(f"{inline([1] * 4)} Walls block,\n{inline([2] * 4)} and so do edges.")
    assert isinstance(sprite := legend.words[0], Sprite)
    assert sprite.rows == ([1] * 4, [2] * 4)
    assert text_of(legend.words).strip() == "Walls block, and so do edges."


def test_no_door_s_help_loses_a_letter():
    pages = [page for door in installed_doors([]).values() for page in door.help]
    assert pages
    for page in pages:
        words = "".join(text_of(block.words) for block in reflowed(page))
        assert "".join(words.split()) == "".join(without_markup(page).split())
