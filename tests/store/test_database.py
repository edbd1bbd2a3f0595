import shutil
import sqlite3
from contextlib import closing

import pytest

from bbs.store import StoreError, database, users
from bbs.store.database import Connection


@pytest.fixture
def path(tmp_path):
    with closing(Connection(tmp_path / "bbs.db")) as store:
        store.write(users.add, "alice", "", 0)
    return tmp_path / "bbs.db"


@pytest.fixture
def later_schema(tmp_path, monkeypatch):
    def release(sql):
        shutil.copytree(database._SCHEMA, tmp_path / "schema")
        (tmp_path / "schema" / "999_next.sql").write_text(sql)
        monkeypatch.setattr(database, "_SCHEMA", tmp_path / "schema")

    return release


def test_it_is_durable_strict_and_keeps_its_keys(path):
    with closing(Connection(path)) as store:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [store.db.execute(f"PRAGMA {p}").fetchone()[0] for p in pragmas] == ["wal", 2, 1]
        query = "SELECT DISTINCT strict FROM pragma_table_list WHERE name NOT LIKE '%sqlite%'"
        assert store.db.execute(query).fetchall() == [(1,)]


def test_a_failed_transaction_keeps_nothing(path):
    def half(db):
        users.add(db, "bob", "", 0)
        raise ValueError("half way")

    with closing(Connection(path)) as store:
        with pytest.raises(ValueError, match="half way"):
            store.write(half)
        assert store.read(users.by_handle, "bob") is None


def test_an_id_is_never_used_again(path):
    with closing(Connection(path)) as store:
        store.write(users.delete, 1)
        assert store.write(users.add, "bob", "", 0).id == 2


def test_a_database_is_copied_before_a_migration(path, later_schema, caplog):
    later_schema("DELETE FROM users;")
    Connection(path).close()
    with closing(sqlite3.connect(path.with_name("bbs.db.before-999_next"))) as copy:
        assert copy.execute("SELECT handle FROM users").fetchall() == [("alice",)]
    assert "bbs.db.before-999_next is a copy from before" in caplog.text


def test_a_migration_that_fails_changes_nothing(path, later_schema, monkeypatch):
    later_schema("DELETE FROM users; SELECT nonsense;")
    with pytest.raises(StoreError, match="nonsense"):
        Connection(path)
    monkeypatch.undo()
    with closing(Connection(path)) as store:
        assert store.read(users.by_handle, "alice")


def test_a_newer_releases_database_is_refused(path, later_schema, monkeypatch):
    later_schema("CREATE TABLE novelties (id INTEGER) STRICT;")
    Connection(path).close()
    monkeypatch.undo()
    with pytest.raises(StoreError, match="newer Latchkey"):
        Connection(path)
