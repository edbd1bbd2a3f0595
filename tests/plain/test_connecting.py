"""How plain mode starts and ends, on each transport and kind of client."""

import shutil
import sys

import pytest

from bbs.doors.testing.line_client import CMD_EOR, GA
from bbs.store import users
from tests.support.board import MENU, PASSWORD
from tests.support.caller import Caller
from tests.support.rlogin import RLOGIN, dial_rlogin

ON_A_SCREEN = "╡ Main menu ╞"
TINTIN = shutil.which("tt++") or shutil.which("/usr/games/tt++")


async def heard_by(board, caller, start=0):
    """What a terminal that sends single keys has been sent, which must hold no escape."""
    await board.settle()
    text = caller.received[start:].decode()
    assert "\x1b" not in text
    return text


async def answer_to(board, caller, typed):
    await board.settle()
    start = len(caller.received)
    caller.type(typed)
    return await heard_by(board, caller, start)


@pytest.mark.parametrize(
    "types", [["DUMB"], ["Mudlet"], ["VIPMud"], ["Newfangled", "ANSI", "MTTS 69"]]
)
async def test_it_starts_by_itself(toys, types):
    caller = await toys.dial_plain(types=types)
    assert caller.text.startswith("Plain text.")
    assert MENU in await caller.enter("guest")


async def test_a_client_that_isnt_read_aloud_gets_a_screen(toys):
    caller = await toys.dial("silent")
    for answer in b"Newfangled", b"ANSI", b"MTTS 13":
        caller.writer.write(b"\xff\xfa\x18\0" + answer + b"\xff\xf0")
    await caller.sees("Handle:")
    assert b"\x1b[" in caller.received


@pytest.mark.parametrize(("takes_eor", "mark"), [(False, GA), (True, CMD_EOR)])
async def test_prompts_are_marked_and_only_passwords_are_hidden(toys, takes_eor, mark):
    await toys.add_member("ann")
    caller = await toys.dial_plain(takes_eor=takes_eor)
    assert not caller.client.hides_typing
    await caller.enter("ann")
    assert caller.client.prompts[-1] == ("Password: ", mark)
    assert caller.client.hides_typing
    assert MENU in await caller.enter(PASSWORD)
    assert not caller.client.hides_typing


@pytest.mark.parametrize("way", ["telnet", "ssh", "rlogin"])
async def test_keys_are_echoed_but_not_a_password_that_was_typed_ahead(start_board, way):
    board = await start_board(RLOGIN)
    await board.add_member("ann")
    dial = {
        "telnet": lambda: board.dial("dumb"),
        "ssh": lambda: board.dial_ssh("plain", None, "xterm"),
        "rlogin": lambda: dial_rlogin(board, "", "", "dumb/9600"),
    }
    caller = await dial[way]()
    await caller.sees("Handle:")
    caller.type(f"anx\bn\r{PASSWORD}\r")
    heard = await heard_by(board, caller)
    assert "Handle: anx\b \bn\r\n" in heard
    assert "Password: \r\n" in heard
    assert MENU in heard
    assert "Who's on" in await answer_to(board, caller, "w\r")
    assert MENU in await answer_to(board, caller, "\x18")


async def test_anyone_can_ask_for_it_and_a_member_keeps_it_until_they_undo_it(toys):
    await toys.add_member("ann")
    caller = await toys.call("syncterm")
    assert caller.received.startswith(b"For a screen reader or plain text, type plain")
    caller.type("plain\r")
    await caller.sees("Now, your handle")
    assert MENU in await answer_to(toys, caller, f"ann\r{PASSWORD}\r")
    assert "The width is 30." in await answer_to(toys, caller, "width 30\r")
    caller.type("g\r")
    await caller.is_hung_up_on()

    caller = await toys.dial_ssh("ann", PASSWORD, "xterm")
    await caller.sees("Goodbye")
    assert max(map(len, (await heard_by(toys, caller)).split("\r\n"))) < 30
    caller.type("screen\r")
    await caller.sees(ON_A_SCREEN)
    caller.type("g")
    await caller.is_hung_up_on()
    await (await toys.member("ann")).sees(ON_A_SCREEN)


async def test_a_member_whose_handle_is_the_word_types_it_twice(toys):
    await toys.add_member("Plain")
    caller = await toys.call("xterm")
    caller.type("plain\r")
    await caller.sees("If Plain is your handle, type it again")
    caller.type(f"plain\r{PASSWORD}\r")
    await caller.sees(ON_A_SCREEN)
    await toys.advance(1)
    member = await toys.store.read(users.by_handle, "Plain")
    assert '"plain":true' not in member.preferences


async def test_nobody_else_can_take_that_handle(toys):
    caller = await toys.plain()
    assert "The handle plain is reserved." in await caller.enter("u", "Plain")


async def test_a_narrow_window_is_offered_it_for_this_call(toys):
    await toys.add_member("ann")
    caller = await toys.dial("xterm", (40, 24))
    await caller.sees("Y yes")
    caller.type(f"\rann\r{PASSWORD}\r")
    heard = await heard_by(toys, caller)
    assert "Your window has 40 columns" in heard
    assert MENU in heard
    caller.type("g\r")
    await caller.is_hung_up_on()
    await (await toys.member("ann", "xterm")).sees(ON_A_SCREEN)


async def test_a_held_node_goes_from_a_screen_to_lines_and_back(board):
    caller = await board.member("ann")
    caller.type("w")
    await caller.sees("Last callers")
    caller.drop()
    await board.settle()
    (node,) = board.inner.nodes
    node.bottom.message("Sysop: while you were out")
    in_lines = await board.plain("ann")
    assert "Sysop: while you were out Who's on" in in_lines.text
    in_lines.drop()
    caller = await board.member("ann", lands_on="Last callers")
    caller.type("q")
    await caller.sees(ON_A_SCREEN)


async def test_a_game_in_real_time_stays_paused_for_one_who_calls_back_in_lines(board):
    caller = await board.member("ann")
    caller.type("1\r")
    await caller.sees("7:00")
    caller.drop()
    await board.settle()
    (node,) = board.inner.nodes
    in_lines = await board.plain("ann")
    assert "This needs a screen." in in_lines.text
    before = node.screen.text()
    await in_lines.enter("", "x")
    await board.advance(10)
    assert node.screen.text() == before
    assert MENU in await in_lines.enter("menu")


async def test_the_console_has_it_too(board):
    caller = Caller("xterm")
    command = sys.executable, "-m", "bbs", "console", "--plain", "--data", board.folder
    async with caller.running(*command):
        await caller.sees("Keys:")
        caller.type("users\r")
        await caller.sees("F find")
        caller.type("back\rleave\r")
        await caller.is_hung_up_on()
    assert b"\x1b" not in caller.received


@pytest.mark.skipif(not TINTIN, reason="needs tintin++")
async def test_tintin_gets_in(toys, tmp_path):
    await toys.add_member("ann")
    script = tmp_path / "call.tin"
    # A trigger on an unfinished line fires only because it is marked as a prompt.
    script.write_text(
        "#action {^Handle:} {#send ann}\n"
        f"#action {{^Password:}} {{#send {PASSWORD}}}\n"
        "#action {^G: Goodbye} {#send w}\n"
        f"#session bbs 127.0.0.1 {toys.telnet_port}\n"
    )
    caller = Caller("xterm")
    async with caller.running("env", f"HOME={tmp_path}", TINTIN, "-G", script):
        await caller.sees("Last callers")
        (node,) = toys.inner.nodes
        assert node.terminal.line.edits_lines
        assert node.terminal.line.traits is not None
    assert PASSWORD.encode() not in caller.received
