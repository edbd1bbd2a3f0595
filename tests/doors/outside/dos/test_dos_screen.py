"""DOS's own screen and keyboard, in a real emulator: for callers, and in the sysop's terminal."""

import json
import sys
from pathlib import Path

import pytest

from bbs.doors.outside import dos
from bbs.doors.outside.dos.screen_view import NOT_TEXT
from tests.support.board import MENU
from tests.support.caller import Caller
from tests.support.sandbox import need_sandbox

DRIVER = Path(dos.__file__).with_name("screen.asm")


@pytest.fixture
def game(assemble):
    source = Path(__file__).with_name("local.asm")
    assemble(source, "POLL.COM", "-DPOLL")
    return assemble(source, "GAME.COM").parent


@pytest.fixture
def settings(game, emulator):
    def table(dos, **more):
        usual = {"folder": str(game), "trusted": True, "emulator": emulator, "cycles": 20000}
        every = usual | {"dos": dos, "screen": "dos", "position": 0} | more
        return "\n".join(["[doors.game]", *(f"{k} = {json.dumps(v)}" for k, v in every.items())])

    return table


async def enter(board, first_screen="Hello", **options):
    caller = await board.member("alice", **options)
    caller.type("1")
    await caller.sees(first_screen)
    return caller


def test_the_binary_is_what_the_source_makes(assemble):
    assert assemble(DRIVER, "S.COM").read_bytes() == DRIVER.with_suffix(".com").read_bytes()


async def test_a_caller_has_the_screen_its_cursor_and_the_keyboard(start_board, settings):
    board = await start_board(settings("GAME"))
    caller = await enter(board, "(?s)Hello.*←", terminal="xterm")
    screen = caller.emulator.screen
    assert (screen.cursor.x, screen.cursor.y, screen.cursor.hidden) == (0, 1, False)
    (node,) = board.server.board.nodes
    assert node.screen.style_at(10, 5) == 0x1E
    caller.press("a", "é", "up", "f2", "ctrl+c", "enter")
    await caller.sees("^1E61 0082 4800 3C00 2E03 1C0D")
    caller.type("\x1bx\x1b[1;5D\x1b[15;2~")
    await caller.sees("1C0D 2D00 7300 5800")
    caller.press("ctrl+x", "f", "ctrl+x", "0", "ctrl+x", " ")
    await caller.sees("5800 2100 4400 2D18")
    caller.type("G")
    await caller.sees(NOT_TEXT)
    caller.type("TF")
    await caller.sees(r"\Ab{80}")
    assert screen.cursor.hidden
    caller.press("ctrl+x", "up")
    await caller.sees(r"\Aa{80}")
    caller.type("T" + "z" * 100 + "Q")
    await caller.sees(r"(2C7A\s+){100}Bye(?s:.*)The door has closed")


async def test_a_caller_in_plain_text_gets_its_words_and_can_type(start_board, settings):
    board = await start_board(settings("GAME"))
    caller = await board.plain("alice")
    caller.client.type("1")
    await caller.hears("Hello")
    caller.client.type("a")
    await caller.hears("1E61 1C0D")


async def test_a_watcher_sees_it_and_a_dropped_caller_comes_back_to_it(start_board, settings):
    board = await start_board(settings("POLL", watchable=True, nodes=2))
    alice = await enter(board)
    bob = await board.member("bob")
    bob.type("w")
    await bob.sees("alice")
    bob.press("enter")
    await bob.sees("Hello")
    alice.type("a")
    await bob.sees("1E61")
    alice.drop()
    alice = await board.member("alice", lands_on="1E61")
    alice.type("b")
    await alice.sees("1E61 3062")


@pytest.mark.parametrize("program", ["GAME", "POLL"])
async def test_when_time_is_up_it_gets_its_leave_keys_and_is_then_stopped(
    start_board, settings, game, caplog, program
):
    table = settings(program, minutes=1, leave_keys=["esc", "S"], cleanup="ECHO x > CLEAN.TXT")
    board = await start_board(table)
    caller = await enter(board)
    await board.advance(60)
    await caller.sees("Time is up")
    assert (game / "SAVED.TXT").read_text() == "SAVED"
    assert (game / "CLEAN.TXT").exists()
    assert "killed" not in caplog.text


async def test_no_shell_starts_for_a_caller_but_pause_works(start_board, settings):
    board = await start_board(settings(["COMMAND", "COMMAND /C ECHO Welcome", "PAUSE", "GAME"]))
    caller = await enter(board, "(?s)Welcome.*any key")
    assert ">" not in caller.text
    caller.type("x")
    await caller.sees("Hello")
    caller.type("D")
    await caller.sees("No shell")
    caller.type("Q")
    await caller.sees("The door has closed")
    caller.press("enter")
    await caller.sees(MENU)


async def test_a_shell_that_starts_all_the_same_takes_no_command(start_board, settings, game):
    (game / "COMMAND.EXE").write_bytes(b"")
    board = await start_board(settings(["COPY Z:\\COMMAND.COM COMMAND.EXE", "COMMAND.EXE"]))
    caller = await enter(board, r"C:\\>")
    caller.type("ECHO x > OUT.TXT\r" * 2)
    await caller.sees("The door has closed")
    assert not (game / "OUT.TXT").exists()


@pytest.fixture
def sysop(tmp_path, monkeypatch):
    """Runs `bbs doors run game` in a terminal."""
    for name in "DISPLAY", "WAYLAND_DISPLAY", "LINES", "COLUMNS":
        monkeypatch.delenv(name, raising=False)

    def run(table, *words):
        (folder := tmp_path / "board").mkdir(exist_ok=True)
        (folder / "bbs.toml").write_text(table)
        command = [Path(sys.executable).with_name("bbs"), "doors", "run", "--data", folder]
        return Caller("xterm").running(*command, "game", *words)

    return run


async def test_with_no_display_the_sysop_has_a_prompt_and_can_write(sysop, settings, game):
    need_sandbox()
    async with sysop(settings("X", screen="com1", sandbox=True, read_only=True)) as terminal:
        await terminal.sees(r"C:\\>")
        terminal.type("ECHO done > SETUP.TXT\rEXIT\r")
        assert await terminal.process.wait() == 0
    assert (game / "SETUP.TXT").read_text().strip() == "done"


async def test_the_sysop_can_leave_a_program_that_will_not_end(sysop, settings):
    async with sysop(settings("X"), "GAME") as terminal:
        await terminal.sees("Hello")
        terminal.press("esc")
        await terminal.sees("011B")
        terminal.type("\x1bx")
        await terminal.sees("011B 2D00")
        terminal.press("ctrl+x", "ctrl+x")
        assert await terminal.process.wait() == 0
