"""Starts the servers that a benchmark measures, and reads their meters."""

import asyncio
import contextlib
import functools
import json
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bbs.board.services.accounts import hash_password
from bbs.board.setup.data_folder import DataFolder
from bbs.store import Db, saves, scores, users
from bbs.store.database import Connection
from bbs.store.games.saves import Save
from bbs.store.games.scores import TableKey
from scripts.bots.rush_hour import game_at_peak

PASSWORD = "bench password"
ROOT = Path(__file__).resolve().parents[2]
_SETTINGS = """
[board]
house = false
[network]
telnet_port = 0
ssh_port = 0
[limits]
nodes = 5000
matches = 500
"""


@dataclass(frozen=True)
class Meters:
    cpu: float
    tasks: int
    descriptors: int
    mebibytes: float
    stolen: float
    ticks: int = 0
    late: int = 0
    doors: dict[str, int] = field(default_factory=dict)
    tick_costs: list[float] = field(default_factory=list)
    """Of arena ticks since the meters were last read."""
    yardstick: float = 0
    """The mean seconds that a fixed loop took meanwhile."""


@dataclass(frozen=True)
class Rig:
    process: asyncio.subprocess.Process
    telnet_port: int
    ssh_port: int

    async def meters(self) -> Meters:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(b"\n")
        own = json.loads(await self.process.stdout.readline())
        ps = await asyncio.create_subprocess_exec(
            "ps", "-o", "rss=", "-p", str(self.process.pid), stdout=asyncio.subprocess.PIPE
        )
        mebibytes = int((await ps.communicate())[0]) / 1024
        return Meters(mebibytes=mebibytes, stolen=_seconds_stolen(), **own)


def _seconds_stolen() -> float:
    """For how long a virtual machine's host has withheld its average core. Only Linux tells."""
    try:
        steal = int(Path("/proc/stat").read_text().split()[8])
    except OSError:
        return 0
    return steal / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


@contextlib.asynccontextmanager
async def host(argument: str, tree: Path = ROOT) -> AsyncIterator[Rig]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "scripts.benches.host", argument),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=tree,
        limit=1 << 24,
    )
    assert process.stdin
    assert process.stdout
    try:
        yield Rig(process, *json.loads(await process.stdout.readline()))
    finally:
        process.stdin.close()
        await process.wait()


def echo_server() -> contextlib.AbstractAsyncContextManager[Rig]:
    return host("echo")


@functools.cache
def _rush_hour_at_its_peak(seed: int) -> Save:
    return Save(1, msgspec.json.encode(game_at_peak(seed)))


def _add_members(db: Db, count: int) -> None:
    password_hash = hash_password(PASSWORD)
    for number in range(count):
        member = users.add(db, f"user{number}", password_hash, 0)
        assert member
        saves.store(
            db, member.id, "rush-hour", {"map:rochester": _rush_hour_at_its_peak(number % 8)}
        )
        # Or Enter would lead to a newcomer's lesson, and not to a table of callers.
        scores.add(db, TableKey("worldbar", "best-game", "Full"), member.id, 0, 0, 0)


@contextlib.contextmanager
def board_folder(members: int) -> Iterator[DataFolder]:
    """A board with members user0, user1 and so on, who have all played Worldbar before.

    Each has a Rush Hour saved at 8:10.
    """
    with tempfile.TemporaryDirectory() as folder:
        data = DataFolder(Path(folder))
        data.settings.write_text(_SETTINGS)
        with contextlib.closing(Connection(data.database)) as database:
            database.write(_add_members, members)
        yield data


def serve(data: DataFolder) -> contextlib.AbstractAsyncContextManager[Rig]:
    return host(str(data.folder))


@contextlib.asynccontextmanager
async def board(members: int) -> AsyncIterator[Rig]:
    with board_folder(members) as data:
        async with serve(data) as rig:
            yield rig


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def milliseconds(values: Sequence[float]) -> str:
    median = percentile(values, 0.5) * 1000
    worst = percentile(values, 0.99) * 1000
    return f"median {median:.1f} ms, p99 {worst:.1f} ms, of {len(values):,}"
