"""Opens and migrates the database, and runs whole transactions on it.

A query or a change is a plain function that takes the database first. Commands call it through a
`Connection`. A running board calls it through the `Store`, on another thread, so that the disk
never holds up a game. Either way it is one transaction, and a failure of the disk is a StoreError
after which nothing was kept.

Before a migration, the file is copied beside itself.
"""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from bbs.text import Refused

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

Db = sqlite3.Connection

BUSY_SECONDS = 10
OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""

_PRAGMAS = "journal_mode=WAL synchronous=FULL fullfsync=ON foreign_keys=ON secure_delete=ON"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "the board's disk is full",
    sqlite3.SQLITE_READONLY: "the board's database is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked the board's database",
    sqlite3.SQLITE_CORRUPT: "the board's database is damaged",
    sqlite3.SQLITE_NOTADB: "the board's database is damaged",
}
_SCHEMA = Path(__file__).with_name("schema")
_MIGRATION_SET = "latchkey"
_LARGE_CACHE_KIB = 16 * 1024


class StoreError(Exception):
    """The database can't be used just now. Nothing of the transaction was kept."""

    @property
    def trouble(self) -> str:
        """The cause as callers are told it, with no path or SQL."""
        code = getattr(self.__cause__, "sqlite_errorcode", 0) & 0xFF
        return _TROUBLES.get(code, "the board's disk is full or failing")


@contextmanager
def as_refusal(outcome: str) -> Iterator[None]:
    """Turn a StoreError into Refused, so that a caller stays on their page with what they typed."""
    try:
        yield
    except StoreError as error:
        raise Refused(f"{outcome}: {error.trouble}.") from None


def check_sqlite() -> None:
    """Raises StoreError if this Python's SQLite is too old."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"Latchkey needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this Python "
            f"has {sqlite3.sqlite_version}"
        )


def listed(rows: Callable[P, Iterator[T]]) -> Callable[P, list[T]]:
    """The whole of what a streaming query yields, for a `read` on the store's thread."""
    return lambda *args, **kwargs: list(rows(*args, **kwargs))


@contextmanager
def _as_store_error(path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.Error as error:
        if path and path.parent.exists() and not os.access(path.parent, os.W_OK):
            raise StoreError(f"the folder {path.parent} is read-only for this user") from error
        raise StoreError(f"{path}: {error}" if path else str(error)) from error


@contextmanager
def _refusing_orphans() -> Iterator[None]:
    """A command can delete a member a moment before the board hears of it, and ends their call."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
            raise
        raise Refused("That was not kept: what it belongs to has just been deleted.") from error


def table_names(db: Db) -> list[str]:
    """For asking a database of any release."""
    return [name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]


def _known() -> list[str]:
    """A migration for each file in schema/, in order of name. A released file is never edited."""
    return sorted(path.stem for path in _SCHEMA.glob("*.sql"))


def _applied(db: Db) -> list[str]:
    if "_sqlite_migrations" not in table_names(db):
        return []
    query = "SELECT name FROM _sqlite_migrations WHERE migration_set = ? ORDER BY rowid"
    return [name for (name,) in db.execute(query, (_MIGRATION_SET,))]


def _pending(db: Db) -> list[str]:
    applied = _applied(db)
    return [name for name in _known() if name not in applied]


def _migrate(db: Db) -> None:
    # Only an upgrade needs it, and its import would add half to the time that a command takes.
    from sqlite_utils import Database, Migrations

    def script(name: str) -> Callable[[Database], Any]:
        return lambda db: db.executescript((_SCHEMA / f"{name}.sql").read_text("utf-8"))

    migrations = Migrations(_MIGRATION_SET)
    for name in _known():
        migrations(name=name)(script(name))
    migrations.apply(Database(db, execute_plugins=False))


def refuse_if_newer(db: Db) -> None:
    """Raises StoreError if the database has a migration that this version lacks."""
    known = _known()
    if unknown := [name for name in _applied(db) if name not in known]:
        raise StoreError(
            f"it was written by a newer Latchkey (it has migration {unknown[0]}); "
            "upgrade, or restore a backup"
        )


def copy_database(db: Db, target: Path) -> None:
    """A consistent copy, in one step: a stepped one restarts whenever anyone writes."""
    with _as_store_error(), closing(sqlite3.connect(target)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _connect(path: Path) -> Db:
    # Transactions begin where the code says so, and never of themselves.
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    # So that the rows which REPLACE deletes set off their triggers.
    db.execute("PRAGMA recursive_triggers = ON")
    return db


@contextmanager
def _as_it_is(path: Path) -> Iterator[Db]:
    """On a connection of its own, so that a running board's thread is not held up."""
    check_sqlite()
    with _as_store_error(path), closing(_connect(path)) as db:
        yield db


def copy_file(path: Path, target: Path) -> None:
    """Makes a consistent copy of a database file, without migrating it."""
    with _as_it_is(path) as db:
        copy_database(db, target)


def members_in_file(path: Path) -> int:
    """How many members a database file has, without migrating it."""
    with _as_it_is(path) as db:
        if "users" not in table_names(db):
            return 0
        return int(db.execute("SELECT count(*) FROM users").fetchone()[0])


def enlarge_cache(db: Db) -> None:
    """For work that goes through whole tables, on a connection that will soon be closed."""
    db.execute(f"PRAGMA cache_size = -{_LARGE_CACHE_KIB}")


def check_file(path: Path) -> list[str]:
    """What is wrong with the database at `path`, which is neither migrated nor changed."""
    with _as_it_is(path) as db:
        refuse_if_newer(db)
        enlarge_cache(db)
        found = [row[0] for row in db.execute("PRAGMA integrity_check") if row[0] != "ok"]
        if not _applied(db) and table_names(db):
            found.append("it is not a Latchkey database")
        orphans = db.execute("PRAGMA foreign_key_check")
        return found + [f"a row of {row[0]} refers to nothing in {row[2]}" for row in orphans]


def read_file(path: Path, query: Callable[[Db], T]) -> T:
    """Ask a database of any release, without migrating it."""
    with _as_it_is(path) as db:
        return query(db)


def change_file(path: Path, change: Callable[[Db], None]) -> None:
    """Change a database of any release, without migrating it."""
    with _as_it_is(path) as db, db:
        db.execute("BEGIN IMMEDIATE")
        change(db)


def read_if_current(path: Path, query: Callable[[Db], list[T]]) -> list[T]:
    """Ask a database that must not be changed. One that has yet to be migrated gives nothing."""
    with _as_it_is(path) as db:
        return [] if _pending(db) else query(db)


def data_version(db: Db) -> int:
    """Changes whenever another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


class Connection:
    """The database, for the thread that opened it. Commands use it directly."""

    def __init__(self, path: Path) -> None:
        check_sqlite()
        with _as_store_error(path):
            self.db = _connect(path)
        try:
            with _as_store_error(path):
                self._prepare(path)
        except StoreError:
            self.close()
            raise

    def _prepare(self, path: Path) -> None:
        db = self.db
        refuse_if_newer(db)
        for pragma in _PRAGMAS.split():
            db.execute(f"PRAGMA {pragma}").fetchall()
        if pending := _pending(db):
            if _applied(db):
                copy = path.with_name(f"{path.name}.before-{pending[0]}")
                copy_database(db, copy)
                log.warning("upgrading the database; %s is a copy from before", copy)
            self.write(_migrate)

    def read(self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a query on one consistent view of the database."""
        with _as_store_error(), self.db:
            self.db.execute("BEGIN")
            return query(self.db, *args, **kwargs)

    def stream(
        self, query: Callable[Concatenate[Db, P], Iterator[T]], *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]:
        """The rows of one statement, without ever holding them all."""
        with _as_store_error():
            yield from query(self.db, *args, **kwargs)

    def write(
        self, change: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a change as one transaction, which any error rolls back."""
        with _as_store_error():
            # A deferred transaction that reads first fails at once if anyone else has written.
            self.db.execute("BEGIN IMMEDIATE")
            with self.db:
                return change(self.db, *args, **kwargs)

    def wait_for_locks(self, seconds: float) -> None:
        """Sets how long to wait for another process's write."""
        self.db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def close(self) -> None:
        """Closes the file."""
        self.db.close()


def _open_for_reading(path: Path) -> Connection:
    connection = Connection(path)
    connection.db.execute("PRAGMA query_only = ON")
    return connection


class Store:
    """The database, with one thread that writes and another that reads.

    Writes run in the order that they are asked for. A read never waits for one: it sees every
    write that has been answered, and perhaps none that is still under way.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writing = ThreadPoolExecutor(1, "store-writer")
        self._reading = ThreadPoolExecutor(1, "store-reader")
        self.busy = 0
        """Transactions asked for and not yet answered."""
        self._deadline: float | None = None
        try:
            self._writer = self._writing.submit(Connection, path).result()
            self._reader = self._reading.submit(_open_for_reading, path).result()
        except StoreError:
            self._writing.shutdown()
            self._reading.shutdown()
            raise

    def read(
        self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A short read. Other callers' wait for it, so give a long one to `read_in_background`."""
        return self._submit(self._reading, partial(self._reader.read, query, *args, **kwargs))

    def read_after_writes(
        self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A read that takes its turn among the writes, for renewing what they keep in memory.

        It may wait for another program's lock, so no caller should wait for it.
        """
        return self._submit(self._writing, partial(self._writer.read, query, *args, **kwargs))

    def write(
        self, change: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """The change goes through even if its caller hangs up while waiting for it."""

        def transaction() -> T:
            if self._deadline is not None:
                self._writer.wait_for_locks(max(0, self._deadline - time.monotonic()))
            with _refusing_orphans():
                return self._writer.write(change, *args, **kwargs)

        return asyncio.shield(self._submit(self._writing, transaction))

    def hurry(self) -> None:
        """From now on all writes together wait for another program's lock as long as one did."""
        self._deadline = time.monotonic() + BUSY_SECONDS

    def read_in_background(
        self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A long read, on a thread and a connection of its own, so that no caller waits for it."""

        def transaction() -> T:
            with _as_it_is(self._path) as db, db:
                db.execute("BEGIN")
                return query(db, *args, **kwargs)

        return self._counted(asyncio.get_running_loop().run_in_executor(None, transaction))

    async def close(self) -> None:
        """Finishes what is queued, and closes the file."""
        await self._submit(self._reading, self._reader.close)
        await self._submit(self._writing, self._writer.close)
        self._reading.shutdown()
        self._writing.shutdown()

    def _submit(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
        return self._counted(asyncio.wrap_future(thread.submit(work)))

    def _counted(self, future: asyncio.Future[T]) -> asyncio.Future[T]:
        self.busy += 1
        future.add_done_callback(self._answered)
        return future

    def _answered(self, future: object) -> None:
        self.busy -= 1
