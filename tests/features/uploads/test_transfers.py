"""ZMODEM through the whole board, with lrzsz behind a telnet or SSH caller."""

import asyncio
import random
import shutil
from contextlib import asynccontextmanager, suppress

import pytest

from bbs.net.zmodem import Receiver, Sender
from bbs.net.zmodem.frames import CANCEL
from tests.features.uploads.poems import (
    DOOR,
    POEMS,
    at_upload_screen,
    enter,
    judge,
    poem,
    stored,
    submit,
)
from tests.support.board import PASSWORD
from tests.support.caller import SSH, Caller

BOTH_LINES = pytest.mark.parametrize("ssh", [False, True], ids=["telnet", "ssh"])
UPLOAD_CUE = b"\x18B01"
DOWNLOAD_CUE = b"\x18B00"

# In Windows-1252 the last of these is telnet's escape, and the controls are ZMODEM's.
AWKWARD = "".join(random.Random(1).choices("ab ~.@\x10\x11\x13\x18\x7fØÿ", k=40_000))
LONG = poem("Long", AWKWARD).decode()


async def begin(caller, key, cue):
    """Press `key`, and return where the transfer starts in what the caller has received."""
    before = len(caller.received)
    caller.press(key)
    await caller._until(lambda: cue in caller.received[before:], "get ZMODEM's cue")
    return caller.received.index(cue, before) - 2


@asynccontextmanager
async def lrzsz(caller, heard, folder, *command, damage=(), stop_after=None):
    """Joins a program to the caller's line, flipping a bit at each place in `damage`."""
    if not shutil.which(command[0]):
        pytest.skip("needs lrzsz")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, cwd=folder, stdin=pipe, stdout=pipe)

    def damaged(data, start):
        return bytes(byte ^ 4 if at in damage else byte for at, byte in enumerate(data, start))

    async def inward():
        at = heard
        while True:
            await caller._until(lambda at=at: len(caller.received) > at, "hear more")
            process.stdin.write(damaged(caller.received[at:], at - heard))
            at = len(caller.received)

    async def outward():
        sent = 0
        while data := await process.stdout.read(1000):
            caller.send(damaged(data, sent))
            sent += len(data)
            if stop_after and sent > stop_after:
                return

    listening = asyncio.create_task(inward())
    try:
        await outward()
        yield process
    finally:
        listening.cancel()
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def has_no_strays(caller):
    caller.press("q")
    await caller.sees(r"strays: \[\]")


@BOTH_LINES
@pytest.mark.parametrize("damage", [(), (700, 20_000)], ids=["clean", "damaged"])
async def test_an_upload_arrives_exactly(board, tmp_path, ssh, damage):
    (tmp_path / "long.txt").write_text(LONG, "cp1252")
    caller = await at_upload_screen(board, ssh=ssh)
    heard = await begin(caller, "z", UPLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "sz", "-qb", "long.txt", damage=damage) as sz:
        assert await sz.wait() == 0
    await caller.sees(r'long.txt[\s\S]*"Long" passed the check')
    assert [entry.content.text for entry in await stored(board)] == [LONG]


@BOTH_LINES
@pytest.mark.parametrize("damage", [(), (700, 20_000)], ids=["clean", "damaged"])
async def test_a_download_arrives_exactly_without_its_secrets(board, tmp_path, ssh, damage):
    await submit(board, "alice", (LONG + "secret solution\n").encode())
    await judge(board, "approve", "Long")
    caller = await enter(await board.guest(ssh=ssh))
    heard = await begin(caller, "d", DOWNLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "rz", "-q", damage=damage) as rz:
        assert await rz.wait() == 0
    await caller.sees(r"strays: \[\][\s\S]*Sent poem-long.txt")
    assert (tmp_path / "poem-long.txt").read_text() == LONG


async def test_each_file_of_a_batch_gets_its_answer(board, tmp_path):
    files = {"bad": poem("Bad", "one", "orange"), "huge": bytes(10**7), "good": poem("Good")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    caller = await at_upload_screen(board)
    heard = await begin(caller, "z", UPLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "sz", "-qb", *files):
        for answer in (
            r"line 3: nothing rhymes[\s\S]*► +3  orange",
            "limit of 65,536",
            '"Good" pass',
        ):
            await caller.sees(answer)
            caller.press("enter")
    await has_no_strays(caller)
    assert [entry.content.title for entry in await stored(board)] == ["Good"]


@BOTH_LINES
async def test_a_cancel_leaves_no_file_and_no_stray_keys(board, tmp_path, ssh):
    (tmp_path / "long.txt").write_text(LONG)
    caller = await at_upload_screen(board, ssh=ssh)
    heard = await begin(caller, "z", UPLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "sz", "-qb", "long.txt", stop_after=9000):
        caller.send(CANCEL)
    for _ in range(5):
        await board.advance(0.5)
        caller.send(b"\rqqx still in the pipe\x18")
    await board.advance(1)
    await caller.sees("was cancelled. Nothing was kept")
    caller.press("enter")
    await has_no_strays(caller)
    assert await stored(board) == []


@BOTH_LINES
async def test_an_upload_that_stops_half_way_is_given_up(board, tmp_path, ssh):
    (tmp_path / "long.txt").write_text(LONG)
    caller = await at_upload_screen(board, ssh=ssh)
    heard = await begin(caller, "z", UPLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "sz", "-qb", "long.txt", stop_after=9000):
        await board.advance(31)
    await caller.sees("stopped half way. Nothing was kept")
    assert await stored(board) == []


async def test_a_member_who_hangs_up_half_way_comes_back_to_the_reason(board, tmp_path):
    (tmp_path / "long.txt").write_text(LONG)
    caller = await at_upload_screen(board)
    heard = await begin(caller, "z", UPLOAD_CUE)
    async with lrzsz(caller, heard, tmp_path, "sz", "-qb", "long.txt", stop_after=9000):
        caller.drop()
    await board.member("alice", lands_on="stopped half way")
    assert await stored(board) == []


async def test_a_slow_upload_is_not_idle_but_idling_afterwards_is_warned(start_board):
    board = await start_board("[limits]\nidle_minutes = 2", doors=[DOOR])
    caller = await at_upload_screen(board)
    heard = await begin(caller, "z", UPLOAD_CUE)
    await board.skip(200)  # The file picker is open.
    sender = Sender("slow.txt", poem("Slow", "la" * 500))
    began = board.clock.monotonic()
    while not sender.ending:
        reply = sender.feed(bytes(caller.received[heard:]))
        heard = len(caller.received)
        for at in range(0, len(reply), 20):
            await board.skip(1 if reply == b"OO" else 4)
            caller.send(reply[at : at + 20])
        await board.settle()
    assert board.clock.monotonic() - began > 200
    await caller.sees('"Slow" passed the check')
    await board.skip(100)
    await caller.sees("Still there")


@pytest.mark.parametrize("key", ["esc", "ctrl+x"])
async def test_a_terminal_without_zmodem_backs_out_with_one_key(board, key):
    caller = await at_upload_screen(board, terminal="xterm")
    await begin(caller, "z", UPLOAD_CUE)
    caller.press(key)
    await board.advance(1)
    await caller.sees("was cancelled")
    assert "B01" not in caller.text


async def test_an_unanswered_download_gives_up(board):
    caller = await enter(await board.guest("xterm"))
    await begin(caller, "d", DOWNLOAD_CUE)
    await board.advance(31)
    await caller.sees("may not have")


async def test_stock_is_downloaded_without_its_secrets(board):
    caller = await enter(await board.guest())
    heard = await begin(caller, "d", DOWNLOAD_CUE)
    receiver = Receiver(POEMS.max_bytes)
    while not receiver.arrivals:
        reply = receiver.feed(bytes(caller.received[heard:]))
        heard = len(caller.received)
        caller.send(reply)
        await board.settle()
    assert [(a.name, a.data) for a in receiver.arrivals] == [
        ("poem-roses.txt", b"Roses\nare red\n")
    ]


async def test_a_cancel_wipes_the_header_at_once_whatever_is_typed_after_it(board):
    caller = await at_upload_screen(board, terminal="xterm")
    heard = await begin(caller, "z", UPLOAD_CUE)
    caller.press("esc")
    await board.settle()
    assert b"\x1b[2J" in caller.received[heard:]


@pytest.mark.parametrize("client", ["ssh", "telnet"])
async def test_a_real_clients_escape_characters_do_no_harm(board, tmp_path, client):
    if not shutil.which(client):
        pytest.skip(f"needs {client}")
    text = poem("Escapes", "~~ a row", "~. another", "a \x1d b")
    (tmp_path / "poem.txt").write_bytes(text)
    await board.add_member("alice")
    by_ssh = (*SSH, "-p", str(board.ssh_port), "door@127.0.0.1")
    command = by_ssh if client == "ssh" else ("telnet", "127.0.0.1", str(board.telnet_port))
    async with Caller("xterm").running(*command) as caller:
        await caller.sees("Handle:")
        caller.type(f"alice\r{PASSWORD}\r1\ru")
        await caller.sees("Your poems")
        heard = await begin(caller, "z", UPLOAD_CUE)
        async with asyncio.timeout(20), lrzsz(caller, heard, tmp_path, "sz", "-qb", "poem.txt"):
            await caller.sees('"Escapes" passed the check')
    assert [entry.content.text.split() for entry in await stored(board)] == [text.decode().split()]
    assert "\n~~ a row\n~. another" in (await stored(board))[0].content.text
