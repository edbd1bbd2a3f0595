"""Another version and the working tree, under the same crowd at the same moment.

Runs one after another differ by 40% on a shared machine. Two at once agree within about 4%.
"""

import asyncio
import contextlib
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from scripts.benches import rig
from scripts.benches.crowd import Reading, acting, logged_in
from scripts.benches.habits import mix
from scripts.figure import Figure

CALLERS = 120
SECONDS = 40
_AT_WORST = 1.0
_TARGET = f"0.8 of release 1.1's, and at most {_AT_WORST}"
# Each version makes its own board, since an older one refuses a newer one's database.
_MAKE_BOARD = f"""
import shutil, sys
from scripts.benches import rig
with rig.board_folder({CALLERS}) as made:
    shutil.copytree(made.folder, sys.argv[1])
"""


def _tree_of(version: str, scratch: Path) -> Path:
    if Path(version, "bbs").is_dir():
        return Path(version)
    archive = subprocess.run(["git", "archive", version], cwd=rig.ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"{version} is neither a commit nor a copy of the project")
    subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
    return scratch


def _make_board(tree: Path, folder: Path) -> str:
    subprocess.run([sys.executable, "-c", _MAKE_BOARD, folder], cwd=tree, check=True)
    return str(folder)


async def _under_load(board: rig.Rig, together: asyncio.Barrier) -> Reading:
    clients = await logged_in(board, range(CALLERS))
    await together.wait()
    async with acting(board, clients, mix(CALLERS)) as crowd:
        return await crowd.measure(SECONDS)


async def figures(version: str) -> AsyncIterator[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        trees = (_tree_of(version, scratch), rig.ROOT)
        together = asyncio.Barrier(2)
        folders = [_make_board(tree, scratch / f"board{n}") for n, tree in enumerate(trees)]
        boards = [await stack.enter_async_context(host) for host in map(rig.host, folders, trees)]
        theirs, ours = await asyncio.gather(*(_under_load(board, together) for board in boards))
    for name, reading in (version, theirs), ("the working tree", ours):
        load = f"{reading.cpu_share:.1%} of a core, {reading.after.mebibytes:.0f} MiB"
        sent = f"{sum(reading.bytes_each) / reading.seconds / CALLERS:,.0f} bytes/s each"
        ticks = f"{reading.late_share:.1%} of {reading.ticks:,} ticks late"
        yield Figure(name, f"{load}, {sent}, {ticks}; {reading.speed}")
    cpu = ours.cpu_share / theirs.cpu_share
    yield Figure(f"CPU against {version}", f"{cpu:.2f}", _TARGET, cpu <= _AT_WORST)
    yield Figure(
        f"memory against {version}", f"{ours.after.mebibytes / theirs.after.mebibytes:.2f}"
    )
