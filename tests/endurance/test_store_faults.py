"""A database that is locked, full or unwritable."""

import sqlite3
from contextlib import closing

import pytest

from bbs.store import saves, scores
from tests.support.board import MENU, PASSWORD


async def test_scores_wait_out_another_programs_lock_and_nobodys_typing_stalls(toys):
    players = [await toys.member(f"user{n}") for n in range(20)]
    typist = await toys.call()
    for player in players:
        player.type("1\r+")
        await player.sees("count 1")
    with closing(sqlite3.connect(toys.data.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for player in players:
            player.type("f")
        typist.type("still typing")
        await typist.sees("still typing")
        assert len(toys.inner.pending) == 20
        assert not any(b"rank" in player.received for player in players)
        other.execute("COMMIT")
    for player in players:
        await player.sees("Your rank")
    stored = await toys.store.read(scores.results)
    assert sorted(result.handle for result in stored) == sorted(f"user{n}" for n in range(20))


def fill_the_disk(db):
    db.execute("CREATE TABLE IF NOT EXISTS ballast (data BLOB)")
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")
    # Even a small row must now fail, as it does when the journal can't grow.
    for table in "saves", "results", "calls", "comments":
        db.execute(
            f"CREATE TEMP TRIGGER full_{table} BEFORE INSERT ON {table} "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
        )


FAULTS = {
    "full": (fill_the_disk, lambda db: db.execute("PRAGMA max_page_count = 1000000")),
    "unwritable": (
        lambda db: db.execute("PRAGMA query_only = ON"),
        lambda db: db.execute("PRAGMA query_only = OFF"),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_play_goes_on_callers_are_told_and_the_board_recovers(toys, fault):
    spoil, mend = FAULTS[fault]
    await toys.add_member("alice")
    await toys.store.read_after_writes(spoil)
    caller = await toys.call()
    caller.type(f"alice\r{PASSWORD}\rcHello\ty")
    await caller.sees("wasn't saved")
    assert MENU in caller.text
    caller.type("1\r++s")
    await caller.sees("count 2[\\s\\S]*That wasn't saved")
    await toys.advance(5)
    caller.type("+f")
    await caller.sees("First place[\\s\\S]*That wasn't saved")
    assert not await toys.store.read(scores.results)

    await toys.store.read_after_writes(mend)
    await toys.advance(12)
    caller.type("qh")
    await caller.sees("Your rank: 1, with 3 points")
    assert not await toys.store.read(saves.load, 1, "counter")


async def test_a_caller_is_not_told_that_lost_games_are_saved(toys):
    caller = await toys.member("alice")
    caller.type("1\r+")
    await caller.sees("count 1")
    await toys.store.read_after_writes(FAULTS["unwritable"][0])
    await toys.stop()
    await caller.sees(r"could not\W+be saved|could\W+not be saved")
    assert "Your games are saved" not in caller.text
