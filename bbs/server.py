"""Wires the parts together, and starts and stops them."""

import asyncio
import contextlib
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import NoReturn

from bbs.board import upkeep
from bbs.board.board import Board
from bbs.board.catalog import load_catalog
from bbs.board.config import Config
from bbs.board.gate import BoardGate
from bbs.board.home import Home
from bbs.board.node import SAVED
from bbs.board.postcards.places import home_of
from bbs.clock import Clock
from bbs.doors.kit import Refused
from bbs.net.listening import listen, short_name
from bbs.net.local import LocalWire
from bbs.net.ssh import SshWire, ssh_options
from bbs.net.telnet import TelnetWire
from bbs.net.wire import Wire
from bbs.store import letters
from bbs.store.database import Store, StoreError, check_sqlite
from bbs.sysop import nightly
from bbs.sysop.console.front import console
from bbs.sysop.lock import board_lock
from bbs.sysop.tuning import sweep_old_garbage

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 15


@dataclass(frozen=True)
class Server:
    board: Board
    gate: BoardGate
    telnet_port: int
    ssh_port: int


@contextlib.asynccontextmanager
async def running(home: Home, config: Config, clock: Clock) -> AsyncIterator[Server]:
    """A board that is taking calls. Leaving tells the callers, saves their games and hangs up."""
    async with contextlib.AsyncExitStack() as stack:
        check_sqlite()
        home.furnish()
        stack.enter_context(board_lock(home))
        home_of(config)
        catalog, network = load_catalog(home, config, clock), config.network
        if network.telnet_port == network.ssh_port != 0:
            raise Refused(f"telnet and SSH can't share the port {network.ssh_port}")
        telnet = stack.enter_context(_bind(network.host, network.telnet_port, "telnet"))
        ssh = stack.enter_context(_bind(network.host, network.ssh_port, "SSH"))
        local = stack.enter_context(_bind_console(home))
        stack.callback(home.socket.unlink, missing_ok=True)
        options = ssh_options(home.folder, legacy=network.ssh_legacy)
        store = Store(home.database)
        stack.push_async_callback(store.close)

        board = Board(home, config, catalog, clock, store, console)
        board.ssh_port, gate = ssh.getsockname()[1], BoardGate(board)
        stack.push_async_callback(_send_everyone_home, board, gate)
        await _wake_up(board)
        for chore in upkeep.watch_nodes, upkeep.watch_store, nightly.keep_watch:
            stack.callback(board.spawn(chore(board)).cancel)
        stack.callback(board.spawn(sweep_old_garbage(clock, board.nodes)).cancel)

        wires: dict[socket.socket, Callable[[], Wire]] = {
            telnet: lambda: TelnetWire(gate, clock),
            ssh: lambda: SshWire(gate, clock, options),
            local: lambda: LocalWire(gate, clock),
        }
        for listener, wire in wires.items():
            stack.push_async_callback(_stop, listen(listener, wire))
        yield Server(board, gate, telnet.getsockname()[1], board.ssh_port)


async def _stop(task: asyncio.Task[NoReturn]) -> None:
    task.cancel()
    await asyncio.wait([task])


def _bind(host: str, port: int, service: str) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, ValueError) as error:
        number = getattr(error, "errno", None)
        causes = {errno.EADDRINUSE: "the port is taken", errno.EACCES: "that port needs root"}
        cause = causes.get(number or 0, str(error))
        raise Refused(f"can't listen for {service} on {host} port {port}: {cause}") from None
    return listener


def _bind_console(home: Home) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    home.socket.unlink(missing_ok=True)
    with short_name(home.socket) as name:
        listener.bind(name)
    # Nobody can connect before it listens, so there is no gap.
    home.socket.chmod(0o600)
    return listener


async def _wake_up(board: Board) -> None:
    for complaint in board.catalog.complaints:
        log.warning("%s", complaint)
    board.replays.clear_scratch()
    board.newest_letter = await board.store.read(letters.newest_id)
    await upkeep.refresh(board)


async def _send_everyone_home(board: Board, gate: BoardGate) -> None:
    gate.closed = board.closing = True
    for node in [*board.nodes, *board.nodes.arriving]:
        node.end(f"The board is shutting down. {SAVED}")
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(SHUTDOWN_SECONDS):
            while board.tasks:
                await asyncio.wait(board.tasks)
    with contextlib.suppress(StoreError):
        await upkeep.write_leftovers(board)
    for task in board.tasks:
        task.cancel()
    await gate.disconnect_all()
    board.accounts.close()
