"""What real doors' batch files and programs do, in a real emulator."""

import pytest
from click.testing import CliRunner

from bbs.cli import main
from bbs.doors.outside.check.trial import Patience
from tests.support.faults import door

SAYS = """
        org     100h
        {test}
        mov     si, text
next:   lodsb
        test    al, al
        jz      done
        mov     ah, 01h
        xor     dx, dx
        int     14h
        jmp     next
done:   {ending}
text:   db      "{text}", 0
"""
NEEDS_SHARE = """mov     ax, 1000h
        int     2Fh
        cmp     al, 0FFh
        jne     done
        mov     ah, 3Ch
        xor     cx, cx
        mov     dx, name
        int     21h
        mov     bx, ax
        mov     ax, 5C00h
        xor     dx, dx
        xor     si, si
        mov     di, 1
        int     21h
        jc      done
        jmp     locked
name:   db      "LOCK.DAT", 0
locked:"""


@pytest.fixture
def program(assemble, tmp_path):
    """Makes NAME.COM, which says `text` to the caller."""

    def make(name, text, test="", ending="ret"):
        (source := tmp_path / "says.asm").write_text(
            SAYS.format(text=text, test=test, ending=ending)
        )
        assemble(source, f"{name}.COM")

    return make


@pytest.fixture
def table(game, emulator):
    return door(dos="PLAY", folder=str(game), trusted=True, emulator=emulator, cycles=20000)


@pytest.fixture
def play(start_board, game, table):
    """Calls a door that is this batch file."""

    async def call(*lines):
        (game / "PLAY.BAT").write_bytes("".join(f"{line}\r\n" for line in lines).encode())
        caller = await (await start_board(table)).member("alice")
        caller.type("1")
        return caller

    return call


@pytest.mark.parametrize("name", ["CONFIG.COM", "CONFIG.EXE", "CONFIG.BAT"])
async def test_a_doors_own_config_does_not_switch_off_the_guard(
    play, game, program, tmp_path, name
):
    program("DONE", "the end")
    (game / name).write_bytes(b"REM\r\n" if name.endswith("BAT") else b"\xc3")
    (tmp_path / "secret.txt").write_text("the host's")
    caller = await play(f'Z:\\MOUNT E "{tmp_path}"', "COPY E:\\SECRET.TXT C:\\STOLEN.TXT", "DONE")
    await caller.sees("the end|Sorry")
    assert "the end" in caller.text
    assert not (game / "STOLEN.TXT").exists()


async def test_the_last_line_before_an_exit_is_shown(play, program):
    program("BYE", "Come back soon")
    program("NEVER", "too far")
    caller = await play("BYE", "EXIT", "NEVER")
    await caller.sees("The door has closed|Sorry")
    assert "Come back soon" in caller.text
    assert "too far" not in caller.text


async def test_a_batch_file_has_room_for_its_variables(play, game, program):
    program("DONE", "the end")
    settings = [f"SET NAME{number}={'x' * 50}{number}" for number in range(10)]
    caller = await play(*settings, "ECHO %NAME0%%NAME9% > SEEN.TXT", "DONE")
    await caller.sees("the end")
    assert (game / "SEEN.TXT").read_text().strip() == f"{'x' * 50}0{'x' * 50}9"


async def test_a_door_that_needs_share_plays_on_one_node(play, program):
    program("TRADE", "locks work", test=NEEDS_SHARE)
    caller = await play("TRADE")
    await caller.sees("The door has closed|Sorry")
    assert "locks work" in caller.text


async def test_a_pause_holds_nobody_up_and_the_log_has_its_screen(play, caplog):
    caller = await play("ECHO Insert disk two", "PAUSE", "FOSS", "PAUSE")
    await caller.sees("Hello")
    caller.type("Q")
    await caller.sees("The door has closed")
    assert "Insert disk two" in caplog.text


async def test_a_wait_for_some_other_key_ends_the_visit(play, caplog):
    caller = await play("ECHO Format the disk?", "CHOICE /C:YN", "FOSS")
    await caller.sees("This door stopped early")
    assert "Format the disk?" in caplog.text


@pytest.mark.parametrize("text", ["", "Welcome"], ids=["at once", "after drawing"])
def test_the_check_shows_the_dos_screen_of_a_door_that_hangs(
    game, program, table, tmp_path, monkeypatch, text
):
    monkeypatch.setattr("bbs.sysop.commands.door_check.DOS", Patience(8, 8, 0.3, 0.3))
    program("HANG", text, ending="jmp $")
    (game / "PLAY.BAT").write_bytes(b"ECHO Reading the map\r\nHANG\r\n")
    (tmp_path / "bbs.toml").write_text(table + "grace_seconds = 1\n")
    result = CliRunner().invoke(main, ["doors", "check", "game", "--data", str(tmp_path)])
    assert "Reading the map" in result.output
    assert "hung" in result.output
    assert "COM1" not in result.output
    assert result.exit_code != 0
