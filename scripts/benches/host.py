"""The server's side of a benchmark: `python -m scripts.benches.host FOLDER`, or `echo`.

It prints its ports, and then answers each line of input with its meters, until the input ends.
"""

import asyncio
import contextlib
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any


class _Yardstick:
    """Times a fixed loop ten times a second, since a shared machine's speed comes and goes."""

    def __init__(self) -> None:
        self._seconds: list[float] = []

    def lay(self) -> None:
        start = time.thread_time()
        total = 0
        for number in range(1000):
            total += number & 3
        self._seconds.append(time.thread_time() - start)
        asyncio.get_running_loop().call_later(0.1, self.lay)

    def take_mean(self) -> float:
        seconds = self._seconds
        self._seconds = []
        return sum(seconds) / max(1, len(seconds))


async def _report(ports: list[int], more: Callable[[], dict[str, Any]]) -> None:
    requests = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(requests)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    print(json.dumps(ports), flush=True)
    while await requests.readline():
        meters = {
            "cpu": time.process_time(),
            "tasks": len(asyncio.all_tasks()),
            "descriptors": len(os.listdir("/dev/fd")),  # noqa: PTH208
        }
        print(json.dumps(meters | more()), flush=True)


async def _echo_server() -> None:
    async def echo(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(4096):
                writer.write(data)
        writer.close()

    server = await asyncio.start_server(echo, "127.0.0.1", 0, backlog=512)
    await _report([server.sockets[0].getsockname()[1], 0], dict)


async def _board(folder: Path) -> None:
    # Imported here, so that the echo server stays bare, and with all that `bbs serve` imports.
    import bbs.serve  # noqa: F401
    from bbs.board.setup.config import load_config
    from bbs.board.setup.data_folder import DataFolder
    from bbs.runtime.clock import Clock
    from bbs.runtime.heap import share_one_heap
    from bbs.runtime.tuning import tune_interpreter
    from bbs.server import running
    from bbs.sysop.logbook import start_logging

    share_one_heap()
    data = DataFolder(folder)
    start_logging(data)
    tick_costs = _time_match_ticks()
    yardstick = _Yardstick()
    async with running(data, load_config(data), Clock()) as server:
        board = server.board
        tune_interpreter()
        yardstick.lay()

        def meters() -> dict[str, Any]:
            costs = tick_costs[:]
            tick_costs[:] = []
            return {
                "ticks": board.punctuality.ticks,
                "late": board.punctuality.late,
                "doors": Counter(node.display.door or "menu" for node in board.nodes),
                "tick_costs": costs,
                "yardstick": yardstick.take_mean(),
            }

        await _report([server.board.ports["telnet"], server.board.ports["ssh"]], meters)


def _time_match_ticks() -> list[float]:
    """Collects the seconds from the start of each arena tick until all its frames are sent."""
    from bbs.board.play.matches.match import HostedMatch
    from bbs.runtime.ticker import Ticker

    costs: list[float] = []
    began: dict[Ticker, float] = {}
    take = Ticker.take
    show = HostedMatch._show

    def timed_take(ticker: Ticker) -> bool:
        if (due := take(ticker)) and ticker.rate == 20:
            began[ticker] = time.perf_counter()
        return due

    def timed_show(match: HostedMatch) -> None:
        show(match)
        if start := began.pop(match._ticker, None):
            costs.append(time.perf_counter() - start)

    Ticker.take, HostedMatch._show = timed_take, timed_show  # type: ignore[method-assign, assignment]
    return costs


if __name__ == "__main__":
    asyncio.run(_echo_server() if sys.argv[1] == "echo" else _board(Path(sys.argv[1])))
