"""rlogin's hello, and calls from addresses that are no listed board's."""

import logging
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.net.line import Claim, StrayHello
from bbs.net.rlogin import HELLO_SECONDS, MAX_HELLO_BYTES, Hello, read_hello
from tests.support.board import MENU, PASSWORD
from tests.support.caller import Caller
from tests.support.rlogin import RLOGIN, dial_raw, dial_rlogin, hello

fields = st.binary(max_size=300).map(lambda data: data.replace(b"\0", b""))
hellos = st.builds(Hello, st.builds(Claim, fields, fields), fields)


@pytest.fixture
async def board(start_board, caplog):
    caplog.set_level(logging.INFO, "bbs")
    yield (board := await start_board(RLOGIN))
    assert PASSWORD not in "".join(r.getMessage() for r in caplog.get_records("call"))
    assert not any(PASSWORD.encode() in caller.received for caller in board.callers)


@given(hellos, st.binary(), st.data())
def test_a_hello_is_read_whole_or_not_yet(sent, after, data):
    encoded = sent.encode()
    assert read_hello(encoded + after) == (sent, after)
    assert read_hello(encoded[: data.draw(st.integers(0, len(encoded) - 1))]) is None


@given(st.lists(st.sampled_from([b"\0", b"a", b"\xff", b"x" * 400])).map(b"".join) | st.binary())
def test_any_bytes_are_a_hello_an_error_or_less_than_the_limit(data):
    try:
        whole = read_hello(data)
    except ValueError:
        assert data[0] or data[:MAX_HELLO_BYTES].count(0) < 4
    else:
        assert whole[0].encode() + whole[1] == data if whole else len(data) < MAX_HELLO_BYTES


def test_the_limit_is_exact():
    longest = hello("x" * (MAX_HELLO_BYTES - 4), "", "")
    assert read_hello(longest)
    with pytest.raises(ValueError, match="at most"):
        read_hello(longest.replace(b"x", b"xx", 1))


@given(hellos, st.binary(), st.integers(1, 20))
def test_a_stray_hello_is_dropped_however_it_is_split(sent, after, size):
    data = sent.encode() + after
    stray = StrayHello()
    assert b"".join(stray.filter(data[n : n + size]) for n in range(0, len(data), size)) == after
    assert StrayHello().filter(b"a" + after) == b"a" + after


async def test_it_is_off_unless_a_port_is_set(toys):
    assert "rlogin" not in toys.inner.ports


async def test_syncterms_password_and_name_log_a_member_in(board):
    await board.add_member("Alice")
    caller = await dial_rlogin(board, PASSWORD, "alice")
    await caller.sees(MENU)
    assert caller.received[0] == 0
    assert "Alice" in caller.text


@pytest.mark.parametrize(
    "sent",
    [("", ""), ("", "alice"), ("alice", "alice"), ("alice", PASSWORD), (PASSWORD, "nobody"),
     (PASSWORD, "root"), ("amy", "[XA]amy"), (b"\xff\xfe", b"\x1b[2J\xc3")],
)  # fmt: skip
async def test_anything_else_gets_an_empty_prompt(board, sent):
    await board.add_member("alice")
    await board.add_member("root", sysop=True)
    caller = await dial_rlogin(board, *sent)
    await caller.sees(r"Handle:\W*$")
    caller.type(f"alice\r{PASSWORD}\r")
    await caller.sees(MENU)


async def test_guesses_are_throttled_as_on_telnet(board):
    await board.add_member("alice")
    for _ in range(5):
        await (await dial_rlogin(board, "wrong", "alice")).sees("Handle:")
    await (await dial_rlogin(board, PASSWORD, "alice")).sees("Too many wrong passwords")


async def test_a_hello_on_the_telnet_port_is_never_typed(board):
    caller = await dial_raw(board, hello(PASSWORD, "alice"), scheme="telnet")
    await caller.sees("Handle:")
    caller.type("guest\r")
    await caller.sees(MENU)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [(b"GET / HTTP/1.1\r\n", "speaks rlogin"), (b"\0" + b"x" * 5000, "at most 1024 bytes")],
)
async def test_what_is_no_hello_is_told_so(board, sent, answer):
    caller = await dial_raw(board, sent)
    await caller.sees(answer)
    await caller.is_hung_up_on()


async def test_a_hello_has_a_deadline(board):
    caller = await dial_raw(board, hello(PASSWORD, "alice")[:-1])
    await board.until(lambda: any(each.started for each in board.server.gate.connections))
    await board.advance(HELLO_SECONDS)
    await caller.is_hung_up_on()


@pytest.mark.skipif(not shutil.which("rlogin"), reason="needs rlogin")
async def test_debians_rlogin_gets_in(start_board):
    board = await start_board(RLOGIN + '[boards.XA]\naddresses = ["127.0.0.1"]')
    command = "rlogin", "-l", "Amy", "-p", str(board.inner.ports["rlogin"]), "127.0.0.1"
    async with Caller("xterm").running(*command) as caller:
        await caller.sees("Amy@XA")
