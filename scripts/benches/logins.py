"""How long a login takes beside other programs, and what a rush of them costs the games."""

import asyncio
import contextlib
import statistics
import sys
import time
from collections.abc import AsyncIterator

from scripts.benches import rig
from scripts.benches.crowd import acting, logged_in
from scripts.benches.habits import mix
from scripts.benches.rig import Rig
from scripts.figure import Figure

_LOGINS = 20
_PLAYERS = 250
_ARRIVALS = 200


async def _median_login(board: Rig, first_member: int) -> float:
    times = []
    for number in range(first_member, first_member + _LOGINS):
        start = time.perf_counter()
        (client,) = await logged_in(board, range(number, number + 1))
        times.append(time.perf_counter() - start)
        client.drop()
    return statistics.median(times)


@contextlib.asynccontextmanager
async def _busy_program() -> AsyncIterator[None]:
    """It stops by itself, should the benchmark be killed."""
    spin = "import time\nwhile time.process_time() < 60: pass"
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", spin)
    try:
        yield
    finally:
        process.kill()
        await process.wait()


async def figures() -> AsyncIterator[Figure]:
    async with rig.board(2 * _LOGINS) as board:
        quiet = await _median_login(board, 0)
        async with _busy_program(), _busy_program():
            busy = await _median_login(board, _LOGINS)
    yield Figure("a login on a quiet machine", f"{quiet * 1000:.0f} ms")
    measured = f"{busy * 1000:.0f} ms, or {busy / quiet:.1f} times"
    yield Figure("beside two busy programs", measured, "at most 3 times", busy <= 3 * quiet)

    everyone = _PLAYERS + _ARRIVALS
    async with rig.board(everyone) as board:
        players = await logged_in(board, range(_PLAYERS))
        async with acting(board, players, mix(_PLAYERS)) as crowd:
            await crowd.measure(5)
            arriving = logged_in(board, range(_PLAYERS, everyone), at_once=_ARRIVALS)
            arrivals = asyncio.ensure_future(arriving)
            rush = await crowd.measure(arrivals)
            for client in arrivals.result():
                client.drop()
    what = f"{_ARRIVALS} log in at once, while {_PLAYERS} play"
    yield Figure(what, f"all in after {rush.seconds:.1f} s; {rush.speed}")
    late = f"{rush.late_share:.2%} of {rush.ticks:,}"
    yield Figure("  late ticks meanwhile", late, "under 1%", rush.late_share < 0.01)
