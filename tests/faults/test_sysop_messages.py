"""What a sysop is told names the true cause, and what they plainly mean is taken."""

import asyncio
import os
import sqlite3

import pytest

from tests.support.board import PASSWORD
from tests.support.process import BBS, serve


async def run(*command, **options):
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe, **options)
    return b"".join(await child.communicate()).decode()


async def test_the_board_and_its_console_need_no_working_folder(tmp_path):
    (tmp_path / "gone").mkdir()

    def lose_the_folder():
        os.chdir(tmp_path / "gone")
        (tmp_path / "gone").rmdir()

    async with serve(tmp_path / "board", preexec_fn=lose_the_folder):
        (tmp_path / "gone").mkdir()
        keys, typing = os.pipe()
        os.write(typing, b"q")
        words = ("console", "--data", tmp_path / "board")
        shown = await run(*BBS, *words, preexec_fn=lose_the_folder, stdin=keys)
    os.close(keys)
    os.close(typing)
    assert "\x1b[2J" in shown


@pytest.mark.parametrize("command", ["check", "serve"])
async def test_an_old_sqlite_is_named(toys, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.37" in (await toys.command(command)).output


async def test_a_sign_up_that_the_database_refuses_says_why(toys):
    caller = await toys.call()
    await toys.store.read_after_writes(lambda db: db.execute("PRAGMA query_only = ON"))
    caller.type(f"alice\ry{PASSWORD}\r{PASSWORD}\r")
    await caller.sees("read-only")


async def test_csv_is_utf_8_in_any_locale(toys):
    await toys.command("donations", "add", "5", "--name", "Zoë")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii:strict"}
    words = ("donations", "list", "--csv", "--data", toys.folder)
    assert "Zoë" in await run(*BBS, *words, env=ascii_only)


@pytest.mark.parametrize(
    "settings",
    [
        "[board]\nsuggested_donation = 5",
        "[nightly]\nat = 01:30:00",
        '[board]\ntime_zone = "europe/london"',
        '[doors.LORD]\ncommand = ["/bin/cat"]\ntrusted = true',
    ],
)
async def test_settings_are_read_as_they_are_meant(start_board, settings):
    assert (await (await start_board(settings)).command("check")).exit_code == 0


@pytest.mark.parametrize("suffix", ["utf8ans", "asc"])
async def test_art_is_shown_or_named(start_board, suffix):
    files = {f"art/welcome.{suffix}": "Our own picture", "art/menu.png": "no art"}
    board = await start_board(files=files)
    assert "Our own picture" in (await board.call()).text
    assert "menu.png isn't used" in (await board.command("check")).output


async def test_a_commit_reaches_the_platter_on_macos_too(toys):
    assert await toys.store.read(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)


async def test_a_door_with_no_title_loads_under_the_sysops_own_spelling(start_board):
    board = await start_board('[doors.LORD]\ncommand = ["/bin/cat"]\ntrusted = true')
    (caller := await board.member("ann")).type("6\r")
    await caller.sees("Loading LORD")
