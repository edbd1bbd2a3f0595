"""Calls from listed boards: who they are, their limits and their bans."""

import asyncio
import logging
import re
import shutil

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi.glyphs import GLYPHS
from bbs.board.services.accounts import SECRET_GUESSES, check_handle
from bbs.features.boards.names import handles
from bbs.store import users
from bbs.text import Refused
from bbs.text.aliases import door_alias
from tests.support.board import MENU, PASSWORD
from tests.support.caller import SSH
from tests.support.doors import TOYS
from tests.support.rlogin import RLOGIN, dial_rlogin, dial_through, hello, log_in_by_ssh, speaking

KEY = asyncssh.generate_private_key("ssh-ed25519")
XA = "127.0.0.7"
SHARED = "127.0.0.8"
BOARDS = f"""{RLOGIN}
[boards.XA]
name = "Xanadu"
addresses = ["{XA}"]
nodes = 10
new_visitors = 12
[boards.xb]
addresses = ["{SHARED}"]
secret = "swordfish"
ssh_password = "tunnel vision"
[boards.XC]
addresses = "{SHARED}"
secret = "xyzzy"
ssh_keys = ["{KEY.export_public_key().decode().strip()}"]
"""


@pytest.fixture
async def board(start_board, caplog):
    caplog.set_level(logging.INFO, "bbs")
    yield await start_board(BOARDS, doors=TOYS)
    logged = "".join(record.getMessage() for record in caplog.get_records("call"))
    assert not re.search("swordfis|xyzzy|tunnel vision", logged)


async def visit(board, name, first="", *terminal, source=XA, sees=MENU):
    caller = await dial_rlogin(board, first, name, *terminal, source=source)
    await caller.sees(sees)
    return caller


async def everyone(board):
    return sorted(user.handle for user in await board.store.read(users.search))


async def test_a_visitor_is_asked_nothing_and_keeps_saves_and_a_held_node(board):
    await board.add_member("Amy")
    amy = await visit(board, "Amy")
    assert "Amy@XA" in amy.text
    amy.type("1\r++")
    await amy.sees("count 2")
    amy.drop()
    amy = await visit(board, "[xa]AMY", sees="count 2")
    amy.press("ctrl+x", "g")
    await amy.is_hung_up_on()
    amy = await visit(board, "amy", "", "xtrn=counter/9600", sees="Enter play")
    amy.press("enter")
    await amy.sees("count 2")
    amy.press("ctrl+x")
    await amy.is_hung_up_on()
    assert await everyone(board) == ["Amy", "Amy@XA"]


async def test_different_names_never_share_an_account(board):
    long = "Alexander the Greatest"
    for name in "A B", "A_B", "A  B", "José", "Jose", f"{long} 1", f"{long} 2", "[XB]Amy", "x@XB":
        await visit(board, name)
    assert await everyone(board) == [
        "A B@XA", "A B~2@XA", "A_B@XA", "Alexander the Gre@XA", "Alexander the G~2@XA",
        "Jose@XA", "José@XA", "[XB]Amy@XA", "x_XB@XA",
    ]  # fmt: skip


@given(st.binary(min_size=1, max_size=128) | st.text(min_size=1).map(str.encode), st.integers(1))
def test_any_name_makes_a_handle_that_fits_and_an_alias_that_no_member_has(name, member_id):
    first, second = (handle for handle, _ in zip(handles(name, "XA"), "12", strict=False))
    assert len(first) <= 20 >= len(second)
    assert re.fullmatch(r"[^@{}]+@XA", first)
    assert set(first) <= set(GLYPHS)
    alias = door_alias(first, member_id)
    assert re.fullmatch(rf"_\w*-XA-{member_id}", alias, re.ASCII)
    with pytest.raises(Refused):
        check_handle(alias)


async def test_a_board_is_known_by_address_and_secret_and_never_by_a_tag(board):
    await visit(board, "[XC]Amy", "swordfish", source=SHARED)
    await visit(board, "Amy", "xyzzy", source=SHARED)
    for first, source in ("swordfis", SHARED), ("", SHARED), ("swordfish", "127.0.0.9"):
        await visit(board, "[XB]Bob", first, source=source, sees="Handle:")
    await visit(board, "[XA]", sees="sent no name")
    assert await everyone(board) == ["Amy@XC", "[XC]Amy@XB"]


async def test_guesses_at_a_secret_are_throttled(board):
    for _ in range(int(SECRET_GUESSES.burst)):
        (await visit(board, "Amy", "guess", source=SHARED, sees="Handle:")).drop()
    await visit(board, "Amy", "xyzzy", source=SHARED, sees="Too many wrong secrets")
    await board.skip(10)
    await visit(board, "Amy", "xyzzy", source=SHARED)


async def test_a_visitor_has_no_other_way_in_and_no_way_up(board):
    amy = await visit(board, "Amy")
    amy.type("s")
    await amy.sees("Muted callers")
    assert not re.search("password|SSH", amy.text)
    for words in ["promote"], ["reset", "--password-stdin"], ["rename"]:
        new = ["Amy"] * (words == ["rename"])
        result = await board.command("users", *words, "Amy@XA", *new, stdin=PASSWORD)
        assert "is a visitor from XA" in result.output
        assert result.exit_code
    caller = await board.call()
    caller.type("Amy@XA\r")
    await caller.sees("only through the board XA")
    await (await board.dial_ssh("Amy@XA")).sees("Handle:")
    await visit(board, "Amy@XA", "x", source="127.0.0.9", sees="Handle:")


async def test_a_boards_caps_replace_the_limits_of_its_address(board):
    callers = [await visit(board, f"caller {n}") for n in range(10)]
    await visit(board, "one more", sees="Xanadu has 10 callers here already")
    assert len(await everyone(board)) == 10
    for caller in callers[:3]:
        caller.drop()
    await board.until(lambda: sum(node.life.held for node in board.inner.nodes) == 3)
    for name in "eleven", "twelve":
        await visit(board, name)
    await visit(board, "thirteen", sees="as many new callers today")
    await board.settle()
    assert len(board.inner.nodes) == 10
    await board.skip(86400)
    await visit(board, "thirteen")


async def test_visitors_take_none_of_their_addresss_own_nodes(board):
    await visit(board, "Amy")
    await visit(board, "Bob")
    for _ in range(4):
        await board.guest(source=XA)


async def test_the_sysop_bans_a_visitor_or_a_board(board):
    amy = await visit(board, "Amy Q")
    bob = await visit(board, "Bob")
    other = await visit(board, "Amy Q", "xyzzy", source=SHARED)
    for target in "amy q@xa", "Eve@XA":
        await board.command("bans", "add", target)
    await board.advance(1)
    await amy.sees("That handle is banned")
    await visit(board, "Eve", sees="That handle is banned")
    assert not bob.hung_up
    await board.command("bans", "add", "@xa", "--reason", "spam")
    await board.advance(1)
    await bob.sees("Your board is banned: spam")
    await visit(board, "Cy", sees="Your board is banned")
    assert not other.hung_up
    assert await everyone(board) == ["Amy Q@XA", "Amy Q@XC", "Bob@XA"]
    await board.command("bans", "remove", "@XA")
    await board.advance(1)
    await visit(board, "Bob")


async def test_a_board_tunnels_by_password_or_key_to_the_same_accounts(board):
    (await visit(board, "Amy", "swordfish", source=SHARED)).type("1\r+")
    async with log_in_by_ssh(board, "board.XB", "tunnel vision") as ssh:
        await (await dial_through(ssh, "amy", "[XB]amy")).sees("count 1")
    async with log_in_by_ssh(board, "board.xc", client_keys=[KEY]) as ssh:
        await board.skip(3600)
        bob = await dial_through(ssh, "swordfish", "Bob", "xtrn=counter")
        await bob.sees("Enter play")
        bob.press("q")
        await bob.sees("Bob@XC")
        await bob.is_hung_up_on()
        await (await dial_through(ssh, "", "Cy")).sees("Cy@XC")


@pytest.mark.parametrize(
    ("name", "password"), [("board.XB", "swordfish"), ("board.XC", ""), ("board.XA", "")]
)
async def test_a_board_needs_its_own_proof(board, name, password):
    with pytest.raises(asyncssh.PermissionDenied):
        await log_in_by_ssh(board, name, password)


async def test_only_a_board_forwards_and_never_out_of_the_process(board):
    reached = []
    server = await asyncio.start_server(lambda _, writer: reached.append(writer), "127.0.0.1", 0)
    bystander = server.sockets[0].getsockname()
    await board.add_member("root", sysop=True)
    for login in ("root", PASSWORD), ("guest",), ("board.ZZ",):
        async with log_in_by_ssh(board, *login) as ssh:
            with pytest.raises(asyncssh.ChannelOpenError):
                await ssh.open_connection(*bystander)
    async with log_in_by_ssh(board, "board.XB", "tunnel vision") as ssh:
        await (await dial_through(ssh, "", "Amy", to=bystander)).sees("Amy@XB")
        with pytest.raises(asyncssh.ChannelOpenError):
            await ssh.open_session(term_type="ansi")
        with pytest.raises(asyncssh.ChannelListenError):
            await ssh.forward_remote_port("127.0.0.1", 0, *bystander)
    server.close()
    assert not reached


async def test_a_flood_in_one_tunnel_cuts_only_that_one(board):
    async with log_in_by_ssh(board, "board.XB", "tunnel vision") as ssh:
        amy, eve = [await dial_through(ssh, "", name) for name in ("Amy", "Eve")]
        await eve.sees(MENU)
        eve.send(b"\0" * 700_000)
        await eve.is_hung_up_on()
        amy.type("1\r+")
        await amy.sees("count 1")
    await board.until(lambda: not board.server.gate.connections)


async def test_each_caller_may_have_an_ssh_login_of_their_own(board):
    options = {"local_addr": ("127.0.0.9", 0)}
    logins = [await log_in_by_ssh(board, "board.XB", "tunnel vision", **options) for _ in range(10)]
    for n, ssh in enumerate(logins):
        await (await dial_through(ssh, "", f"caller {n}")).sees(MENU)
    for ssh in logins:
        ssh.close()


async def test_an_open_login_does_not_outlive_its_password(board):
    async with log_in_by_ssh(board, "board.XB", "tunnel vision") as ssh:
        board.data.settings.write_text(BOARDS.replace("tunnel vision", "changed"))
        await board.command("reload")
        await (await dial_through(ssh, "", "Amy")).sees("changed or removed")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs ssh")
async def test_openssh_carries_a_visitor(board, tmp_path):
    (tmp_path / "key").touch(0o600)
    KEY.write_private_key(tmp_path / "key")
    forward = "-i", tmp_path / "key", "-W", "localhost:513", "-p", str(board.ssh_port)
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    ssh = await asyncio.create_subprocess_exec(*SSH, *forward, "board.XC@127.0.0.1", **pipes)
    amy = speaking(ssh.stdout, ssh.stdin, hello("", "Amy"))
    await amy.sees("Amy@XC")
    amy.press("g")
    await amy.is_hung_up_on()
    assert await ssh.wait() == 0


async def test_an_outside_door_gets_the_alias(start_board):
    echo = '[doors.echo]\ncommand = ["/bin/echo", "<{handle}>"]\ntrusted = true'
    board = await start_board(BOARDS + echo, doors=TOYS)
    await visit(board, "-José Q.", "", "xtrn=echo", sees="<_Jose_Q-XA-1>")
