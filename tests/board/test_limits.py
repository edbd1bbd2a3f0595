"""Caps, deadlines and idlers."""

import asyncio
import gc
import os

import pytest

from bbs.board.call import gate
from bbs.store import users
from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS


def from_(address):
    return f"PROXY TCP{6 if ':' in address else 4} {address} {address} 4000 23\r\n".encode()


async def turned_away(board, answers="", **options):
    caller = await board.dial(**options)
    caller.type(answers)
    await caller.is_hung_up_on()
    return caller.text


async def test_a_full_board_says_so_and_guests_get_half(start_board):
    board = await start_board("[limits]\nnodes = 4", doors=TOYS)
    for _ in range(2):
        await board.guest()
    assert "guests' nodes are full" in await turned_away(board, "guest\r")
    for handle in "ann", "bob":
        await board.member(handle)
    await board.add_member("cyd")
    assert "The board is full" in await turned_away(board, f"cyd\r{PASSWORD}\r")
    await board.member("root", sysop=True)


async def test_each_address_has_caps_and_this_machine_is_exempt(start_board):
    caps = "[limits]\nconnections_per_address = 3\nnodes_per_address = 1\nsignups_per_address = 1"
    board = await start_board(caps, doors=TOYS)
    member = await board.call(source="127.0.0.2")
    member.type(f"ann\ry{PASSWORD}\r{PASSWORD}\r")
    await member.sees(MENU)
    assert "callers on already" in await turned_away(board, "guest\r", source="127.0.0.2")
    second = await board.call(source="127.0.0.2")
    _ = await board.call(source="127.0.0.2")
    second.type("bob\r")
    await second.sees("Too many sign-ups from your address. Wait 24 hours")
    assert "3 connections open" in await turned_away(board, source="127.0.0.2")
    for _ in range(5):
        await board.guest()


async def test_a_listed_proxy_gives_the_real_address(start_board):
    settings = '[network]\nproxies = ["127.0.0.1"]\n[limits]\nnodes_per_address = 1'
    board = await start_board(settings, doors=TOYS)
    for address in "203.0.113.9", "203.0.113.10", "2001:db8::1":
        await board.guest(first=from_(address))
    assert [str(node.address) for node in board.inner.nodes][::2] == ["203.0.113.9", "2001:db8::1"]
    same_64 = from_("2001:db8::2")
    assert "callers on already" in await turned_away(board, "guest\r", first=same_64)
    assert not (await turned_away(board, "guest\r")).strip()


async def test_a_listed_proxy_that_sends_no_header_is_named_in_the_log(start_board, caplog):
    board = await start_board('[network]\nproxies = ["127.0.0.1"]', doors=TOYS)
    reader, writer = await asyncio.open_connection("127.0.0.1", board.telnet_port)
    await board.advance(6)
    assert await reader.read() == b""
    writer.close()
    assert "cut off 127.0.0.1 for sending no PROXY header" in caplog.text


async def test_a_header_from_anyone_else_is_not_believed(start_board):
    board = await start_board('[network]\nproxies = ["127.0.0.1"]', doors=TOYS)
    caller = await board.call(source="127.0.0.2", first=from_("203.0.113.9"))
    caller.type("guest\r")
    await caller.sees(MENU)
    assert [str(node.address) for node in board.inner.nodes] == ["127.0.0.2"]


async def test_scanners_take_no_node_and_expire_while_a_real_caller_gets_in(start_board):
    board = await start_board("[limits]\nnodes = 2", doors=TOYS)
    ports = [board.telnet_port, board.telnet_port, board.ssh_port]
    scanners = [await asyncio.open_connection("127.0.0.1", ports[n % 3]) for n in range(200)]
    caller = await board.guest()
    caller.type("w")
    await caller.sees("1 on now")
    for _ in range(4):
        for _, writer in scanners[::2]:
            writer.write(b"x")
        await board.skip(40)
    await board.advance(3)
    assert len(board.server.gate.connections) == 1
    assert not board.inner.nodes.arriving
    for _, writer in scanners:
        writer.close()


async def test_when_scanners_fill_the_lobby_the_oldest_makes_way(toys, monkeypatch):
    monkeypatch.setattr(gate, "MAX_UNPROVED", 3)
    member = await toys.member("alice")
    oldest, *_ = [await toys.call() for _ in range(3)]
    await toys.guest()
    await oldest.is_hung_up_on()
    assert not member.hung_up


@pytest.mark.parametrize("reset", [True, False])
async def test_a_hang_up_at_any_prompt_leaves_nothing_behind(start_board, reset):
    board = await start_board("[limits]\nhold_minutes = 0", doors=TOYS)
    await board.add_member("alice")

    def census():
        gc.collect()
        return len(asyncio.all_tasks()), len(os.listdir("/dev/fd")), len(board.inner.nodes)  # noqa: PTH208

    before = census()
    prompts = [
        "",
        "al",
        "alice\r",
        "bob\r",
        "bob\ry",
        f"bob\ry{PASSWORD}\r",
        "guest\r",
        "guest\r1\r",
    ]
    for typed in [*prompts, f"alice\r{PASSWORD}\r2\r\r"]:
        caller = await board.call()
        caller.type(typed)
        await board.settle()
        caller.drop() if reset else caller.writer.close()
    for said in b"", b"SSH-2.0-x\r\n", b"SSH-2.0-x\r\n\0\0\1\0garbage":
        _, writer = await asyncio.open_connection("127.0.0.1", board.ssh_port)
        writer.write(said)
        await board.settle()
        writer.transport.abort() if reset else writer.close()
    await board.advance(3)
    assert census() == before
    assert [user.handle for user in await board.store.read(users.search)] == ["alice"]


async def test_an_idler_is_warned_and_then_dropped(toys):
    caller = await toys.member("alice")
    await toys.skip(14 * 60 + 5)
    await caller.sees("Still there?")
    caller.press("down")
    await toys.skip(14 * 60)
    assert not caller.hung_up
    await toys.skip(61)
    await caller.is_hung_up_on()
    assert "You were idle for 15 minutes" in caller.text
    assert not len(toys.inner.nodes)


async def test_the_daily_time_limit_spans_calls_and_ends_at_midnight(start_board):
    board = await start_board("[board]\ndaily_minutes = 2", doors=TOYS)
    caller = await board.member("alice")
    await board.advance(50)
    caller.type("g")
    await caller.is_hung_up_on()
    caller = await board.member("alice")
    await board.advance(11)
    await caller.sees("60 seconds left today")
    await board.advance(60)
    assert "Your time for today is up" in caller.text
    assert "time for today is up" in await turned_away(board, f"alice\r{PASSWORD}\r")
    await board.skip(13 * 3600)
    await board.member("alice")
