"""Wires the parts together, and starts and stops them."""

import asyncio
import contextlib
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, NoReturn

from bbs.board.call import upkeep
from bbs.board.call.gate import BoardGate
from bbs.board.node.life import SAVED
from bbs.board.play.board import Board
from bbs.board.services.extensions import MenuItems
from bbs.board.setup.calendar import Calendar
from bbs.board.setup.catalog import Catalog, load_catalog
from bbs.board.setup.config import Config, Listening
from bbs.board.setup.data_folder import DataFolder
from bbs.feature_list import FEATURES
from bbs.net.connection import Connection
from bbs.net.listening import listen, short_name
from bbs.net.local import LocalConnection
from bbs.net.rlogin import RloginConnection
from bbs.net.ssh.server import SshConnection, ssh_options
from bbs.net.stream import StreamConnection
from bbs.net.telnet import TelnetConnection
from bbs.runtime.clock import Clock
from bbs.runtime.disk import keep_files_private
from bbs.runtime.tuning import sweep_old_garbage
from bbs.store import Store, StoreError
from bbs.store.database import check_sqlite
from bbs.sysop import nightly
from bbs.sysop.console.front import console
from bbs.sysop.console.notices import notices
from bbs.sysop.feature import Additions
from bbs.sysop.lock import board_lock
from bbs.sysop.reloading import Reloader
from bbs.sysop.wiring import start_features
from bbs.text import Refused

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 15


@dataclass(frozen=True)
class Server:
    """A running board, the way in to it, and what its features have added."""

    board: Board
    gate: BoardGate
    reloader: Reloader
    additions: Additions


class Listener(NamedTuple):
    """A transport that takes calls on a port."""

    scheme: str
    title: str
    port: Callable[[Listening], int | None]
    """None if it is off."""
    prepare: Callable[[Server], Callable[[], Connection]]
    """Returns what makes each connection."""


def _ssh(server: Server) -> Callable[[], Connection]:
    board = server.board
    options = ssh_options(board.data.folder, legacy=board.config.network.ssh_legacy)
    return partial(SshConnection, server.gate, board.clock, options)


def _plain(kind: type[StreamConnection], server: Server) -> Callable[[], Connection]:
    return partial(kind, server.gate, server.board.clock)


LISTENERS = (
    Listener("telnet", "telnet", attrgetter("telnet_port"), partial(_plain, TelnetConnection)),
    Listener("ssh", "SSH", attrgetter("ssh_port"), _ssh),
    Listener("rlogin", "rlogin", attrgetter("rlogin_port"), partial(_plain, RloginConnection)),
)


@contextlib.asynccontextmanager
async def running(
    data: DataFolder, config: Config, clock: Clock, *, needs_web: bool = False
) -> AsyncIterator[Server]:
    """A board that is taking calls. Leaving tells the callers, saves their games and hangs up."""
    async with contextlib.AsyncExitStack() as stack:
        check_sqlite()
        keep_files_private()
        data.furnish()
        data.hide_secrets()
        stack.enter_context(board_lock(data))
        FEATURES.check(config)
        catalog = load_catalog(data, config, clock)
        network = config.network
        ports = {each: port for each in LISTENERS if (port := each.port(network)) is not None}
        for one, other in combinations(ports, 2):
            if (port := ports[one]) == ports[other] != 0:
                raise Refused(f"{one.title} and {other.title} can't share the port {port}")
        bound = [stack.enter_context(_bind(network.host, ports[e], e.title)) for e in ports]
        web = _bind_web(network, needed=needs_web)
        stack.enter_context(web or contextlib.nullcontext())
        local, requests = (
            stack.enter_context(_bind_local(p)) for p in (data.socket, data.reload_socket)
        )
        server = await stack.enter_async_context(opened(data, Calendar(config, clock), catalog))
        board = server.board
        await stack.enter_async_context(server.reloader.taking_requests(requests))
        nightly_runs = nightly.keep_watch(board, server.additions.nightly)
        for chore in nightly_runs, sweep_old_garbage(clock, board.nodes):
            stack.callback(board.tasks.spawn(chore).cancel)
        if web:
            # aiohttp and Jinja2 take memory that a board without a site should not pay for.
            from bbs.web.app import serving

            board.ports["http"] = web.getsockname()[1]
            await stack.enter_async_context(
                serving(board, server.gate, server.additions.routes, web)
            )
        for listener, sock in zip(ports, bound, strict=True):
            board.ports[listener.scheme] = sock.getsockname()[1]
            stack.push_async_callback(_stop, listen(sock, listener.prepare(server)))
        stack.push_async_callback(_stop, listen(local, _plain(LocalConnection, server)))
        yield server


@contextlib.asynccontextmanager
async def opened(data: DataFolder, calendar: Calendar, catalog: Catalog) -> AsyncIterator[Server]:
    """A board with all its features, and no listener yet."""
    async with contextlib.AsyncExitStack() as stack:
        store = Store(data.database)
        stack.push_async_callback(store.close)
        board = Board(
            data, calendar, catalog, store, [q for each in FEATURES for q in each.cached_queries]
        )
        gate = BoardGate(board)
        stack.push_async_callback(_shut_down, board, gate)
        additions = start_features(board, FEATURES)
        reloader = Reloader(board, FEATURES)
        board.menu = MenuItems(
            additions.entries,
            [*additions.notices, partial(notices, board, FEATURES.console_pages)],
            additions.activity,
            partial(console, board, FEATURES, reloader),
        )
        for complaint in catalog.complaints:
            log.warning("%s", complaint)
        await upkeep.start_up(board)
        for chore in upkeep.watch_nodes, upkeep.watch_store:
            stack.callback(board.tasks.spawn(chore(board)).cancel)
        yield Server(board, gate, reloader, additions)


async def _stop(task: asyncio.Task[NoReturn]) -> None:
    task.cancel()
    await asyncio.wait([task])


def _bind(host: str, port: int, service: str) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, ValueError) as error:
        number = getattr(error, "errno", None)
        causes = {
            errno.EADDRINUSE: "the port is taken",
            errno.EACCES: "that port needs root, or the unit that `bbs service` prints",
        }
        cause = causes.get(number or 0, str(error))
        raise Refused(f"can't listen for {service} on {host} port {port}: {cause}") from None
    return listener


def _bind_web(network: Listening, *, needed: bool) -> socket.socket | None:
    """A new board has a web port unasked, so one that is taken must not stop it."""
    if network.web_port is None:
        return None
    try:
        return _bind(network.host_for("http"), network.web_port, "the web")
    except Refused as refused:
        if needed:
            raise
        log.warning("%s; the board runs without its site", refused)
        return None


@contextlib.contextmanager
def _bind_local(path: Path) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_UNIX) as listener:
        path.unlink(missing_ok=True)
        with short_name(path) as name:
            listener.bind(name)
        # Nobody can connect before it listens, so there is no gap.
        path.chmod(0o600)
        try:
            yield listener
        finally:
            path.unlink(missing_ok=True)


async def _shut_down(board: Board, gate: BoardGate) -> None:
    gate.closed = True
    board.closing = True
    board.store.hurry()
    # Before anybody leaves one, or the others would play on without them.
    for match in list(board.lobby.matches):
        match.suspend()
    for node in [*board.nodes, *board.nodes.arriving]:
        node.life.end(f"The board is shutting down. {SAVED}")
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(SHUTDOWN_SECONDS):
            while board.tasks:
                await asyncio.wait(board.tasks)
    with contextlib.suppress(StoreError):
        await upkeep.flush_pending(board)
        await board.uptime.mark()
    for task in board.tasks:
        task.cancel()
    await gate.disconnect_all()
    board.accounts.close()
