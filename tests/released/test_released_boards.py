"""Boards made by earlier releases must open whole. Mend the code, never these folders."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bbs.board.replays.tape import Tape
from bbs.board.services.accounts import hash_password
from bbs.doors.testing.clock import NOON, ManualClock
from bbs.store import saves, scores
from tests.released.interface import interface
from tests.support.board import MENU, PASSWORD
from tests.support.rlogin import dial_rlogin

FIRST = Path(__file__).with_name("1.0")
SECOND = Path(__file__).with_name("1.1")
THIRD = Path(__file__).with_name("1.2")
since_the_second = pytest.mark.parametrize("release", [SECOND, THIRD], ids=["1.1", "1.2"])
since_the_third = pytest.mark.parametrize("release", [THIRD], ids=["1.2"])


@pytest.fixture(params=[FIRST, SECOND, THIRD], ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def old(start_board, release):
    files = {str(p.relative_to(release)): p.read_bytes() for p in release.rglob("*") if p.is_file()}
    return await start_board(files=files, clock=ManualClock(NOON + timedelta(hours=25)))


def row_counts(path):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}


async def test_it_checks_clean_and_loses_no_row(old, release, tmp_path):
    (tmp_path / "as-released.db").write_bytes((release / "bbs.db").read_bytes())
    before = row_counts(tmp_path / "as-released.db")
    after = row_counts(old.data.database)
    assert all(before.values())
    before["results"] += before.pop("house_results", 0)
    del before["sqlite_sequence"]
    # These were only worked out from the results, which medals now are.
    before.pop("overall", None)
    before.pop("house_ratings", None)
    assert all(after[table] >= count for table, count in before.items())
    assert (await old.command("check")).exit_code == 0


async def test_look_alikes_that_it_let_in_all_log_in_as_themselves(start_board, release, tmp_path):
    handles = "Bill", "BiII", "a_b", "a-b", "Sys0p"
    path = tmp_path / "as-released.db"
    path.write_bytes((release / "bbs.db").read_bytes())
    with closing(sqlite3.connect(path)) as db, db:
        query = "INSERT INTO users (handle, password_hash, joined_at) VALUES (?, ?, 0)"
        db.executemany(query, [(handle, hash_password(PASSWORD + handle)) for handle in handles])
    board = await start_board(files={"bbs.db": path.read_bytes()})
    for handle in handles:
        caller = await board.call()
        caller.type(f"{handle}\r{PASSWORD}{handle}\r")
        await caller.sees(MENU)
        caller.drop()


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "Sound: bell"),
        ("1\r", r"7:05"),
        ("1m", "Old Town"),
        ("1e", "(?i)editor|pen"),
        ("4\r", "Spring 1901"),
        ("4d", "Wave 1"),
        ("3\r`bind x\r", "cashbox"),
        ("3\r", "(?i)The Vault"),
        ("5\r\r", "forward 77"),
        ("5m", "(?i)track"),
        ("h2\r", r"alice 0:00/\d:\d\d 1x"),
        ("n", "The sysop answers: It will"),
        ("p", "6,193 km"),
        ("d", "Old words"),
        ("o", "First!"),
        ("sk", "Remove SHA256"),
    ],
)
async def test_a_member_finds_everything_as_they_left_it(old, keys, shown):
    await finds(old, keys, shown)


@pytest.mark.parametrize("release", [FIRST], ids=["1.0"])
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", r"Old Faithful[\s\S]*Old words"),
        ("h2", r"bob +111 points"),
        ("b", "11 March 2026"),
        ("4y", "Wave 1"),
    ],
)
async def test_a_member_finds_the_first_releases_news_scores_and_bulletin(old, keys, shown):
    await finds(old, keys, shown)


@pytest.mark.parametrize("release", [SECOND], ids=["1.1"])
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("h2", "bob +84 points"),
        ("1k", r"PEAK.*7:5[6-9]"),
        ("4s", r"Beans \d+ +ripe in 1"),
        ("4y", "Wave 1"),
    ],
)
async def test_a_member_finds_the_second_releases_games_under_their_old_rules(old, keys, shown):
    await finds(old, keys, shown)


@since_the_second
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "In the old hall.*Old Faithful"),
        ("n", "Old words"),
        ("b\r", "11 March 2026"),
        ("2o\r", r"8\d outside"),
        ("y", "What bob did"),
        ("v", r"bob[\s\S]*Enter plays the same game"),
        ("a", "alice: Anybody home"),
        ("l", "Dear alice"),
        ("e", "Amy Lee@XA"),
        ("t", "Longest 1"),
        ("mfbob\r", r"By post +1 +0"),
        ("mfalice\rb", "11 Mar"),
        ("hb", "Xanadu"),
        ("b", "Old rules"),
    ],
)
async def test_a_member_finds_what_the_second_release_added(old, keys, shown):
    await finds(old, keys, shown)


@since_the_third
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("k", r"Your shack[\s\S]*1 trophy[\s\S]*bob took \$10"),
        ("h2", "bob +100 points"),
        ("1k", r"PEAK.*Score 23 .*7:54"),
        ("4s", r"Seasons\W+\d\d left"),
        ("4y", "Your lease"),
        ("kw", r"bob 0:00/0:"),
        ("tw", r"Champions[\s\S]*alice"),
        ("j", "bob +not back"),
        ("sn", "Firefox on Android"),
        ("h6", r"Conan +500"),
        ("h7", r"alice +70"),
    ],
)
async def test_a_member_finds_what_the_third_release_added(old, keys, shown):
    await finds(old, keys, shown)


@since_the_third
async def test_a_request_a_ledger_and_a_members_folder_are_kept(old):
    (request,) = json.loads((await old.command("requests", "list", "--json")).output)
    assert (request["kind"], request["handle"]) == ("password", "alice")
    assert "bob" in (await old.command("worlds", "ledger", "street")).output
    assert (old.folder / "member-folders/1/maze/diary").read_text() == "Lost\n"
    newcomer = await old.call()
    newcomer.type("Dark Knight\r")
    await newcomer.sees("Code:")


@pytest.mark.parametrize("release", [SECOND], ids=["1.1"])
async def test_a_visitor_a_level_and_the_houses_replays_are_kept(old):
    await (await dial_rlogin(old, "old secret", "Amy Lee")).sees("Amy Lee@XA")
    assert len(json.loads((await old.command("users", "list", "--json")).output)) == 3
    assert "100" in (await old.command("doors", "level")).output
    replays = sorted(old.folder.glob("replays/*.lkr"))
    by_bots = [r for r in await old.store.read(scores.results, bots=True) if not r.user_id]
    was = {int(path.stem): path.read_bytes() for path in SECOND.glob("replays/-*.lkr")}
    assert was
    with closing(sqlite3.connect(f"file:{SECOND / 'bbs.db'}?immutable=1", uri=True)) as db:
        for old_id, *facts in db.execute(
            "SELECT id, door, bot, score, second, at FROM house_results"
        ):
            (now,) = [
                r
                for r in by_bots
                if [r.key.door, r.handle.removesuffix(" (bot)"), r.score, r.second, r.at] == facts
            ]
            assert old.inner.replays.path(now.id).read_bytes() == was[-old_id]
    assert not any(path.name.startswith("-") for path in replays)
    assert all(list(Tape(path.read_bytes()).frames()) for path in replays)


async def finds(old, keys, shown):
    caller = await old.member("alice")
    assert b"Old art" in caller.received
    caller.type(keys)
    await old.advance(0.2)
    await caller.sees(shown)
    caller.press("ctrl+x", "ctrl+x")
    await caller.sees(MENU)
    for door in old.inner.catalog.doors:
        assert not [s for s in await old.store.read(saves.load, 1, door) if "unreadable" in s]


@pytest.mark.parametrize(
    ("subject", "column", "value"),
    [
        ("tracks", "title", "Kept track"),
        ("tracks", "title", "Waiting track"),
        ("maps", "title", "Old Town"),
        ("donations", "minor_units", 1250),
        ("bans", "target", "203.0.113.0/24"),
        ("doors", "nodes", 3),
        ("users", "sysop", True),
        ("scores", "score", 1216),
    ],
)
async def test_the_sysop_finds_everything_under_the_same_names(old, subject, column, value):
    listed = json.loads((await old.command(subject, "list", "--json")).output)
    assert value in [row[column] for row in listed]


@pytest.mark.parametrize("record", sorted(FIRST.parent.glob("*.txt")), ids=lambda path: path.stem)
def test_nothing_that_a_program_could_lean_on_has_changed(record):
    today = set(interface(record.with_name(record.stem)))
    assert [line for line in record.read_text("utf-8").splitlines() if line not in today] == []
