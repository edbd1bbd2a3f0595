"""Times everything on both boards. They are made anew, unless BBS_BENCH_BOARDS names a folder."""

import asyncio
import contextlib
import gc
import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from bbs.board.setup.data_folder import DataFolder
from scripts.benches.waits import boards, commands, detours, endings, meter, pages, routes
from scripts.benches.waits.meter import Cost, MeteredBoard
from scripts.figure import Figure

T = TypeVar("T")

MAX_WAIT = 0.050
MAX_TURN = 0.005
_TIMES_CLICK = {"--version": 2, "users list": 5, "users list --json": 5, "status": 5}


def _on_a_copy(board: DataFolder, work: Callable[[MeteredBoard], Awaitable[T]]) -> T:
    with boards.copy_of(board) as data:
        # Here the collector's pauses are the board's own.
        gc.enable()
        try:
            return meter.run(data, boards.noon(), work)
        finally:
            gc.disable()


def _in_words(cost: Cost) -> str:
    words = f"{cost.wait * 1000:.1f} ms, and {cost.turn * 1000:.1f} ms of the loop"
    if cost.wait > MAX_WAIT and cost.answer:
        words += f"; first answered after {cost.answer * 1000:.1f} ms"
    return words


def _is_quick(cost: Cost) -> bool:
    return cost.wait <= MAX_WAIT and cost.turn <= MAX_TURN


def _slowest_first(costs: dict[str, Cost]) -> Iterator[Figure]:
    for what, cost in sorted(costs.items(), key=lambda each: each[1], reverse=True):
        yield Figure(what, _in_words(cost), "50 and 5 ms", _is_quick(cost))


def _pages(board: DataFolder) -> Iterator[Figure]:
    found = _on_a_copy(board, pages.explore)
    others = _on_a_copy(board, endings.costs) | _on_a_copy(board, detours.costs)
    yield from _slowest_first(_on_a_copy(board, partial(pages.costs, found.ways)) | others)
    for place, way in found.ways.items():
        if not _is_quick(way.first_cost):
            yield Figure(f"{place}, when first opened", _in_words(way.first_cost))
    unseen = [kind for kind in found.unseen if not any(f" {kind} " in each for each in others)]
    yield Figure("pages that no key led to", ", ".join(unseen) or "none")


def _routes(board: DataFolder) -> Iterator[Figure]:
    return _slowest_first(_on_a_copy(board, routes.costs))


def _commands(board: DataFolder) -> Iterator[Figure]:
    for what, seconds in sorted(commands.seconds(board).items(), key=lambda each: -each[1]):
        yield Figure(what, f"{seconds:.2f} s")
    for name, times in commands.times_click(board, _TIMES_CLICK).items():
        most = _TIMES_CLICK[name]
        yield Figure(f"bbs {name}", f"{times:.1f} times importing click", f"{most}", times <= most)


def _on_board(parent: Path, size: str, kinds: tuple[str, ...]) -> list[Figure]:
    board = boards.made(parent, size)
    timers = {"pages": _pages, "routes": _routes, "commands": _commands}
    found = [figure for kind in kinds for figure in timers[kind](board)]
    return [*found, Figure("load average", f"{os.getloadavg()[1]:.1f}")]


async def figures(*kinds: str) -> AsyncIterator[Figure]:
    with contextlib.ExitStack() as stack:
        kept = os.environ.get("BBS_BENCH_BOARDS")
        parent = Path(kept or stack.enter_context(tempfile.TemporaryDirectory()))
        for size in "new", "large":
            # On a thread, since each board needs a loop of its own.
            for figure in await asyncio.to_thread(_on_board, parent, size, kinds):
                yield replace(figure, what=f"{size} board, {figure.what}")
