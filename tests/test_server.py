"""`bbs serve` as a real process."""

import asyncio
import shlex
import shutil
import socket

import pytest

from tests.support.board import MENU, PASSWORD
from tests.support.process import BBS, serve


async def fails_to_start(folder, *options):
    process = await asyncio.create_subprocess_exec(
        *BBS, "serve", "--data", folder, "--ssh-port", "0", *options, stderr=asyncio.subprocess.PIPE
    )
    _, error = await process.communicate()
    assert process.returncode == 1
    (line,) = error.decode().splitlines()
    return line


async def test_the_first_start_furnishes_the_folder_and_says_how_to_make_a_sysop(tmp_path):
    folder = tmp_path / ("a folder with a name too long for a socket " * 3).strip()
    async with serve(folder) as served:
        assert "--host 0.0.0.0" in served.announcement
        assert {"bbs.toml", "bbs.db", "ssh_host_rsa_key"} <= {p.name for p in folder.iterdir()}
        command = shlex.split(served.announcement.splitlines()[-1].replace("HANDLE", "root"))
        adding = await asyncio.create_subprocess_exec(
            *command, "--password-stdin", stdin=asyncio.subprocess.PIPE
        )
        await adding.communicate(PASSWORD.encode())
        assert adding.returncode == 0
        assert "is running" in await fails_to_start(folder, "--telnet-port", "0")
    async with serve(folder) as served:
        assert "no sysop" not in served.announcement


async def test_sigterm_tells_callers_saves_their_games_and_exits_cleanly(tmp_path, host_keys):
    shutil.copytree(host_keys, tmp_path, dirs_exist_ok=True)
    (tmp_path / "bbs.toml").write_text("[board]\nhouse = false")
    # Another test's board may have the usual port, and that would be a warning.
    own_port = "--web-port", "0"
    async with serve(tmp_path, flags=own_port, stderr=asyncio.subprocess.PIPE) as served:
        waiting = await served.call()
        caller = await served.call()
        caller.type(f"alice\ry{PASSWORD}\r{PASSWORD}\r5\r\rforward 77")
        await caller.sees("forward 77")
        served.process.terminate()
        _, errors = await served.process.communicate()
        assert (served.process.returncode, errors) == (0, b"")
        for told in caller, waiting:
            await told.sees("The board is shutting down")
    async with serve(tmp_path) as served:
        caller = await served.call()
        caller.type(f"alice\r{PASSWORD}\r")
        await caller.sees(MENU)
        caller.type("5\r\r")
        await caller.sees("forward 77")


async def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = await fails_to_start(tmp_path, "--telnet-port", str(port))
    assert f"port {port}: the port is taken" in line


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[limits]\nnodse = 3", "line 2: limits.nodse"),
        ('[board]\nhome = "Xyzzy"', "line 2: board.home"),
    ],
)
async def test_a_wrong_setting_is_named_with_its_line(tmp_path, text, named):
    (tmp_path / "bbs.toml").write_text(text)
    assert named in await fails_to_start(tmp_path, "--telnet-port", "0")
