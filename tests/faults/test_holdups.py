"""Work that one caller could make everybody wait for. These count the work, and never time it."""

import asyncio
import contextlib
import json
import resource
import threading
import tracemalloc
from datetime import timedelta

import asyncssh
import pytest

from bbs.cli import main
from bbs.doors.digibot.door import DOOR as DIGIBOT
from bbs.doors.kit import Refused, at_once
from bbs.doors.rush_hour.door import DOOR as RUSH_HOUR
from bbs.doors.testing.clock import NOON
from bbs.features.bulletins import stories
from bbs.store import scores
from bbs.store.games.scores import TableKey
from tests.support.board import MENU, PASSWORD
from tests.support.caller import Caller
from tests.support.doors import POINTS
from tests.support.process import serve

ACCENTS = "a" + "\u0316\u0301" * 15_000


async def test_a_huge_password_is_refused_before_it_is_read(toys, monkeypatch):
    await toys.add_member("alice")
    monkeypatch.setattr("asyncssh.connection.saslprep", lambda text: text)
    with pytest.raises(asyncssh.Error, match=r"too big|lost"):
        await toys.dial_ssh("alice", ACCENTS)


@pytest.mark.parametrize("door", [DIGIBOT, RUSH_HOUR])
def test_a_pile_of_accents_is_refused_before_it_is_normalised(door):
    with pytest.raises(Refused, match=r"line 2: .* accents"):
        at_once(door.uploads[0].check(f"Title: x\n{ACCENTS}".encode()))


async def test_running_out_of_descriptors_costs_the_log_a_line_or_two(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48))

    async with serve(tmp_path, preexec_fn=limit) as served:
        caller = await served.call()
        for _ in range(45):
            served.callers.append(await Caller().dial_telnet(served.telnet_port))
        await served.callers[-1].sees("The board is full")
        caller.type("guest\r")
        await caller.sees(MENU)
    log = (tmp_path / "bbs.log").read_text()
    assert 1 <= log.count("open files") <= 4
    assert "Traceback" not in log


async def test_a_key_in_the_hiscores_names_only_the_tables_in_view(toys, monkeypatch):
    await toys.add_member("alice")

    def fill(db):
        for n in range(1000):
            scores.add(db, TableKey("race", "points", f"map {n}"), 1, n, 0, 0)

    await toys.store.write(fill)
    caller = await toys.guest()
    caller.type("h2")
    await caller.sees("map 1")
    catalog = type(toys.inner.catalog)
    asked = []
    monkeypatch.setattr(catalog, "table", lambda _, key: asked.append(key) or POINTS)
    caller.press("right")
    await toys.settle()
    assert 0 < len(asked) < 100


async def test_a_long_list_is_never_held_whole(toys, tmp_path):
    await toys.add_member("alice")
    await toys.store.write(scores.add, TableKey("counter", "points"), 1, 1, 0, 0)

    def multiply(db):
        names = ", ".join(row[1] for row in db.execute("PRAGMA table_info(results)").fetchall()[1:])
        for _ in range(15):
            db.execute(f"INSERT INTO results ({names}) SELECT {names} FROM results")

    await toys.store.write(multiply)
    tracemalloc.start()
    with (tmp_path / "list").open("w") as out, contextlib.redirect_stdout(out):
        main(["scores", "list", "--json", "--data", str(toys.folder)], standalone_mode=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(json.loads((tmp_path / "list").read_text())) == 1 << 15
    assert peak < 8 << 20


async def test_a_member_logs_in_while_a_bulletin_is_being_written(toys, monkeypatch):
    await toys.add_member("alice")
    caller = await toys.call()
    compose = stories.compose
    begun = threading.Event()
    may_end = threading.Event()

    def slowly(*given):
        begun.set()
        may_end.wait(60)
        return compose(*given)

    monkeypatch.setattr(stories, "compose", slowly)
    toys.clock.set(NOON + timedelta(1))
    for _ in toys.clock.steps(31):
        await asyncio.sleep(0.001)
    await asyncio.to_thread(begun.wait, 30)
    try:
        caller.type(f"alice\r{PASSWORD}\r")
        await caller.sees(MENU)
        assert begun.is_set()
    finally:
        may_end.set()
