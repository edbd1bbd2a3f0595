import csv
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from bbs.cli import main
from bbs.store import calls
from tests.support.board import MENU, PASSWORD

LISTS = ["users", "scores", "postcards", "donations", "tracks", "maps", "bans", "doors"]
LISTS += ["comments", "wall", "audit"]


@pytest.fixture
def bbs(tmp_path):
    def run(*words, stdin=None):
        environment = {"BBS_DATA": str(tmp_path / "board")}
        return CliRunner().invoke(main, words, stdin, environment, catch_exceptions=False)

    return run


@pytest.mark.parametrize("subject", LISTS)
def test_every_list_is_a_table_json_or_csv(bbs, subject):
    bbs("users", "add", "alice", "--password-stdin", stdin=PASSWORD)
    objects = json.loads(bbs(subject, "list", "--json").stdout)
    header, *rows = csv.reader(io.StringIO(bbs(subject, "list", "--csv").stdout))
    table = bbs(subject, "list").stdout.splitlines()
    assert len(objects) == len(rows) == len(table) - 1
    assert set(table[0].split()) <= set(header)
    assert all(list(found) == header for found in objects)


def test_the_folder_comes_from_either_end_of_the_line_before_the_environment(bbs, tmp_path):
    other = str(tmp_path / "other")
    bbs("--data", other, "users", "add", "alice", "--password-stdin", stdin=PASSWORD)
    assert "alice" in bbs("users", "list", "--data", other).output
    assert "There was no board in" in bbs("users", "list").stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("users add 9 --password-stdin", "2 to 20"),
        ("users add guest --password-stdin", "reserved"),
        ("users add ALICE --password-stdin", "taken"),
        ("users add bob --password-stdin", "6 to 128"),
        ("users lock nobody", "no member called nobody"),
        ("scores strike 7", "no score number 7"),
        ("bans add 300.1.1.1", "no handle, address or network"),
        ("bans add bob --for soon", "no length of time"),
        ("bans remove bob", "no ban on bob"),
        ("doors close pinball", "no door pinball"),
        ("wall delete 3", "no one-liner"),
        ("backup /no/such/folder/x.zip", "folder that exists"),
    ],
)
def test_a_mistake_gets_one_clear_line(bbs, words, cause):
    bbs("users", "add", "alice", "--password-stdin", stdin=PASSWORD)
    result = bbs(*words.split(), stdin="x\n")
    assert result.exit_code == 1
    assert len(result.output.splitlines()) == 1
    assert cause in result.output


def test_check_passes_a_fresh_folder_and_names_what_is_wrong(bbs, tmp_path):
    assert bbs("check").exit_code == 0
    bbs("users", "list")
    (tmp_path / "board/art").mkdir()
    (tmp_path / "board/art/wellcome.ans").write_text("hello")
    result = bbs("check")
    assert (result.exit_code, "wellcome.ans replaces no picture" in result.output) == (1, True)
    (tmp_path / "board/bbs.db").write_text("not a database, but long enough to look into" * 9)
    assert "bbs.db: file is not a database" in bbs("check").output


@pytest.mark.parametrize("verb", ["check", "serve --telnet-port 0 --ssh-port 0"])
@pytest.mark.parametrize("junk", ["", "junk"])
def test_a_damaged_host_key_is_named(tmp_path, verb, junk):
    (tmp_path / "ssh_host_ed25519_key").write_text(junk)
    command = [sys.executable, "-m", "bbs", *verb.split(), "--data", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    said = result.stdout + result.stderr
    assert (result.returncode, "Traceback" in said) == (1, False)
    assert "ssh_host_ed25519_key is damaged" in said


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("ssh_port = 2323", "line 2: network.ssh_port: telnet has that port too"),
        ('host = "127.0.0.1:23"', "line 2: network.host: the port goes in"),
    ],
)
def test_check_finds_settings_that_the_board_could_not_listen_on(bbs, tmp_path, setting, cause):
    (tmp_path / "bbs.toml").write_text(f"[network]\n{setting}")
    result = bbs("check", "--data", str(tmp_path))
    assert (result.exit_code, cause in result.output) == (1, True)


def test_check_does_not_call_an_emptied_database_sound(bbs, tmp_path):
    bbs("users", "list")
    (tmp_path / "board/backups").mkdir()
    bbs("backup", str(tmp_path / "board/backups/old.zip"))
    (tmp_path / "board/bbs.db").write_bytes(b"")
    result = bbs("check")
    assert (result.exit_code, "missing or empty; `bbs restore`" in result.output) == (1, True)


async def test_a_password_piped_from_windows_logs_in(toys):
    await toys.command("users", "add", "root", "--sysop", "--password-stdin", stdin="secret!\r\n")
    await (await toys.dial_ssh("root", "secret!")).sees(f"{MENU}[\\s\\S]*Sysop")


@pytest.mark.parametrize(
    ("verb", "told"), [("lock", "locked"), ("delete", "deleted"), ("reset", "reset your password")]
)
async def test_a_running_board_hears_of_a_command(toys, verb, told):
    caller = await toys.member("alice")
    caller.type("1\r+")
    options = ["--password-stdin"] * (verb == "reset")
    await toys.command("users", verb, "alice", *options, stdin="another one\n")
    await toys.advance(1)
    await caller.is_hung_up_on()
    assert told in caller.text


async def test_the_call_of_a_member_deleted_as_they_log_in_leaves_no_record(toys):
    await toys.add_member("alice")
    (alice,) = json.loads((await toys.command("users", "list", "--json")).stdout)
    await toys.command("users", "delete", "alice")
    assert not await toys.inner.store.write(calls.begin, alice["id"], "192.0.2.1", "telnet", 0)
    with closing(sqlite3.connect(toys.data.database)) as db:
        assert db.execute("SELECT count(*) FROM calls").fetchone() == (0,)


async def test_what_callers_type_cannot_become_a_formula(toys):
    caller = await toys.member("alice")
    caller.type("ow=HYPERLINK(1)\r")
    await toys.settle()
    assert ",'=HYPERLINK(1)" in (await toys.command("wall", "list", "--csv")).output
    assert json.loads((await toys.command("wall", "list", "--json")).output)[0]["text"][0] == "="


async def test_deleting_a_member_removes_their_personal_data(toys):
    rival = await toys.member("bob")
    rival.type("1\r+f")
    caller = await toys.member("zebedee", source="127.0.0.77")
    caller.press(*"1\r++f".replace("\r", "\n"), "ctrl+x", *"1\n+", "ctrl+x")
    caller.type("owmy wall line\rqcmy private comment\ty")
    await caller.sees("letterbox")
    await toys.command("users", "lock", "zebedee")
    await toys.advance(1)
    await toys.command("users", "delete", "zebedee")
    await toys.stop()
    with closing(sqlite3.connect(toys.data.database)) as db:
        assert "bob" in "".join(db.iterdump())
    stored = b"".join(path.read_bytes() for path in toys.folder.glob("bbs.db*"))
    for personal in b"zebedee", b"127.0.0.77", b"my wall line", b"my private comment":
        assert personal not in stored
    assert [path.name for path in toys.data.replays.rglob("*.lkr")] == ["1.lkr"]
