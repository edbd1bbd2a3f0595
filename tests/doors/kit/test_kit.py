import asyncio
import codecs
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.kit import (
    Dice,
    Door,
    Refused,
    Table,
    at_once,
    decode_text,
    in_slices,
    keeping,
    saying,
)
from bbs.doors.testing import Playtest
from bbs.runtime import slices


def test_the_dice_are_splitmix64_for_good():
    dice = Dice(1234567)
    assert [dice.below(1 << 64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


@given(st.integers(0, (1 << 64) - 1), st.integers(1, 1000))
def test_dice_stay_in_range_and_carry_on_from_their_state(seed, limit):
    dice = Dice(seed)
    assert 0 <= dice.below(limit) < limit
    items = list(range(20))
    twin = Dice(dice.state)
    twins_items = list(items)
    dice.shuffle(items)
    twin.shuffle(twins_items)
    assert items == twins_items
    assert sorted(items) == list(range(20))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_text_file_reads_the_same_however_it_was_saved(encoding, end):
    assert decode_text(f"Café\xa0au lait{end}two{end}".encode(encoding)) == "Café au lait\ntwo\n"


def test_marks_that_nobody_can_see_are_dropped():
    assert decode_text("ï»¿\u200eTitle\u200b".encode("utf-8-sig")) == "Title"


@pytest.mark.parametrize("data", [b"PK\x03\x04rest", b"{\\rtf1", b"plain text\0and more of it"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refused, match="text"):
        decode_text(data)


@given(st.sampled_from([b"", codecs.BOM_UTF16, codecs.BOM_UTF32]), st.binary())
def test_any_bytes_give_text_or_a_refusal(mark, data):
    try:
        text = decode_text(mark + data)
    except Refused:
        return
    assert not set(text) & set("\r\0")


async def test_work_in_slices_lets_others_run():
    others = []

    def until_someone_else_has_run():
        while not others:
            yield
        return "done"

    asyncio.get_running_loop().call_soon(others.append, 1)
    assert await in_slices(until_someone_else_has_run()) == "done"
    assert at_once(until_someone_else_has_run()) == "done"


async def test_works_in_slices_share_one_turn(monkeypatch):
    steps = []
    monkeypatch.setattr(slices, "_under_way", set())
    # Each step takes a tenth of a millisecond.
    monkeypatch.setattr(slices, "time", SimpleNamespace(perf_counter=lambda: len(steps) / 10_000))

    def work():
        while len(steps) < 400:
            steps.append(None)
            yield

    works = asyncio.gather(*(in_slices(work()) for _ in range(4)))
    await asyncio.sleep(0)
    before = len(steps)
    await asyncio.sleep(0)
    assert 20 <= len(steps) - before <= 24
    await works


def test_scores_are_described_in_their_units():
    assert Table(name="a", title="A", unit="$").describe(-1234) == "-$1,234"
    assert Table(name="a", title="A", unit="moves", tiebreak="s").describe(1, 1) == "1 move, 1 s"


def test_kept_work_is_done_again_only_once_it_has_been_pushed_out():
    done = []

    @keeping(2)
    def square(number):
        yield
        done.append(number)
        return number * number

    assert [at_once(square(n)) for n in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert done == [1, 2, 3, 2]


def test_a_wait_is_told_of_and_quick_work_is_not():
    async def play(visit):
        with saying(visit, "No wait at all"):
            pass
        with saying(visit, "Shuffling"):
            await asyncio.Event().wait()

    with Playtest(Door(name="slow", title="Slow", play=play)) as test:
        player = test.call("Amy")
        player.press("enter")
        assert "Shuffling" in player.text
        listener = test.call_plain("Bob")
        assert "Shuffling" in listener.enter("")
        assert "No wait" not in listener.transcript
