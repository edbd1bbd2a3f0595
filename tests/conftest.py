import asyncio
import contextlib
import functools
import gc
import logging
import os
import secrets
import shutil
import sqlite3
import sys
from importlib.metadata import entry_points

import pytest
import sqlite_utils
from hypothesis import HealthCheck, settings

from bbs.ansi.art import files as art_files
from bbs.board.setup import catalog
from bbs.board.setup.data_folder import DataFolder
from bbs.doors.testing.settling import SettlingLoop
from bbs.net.ssh.host_keys import HOST_KEYS, read_host_key
from bbs.net.ssh.server import ssh_options
from bbs.runtime.disk import keep_files_private
from bbs.runtime.rates import Rate
from bbs.store import database as database_module
from bbs.store.community import texts
from bbs.store.database import Connection
from tests.support.board import BoardUnderTest
from tests.support.doors import TOYS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.register_profile(
    "fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")

SLOWEST = tuple(
    f"tests/{folder}/" for folder in ("web", "endurance", "doors/outside", "ui", "faults", "sysop")
)


def pytest_xdist_auto_num_workers(config):
    """More than the cores, since many tests wait for a browser, an emulator or a timeout."""
    return (os.cpu_count() or 1) + 2


def pytest_asyncio_loop_factories(config, item):
    return {"settling": SettlingLoop}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every real client, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("BBS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """A core would stand idle if the run ended with a long test, or with one that only waits."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


def pytest_collection_finish(session):
    """The collector would otherwise look through thousands of tests, again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def same_work_done_once():
    """Each of thousands of boards would split the same SQL, draw the same pictures and read
    the same packages."""
    split = sqlite_utils.db._iter_complete_sql_statements
    draw = functools.cache(art_files._read_pic)
    statements = functools.cache(lambda script: list(split(script)))
    find = functools.cache(lambda group, path: entry_points(group=group))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "entry_points", lambda group: find(group, tuple(sys.path)))
        patch.setattr(sqlite_utils.db, "_iter_complete_sql_statements", statements)
        patch.setattr(art_files, "_read_pic", draw)
        yield


@pytest.fixture(autouse=True)
async def no_task_left_over():
    """The tests share a loop, and what one leaves running must not reach the next."""
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
def host_keys(tmp_path_factory):
    """Made once, because an RSA key takes most of a second."""
    folder = tmp_path_factory.mktemp("keys")
    keep_files_private()
    ssh_options(folder)
    return folder


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Made once, because the migrations take longer than most tests.

    Its secret is fixed, so that a test gets the same dailies on every run.
    """
    path = tmp_path_factory.mktemp("database") / "empty"
    with contextlib.closing(Connection(path)) as database:
        database.db.execute("INSERT INTO texts VALUES (?, 'known to all', 0)", [texts._SECRET])
    return path


def _copy_database(empty, path):
    shutil.copy(empty, path)
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE texts SET text = ? WHERE name = 'board id'", [secrets.token_hex(16)])


_host_keys_read = {}


def _read_host_key_once(path):
    """Checking an RSA key takes a tenth of a second."""
    content = path.read_bytes()
    if content not in _host_keys_read:
        _host_keys_read[content] = read_host_key(path)
    return _host_keys_read[content]


@pytest.fixture
async def start_board(tmp_path, host_keys, empty_database, monkeypatch, caplog):
    """`await start_board(settings=TOML, files={NAME: TEXT}, doors=[Door], clock=ManualClock(...))`

    The test fails if the board logs a traceback, unless it has called `caplog.clear()` since.
    """
    boards = []
    # Keys are paced on real time, and a test types a whole game in a moment.
    monkeypatch.setattr("bbs.board.node.keyboard.KEY_RATE", Rate(1e9, 1))
    # Only a power cut could tell.
    unsynced = database_module._PRAGMAS.replace("synchronous=FULL", "synchronous=OFF")
    monkeypatch.setattr(database_module, "_PRAGMAS", unsynced)
    monkeypatch.setattr("bbs.net.ssh.host_keys.read_host_key", _read_host_key_once)

    async def start(settings="", files=None, doors=(), clock=None):
        folder = tmp_path / f"board{len(boards) or ''}"
        folder.mkdir(exist_ok=True)
        for name in HOST_KEYS:
            shutil.copy(host_keys / name, folder)
        for name, content in ({"bbs.toml": settings} | (files or {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        if not (database := DataFolder(folder).database).exists():
            _copy_database(empty_database, database)
        if doors:
            only = {door.name: door for door in doors}
            monkeypatch.setattr(catalog, "installed_doors", lambda complaints: only)
        boards.append(BoardUnderTest(folder, clock))
        return await boards[-1].start()

    yield start
    for board in boards:
        for caller in board.callers:
            caller.drop()
        await board.stop()
    crashes = [record for record in caplog.get_records("call") + caplog.records if record.exc_info]
    assert not crashes, logging.Formatter().format(crashes[0])


@pytest.fixture
async def board(start_board):
    return await start_board()


@pytest.fixture
async def toys(start_board):
    """A board whose doors are the small ones of tests/support/doors.py."""
    return await start_board(doors=TOYS)
