"""Real clients' habits, none of which may keep a caller out or be misread."""

import shutil
import unicodedata
from pathlib import Path

import asyncssh
import pytest
from argon2 import PasswordHasher

from bbs.ansi.glyphs import Charset, wire_forms
from bbs.doors.kit import at_once
from bbs.doors.rush_hour import maps
from bbs.doors.rush_hour.door import DOOR as RUSH_HOUR
from bbs.store import users
from bbs.store.games import scores
from tests.support.board import MENU, PASSWORD
from tests.support.caller import DONT, ECHO, IAC, NAWS, SSH, WONT, Caller

OLD_ALGORITHMS = {"kex_algs": ["diffie-hellman-group14-sha1"], "encryption_algs": ["aes128-cbc"]}


@pytest.mark.parametrize("password", ["5µm-filter", "½ a loaf", "ﬁsh³ pie"])
async def test_a_password_from_telnet_works_by_ssh(toys, password):
    caller = await toys.call("xterm")
    caller.type(f"alice\ry{password}\r{password}\r")
    await caller.sees(MENU)
    await (await toys.dial_ssh("alice", password)).sees(MENU)


async def test_a_password_that_release_1_0_stored_works_by_ssh(toys):
    stored = PasswordHasher().hash(unicodedata.normalize("NFC", "5µm-½"))
    await toys.store.write(users.add, "alice", stored, 0)
    await (await toys.dial_ssh("alice", "5µm-½")).sees(MENU)


async def test_old_algorithms_are_logged_with_the_setting_that_admits_them(start_board, caplog):
    with pytest.raises(asyncssh.Error):
        await (board := await start_board()).guest(ssh=True, **OLD_ALGORITHMS)
    await board.settle()
    assert "group14-sha1" in caplog.text
    assert "ssh_legacy = true" in caplog.text
    await (await start_board("[network]\nssh_legacy = true")).guest(ssh=True, **OLD_ALGORITHMS)


async def test_keyboard_interactive_is_a_password_by_another_name(toys):
    await toys.member("alice", ssh=True, preferred_auth="keyboard-interactive")
    with pytest.raises(asyncssh.Error):
        await toys.dial_ssh("alice", "not " + PASSWORD, preferred_auth="keyboard-interactive")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs ssh")
async def test_a_second_window_shares_the_first_ones_connection(toys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sharing = ("-o", "ControlMaster=auto", "-o", "ControlPath=master")
    command = (*SSH, *sharing, "-p", str(toys.ssh_port), "guest@127.0.0.1")
    async with Caller("xterm").running(*command) as first:
        await first.sees(MENU)
        async with Caller("xterm").running(*command) as second:
            await second.sees("guest#2")
            assert len(toys.server.gate.connections) == 1


async def test_the_tail_of_a_split_key_is_no_command(toys):
    caller = await toys.guest("xterm")
    caller.type("s\x1b")
    await toys.settle()
    caller.type("[B")
    await toys.settle()
    assert MENU in caller.text


async def test_the_keypad_types_digits_in_application_mode(toys):
    caller = await toys.call("xterm")
    caller.type("a\x1bOq\x1bOy")
    await caller.sees("Handle: a..")
    assert "Handle: a19" in caller.text


@pytest.mark.parametrize(("said", "answer"), [((DONT, ECHO), WONT), ((WONT, NAWS), DONT)])
async def test_an_option_that_is_withdrawn_is_acknowledged_once(toys, said, answer, monkeypatch):
    caller = await toys.call()
    heard = []
    await toys.settle()
    monkeypatch.setattr(caller, "_answer", lambda *command: heard.append(command) or b"")
    caller.writer.write(bytes([IAC, *said]) * 3)
    await toys.settle()
    assert heard == [(answer, said[1])]


@pytest.mark.parametrize("charset", Charset)
def test_xon_and_xoff_are_never_glyphs(charset):
    assert not {b"\x11", b"\x13"} & set(wire_forms(charset, True))


def test_a_map_in_a_letter_reads_like_the_map():
    text = (Path(maps.__file__).parent / "stock/parkway.map").read_text()
    quoted = "".join(f"> {line}\r\n" for line in text.replace("...", "…").splitlines())
    letter = f"Hi sysop,\n\nhere is my map.\n\n{quoted}\nCheers,\nAlice\n"
    clean, sent = (at_once(RUSH_HOUR.uploads[0].check(each.encode())) for each in (text, letter))
    assert sent.fingerprint == clean.fingerprint


async def test_an_arena_survives_a_word_processor(start_board):
    rows = ["#" * 12, "#@…s….@#", "#.##…7…#", "#@…h….@#", "#" * 12]
    text = "Hello,\n\ntitle: Dots\n\n" + "\n".join(rows) + "\n\nThanks,\nBob"
    board = await start_board(files={"doors/quake/maps/dots.txt": text})
    result = await board.command("check")
    assert result.exit_code == 0, result.output


async def test_pages_that_lead_to_each_other_go_only_so_deep(toys):
    ann = await toys.add_member("ann")
    await toys.store.write(scores.add, scores.TableKey("counter", "points"), ann.id, 3, 0, 0)
    guest = await toys.guest()
    guest.type("hc" * 100)
    await guest.sees("Too many pages are open")
    guest.press("ctrl+x")
    await guest.sees(MENU)
