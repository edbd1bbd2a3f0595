"""Lines that ask for one door."""

import shutil

import asyncssh
import pytest

from tests.support.board import MENU, PASSWORD
from tests.support.caller import SSH, Caller


async def ssh_to_door(board, name, door):
    await board.add_member(name)
    board.callers.append(caller := Caller())
    caller.ssh = await asyncssh.connect(
        "127.0.0.1", board.ssh_port, username=name, password=PASSWORD,
        known_hosts=None, client_keys=None, agent_path=None, config=None,
    )  # fmt: skip
    caller.writer, reader, _ = await caller.ssh.open_session(
        door, term_type="syncterm", encoding=None
    )
    return caller._start(reader)


async def test_ssh_opens_a_door_and_leaving_it_hangs_up(toys):
    caller = await ssh_to_door(toys, "alice", "Counter")
    caller.type("\r++")
    await caller.sees("count 2")
    caller.press("ctrl+x")
    await caller.is_hung_up_on()
    assert MENU.encode() not in caller.received
    again = await ssh_to_door(toys, "alice", "counter")
    again.type("\r")
    await again.sees("count 2")


async def test_an_unknown_door_is_named_with_those_there_are(toys):
    caller = await ssh_to_door(toys, "alice", "no\x1bpe")
    await caller.sees(r'no door called "no\?pe". There are .*counter')
    await caller.is_hung_up_on()


async def test_a_held_node_in_the_door_carries_on_and_one_elsewhere_gives_way(toys):
    first = await toys.member("alice")
    second = await ssh_to_door(toys, "alice", "counter")
    await first.sees("called from somewhere else")
    second.type("\r+")
    await second.sees("count 1")
    second.drop()
    third = await ssh_to_door(toys, "alice", "counter")
    await third.sees("count 1")
    third.drop()
    fourth = await toys.member("alice", lands_on="count 1")
    fourth.press("ctrl+x")
    await fourth.sees(MENU)


async def test_leaving_hangs_up_even_if_the_held_node_came_from_the_menu(toys):
    first = await toys.member("alice")
    first.type("1\r+")
    await first.sees("count 1")
    second = await ssh_to_door(toys, "alice", "counter")
    await second.sees("count 1")
    second.press("ctrl+x")
    await second.sees("Goodbye, alice")
    await second.is_hung_up_on()


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs ssh")
async def test_openssh_asks_for_a_door(toys):
    command = *SSH, "-t", "-p", str(toys.ssh_port), "guest@127.0.0.1", "counter"
    async with Caller("xterm").running(*command) as caller:
        await caller.sees("A counter by nobody")
        caller.press("q")
        assert await caller.process.wait() == 0
