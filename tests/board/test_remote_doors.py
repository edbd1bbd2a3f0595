"""Remote doors, calling a second board and small servers of the test's own, all on loopback."""

import asyncio
import contextlib
import json
import re
import socket

import asyncssh
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from bbs.board.remote.call import ANSWER_SECONDS
from bbs.cli import main
from bbs.doors.quake.door import DOOR as QUAKE
from bbs.net.outgoing.telnet import TelnetLink
from bbs.net.rlogin import read_hello
from tests.support.board import MENU
from tests.support.caller import PATIENCE
from tests.support.doors import TOYS
from tests.support.rlogin import RLOGIN, dial_rlogin

KEY = asyncssh.generate_private_key("ssh-ed25519")
HOME = f"""
[boards.HB]
addresses = ["127.0.0.1"]
secret = "swordfish"
ssh_password = "tunnel vision"
ssh_keys = ["{KEY.export_public_key().decode().strip()}"]
"""


def door(name="away", position=0, **settings):
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return f"[doors.{name}]\nposition = {position}\n{''.join(lines)}"


def host_key(board, kind="ed25519"):
    return asyncssh.read_private_key(board.folder / f"ssh_host_{kind}_key")


def tunnel_to(board):
    return {
        "remote": "rlogin://localhost",
        "tunnel": f"ssh://board.HB@127.0.0.1:{board.ssh_port}",
        "host_key": host_key(board).get_fingerprint(),
    }


async def enter(board, handle="alice", key="1"):
    caller = await board.member(handle)
    caller.press(key)
    return caller


async def check(board, *options):
    """On the real clock, since the command waits for a real server."""
    words = ["doors", "check", "away", *options, "--data", str(board.folder)]
    return await asyncio.to_thread(CliRunner().invoke, main, words, catch_exceptions=False)


@pytest.fixture
async def serve():
    """Starts a server that runs `behave(reader, writer)` for each call, and returns its port."""
    servers = []
    calls = []

    async def start(behave):
        async def answer(reader, writer):
            calls.append(asyncio.current_task())
            with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
                await behave(reader, writer)

        servers.append(await asyncio.start_server(answer, "127.0.0.1", 0))
        return servers[-1].sockets[0].getsockname()[1]

    yield start
    for each in calls:
        each.cancel()
    for server in servers:
        server.close()


async def test_two_boards_play_one_arena_directly_and_through_the_tunnel(start_board):
    far = await start_board(RLOGIN + HOME + "[doors.quake]\nbots = 0", doors=[QUAKE])
    direct = {"remote": f"rlogin://127.0.0.1:{far.inner.ports['rlogin']}", "charset": "utf-8"}
    home = await start_board(
        door("direct", **direct, client_name="swordfish", terminal="xtrn=quake")
        + door("tunnel", 1, **tunnel_to(far), password="tunnel vision", terminal="xtrn=quake")
    )
    callers = [await enter(far, "cy"), await enter(home, "amy"), await enter(home, "bob", "2")]
    for caller in callers:
        await caller.sees("Danylchuk")
        caller.press("enter")
    await far.until(lambda: all(node.display.feed for node in far.inner.nodes))
    await far.advance(1)
    assert len(far.inner.lobby.matches) == 1
    for caller in callers:
        for name in "cy", "amy@HB", "bob@HB":
            await caller.sees(name)
    callers[2].press("ctrl+x", "ctrl+x")
    await callers[2].sees(MENU)
    await far.until(lambda: sum(node.life.held for node in far.inner.nodes) == 1)


@pytest.mark.parametrize("way", ["telnet", "ssh", "key"])
async def test_a_remote_door_is_played_watched_and_held(start_board, way):
    far = await start_board(HOME, doors=TOYS)
    rsa = host_key(far, "rsa").export_public_key().decode()
    settings = {
        "telnet": {"remote": f"telnet://127.0.0.1:{far.telnet_port}"},
        "ssh": {"remote": f"ssh://guest@127.0.0.1:{far.ssh_port}/counter", "host_key": rsa},
        "key": tunnel_to(far) | {"key_file": "key", "terminal": "xtrn=counter"},
    }[way]
    home = await start_board(door(watchable=True, **settings), {"key": KEY.export_private_key()})
    alice = await enter(home)
    if way == "telnet":
        await alice.sees("Handle:")
        alice.type("guest\r1")
    await alice.sees("A counter by nobody")
    alice.type("\r++")
    await alice.sees("count 2")
    watcher = await home.guest()
    watcher.type("w")
    await watcher.sees("alice")
    watcher.press("home", "enter")
    await watcher.sees("count 2")
    alice.drop()
    alice = await home.member("alice", lands_on="count 2")
    alice.type("+")
    await alice.sees("count 3")
    alice.press("ctrl+x", *["g"] * (way == "telnet"))
    await alice.sees("The door has closed")
    alice.press("enter")
    await alice.sees(MENU)


async def test_the_fields_are_templates_and_a_visitor_goes_by_their_alias(start_board, serve):
    hellos = []

    async def greet(reader, writer):
        hellos.append(read_hello(await reader.read(1024))[0].encode())
        writer.write(b"\0Welcome \xb0\xff\xb2")
        await reader.read()

    remote = f"rlogin://127.0.0.1:{await serve(greet)}"
    fields = {"client_name": "{user_number}.{node}", "server_name": "[LK]{handle}"}
    board = await start_board(RLOGIN + HOME + door(remote=remote, **fields, minutes=2))
    visitor = await dial_rlogin(board, "swordfish", "José {node}", "xtrn=away")
    await visitor.sees("Welcome ░.▓")
    assert hellos == [b"\x001.1\0[LK]_Jose_node-HB-1\0ansi/115200\0"]
    guest = await board.guest()
    guest.press("1")
    await guest.sees("(?i)members")
    assert len(hellos) == 1
    await board.skip(121)
    await visitor.sees("Time is up")


async def say_nothing(reader, writer):
    await reader.read()


async def hang_up(reader, writer):
    await reader.read(1024)


async def flood(reader, writer):
    while True:
        writer.write(b"flood\r\n" * 1000)
        await writer.drain()


@pytest.mark.parametrize(
    ("behave", "told", "verdict"),
    [
        (None, "is down", "is down: connection refused"),
        (say_nothing, "too slow", "is slow: it took the call, but drew nothing in 1 s"),
        (hang_up, "turned the call away", "refuses the call: it hung up"),
        (flood, "flooding", "is flooding"),
    ],
)
async def test_a_failing_server_is_explained(
    start_board, serve, monkeypatch, behave, told, verdict
):
    monkeypatch.setattr("bbs.board.remote.call.FLOOD_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = await serve(behave) if behave else deaf.getsockname()[1]
        board = await start_board(door(remote=f"rlogin://127.0.0.1:{port}"))
        caller = await enter(board)
        await board.until(lambda: board.inner.nodes.in_door("away"))
        if behave is say_nothing:
            await caller.sees("Calling away")
            await board.skip(ANSWER_SECONDS)
        for _ in range(300 * (behave is flood)):
            if told not in caller.text:
                await board.advance(0.1)
        await caller.sees(told)
        assert "127.0.0.1" not in caller.text
        caller.press("enter")
        await caller.sees(MENU)
        result = await check(board, "--seconds", "1" if behave is say_nothing else "30")
    assert verdict in result.output
    assert result.exit_code == 1


async def test_a_caller_can_leave_a_tunnel_that_never_answers(start_board, serve):
    called = asyncio.Event()
    left = asyncio.Event()

    async def stall(reader, writer):
        called.set()
        try:
            await reader.read()
        finally:
            left.set()

    tunnel = {
        "tunnel": f"ssh://a@127.0.0.1:{await serve(stall)}",
        "host_key": KEY.get_fingerprint(),
    }
    caller = await enter(await start_board(door(remote="rlogin://localhost", **tunnel)))
    await asyncio.wait_for(called.wait(), PATIENCE)
    caller.press("ctrl+x", "ctrl+x")
    await caller.sees(MENU)
    await asyncio.wait_for(left.wait(), PATIENCE)


async def test_nothing_is_sent_to_a_server_with_another_host_key(start_board):
    far = await start_board(HOME, doors=TOYS)
    settings = tunnel_to(far) | {"password": "wrong"}
    home = await start_board(door(**settings | {"host_key": KEY.get_fingerprint()}))
    await (await enter(home)).sees("could not prove who it is")
    assert far.inner.accounts.throttles["wrong secrets of boards"].rested("127.0.0.1")
    for change, said in (
        ({"host_key": ""}, f"its host key is {settings['host_key']}, and host_key is not set"),
        ({}, "it turned down the SSH login of board.HB"),
        ({"password": "tunnel vision"}, MENU),
    ):
        home.data.settings.write_text(door(**settings | change))
        result = await check(home)
        assert said in result.output
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"remote": "http://127.0.0.1"}, "must look like"),
        ({"remote": "127.0.0.1:513"}, "must look like"),
        ({"remote": "rlogin://127.0.0.1:99999"}, "port from 1 to 65535"),
        ({"remote": "rlogin://{handle}.invalid"}, "can't hold a placeholder"),
        ({"remote": "ssh://a:hunter2@127.0.0.1"}, "a password goes in"),
        ({"remote": "ssh://127.0.0.1"}, "needs a user"),
        ({"remote": "ssh://a@127.0.0.1"}, "needs a host_key"),
        ({"remote": "ssh://a@127.0.0.1", "host_key": "junk"}, "host_key must be"),
        ({"remote": "ssh://a@127.0.0.1", "key_file": "gone"}, "gone can't be read"),
        ({"remote": "rlogin://127.0.0.1", "tunnel": "telnet://127.0.0.1"}, "a tunnel is"),
        ({"remote": "rlogin://127.0.0.1", "password": "hunter2"}, "are for SSH"),
        ({"remote": "rlogin://127.0.0.1", "server_name": "{alias}"}, "{alias} is no placeholder"),
        ({"remote": "rlogin://127.0.0.1", "terminal": "a\0b"}, "control character"),
    ],
)
def test_check_names_a_mistake(tmp_path, settings, complaint):
    (tmp_path / "bbs.toml").write_text(door(**settings))
    result = CliRunner().invoke(main, ["check", "--data", str(tmp_path)])
    assert result.exit_code == 1
    assert complaint in result.output
    assert "hunter2" not in result.output


class Recorder:
    def __init__(self):
        self.sent = b""

    def write(self, data):
        self.sent += data

    def is_closing(self):
        return False

    def get_write_buffer_size(self):
        return 0


def through_telnet(data, size):
    link = TelnetLink(None, sender := Recorder(), b"ansi", (80, 24))
    shown = b"".join(link.unwrap(data[at : at + size]) for at in range(0, len(data), size))
    return shown, sender.sent


def test_telnet_agrees_to_its_options_once_and_refuses_compression():
    asked = b"\xff\xfd\x1f" * 2 + b"a\xff\xff\xff\xfb\x56\xff\xfa\x18\x01\xff\xf0b"
    answers = b"\xff\xfb\x1f\xff\xfa\x1f\0P\0\x18\xff\xf0\xff\xfe\x56\xff\xfa\x18\0ansi\xff\xf0"
    assert through_telnet(asked, 1) == (b"a\xffb", answers)


@given(st.lists(st.sampled_from([*range(236, 256), 255, 255, 0, 1, 24, 31, 97])).map(bytes))
def test_telnet_reads_any_bytes_alike_however_they_are_split(data):
    whole = through_telnet(data, len(data) + 1)
    assert through_telnet(data, 1) == whole
    assert not re.search(b"\xff\xfd[^\0\x01\x03]", whole[1])
