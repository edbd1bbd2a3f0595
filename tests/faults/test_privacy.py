"""What is private stays private."""

import asyncio
import json
import re
import signal
import stat
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.board import MENU
from tests.support.faults import door, script
from tests.support.process import BBS, serve
from tests.support.rlogin import RLOGIN, dial_rlogin
from tests.support.sandbox import need_sandbox
from tests.web.client import WEB

SAYS_THE_NAME = ('echo "known as <$1>"; read line', "{handle}")
XANADU = '[boards.XA]\nname = "Xanadu"\naddresses = ["127.0.0.1"]\nsecret = "first"\n'
ANOTHER = '[boards.XA]\nname = "Xylophone"\naddresses = ["127.0.0.1"]\nsecret = "second"\n'


def remote_door_to(board, **settings):
    port = board.inner.ports["rlogin"]
    return door(remote=f"rlogin://127.0.0.1:{port}", client_name="first", **settings)


async def door_name_of(board, handle):
    caller = await board.member(handle)
    caller.type("1")
    name = (await caller.sees("known as <(.*)>"))[1]
    caller.press("ctrl+x", "ctrl+x")
    await caller.sees(MENU)
    caller.type("g")
    await caller.is_hung_up_on()
    await board.settle()
    return name


async def relist(board, boards):
    board.data.settings.write_text(RLOGIN + boards)
    assert (await board.command("reload")).exit_code == 0
    await board.settle()


async def test_nobody_watches_a_member_in_a_remote_door(start_board, start_site):
    away = await start_board(RLOGIN + XANADU)
    site = await start_site(WEB + remote_door_to(away))
    alice = await site.board.member("alice")
    alice.type("1")
    await alice.sees("alice@XA")

    assert "/watch/1" not in await site.get("/who")
    await site.get("/watch/1", 403)
    await (await site.open("/watch/1/frames")).hangs_up()
    stranger = await site.board.guest()
    stranger.type("w\r")
    await stranger.sees("not playing anything that can be watched")


async def test_an_outside_doors_last_screen_is_in_no_replay(start_site):
    table = script('echo "my secret"; echo 5 > "$BBS_SCORE_FILE"', scores=True)
    site = await start_site(WEB + table)
    alice = await site.board.member("alice")
    alice.type("1")
    await alice.sees("The door has closed")
    await site.board.settle()
    assert "alice" in await site.get("/scores/game")
    await site.get("/replays/1", 403)
    assert not list(site.board.data.replays.glob("*.lkr"))


async def test_in_a_watchable_door_the_key_that_forbids_it_works(start_board):
    board = await start_board(script("echo playing; cat", watchable=True))
    alice = await board.member("alice")
    bob = await board.member("bob")
    alice.type("1")
    await alice.sees("playing")
    bob.type("w\r")
    await bob.sees("playing")
    await board.advance(5)
    await alice.sees("Ctrl.O forbids")
    alice.press("ctrl+o")
    await bob.sees("does not want to be watched")


@pytest.mark.parametrize(("keys", "replays"), [([], 1), (["ctrl+o"], 0)])
async def test_forbidding_watchers_there_forbids_the_replay_too(start_board, keys, replays):
    text = 'echo playing; read line; echo 5 > "$BBS_SCORE_FILE"'
    board = await start_board(script(text, watchable=True, scores=True))
    alice = await board.member("alice")
    alice.type("1")
    await alice.sees("playing")
    alice.press(*keys, "enter")
    await alice.sees("The door has closed")
    await board.settle()
    assert len(list(board.data.replays.glob("*.lkr"))) == replays


async def test_a_doors_name_for_a_member_follows_them_and_is_nobody_elses(start_board):
    board = await start_board(script(*SAYS_THE_NAME))
    assert await door_name_of(board, "Amy") == "Amy"
    await board.command("users", "rename", "Amy", "Bea")
    assert await door_name_of(board, "Bea") == "Amy"
    assert await door_name_of(board, "amy") == "amy-2"

    for handle in "Bea", "amy":
        await board.command("users", "delete", handle, "--yes")
    assert await door_name_of(board, "AMY") == "AMY-3"
    await board.command("users", "door-name", "AMY", "Amy")
    assert await door_name_of(board, "AMY") == "Amy"


async def test_a_restore_gives_out_no_name_or_number_again(start_board, tmp_path):
    board = await start_board(script(SAYS_THE_NAME[0], "{handle} {user_number}"))
    await board.add_member("Amy")
    await board.command("backup", tmp_path / "copy.zip")
    assert [await door_name_of(board, name) for name in ("Amy", "Cat")] == ["Amy 1", "Cat 2"]
    await board.stop()
    await board.command("restore", tmp_path / "copy.zip")
    await board.start()
    assert [await door_name_of(board, name) for name in ("Amy", "Cat")] == ["Amy 1", "Cat-2 3"]


async def test_no_two_guests_are_one_user_to_a_game(start_board):
    board = await start_board(script('echo "known as <$USER>"; read line'))
    guest = await board.guest()
    names = set()
    for _ in range(2):
        guest.type("1")
        names.add((await guest.sees("known as <(.*)>"))[1])
        guest.press("ctrl+x", "ctrl+x")
        await guest.sees(MENU)
    assert len(names) == 2


async def test_a_reload_that_forbids_watching_holds_for_a_visit_under_way(start_site):
    site = await start_site(WEB + script("echo playing; cat", watchable=True))
    alice = await site.board.member("alice")
    alice.type("1")
    await alice.sees("playing")
    await site.get("/watch/1")
    site.board.data.settings.write_text(WEB + script("echo playing; cat"))
    await site.board.command("reload")
    await site.get("/watch/1", 403)


async def test_a_tag_is_no_name_by_which_to_know_a_board_again(start_board):
    nameless = XANADU.replace('name = "Xanadu"', "")
    board = await start_board(RLOGIN + nameless)
    await (await dial_rlogin(board, "first", "Amy")).sees("Amy@XA")
    await relist(board, nameless.replace("first", "second"))
    await (await dial_rlogin(board, "second", "Amy")).sees("tag was another board's")
    for command in "status", "check":
        assert "bbs boards keep XA" in (await board.command(command)).output
    await board.command("boards", "keep", "XA")
    assert "XA" not in (await board.command("status")).output
    await (await dial_rlogin(board, "second", "Amy")).sees("Amy@XA")


async def test_a_newcomer_with_an_old_handle_gets_no_remote_account(start_board):
    away = await start_board(RLOGIN + XANADU)
    home = await start_board(remote_door_to(away))
    for expected in "amy@XA", "amy-2@XA":
        amy = await home.member("amy")
        amy.type("1")
        await amy.sees(expected)
        await home.command("users", "delete", "amy", "--yes")
        await home.advance(1)
        await amy.is_hung_up_on()


@pytest.mark.parametrize("between", [[], [""]], ids=["in one edit", "after removing it"])
async def test_another_board_under_an_old_tag_gets_none_of_its_accounts(start_board, between):
    board = await start_board(RLOGIN + XANADU)
    await (await dial_rlogin(board, "first", "Amy")).sees("Amy@XA")
    for boards in *between, ANOTHER:
        await relist(board, boards)
    await (await dial_rlogin(board, "second", "Amy")).sees("tag was another board's")
    assert "bbs boards forget XA" in (await board.command("check")).output

    await board.command("boards", "forget", "XA", "--yes")
    await board.advance(1)
    await (await dial_rlogin(board, "second", "Amy")).sees("Amy@XA")
    assert [
        row["id"] for row in json.loads((await board.command("users", "list", "--json")).output)
    ] == [2]


async def test_a_tag_is_added_again_only_by_the_sysops_word(start_board):
    board = await start_board(RLOGIN + XANADU)
    await (await dial_rlogin(board, "first", "Amy")).sees("Amy@XA")
    await relist(board, "")
    adding = ("boards", "add", "XA", "--address", "127.0.0.1")
    assert (await board.command(*adding)).exit_code == 1
    secret = re.search(r" -c (\w+)", (await board.command(*adding, "--keep")).output)[1]
    await board.command("reload")
    await (await dial_rlogin(board, secret, "Amy")).sees("Amy@XA")


async def test_a_board_that_changes_its_secret_keeps_its_visitors(start_board):
    board = await start_board(RLOGIN + XANADU)
    await (await dial_rlogin(board, "first", "Amy")).sees("Amy@XA")
    await relist(board, XANADU.replace("first", "newer"))
    await (await dial_rlogin(board, "newer", "Amy")).sees("Amy@XA")


@pytest.mark.parametrize(
    "table",
    [script(*SAYS_THE_NAME), script("cat", dropfile="door.sys"), script("cat", "{user_number}")],
    ids=["handle", "drop file", "number"],
)
async def test_guests_are_kept_out_of_a_door_that_would_take_them_for_one_person(
    start_board, table
):
    guest = await (await start_board(table)).guest()
    guest.type("1")
    await guest.sees("is for members")


async def test_every_file_that_the_board_makes_is_its_owners_alone(start_board, tmp_path):
    board = await start_board(files={"art/welcome.ans": "Hello"})
    assert (await board.command("bulletin", "run")).exit_code == 0
    await board.command("backup", tmp_path / "copy.zip")
    folder = tmp_path / "restored"
    restore = ("restore", tmp_path / "copy.zip", "--data", folder)
    assert await (await asyncio.create_subprocess_exec(*BBS, *restore, umask=0)).wait() == 0
    (folder / "bbs.log").write_bytes(b"\n" * (1 << 20))
    async with serve(folder, umask=0) as served:
        (await served.call()).type("guest\r")
        await served.callers[0].sees(MENU)
        served.process.send_signal(signal.SIGTERM)
        await served.process.wait()
    assert (folder / "bbs.log.1").exists()
    assert any((folder / "bulletins").iterdir())
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.rglob("*")]}
    assert {path.name: oct(mode) for path, mode in modes.items() if mode & 0o077} == {}


@pytest.mark.parametrize(
    "text",
    ["trap '' HUP; echo ready; sleep 60", 'echo ready; echo "no file for $1" >&2; exit 1'],
    ids=["killed", "failed"],
)
async def test_the_log_knows_a_member_by_number(start_board, caplog, text):
    board = await start_board(script(text, "{handle}", grace_seconds=0.1))
    alice = await board.member("alice")
    alice.type("1")
    await alice.sees("ready")
    if "trap" in text:
        alice.press("ctrl+x", "ctrl+x")
        await board.advance(5)
    await board.until(lambda: "door game" in caplog.text)
    assert "alice" not in caplog.text


@pytest.mark.parametrize(
    "folder", [Path(sys.prefix), Path(sys.prefix).parent, Path(sysconfig.get_path("purelib"))]
)
async def test_a_sandbox_that_could_write_to_the_install_is_refused(board, folder):
    board.data.settings.write_text(door(command=[str(folder / "game")], sandbox=True))
    assert "give it a folder of its own" in (await board.command("check")).output


@pytest.mark.parametrize("sandbox", [False, True])
async def test_doors_inherit_no_capability(tmp_path, sandbox):
    need_sandbox()
    table = script("grep -E 'Cap(Inh|Amb)' /proc/self/status; cat", sandbox=sandbox)
    (tmp_path / "bbs.toml").write_text(table)
    # As systemd does: a user who isn't root, with ambient capabilities.
    granting = ("unshare", "--map-user=1000", "--map-group=1000", "--keep-caps")
    async with serve(tmp_path, (*granting, *BBS)) as served:
        caller = await served.call()
        caller.type("guest\r1")
        found = await caller.sees(r"CapInh: +(\w{16})\s+CapAmb: +(\w{16})")
    assert [int(bits, 16) for bits in found.groups()] == [0, 0]
