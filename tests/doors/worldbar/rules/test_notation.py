from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.kit import Refused
from bbs.doors.worldbar.rules import read_turn, write_turn
from tests.doors.worldbar.positions import THREE_ITALIANS, played, turn


@pytest.mark.parametrize("seed", range(8))
def test_every_turn_reads_back_as_it_was_written(seed):
    for before, after in pairwise(played(seed)):
        made = after.waiters[before.serving].last_turn
        assert read_turn(before.turn(), write_turn(made)) == made


def test_stored_text_keeps_its_meaning():
    start = turn("GERm ITAm ***m", THREE_ITALIANS)
    assert [read_turn(start, text).points for text in ("0bar", "1>14", "2>14:GBR")] == [1, 8, 4]


@given(st.text("0123456789>x: barITA", max_size=12))
def test_any_text_is_a_legal_turn_or_is_refused(text):
    start = turn("GERm ITAm ***m", THREE_ITALIANS)
    try:
        read = read_turn(start, text)
    except Refused:
        return
    assert len(read.served) == len(text.split())
