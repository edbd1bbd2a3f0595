"""SSH, with each of asyncssh's traps."""

import asyncio
import contextlib
import stat

import asyncssh
import pytest

from bbs.net.ssh.server import MAX_CHANNELS, MAX_PASSWORDS
from tests.support.board import MENU, PASSWORD


def connect(board, name="guest", **options):
    options = {"known_hosts": None, "client_keys": None, "agent_path": None} | options
    return asyncssh.connect("127.0.0.1", board.ssh_port, username=name, config=None, **options)


def server_side(board):
    (wire,) = board.server.gate.connections
    return wire.ssh


async def test_a_member_skips_the_prompts_in_any_letter_case(toys):
    await toys.add_member("Alice")
    caller = await toys.dial_ssh("aLICE", PASSWORD)
    await caller.sees(MENU)
    assert "Alice" in caller.text
    assert b"Handle:" not in caller.received


async def test_any_other_name_gets_the_prompt_with_no_password(toys):
    caller = await toys.dial_ssh("root", terminal="xterm")
    await caller.sees("Handle:")
    caller.type(f"bob\ry{PASSWORD}\r{PASSWORD}\r")
    await caller.sees(MENU)


@pytest.mark.parametrize("password", [None, "wrong one"])
async def test_a_members_name_alone_opens_nothing(toys, password):
    await toys.add_member("alice")
    with pytest.raises(asyncssh.PermissionDenied):
        await toys.dial_ssh("alice", password)


async def test_a_key_added_in_settings_logs_in_and_another_does_not(toys):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    caller = await toys.member("alice")
    caller.type("sk\r")
    caller.paste(key.export_public_key().decode())
    caller.press("enter")
    await caller.sees("The key has been added")
    caller.type("qg")
    await caller.is_hung_up_on()
    with pytest.raises(asyncssh.PermissionDenied):
        await toys.dial_ssh("alice", client_keys=[other])
    await (await toys.dial_ssh("alice", client_keys=[other, key])).sees(MENU)


async def test_passwords_on_one_connection_are_limited(toys):
    await toys.add_member("alice")
    tried = []

    class Guesser(asyncssh.SSHClient):
        def password_auth_requested(self):
            tried.append(1)
            return f"guess {len(tried)}"

    with pytest.raises(asyncssh.DisconnectError, match="Too many wrong passwords"):
        await connect(toys, "alice", client_factory=Guesser)
    assert len(tried) == MAX_PASSWORDS + 1


async def test_a_wrong_password_tells_where_to_ask_for_a_new_one(toys):
    await toys.add_member("alice")
    told = []

    class Forgetful(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            told.append(instructions)
            return ["a guess" if len(told) == 1 else PASSWORD]

    async with connect(toys, "alice", client_factory=Forgetful):
        assert ["log in as _" in each for each in told] == [False, True]


async def test_a_proof_for_one_name_cannot_be_used_for_another(toys):
    for handle in "alice", "mallory":
        await toys.add_member(handle)

    class Switcher(asyncssh.SSHClient):
        def connection_made(self, conn):
            self.conn = conn

        def password_auth_requested(self):
            self.conn._username = "mallory"
            return PASSWORD

    with pytest.raises(asyncssh.DisconnectError, match="can't change"):
        await connect(toys, "alice", client_factory=Switcher)


@pytest.mark.parametrize("algorithm", ["ssh-ed25519", "rsa-sha2-256"])
async def test_both_syncterms_find_a_host_key_and_a_cipher(toys, algorithm):
    kex = "ecdh-sha2-nistp256" if "rsa" in algorithm else "curve25519-sha256"
    caller = await toys.dial_ssh(
        "guest", server_host_key_algs=[algorithm], kex_algs=[kex],
        encryption_algs=["aes256-ctr"], mac_algs=["hmac-sha2-256"],
    )  # fmt: skip
    await caller.sees(MENU)
    server = server_side(toys)
    assert not server._keepalive_interval
    assert min(server._rekey_seconds, server._rekey_bytes) > 10**10


@pytest.mark.parametrize("cipher", ["aes128-gcm@openssh.com", "aes128-ctr", "aes128-cbc"])
async def test_only_a_cbc_cipher_gets_an_empty_packet_before_each_frame(start_board, cipher):
    board = await start_board("[network]\nssh_legacy = true")
    caller = await board.guest(ssh=True, encryption_algs=[cipher])
    sent = []
    server_side(board).log_sent_packet = lambda kind, *rest: sent.append(kind)
    caller.type("?")
    await caller.sees("Finding your way")
    assert (asyncssh.constants.MSG_IGNORE in sent) == cipher.endswith("-cbc")


@pytest.mark.parametrize("cipher", ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com"])
async def test_gcm_carries_on_through_the_callers_rekeys(toys, cipher):
    caller = await toys.guest(ssh=True, encryption_algs=[cipher], rekey_bytes=1)
    first = server_side(toys)._send_encryption
    caller.type("?")
    await caller.sees("Finding your way")
    assert server_side(toys)._send_encryption is not first


async def test_a_gcm_packet_that_fails_its_check_ends_the_connection(toys):
    async with connect(toys, encryption_algs=["aes128-gcm@openssh.com"]) as client:
        client._send_encryption._cipher._update_iv()
        with pytest.raises(asyncssh.Error):
            await client.create_process(term_type="xterm")
        assert client.is_closed()


def test_host_keys_are_private(host_keys):
    assert {stat.S_IMODE(path.stat().st_mode) for path in host_keys.iterdir()} == {0o600}


async def test_commands_subsystems_and_tunnels_are_refused(toys):
    async with connect(toys) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.run("id")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_session(subsystem="netconf")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", toys.telnet_port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", toys.telnet_port)


async def test_no_agent_socket_is_made_and_no_environment_kept(toys):
    async with connect(toys) as connection:
        writer, reader, _ = await connection.open_session(env={"A": "b"}, encoding=None)
        assert not await writer.channel._make_request(b"auth-agent-req@openssh.com")
        (channel,) = server_side(toys)._channels.values()
        assert channel.get_agent_path() is None
        assert not channel.get_environment()
        await reader.readuntil(MENU.encode())


async def test_few_channels_for_each_connection(toys):
    async with connect(toys) as connection:
        for _ in range(MAX_CHANNELS):
            await connection.open_session(encoding=None)
        with pytest.raises(asyncssh.ChannelOpenError, match="Session refused"):
            await connection.open_session(encoding=None)


async def test_a_login_that_opens_no_terminal_expires(toys):
    connection = await connect(toys)
    await toys.skip(200)
    await connection.wait_closed()
    assert not toys.server.gate.connections


async def test_a_resize_or_a_break_does_not_end_the_call(toys):
    caller = await toys.guest("xterm", ssh=True)
    caller.writer.channel.send_break(10)
    repaints = caller.received.count(b"\x1b[2J")
    for columns in range(170, 69, -1):
        caller.writer.channel.change_terminal_size(columns, 24)
    await caller.sees("Window is 70x24")
    assert 1 <= caller.received.count(b"\x1b[2J") - repaints < 50


async def test_a_flood_of_requests_is_cut_off_while_another_caller_plays_on(toys):
    player = await toys.member("alice")
    player.type("1\r")
    flooder = await toys.guest(ssh=True)
    with contextlib.suppress(OSError):
        for _ in range(20_000):
            flooder.writer.channel.send_signal("X" * 200)
            await asyncio.sleep(0)
    await flooder.is_hung_up_on()
    player.type("+")
    await player.sees("count 1")


async def test_a_login_does_not_outlive_a_password_reset(toys):
    await toys.add_member("alice")
    async with connect(toys, "alice", password=PASSWORD) as connection:
        await toys.command("users", "reset", "alice", "--password-stdin", stdin="another one")
        _, reader, _ = await connection.open_session(term_type="syncterm", encoding=None)
        assert b"has just been changed" in await reader.read()
