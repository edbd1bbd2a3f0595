"""A real board on loopback, in the test's own loop, on a clock that the test moves."""

import asyncio
import contextlib
import functools
import itertools
from dataclasses import replace

from argon2 import PasswordHasher
from click.testing import CliRunner

from bbs.board.setup.config import load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.cli import main
from bbs.doors.testing.clock import ManualClock
from bbs.doors.testing.settling import settle
from bbs.server import running
from bbs.store import users
from tests.support.caller import PATIENCE, Caller
from tests.support.line_caller import LineCaller

PASSWORD = "open sesame"
MENU = "Main menu"


@functools.cache
def _password_hash():
    """The weakest that Argon2 has, since the tests log in thousands of times."""
    return PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


async def poll_until(condition):
    """For what no event announces, such as another program's work."""
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class BoardUnderTest:
    """`inner` is the running Board. Its seeds are 1, 2, 3 and so on, until `seed` is called."""

    def __init__(self, folder, clock=None):
        self.data = DataFolder(folder)
        self.folder = folder
        self.clock = clock or ManualClock()
        self.callers = []
        self.catch_ups = []
        """Each waits for a caller in another process, which `settle` can't see."""
        self._seeds = itertools.count(1)
        self._stack = contextlib.AsyncExitStack()

    async def start(self):
        config = load_config(self.data)
        config = replace(config, network=replace(config.network, telnet_port=0, ssh_port=0))
        # The bots play in real time, so they play only for a test that sets `house` itself.
        if "house" not in config.file.table("board"):
            config = replace(config, board=replace(config.board, house=False))
        self.server = await self._stack.enter_async_context(running(self.data, config, self.clock))
        self.inner = self.server.board
        self.store = self.server.board.store
        self.telnet_port = self.server.board.ports["telnet"]
        self.ssh_port = self.server.board.ports["ssh"]
        self.inner.new_seed = lambda: next(self._seeds)
        await self.settle()
        return self

    async def stop(self):
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    def seed(self, seed):
        """Every game from now on gets this seed."""
        self._seeds = itertools.repeat(seed)

    def supplied(self, kind):
        """What a feature has supplied of this type."""
        return next(each for each in self.server.additions.supplies if isinstance(each, kind))

    async def call(self, terminal="syncterm", size=(80, 24), **options):
        """A telnet caller at the Handle prompt."""
        caller = await self.dial(terminal, size, **options)
        await caller.sees("Handle:")
        return caller

    async def dial(self, terminal="syncterm", size=(80, 24), **options):
        self.callers.append(caller := Caller(terminal, size))
        return await caller.dial_telnet(self.telnet_port, **options)

    async def dial_ssh(self, name, password=None, terminal="syncterm", **options):
        caller = await Caller(terminal).dial_ssh(self.ssh_port, name, password, **options)
        self.callers.append(caller)
        return caller

    async def guest(self, terminal="syncterm", ssh=False, **options):
        if ssh:
            caller = await self.dial_ssh("guest", None, terminal, **options)
        else:
            caller = await self.call(terminal, **options)
            caller.type("guest\r")
        await caller.sees(MENU)
        return caller

    async def add_member(self, handle, sysop=False):
        await self.store.write(
            users.add, handle, _password_hash(), self.inner.calendar.now(), sysop
        )
        return await self.store.read(users.by_handle, handle)

    async def member(
        self, handle, terminal="syncterm", ssh=False, sysop=False, lands_on=MENU, **options
    ):
        """Logs in, adding the member if need be. A held node `lands_on` the screen it left."""
        await self.add_member(handle, sysop)
        if ssh or sysop:
            caller = await self.dial_ssh(handle, PASSWORD, terminal, **options)
        else:
            caller = await self.call(terminal, **options)
            caller.type(f"{handle}\r{PASSWORD}\r")
        await caller.sees(lands_on)
        return caller

    async def dial_plain(self, **options):
        """A line client that has heard the board's first words. The options are LineClient's."""
        self.callers.append(caller := await LineCaller(self, **options).dial())
        return caller

    async def plain(self, handle=None, **options):
        """A member, or with no handle a guest, logged in by a line client."""
        caller = await self.dial_plain(**options)
        if handle:
            await self.add_member(handle)
        await (caller.enter(handle, PASSWORD) if handle else caller.enter("guest"))
        return caller

    async def console(self):
        """The console's front page, over the local socket."""
        self.callers.append(caller := await Caller("xterm").dial_local(self.data.socket))
        await caller.sees("Nodes: ")
        return caller

    async def command(self, *words, stdin=None):
        """Run `bbs WORDS` on this board's folder and clock, and return click's Result."""
        words = [*map(str, words), "--data", str(self.folder)]
        invoke = functools.partial(CliRunner().invoke, obj=self.clock, catch_exceptions=False)
        return await asyncio.to_thread(invoke, main, words, input=stdin)

    async def advance(self, seconds):
        """Let time pass, with everything that falls due on the way running to its end."""
        await self.catch_up()
        for _ in self.clock.steps(seconds):
            await self.settle()
        if self.catch_ups:
            await self.catch_up()

    async def skip(self, seconds):
        """Like `advance`, but each overdue timer fires just once. Quick, for minutes or days."""
        await self.catch_up()
        self.clock.jump(seconds)
        await self.advance(0)

    async def until(self, condition):
        """Wait for work that `settle` doesn't know of, such as another program's."""
        await poll_until(condition)
        await self.settle()

    async def catch_up(self):
        for catch_up in self.catch_ups:
            await catch_up()
        await self.settle()

    async def settle(self):
        await settle(self.inner)
