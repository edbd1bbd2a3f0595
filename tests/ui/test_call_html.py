"""The names under which a page's rows take taps."""

import pytest

from bbs.ui import Column, Cursor, DataTable, TableRow
from bbs.ui.call_html import CallView


def names_of_rows(look, *cells):
    view = CallView(1)
    view.blocks([DataTable([Column(), Column()], [TableRow(cells)], "", Cursor(1, 1), look=look)])
    return set(view.acts)


def test_a_card_takes_a_tap_that_was_aimed_before_its_figures_came():
    before = names_of_rows("menu cards", "Digibot", "No marks yet")
    assert before == names_of_rows("menu cards", "Digibot", "gold 10")
    assert before != names_of_rows("menu cards", "Worldbar", "No marks yet")


@pytest.mark.parametrize("look", ["", "menu"])
def test_any_other_row_that_has_changed_does_not(look):
    assert names_of_rows(look, "Amy", "Hello") != names_of_rows(look, "Amy", "Goodbye")
