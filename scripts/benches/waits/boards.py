"""The two boards. Each is made once, and every measurement gets a copy of its own."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bbs.board.services.accounts import hash_password
from bbs.board.setup.catalog import installed_doors
from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.features.boards import holders
from bbs.store import Db, scores, texts, users
from bbs.store.database import Connection
from bbs.store.games.scores import TableKey
from scripts.benches import rig
from scripts.benches.waits import history, meter

DOORS = 200
OUTSIDE = "outside-"
"""How the names of the doors that make up that number start."""
RELEASED = rig.ROOT / "tests" / "released" / "1.1"
_REPLAYED = TableKey("zombie", "farm")
_SETTINGS = """
[network]
telnet_port = 0
ssh_port = 0
web_port = 0
web_proxies = ["127.0.0.1"]
sysop_over_telnet = true
[nightly]
backups = 0
"""
TALKER = f"{OUTSIDE}talker"
TALKERS_KEY = "z"
_TALKER = f"""
[doors.{TALKER}]
command = ["sh", "-c", "seq 2000; exec cat"]
trusted = true
key = "{TALKERS_KEY}"
"""
"""It prints more than a screen."""
_LISTED = """
[boards.{tag}]
name = "Board {tag}"
ssh_password = "the password of {tag}, which is long"
"""
_DOOR = """
[doors.{name}]
command = ["cat"]
trusted = true
section = "Section {section}"
"""


def noon() -> datetime:
    """When the boards' history ends, and their clocks start."""
    return datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)


def made(parent: Path, size: str) -> DataFolder:
    """The "new" or the "large" board. One that was made there today is used again."""
    folder = parent / f"{size}-{noon():%Y-%m-%d}"
    if not folder.exists():
        parent.mkdir(parents=True, exist_ok=True)
        data = DataFolder(Path(tempfile.mkdtemp(dir=parent)))
        _make(data, is_large=size == "large")
        data.folder.rename(folder)
    return DataFolder(folder)


def _make(data: DataFolder, *, is_large: bool) -> None:
    stock = list(installed_doors([]))
    outside = [f"{OUTSIDE}{n}" for n in range(DOORS - len(stock) - 1 if is_large else 0)]
    doors = (_DOOR.format(name=name, section=n % 12) for n, name in enumerate(outside))
    listed = (_LISTED.format(tag=tag) for tag in history.TAGS if is_large)
    data.settings.write_text("".join([_SETTINGS, *doors, _TALKER, *listed]))
    with contextlib.closing(Connection(data.database)) as database:
        database.write(_add_callers)
        if not is_large:
            return
        database.write(lambda db: history.History(db, noon(), stock + outside).write())
        for each in load_config(data).boards.values():
            database.write(holders.note_holder, each)
        database.write(texts.put, "first bulletin", str(noon().date() - timedelta(1)), 0)
        # The board itself writes last night's bulletin, and sees the street's night through.
        meter.run(data, noon(), lambda board: board.pass_time())
        database.write(history.copy_bulletin_back, noon().date())
        best = database.read(scores.ranking, _REPLAYED).top[0]
    shutil.copy(RELEASED / "replays" / "1.lkr", data.replays / f"{best.result_id}.lkr")
    (data.bulletins / "rules.txt").write_text("Be kind.\n" * 20)


def _add_callers(db: Db) -> None:
    password_hash = hash_password(rig.PASSWORD)
    for number in range(history.CALLERS):
        users.add(db, f"user{number}", password_hash, 0)
    db.execute("UPDATE users SET sysop = 1")


@contextlib.contextmanager
def copy_of(data: DataFolder) -> Iterator[DataFolder]:
    with tempfile.TemporaryDirectory(dir=data.folder.parent) as folder:
        shutil.copytree(data.folder, folder, dirs_exist_ok=True)
        yield DataFolder(Path(folder))


def turn_back(data: DataFolder) -> None:
    """Puts the board's rows in the last release's tables, as far as those can hold them."""
    today = data.database.rename(data.folder / "today.db")
    shutil.copy(RELEASED / "bbs.db", data.database)
    with contextlib.closing(sqlite3.connect(data.database)) as db, db:
        db.execute("PRAGMA cache_size = -400000")
        db.execute("ATTACH ? AS today", (str(today),))
        query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%sqlite%'"
        # Later migrations add texts of their own.
        for (table,) in db.execute(f"{query} AND name != 'texts'").fetchall():
            db.execute(f"DELETE FROM main.{table}")
            shared = db.execute(
                """SELECT group_concat(name) FROM pragma_table_info(?1, 'main')
                   WHERE name IN (SELECT name FROM pragma_table_info(?1, 'today'))""",
                (table,),
            )
            if columns := shared.fetchall()[0][0]:
                rows = f"SELECT {columns} FROM today.{table}"
                db.execute(f"INSERT OR IGNORE INTO main.{table} ({columns}) {rows}")
    today.unlink()
