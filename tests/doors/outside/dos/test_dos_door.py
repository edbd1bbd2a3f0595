"""A DOS door in a real emulator, through a real board."""

import asyncio
import json
import shutil
import socket
import subprocess

import pytest
from click.testing import CliRunner

from bbs.cli import main
from bbs.doors.outside.dos.relay import MAX_STRANGERS, answer
from tests.support.board import MENU
from tests.support.caller import PATIENCE
from tests.support.sandbox import need_sandbox


@pytest.fixture
def settings(game, emulator):
    def table(dos, **more):
        usual = {"folder": str(game), "trusted": True, "emulator": emulator, "cycles": 20000}
        every = usual | {"dos": dos, "position": 0} | more
        return "\n".join(["[doors.game]", *(f"{k} = {json.dumps(v)}" for k, v in every.items())])

    return table


@pytest.fixture
def command(tmp_path):
    def run(table, *words):
        (tmp_path / "bbs.toml").write_text(table)
        return CliRunner().invoke(main, [*words, "--data", str(tmp_path)], catch_exceptions=False)

    return run


@pytest.mark.parametrize(("program", "sandbox"), [("FOSS", False), ("UART", False), ("FOSS", True)])
async def test_it_hears_keys_and_the_hang_up(start_board, settings, game, caplog, program, sandbox):
    if sandbox:
        need_sandbox()
    lines = ["COPY {dropfile} C:\\SEEN.TXT", program + " /N{node} %GREETING%"]
    table = settings(lines, sandbox=sandbox) + '\nenvironment = { GREETING = "{handle}" }'
    caller = await (await start_board(table)).member("alice")
    caller.type("1")
    await caller.sees("Loading game")
    await caller.sees(r"\AHello /N1 alice █ █")
    caller.type("héllo")
    await caller.sees(r"\[h\]\[é\]\[l\]\[l\]\[o\]")
    caller.press("ctrl+x", "ctrl+x")
    await caller.sees(MENU)
    assert (game / "SAVED.TXT").exists()
    assert (game / "SEEN.TXT").read_bytes().startswith(b"COM1:\r\n38400\r\n")
    assert "killed" not in caplog.text


async def test_one_member_at_a_time_and_no_guests(start_board, settings, game):
    (game / "PLAY.BAT").write_bytes(b"FOSS\r\n")
    board = await start_board(settings(["PLAY", "ECHO 41 > {score_file}"], scores=True))
    alice = await board.member("alice")
    bob = await board.member("bob")
    guest = await board.guest()
    guest.type("1")
    await guest.sees("game is for members")
    alice.type("1")
    await alice.sees("Hello")
    bob.type("1")
    await bob.sees("in use by alice, 60 minutes at most")
    assert (await board.command("doors", "cap", "game", 2)).exit_code == 1
    alice.type("Q")
    await alice.sees("The door has closed")
    alice.press("enter")
    await alice.sees("alice.*41")
    alice.press("esc")
    await board.advance(1)
    await bob.sees("game is free now")


async def test_dos_has_the_members_folder_and_pcboards_variables(start_board, settings):
    lines = ["ECHO %PCBNODE% %PCBDRIVE%%PCBDIR% {member_folder} > SEEN.TXT", "C:\\FOSS"]
    board = await start_board(settings(lines, start_in="member_folder"))
    caller = await board.member("alice")
    caller.type("1")
    await caller.sees("Hello")
    assert (board.folder / "member-folders/1/game/SEEN.TXT").read_text().strip() == "1 D:\\ E:\\"


async def test_what_a_silent_door_left_on_its_screen_is_logged(start_board, settings, caplog):
    caller = await (await start_board(settings("ECHO No licence"))).member("alice")
    caller.type("1")
    await caller.sees("stopped early")
    assert "No licence" in caplog.text


def test_the_check_plays_a_copy(command, settings, game):
    result = command(settings("FOSS"), "doors", "check", "game")
    assert (result.exit_code, "It answered a key" in result.output) == (0, True), result.output
    assert not (game / "SAVED.TXT").exists()


@pytest.mark.parametrize("ending", [[], ["PAUSE"]])
def test_the_check_shows_the_dos_screen(command, settings, ending):
    table = settings(["ECHO Cannot open DORINFO1.DEF", *ending], grace_seconds=1)
    result = command(table, "doors", "check", "game", "--seconds", "8" if ending else "30")
    assert result.exit_code == 1
    assert "Cannot open DORINFO1.DEF" in result.output
    assert "can't find or read its drop file" in result.output


def test_nightly_runs_in_dos_which_can_mount_nothing_more(command, settings, game, tmp_path):
    lines = [f"MOUNT E {tmp_path}"[:120], "ECHO x > E:\\OUT.TXT", "ECHO swept > NIGHT.TXT"]
    assert command(settings("FOSS", nightly=lines), "doors", "nightly", "game").exit_code == 0
    assert (game / "NIGHT.TXT").read_bytes().startswith(b"swept")
    assert not (tmp_path / "OUT.TXT").exists()


@pytest.fixture
def crashing(assemble, tmp_path):
    """CRASH.COM dies as Turbo Pascal's programs do, unless OK.TXT is there."""

    def make(error):
        (source := tmp_path / "crash.asm").write_text(f"""
            org 100h
            mov ax, 3D00h
            mov dx, name
            int 21h
            mov ax, 4C00h
            jnc end
            mov ah, 9
            mov dx, words
            int 21h
            mov ax, 4C00h + {error}
            end: int 21h
            name: db "OK.TXT", 0
            words: db "Runtime error {error} at 0001:0002.", 13, 10, "$"
        """)
        assemble(source, "CRASH.COM")

    return make


@pytest.mark.parametrize(("error", "tries"), [(207, 4), (200, 1), (216, 1)])
def test_a_nightly_that_crashes_has_failed(command, settings, game, crashing, error, tries):
    crashing(error)
    (game / "NIGHT.BAT").write_bytes(b"@ECHO x>> TRIES.TXT\r\n@CRASH\r\n")
    table = settings("FOSS", nightly="NIGHT", cleanup="ECHO x > CLEAN.TXT")
    result = command(table, "doors", "nightly", "game")
    assert (result.exit_code, f"Runtime error {error}" in result.output) == (1, True)
    assert (game / "TRIES.TXT").read_text().count("x") == tries
    assert (game / "CLEAN.TXT").exists()


def test_a_false_start_is_no_failure(command, settings, game, crashing):
    crashing(207)
    (game / "NIGHT.BAT").write_bytes(b"@CRASH\r\n@ECHO x>> OK.TXT\r\n")
    result = command(settings("FOSS", nightly="NIGHT"), "doors", "nightly", "game")
    assert (result.exit_code, (game / "OK.TXT").read_text().count("x")) == (0, 2)


@pytest.mark.parametrize(("waiting", "status"), [("PAUSE", 1), ("POLL", 1), ("WORK", 0)])
def test_a_nightly_that_waits_for_a_key_is_ended(
    command, settings, assemble, tmp_path, waiting, status
):
    # It polls the keyboard, and calls the timer itself so that two minutes pass at once.
    (source := tmp_path / "poll.asm").write_text("""
        org 100h
        mov si, 18 * 120
        again: mov ah, 1
        int 16h
        int 8
        %ifdef WORKING
        mov ah, 40h
        mov bx, 1
        xor cx, cx
        int 21h
        %endif
        dec si
        jnz again
        ret
    """)
    assemble(source, "POLL.COM")
    assemble(source, "WORK.COM", "-DWORKING")
    result = command(settings("FOSS", nightly=["ECHO Ready?", waiting]), "doors", "nightly", "game")
    assert (result.exit_code, "Ready?" in result.output) == (status, True), result.output
    assert ("waited for a key" in result.output) == bool(status)


def test_a_mistyped_nightly_has_failed(command, settings):
    result = command(settings("FOSS", nightly="NIHGT"), "doors", "nightly", "game")
    assert (result.exit_code, "nightly failed" in result.output) == (1, True)


async def test_a_crash_is_logged_and_cleaned_up(start_board, settings, game, crashing, caplog):
    crashing(216)
    board = await start_board(settings(["FOSS", "CRASH"], cleanup="ECHO x > CLEAN.TXT"))
    caller = await board.member("alice")
    caller.type("1")
    await caller.sees("Hello")
    caller.type("Q")
    await caller.sees("The door has closed")
    assert ("Runtime error 216" in caplog.text, (game / "CLEAN.TXT").exists()) == (True, True)


def test_set_up_programs_run_on_the_display(command, settings, game, monkeypatch):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.delenv("DISPLAY", raising=False)
    words = ("doors", "run", "game", "ECHO", "done > SETUP.TXT")
    assert "needs a terminal" in command(settings("FOSS"), *words).output
    if not shutil.which("Xvfb"):
        pytest.skip("needs xvfb")
    monkeypatch.setenv("DISPLAY", ":nowhere")
    assert "the emulator failed" in command(settings("FOSS"), *words).output
    # The emulator connects twice, and a server that starts afresh in between turns it away.
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            result = command(settings("FOSS"), *words)
        finally:
            server.terminate()
    assert (result.exit_code, (game / "SETUP.TXT").exists()) == (0, True), result.output


def test_with_no_emulator_the_check_names_the_package(command, tmp_path):
    table = (
        "[doors.game]\ndos = 'GAME'\nfolder = '.'\ntrusted = true\nenvironment = {PATH = '/none'}"
    )
    result = command(table, "check")
    assert (result.exit_code, "apt install dosbox" in result.output) == (1, True)


@pytest.mark.parametrize(("name", "cap"), [("dosbox", 1), ("dosbox-x", 4)])
def test_only_an_emulator_with_locks_takes_several(command, tmp_path, name, cap):
    (tmp_path / name).touch(0o755)
    table = (
        f"[doors.game]\ndos = 'G'\nfolder = '.'\ntrusted = true\nnodes = 4\nemulator = './{name}'"
    )
    result = command(table, "doors", "list", "--json")
    assert json.loads(result.stdout)[-1]["nodes"] == cap
    assert ("locks of dosbox-x" in result.stderr) == (cap == 1)


async def test_the_port_is_for_the_one_who_knows_the_word():
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    calls = []
    answering = asyncio.create_task(asyncio.to_thread(answer, listener, b"sesame"))
    for word in (b"barley", *[b""] * (MAX_STRANGERS + 1), b"sesame"):
        calls.append(call := await asyncio.open_connection(*address))
        await call[0].readexactly(1)
        call[1].write(word)
    with await asyncio.wait_for(answering, PATIENCE) as line:
        line.send(b"yours")
    assert [await reader.read() for reader, _ in calls] == [b""] * (len(calls) - 1) + [b"yours"]
    assert listener.fileno() == -1
    for _, writer in calls:
        writer.close()
