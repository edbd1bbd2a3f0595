"""The real clock's order of work. Nothing here depends on how long anything takes."""

import asyncio
import gc
import weakref

import pytest

from bbs.doors.testing.clock import ManualClock
from bbs.runtime import clock as clock_module
from bbs.runtime.clock import MIN_CALLS_IN_A_TURN, Clock
from bbs.runtime.ticker import Punctuality, Ticker
from bbs.runtime.tuning import SWEEP_SECONDS, sweep_old_garbage


@pytest.fixture
async def time(monkeypatch):
    """The loop's own time, which stands still until `time[0]` is changed."""
    now = [1000.01]
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])
    return now


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


def book(clock, made, name, count, beat=1):
    return [clock.call_on_beat(0, beat, lambda: made.append(name)) for _ in range(count)]


async def test_calls_wait_for_their_beat_and_a_cancelled_one_is_never_made(time):
    clock = Clock()
    made = []
    timers = book(clock, made, "tick", 20)
    timers[0].cancel()
    time[0] += 0.9
    await turns(9)
    assert made == []
    time[0] += 0.1
    await turns(2)
    timers[-1].cancel()
    await turns(9)
    assert len(made) == 18


@pytest.mark.parametrize("rate", [0.5, 4, 6, 20])
async def test_games_that_start_apart_tick_together_and_keep_their_rhythm(time, monkeypatch, rate):
    clock = Clock()
    record = Punctuality()
    times = [[] for _ in range(12)]
    monkeypatch.setattr(clock, "monotonic", lambda: time[0])
    tickers = [Ticker(clock, lambda: None, record) for _ in times]
    starts = []
    for step in range(600):
        if step < len(tickers):
            tickers[step].pace(rate)
            starts.append(time[0])
        time[0] += 1 / rate / 100
        await turns(6)
        for ticker, own in zip(tickers, times, strict=True):
            own += [time[0]] * ticker.take()
    assert len({own[2] for own in times}) <= 3
    assert not record.late
    for start, own in zip(starts, times, strict=True):
        assert own[0] - start == pytest.approx(1 / rate, abs=min(0.27 / rate, 0.09))
        assert own[4] - own[0] == pytest.approx(4 / rate, abs=0.011 / rate)


async def test_the_loop_gets_a_turn_after_every_few_calls(time):
    clock = Clock()
    made = []
    counts = set()
    book(clock, made, "tick", 5 * MIN_CALLS_IN_A_TURN)
    time[0] += 1
    for _ in range(9):
        counts.add(len(made))
        await turns(1)
    assert counts == {turn * MIN_CALLS_IN_A_TURN for turn in range(6)}


async def test_a_fast_game_goes_before_a_crowd_of_slow_ones(time):
    clock = Clock()
    made = []
    book(clock, made, "slow", 100)
    time[0] += 1
    await turns(2)
    book(clock, made, "fast", 1, beat=0.05)
    time[0] += 0.05
    await turns(40)
    assert len(made) == 101
    assert made.index("fast") <= 3 * MIN_CALLS_IN_A_TURN


async def test_overdue_calls_catch_up_after_a_long_turn(time):
    clock = Clock()
    made = []
    book(clock, made, "tick", 100)
    time[0] += 1
    await turns(2)
    assert 0 < len(made) < 100
    time[0] += 5
    await turns(1)
    assert len(made) == 100


async def test_a_lull_comes_after_all_that_is_due(time):
    clock = Clock()
    made = []
    book(clock, made, "tick", 100)
    time[0] += 1
    await turns(1)
    await clock.wait_until_idle()
    assert len(made) == 100


async def test_a_board_that_is_always_behind_still_lets_callers_in(time):
    clock = Clock()
    made = []
    book(clock, made, "tick", 1000)
    time[0] += 1
    lull = asyncio.create_task(clock.wait_until_idle())
    await turns(5)
    assert not lull.done()
    time[0] += clock_module.MAX_IDLE_WAIT + 0.001
    await lull
    assert len(made) < 1000


class Knot:
    def __init__(self):
        self.itself = self


async def test_old_garbage_is_swept_once_the_heap_has_grown_and_the_crowd_has_not(monkeypatch):
    clock = ManualClock()
    blocks = [1000]
    knot = Knot()
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks[0])
    nodes = [1] * 10
    sweeper = asyncio.create_task(sweep_old_garbage(clock, nodes))
    garbage = weakref.ref(knot)

    async def next_look():
        await turns(1)
        list(clock.steps(SWEEP_SECONDS))
        await turns(1)

    gc.disable()
    try:
        del knot
        blocks[0] = 1040
        await next_look()
        assert garbage()
        blocks[0] = 2000
        nodes[:] = [1] * 20
        await next_look()
        nodes[:] = [1] * 10
        await next_look()
        assert garbage()
        blocks[0] = 2400
        nodes[:] = [1] * 20
        await next_look()
        assert not garbage()
    finally:
        gc.enable()
        sweeper.cancel()
