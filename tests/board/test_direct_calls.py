"""Lines that ask for one door, and lines that take a node over without a login."""

import asyncio
from functools import partial

import asyncssh
import pytest

from bbs.board.call.arrival import Arrived
from bbs.net.line import DoorRequest
from bbs.net.telnet import TelnetConnection
from tests.support.board import MENU, PASSWORD
from tests.support.caller import Caller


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


@pytest.fixture
async def dial(toys):
    """Calls by a transport that sets its line's attributes, and may know the caller's node."""
    servers = []

    async def call(known=None, **attributes):
        class Knowing(TelnetConnection):
            def start(self):
                self.line = self.make_line()
                vars(self.line).update(attributes)
                self.gate.resume(self.line, known)

        connect = partial(Knowing, toys.server.gate, toys.clock)
        servers.append(await asyncio.get_running_loop().create_server(connect, "127.0.0.1", 0))
        toys.callers.append(caller := Caller())
        return await caller.dial_telnet(servers[-1].sockets[0].getsockname()[1])

    yield call
    for server in servers:
        server.close()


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


async def test_a_door_may_lead_on_to_the_menu(dial):
    caller = await dial(login_name="guest", wanted_door=DoorRequest("counter", hang_up=False))
    await caller.sees("Enter play")
    caller.press("q")
    await caller.sees(MENU)


async def test_a_guest_on_a_resumable_line_is_held_for_a_minute(toys, dial):
    arrivals = []

    async def note(event):
        arrivals.append(event)

    toys.inner.events.listen(Arrived, note)
    first = await dial(login_name="guest", resumable=True)
    await first.sees(MENU)
    first.type("1\r+")
    await first.sees("count 1")
    first.drop()
    node = arrivals[0].node
    await toys.until(lambda: node.life.held)
    await toys.skip(58)
    second = await dial(node, resumable=True)
    await second.sees("count 1")
    assert [event.node for event in arrivals] == [node, node]
    second.drop()
    await toys.until(lambda: node.life.held)
    await toys.skip(61)
    await (await dial(node)).sees("Handle:")


async def test_a_sysops_node_is_not_given_to_a_line_in_clear(toys, dial):
    await toys.member("root", sysop=True)
    (node,) = toys.inner.nodes
    await (await dial(node)).sees("Handle:")
    assert node.credentials.encrypted
