"""The board under a crowd."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from scripts.benches import rig
from scripts.benches.client import SYNCTERM, Client
from scripts.benches.crowd import Reading, acting, logged_in
from scripts.benches.habits import ARENA, HABITS, Habit, mix, type_at_a_prompt
from scripts.benches.rig import Rig, milliseconds, percentile
from scripts.figure import Figure

SECONDS = 40
_TYPING = Habit("typing", type_at_a_prompt, 0)
_MAX_CALLERS = 2000


def _responsiveness(reading: Reading) -> Iterator[Figure]:
    for habit in HABITS:
        answers = reading.answers[habit]
        limit = 0.05 + habit.tick_seconds
        met = percentile(answers, 0.99) <= limit
        what = f"key to screen, {habit.name}"
        yield Figure(what, milliseconds(answers), f"p99 at most {limit * 1000:.0f} ms", met)
    yield _lateness("ticks over half a period late", reading)


def _lateness(what: str, reading: Reading) -> Figure:
    measured = f"{reading.late_share:.2%} of {reading.ticks:,}"
    return Figure(what, measured, "under 1%", reading.late_share < 0.01)


async def _mixed(callers: int) -> Reading:
    async with rig.board(callers) as board:
        clients = await logged_in(board, range(callers))
        async with acting(board, clients, mix(callers)) as crowd:
            return await crowd.measure(SECONDS)


async def arena() -> AsyncIterator[Figure]:
    async with rig.board(16) as board:
        clients = await logged_in(board, range(16))
        async with acting(board, clients, [ARENA] * 16) as crowd:
            reading = await crowd.measure(60)
    costs = reading.after.tick_costs
    answers = reading.answers[ARENA]
    quick = percentile(costs, 0.99) <= 0.012
    prompt = percentile(answers, 0.99) <= 0.075
    yield Figure("CPU", f"{reading.cpu_share:.0%} of one core; {reading.speed}")
    yield Figure("a tick and its 16 frames", milliseconds(costs), "at most 12 ms", quick)
    yield Figure("key to screen", milliseconds(answers), "p99 at most 75 ms", prompt)
    mean, most = (
        n / reading.seconds for n in (sum(reading.bytes_each) / 16, max(reading.bytes_each))
    )
    yield Figure(
        "bytes a second", f"mean {mean:,.0f}, most {most:,.0f}", "under 3,800", most < 3800
    )


async def five_hundred() -> AsyncIterator[Figure]:
    async with rig.board(700) as board:
        clients = await logged_in(board, range(500))
        async with acting(board, clients, mix(500)) as crowd:
            reading = await crowd.measure(SECONDS)
            arrivals = asyncio.ensure_future(logged_in(board, range(500, 700), at_once=200))
            rush = await crowd.measure(arrivals)
            for client in arrivals.result():
                client.drop()
    yield Figure("where the callers were", str(dict(sorted(reading.after.doors.items()))))
    for figure in _responsiveness(reading):
        yield figure
    memory = reading.after.mebibytes
    yield Figure("memory", f"{memory:.0f} MiB", "at most 160 MiB", memory <= 160)
    yield Figure("CPU", f"{reading.cpu_share:.0%} of one core; {reading.speed}")
    yield Figure("200 more log in at once", f"all in after {rush.seconds:.1f} s; {rush.speed}")
    yield _lateness("  late ticks meanwhile", rush)
    async for figure in _beside_the_echo_server():
        yield figure


async def _typing(server: Rig, greeting: bytes) -> tuple[list[float], float, float]:
    """Answer times, CPU seconds for a key, and memory, with 500 callers typing."""
    clients = [await Client.dial(server.telnet_port, greeting) for _ in range(500)]
    async with acting(server, clients, [_TYPING] * 500) as crowd:
        reading = await crowd.measure(20)
    answers = reading.answers[_TYPING]
    return answers, reading.cpu_share * reading.seconds / len(answers), reading.after.mebibytes


async def _beside_the_echo_server() -> AsyncIterator[Figure]:
    async with rig.echo_server() as echo:
        echo_answers, echo_cost, echo_memory = await _typing(echo, b"")
    async with rig.board(0) as board:
        answers, cost, memory = await _typing(board, SYNCTERM)
    yield Figure(
        "500 typing at the echo server", f"{milliseconds(echo_answers)}; {echo_memory:.0f} MiB"
    )
    yield Figure("500 typing at the Handle prompt", f"{milliseconds(answers)}; {memory:.0f} MiB")
    measured = f"{cost * 1e6:.0f} us against {echo_cost * 1e6:.0f} us, {cost / echo_cost:.2f}x"
    yield Figure("CPU for a key", measured, "at most 2.5x", cost <= 2.5 * echo_cost)


async def scale() -> AsyncIterator[Figure]:
    async with rig.board(10) as board:
        await logged_in(board, range(10))
        # The password hash's memory is given back a moment after the last login.
        await asyncio.sleep(2)
        idle = (await board.meters()).mebibytes
    for callers in 50, 125, 250, 500:
        reading = await _mixed(callers)
        cpu = reading.cpu_share / callers
        memory = (reading.after.mebibytes - idle) / callers
        measured = f"{cpu:.3%} of a core, {memory * 1024:.0f} KiB; {reading.speed}"
        yield Figure(f"each of {callers} callers", measured)


async def ramp() -> AsyncIterator[Figure]:
    """More callers until a target fails. That is the result, so it doesn't count as a miss."""
    for callers in range(250, _MAX_CALLERS + 1, 50):
        reading = await _mixed(callers)
        failed = [f"{f.what} ({f.measured})" for f in _responsiveness(reading) if not f.met]
        failed += ["memory"] * (reading.after.mebibytes > 160)
        load = (
            f"{reading.cpu_share:.0%} of a core, {reading.after.mebibytes:.0f} MiB, {reading.speed}"
        )
        menus = milliseconds(reading.answers[HABITS[-1]])
        load += f"; menus {menus}; {reading.late_share:.2%} of ticks late"
        yield Figure(f"{callers} callers", f"{load}; gave way: {'; '.join(failed) or 'nothing'}")
        if failed:
            return
