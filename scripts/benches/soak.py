"""Thirty-five minutes of callers who come, play, drop or say goodbye, and return."""

import asyncio
import contextlib
import random
import sys
from collections.abc import AsyncIterator
from statistics import median

from scripts.benches import rig
from scripts.benches.client import PATIENCE, Client
from scripts.benches.habits import LEAVE, Habit, mix
from scripts.benches.rig import Rig
from scripts.figure import Figure

MINUTES = 35
CALLERS = 300
_WARM_UP_MINUTES = 5


async def _come_and_go(board: Rig, number: int, habit: Habit, calls: list[bool]) -> None:
    await asyncio.sleep(random.uniform(0, 30))
    while True:
        # A held node may land on any screen at all.
        client = await Client.log_in(board, number, landing=b"")
        try:
            await client.ask(LEAVE + b"\x0c", b"doormat")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(random.uniform(20, 100)):
                    await habit.act(client, lambda seconds: None)
            calls.append(dropped := random.random() < 0.5)
            if not dropped:
                client.send(LEAVE + b"g")
                await asyncio.wait_for(client.closed.wait(), PATIENCE)
        finally:
            client.drop()
        await asyncio.sleep(random.uniform(1, 20))


async def figures() -> AsyncIterator[Figure]:
    calls: list[bool] = []
    async with rig.board(CALLERS) as board:
        callers = [
            asyncio.create_task(_come_and_go(board, number, habit, calls))
            for number, habit in enumerate(mix(CALLERS))
        ]
        readings = []
        for _ in range(MINUTES * 4):
            await asyncio.sleep(15)
            readings.append(await board.meters())
            print(f"    {readings[-1].mebibytes:.0f} MiB", end="", file=sys.stderr, flush=True)
        failed = [caller for caller in callers if not caller.cancel()]
        await asyncio.wait(callers)
    print(file=sys.stderr)
    for caller in failed:
        caller.print_stack()
    measured = f"{len(calls):,}, of which {sum(calls):,} dropped; {len(failed)} callers got stuck"
    yield Figure(f"calls by {CALLERS} members", measured, "none stuck", not failed)
    late = readings[-1].late
    ticks = readings[-1].ticks
    measured = f"{late / ticks:.2%} of {ticks:,}"
    yield Figure("ticks over half a period late", measured, "under 1%", late / ticks < 0.01)
    warm = readings[_WARM_UP_MINUTES * 4 :]
    third = len(warm) // 3
    for meter in "mebibytes", "tasks", "descriptors":
        values = [getattr(reading, meter) for reading in warm]
        # Not means: a password hash's 19 MiB is in some readings and not in others.
        medians = [median(values[start : start + third]) for start in range(0, 3 * third, third)]
        what = f"{meter}, in ten-minute medians after the first five minutes"
        level = medians[-1] <= medians[0] * 1.05
        yield Figure(what, ", ".join(f"{value:.0f}" for value in medians), "within 5%", level)
