"""Damage, wrong clocks and kills, none of which may cost anybody what they had."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial

import asyncssh
import pytest

from bbs.doors.testing.clock import NOON
from bbs.runtime.disk import write_whole
from bbs.store import saves, scores
from bbs.store.games import uploads
from bbs.store.games.saves import Save
from tests.features.uploads.poems import poem, poetry_board
from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS

DAY = 86400


async def pass_a_night(board, done):
    await board.skip(DAY)
    await board.until(done)


def damage_an_index(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        size = db.execute("PRAGMA page_size").fetchone()[0]
        page = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ssh_keys'").fetchone()[
            0
        ]
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 64)


async def test_a_damaged_database_pushes_out_no_good_backup(start_board, tmp_path, caplog):
    board = await start_board("[nightly]\nbackups = 1", doors=TOYS)
    await board.add_member("alice")
    good = board.folder / "backups/nightly-2026-03-12.zip"
    await pass_a_night(board, lambda: "backed up" in caplog.text or good.exists())
    await board.stop()
    damage_an_index(board.data.database)
    assert (await board.command("backup", tmp_path / "copy.zip")).exit_code == 1
    await board.start()
    await pass_a_night(board, lambda: "is damaged" in caplog.text)
    assert list(good.parent.glob("*.zip")) == [good]
    assert "the last backup failed" in (await board.command("check")).output
    await (await board.console()).sees("The last backup failed")


async def test_a_clock_that_is_put_right_gets_its_nights_back(toys):
    future = toys.folder / "bulletins/2026-04-09.txt"
    toys.clock.set(NOON + timedelta(30))
    await toys.advance(30)
    await toys.until((toys.folder / "backups/nightly-2026-04-10.zip").exists)
    assert future.exists()
    toys.clock.set(NOON)
    while future.exists():
        await toys.advance(30)
    caller = await toys.member("alice")
    caller.type("1\r++f")
    await caller.sees("Your rank")
    await pass_a_night(toys, (toys.folder / "backups/nightly-2026-03-12.zip").exists)
    assert "alice" in (toys.folder / "bulletins/2026-03-11.txt").read_text()
    assert "2026-03-13" not in (await toys.command("bulletin", "list")).output


async def as_if_killed(board, start_board):
    """A board that starts from what this one has committed so far."""
    with closing(sqlite3.connect(board.data.database)) as db:
        data = bytearray(db.serialize())
    return await start_board(files={"bbs.db": bytes(data)}, doors=TOYS)


@pytest.mark.parametrize(("seconds", "count"), [(1, 0), (10, 2)])
async def test_a_kill_costs_no_daily_try_and_under_ten_seconds(toys, start_board, seconds, count):
    caller = await toys.member("alice")
    caller.type("1yy++")
    await toys.advance(seconds)
    caller = await (await as_if_killed(toys, start_board)).member("alice")
    caller.type("1y")
    await caller.sees(f"count {count}|You have had")
    assert "You have had" not in caller.text


@pytest.mark.parametrize("leaving", [["ctrl+x"], ["ctrl+x", "g"]], ids=["door", "board"])
async def test_a_daily_handed_in_on_a_full_disk_is_stored_later(toys, leaving):
    caller = await toys.member("alice")
    caller.type("1yy++")
    await caller.sees("count 2")
    await toys.store.read_after_writes(
        lambda db: db.execute(
            "CREATE TEMP TRIGGER full BEFORE INSERT ON results BEGIN SELECT abs(-1 << 63); END"
        )
    )
    caller.press("f", *leaving)
    await toys.advance(2)
    await toys.store.read_after_writes(lambda db: db.execute("DROP TRIGGER full"))
    await toys.advance(12)
    assert [result.score for result in await toys.store.read(scores.results)] == [2]


async def test_scp_may_end_a_file_with_eof(start_board, monkeypatch):
    board = await poetry_board(start_board, monkeypatch)
    data = poem("Curled")
    await board.add_member("alice")
    login = {"username": "alice", "password": PASSWORD, "known_hosts": None, "client_keys": None}
    async with asyncssh.connect("127.0.0.1", board.ssh_port, config=None, **login) as ssh:
        offer = b"C0644 %d a.txt\n" % len(data)
        await ssh.run("scp -t poems/", input=offer + data, encoding=None)
    assert [e.content.title for e in await board.store.read(uploads.of_kind, "poems")] == ["Curled"]


async def test_a_save_that_cannot_be_played_is_set_aside_and_its_owner_told(board):
    caller = await board.member("alice")
    caller.type("1\r")
    await board.advance(1)
    caller.press("ctrl+x", "g")
    await caller.is_hung_up_on()
    ((slot, save),) = [
        each for each in (await board.store.read(saves.load, 1, "rush-hour")).items()
        if b"grid" in each[1].data
    ]  # fmt: skip
    spoilt = Save(save.version, save.data.replace(b"grid", b"grix"))
    await board.store.write(saves.store, 1, "rush-hour", {slot: spoilt})
    caller = await board.member("alice")
    caller.type("1\r")
    await caller.sees("kept aside")
    caller.press("ctrl+x")
    await board.settle()
    assert spoilt in (await board.store.read(saves.load, 1, "rush-hour")).values()


async def test_a_thousand_saves_do_not_stand_in_the_way_of_the_daily(toys):
    await toys.add_member("alice")
    many = {f"track {n}": Save(1, b"{}") for n in range(1000)}
    await toys.store.write(saves.store, 1, "counter", many)
    caller = await toys.member("alice")
    caller.type("1yy+")
    await caller.sees("count 1|went wrong")
    assert "count 1" in caller.text


async def test_a_member_deleted_in_mid_game_leaves_no_recording(toys):
    caller = await toys.member("alice")
    caller.type("1\r+")
    await toys.advance(3)
    await toys.command("users", "delete", "alice")
    await toys.advance(2)
    await caller.is_hung_up_on()
    await toys.settle()
    assert not list(toys.folder.glob("replays/spool/1-*"))


async def test_a_guest_with_scores_is_offered_sign_up_at_goodbye(toys):
    caller = await toys.guest()
    caller.type("1\r+fn")
    caller.press("ctrl+x")
    await toys.settle()
    await caller.sees(MENU)
    caller.type("g")
    await caller.sees("Sign up first")
    caller.type(f"yalice\r{PASSWORD}\r{PASSWORD}\r")
    await caller.is_hung_up_on()
    assert [result.handle for result in await toys.store.read(scores.results)] == ["alice"]


def test_the_night_and_the_console_can_write_one_file_at_once(tmp_path):
    versions = [bytes([letter]) * 100_000 for letter in b"abcd"] * 10
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(partial(write_whole, tmp_path / "bulletin"), versions))
    assert [path.read_bytes() in versions for path in tmp_path.iterdir()] == [True]
