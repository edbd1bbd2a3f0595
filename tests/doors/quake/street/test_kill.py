"""A board that is killed among its raids. Run as a module, this file is that board."""

import asyncio
import contextlib
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

from bbs.board.setup import catalog
from bbs.doors.kit import Dice, Refused
from bbs.doors.testing.settling import SettlingLoop
from bbs.store import texts
from bbs.store.database import Connection
from bbs.store.worlds import ledger, residents
from tests.doors.quake.street.neighbours import CAUGHT, DOORS, GOT_AWAY, Neighbours
from tests.support.board import BoardUnderTest

GOLDS = {"ann": 9, "bob": 5, "cy": 12, "di": 4}
LIVES = int(os.environ.get("BBS_STREET_KILLS", "3"))


async def raid_until_killed(folder):
    """Prints a line for each raid that it has been told is stored."""
    catalog.installed_doors = lambda complaints: {door.name: door for door in DOORS}
    board = BoardUnderTest(folder)
    street = Neighbours(await board.start())
    last_day = await board.store.read(texts.get, "last day")
    board.clock.jump(max(0, last_day.at - board.inner.calendar.now()))
    await street.move_in(**dict.fromkeys(GOLDS, 0) if last_day.at else GOLDS)
    dice = Dice(last_day.at)
    while True:
        board.clock.jump(86400)
        await board.store.write(texts.put, "last day", "", board.inner.calendar.now())
        for handle in GOLDS:
            await street.call_from(handle)
        for raider, owner in itertools.permutations(GOLDS, 2):
            with contextlib.suppress(Refused):
                job = (await street.owner(raider)).state.job or await street.begin(raider, owner)
                await street.settle(job, dice.choice([GOT_AWAY, CAUGHT]))
                print(job.replay, flush=True)


def paid_by_the_fence(db):
    """Once a box runs low, this is money from outside the street."""
    return sum(each.amount for each in ledger.movements(db) if each.reason == "the fence")


def test_kills_lose_and_double_nothing(tmp_path):
    command = sys.executable, "-m", "tests.doors.quake.street.test_kill", tmp_path
    # A new board's own settings would open the site's usual port.
    (tmp_path / "bbs.toml").write_text("")
    settled = []
    for life in range(LIVES):
        root = Path(__file__).parents[4]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as board:
            settled += [int(board.stdout.readline()) for _ in range(5)]
            time.sleep(0.007 * (life % 9))
            board.kill()
            settled += map(int, board.stdout)
        with contextlib.closing(Connection(tmp_path / "bbs.db")) as database:
            assert database.read(ledger.faults) == []
            everybody = database.read(residents.everybody)
            fenced = database.read(paid_by_the_fence)
        assert sum(each.balance for each in everybody) == 40 * sum(GOLDS.values()) + fenced
        assert any(f'"replay":{settled[-1]},'.encode() in each.state for each in everybody)
    assert len(settled) == len(set(settled))


if __name__ == "__main__":
    asyncio.Runner(loop_factory=SettlingLoop).run(raid_until_killed(Path(sys.argv[1])))
