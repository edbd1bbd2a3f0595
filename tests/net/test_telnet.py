"""Telnet, with each of telnetlib3's traps."""

import asyncio
import zlib

import pytest

from bbs.net.connection import MAX_UNSENT_BYTES
from bbs.runtime.rates import Rate
from tests.support.board import MENU, PASSWORD
from tests.support.caller import DO, DONT, IAC, SB, SE, WILL, WONT

MCCP3 = 87
LINEMODE = 34
NEW_ENVIRON = 39
LOGOUT = 18
NOP = 241


def only_node(board):
    (node,) = [*board.inner.nodes, *board.inner.nodes.arriving]
    return node


@pytest.mark.parametrize(
    ("terminal", "charset", "sound"),
    [("syncterm", "CP437", "speaker"), ("xterm", "UTF-8", "off"), ("silent", "CP437", "off")],
)
async def test_the_terminal_and_its_characters_are_detected(toys, terminal, charset, sound):
    caller = await toys.call(terminal)
    assert f"characters are {charset}" in caller.text
    assert "█" in caller.text
    caller.type("guest\r")
    await caller.sees(f"Sound: {sound}")
    assert caller.emulator.screen.scrolls == 0


async def test_a_client_that_answers_nothing_can_change_its_characters(toys):
    caller = await toys.call("silent")
    caller.press("tab", "tab")
    await caller.sees("characters are ASCII")
    assert caller.text.isascii()


async def test_an_answer_that_comes_late_is_dropped_and_the_handle_is_whole(toys):
    await toys.add_member("alice")
    caller = await toys.call("silent")
    for piece in b"al\x1b[1;", b"4Ri\x1b[?6", b"4;1cce\r":
        caller.send(piece)
        await toys.settle()
    await caller.sees("Welcome back, alice")


@pytest.mark.parametrize("enter", [b"\r", b"\r\n", b"\r\0", b"\n"])
async def test_each_kind_of_enter_is_one_enter(toys, enter):
    caller = await toys.call()
    caller.send(b"guest" + enter)
    await caller.sees(MENU)
    await toys.settle()
    assert MENU in caller.text


@pytest.mark.parametrize(
    ("terminal", "key"), [("syncterm", b"\b"), ("syncterm", b"\x7f"), ("xterm", b"\x7f")]
)
async def test_each_kind_of_backspace_erases(toys, terminal, key):
    caller = await toys.call(terminal)
    caller.send(b"guesst" + key + key + b"t\r")
    await caller.sees(MENU)


@pytest.mark.parametrize("size", [(0, 0), (80, 25), (65535, 65535)])
async def test_an_unknown_or_absurd_window_gets_the_usual_screen(toys, size):
    odd = await toys.call("xterm", size)
    usual = await toys.call("xterm")
    assert odd.lines[:24] == usual.lines


async def test_a_small_window_is_told_and_carries_on(toys):
    caller = await toys.dial("xterm", (60, 20))
    await caller.sees("Y yes")
    caller.type("n\r")
    await caller.sees("Window is 60x20; the board needs 80x24")
    caller.type("guest\r")
    await caller.sees("1 ► Counter")


async def test_other_options_are_refused(toys):
    reader, writer = await asyncio.open_connection("127.0.0.1", toys.telnet_port)
    writer.write(
        bytes([IAC, WILL, LINEMODE, IAC, WILL, NEW_ENVIRON, IAC, DO, LOGOUT, IAC, DO, MCCP3])
    )
    answers = await reader.readuntil(bytes([IAC, WONT, MCCP3]))
    for answer in (DONT, LINEMODE), (DONT, NEW_ENVIRON), (WONT, LOGOUT):
        assert bytes([IAC, *answer]) in answers
    writer.close()


async def test_decompression_never_starts(toys):
    caller = await toys.call()
    caller.writer.write(bytes([IAC, DO, MCCP3, IAC, SB, MCCP3, IAC, SE]))
    caller.send(zlib.compress(b"guest\r"))
    await toys.settle()
    assert MENU not in caller.text
    caller.press("esc", "enter", "n", "ctrl+u")
    caller.type("guest\r")
    await caller.sees(MENU)


async def test_nothing_is_sent_to_an_idle_line(toys):
    reader, writer = await asyncio.open_connection("127.0.0.1", toys.telnet_port)
    await reader.readuntil(b"garbled")
    await reader.read(4096)
    await toys.advance(100)
    writer.write_eof()
    assert await reader.read() == b""
    writer.close()


@pytest.mark.parametrize("ssh", [False, True])
async def test_a_stalled_caller_costs_little_and_then_gets_the_newest_frame(toys, ssh):
    stalled = await toys.member("alice", ssh=ssh)
    wire = only_node(toys).terminal.line.connection
    other = await toys.guest()
    stalled.stall()
    while not wire.congested:
        stalled.press("ctrl+l")
        await toys.settle()
    for _ in range(200):
        stalled.press("ctrl+l")
        await toys.settle()
    assert wire.transport.get_write_buffer_size() < 16 * 1024 < MAX_UNSENT_BYTES
    other.type("w")
    await other.sees("Last callers")
    stalled.type("s")
    await toys.settle()
    stalled.unstall()
    await stalled.sees("Test the speaker")


async def test_a_stalled_caller_who_vanishes_or_is_dropped_leaves_nothing(toys):
    for way in "vanishes", "is dropped":
        caller = await toys.guest()
        node = only_node(toys)
        caller.stall()
        while not node.terminal.line.congested:
            caller.press("ctrl+l")
            await toys.settle()
        caller.drop() if way == "vanishes" else node.life.end("Bye")
        await toys.advance(3)
        assert not toys.server.gate.connections
        assert not len(toys.inner.nodes)


async def test_keys_past_the_rate_wait_however_they_arrive(toys, monkeypatch):
    monkeypatch.setattr("bbs.board.node.keyboard.KEY_RATE", Rate(burst=5, per_second=1e-6))
    hasty = await toys.guest(ssh=True)
    other = await toys.guest(ssh=True)
    for key in "1\r++++++":
        hasty.type(key)
        await toys.settle()
    other.type("1\r+")
    await other.sees("count 1")
    assert "count 3" in hasty.text


FLOODS = {
    "keys": b"a" * 4096,
    "telnet commands": bytes([IAC, NOP]) * 2048,
    "option requests": bytes([IAC, DO, 99]) * 1400,
    "an endless subnegotiation": bytes([IAC, SB, 24]) + b"x" * 4096,
    "escape sequences": b"\x1b[1;1R" * 700,
}


@pytest.mark.parametrize("flood", FLOODS)
async def test_a_flood_is_cut_off_while_another_caller_plays_on(toys, flood):
    player = await toys.member("alice")
    player.type("1\r")
    flooder = await toys.guest()
    sent = 0
    while not flooder.hung_up and sent < 4 << 20:
        flooder.writer.write(FLOODS[flood])
        sent += len(FLOODS[flood])
        await asyncio.sleep(0)
    await flooder.is_hung_up_on()
    player.type("+")
    await player.sees("count 1")


async def test_a_password_with_accents_is_the_same_on_every_terminal(toys):
    caller = await toys.call("syncterm")
    caller.type(f"rene\ry{PASSWORD}é\r{PASSWORD}é\rg")
    await caller.is_hung_up_on()
    caller = await toys.call("xterm")
    caller.type(f"rene\r{PASSWORD}é\r")
    await caller.sees(MENU)
