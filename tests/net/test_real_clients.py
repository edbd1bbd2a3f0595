"""OpenSSH and inetutils telnet, each on a pseudo-terminal."""

import shutil

import asyncssh
import pytest

from bbs.store import users
from bbs.store.people.users import SshKey
from tests.support.board import MENU, PASSWORD
from tests.support.caller import SSH, Caller

pytestmark = pytest.mark.skipif(
    not (shutil.which("ssh") and shutil.which("telnet")), reason="needs ssh and telnet"
)


async def play_and_leave(caller):
    await caller.sees(MENU)
    assert "╒═╡" in caller.text
    caller.type("1\r++")
    await caller.sees("count 2")
    caller.press("ctrl+x", "g")
    await caller.sees("Goodbye, alice|Connection closed")


async def test_telnet_signs_up_and_plays(toys):
    async with Caller("xterm").running("telnet", "127.0.0.1", str(toys.telnet_port)) as caller:
        await caller.sees("Handle:")
        caller.type(f"alice\ry{PASSWORD}\r{PASSWORD}\r")
        await play_and_leave(caller)
        assert PASSWORD.encode() not in caller.received


async def test_ssh_logs_in_by_key_plays_and_exits_cleanly(toys, tmp_path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    alice = await toys.add_member("alice")
    await toys.store.write(users.add_ssh_key, alice.id, SshKey(key.public_data, "test"))
    (tmp_path / "key").touch(0o600)
    key.write_private_key(tmp_path / "key")
    command = (*SSH, "-i", tmp_path / "key", "-p", str(toys.ssh_port), "alice@127.0.0.1")
    async with Caller("xterm").running(*command) as caller:
        await play_and_leave(caller)
        assert await caller.process.wait() == 0


async def test_ssh_prints_why_it_was_turned_away(toys):
    await toys.command("bans", "add", "127.0.0.1", "--reason", "too loud")
    await toys.advance(1)
    async with Caller("xterm").running(*SSH, "-p", str(toys.ssh_port), "guest@127.0.0.1") as caller:
        await caller.sees("Your address is banned")
