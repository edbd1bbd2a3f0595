"""bbs serve"""

import asyncio
import contextlib
import shlex
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bbs.board.setup.config import MAX_NODES, Config
from bbs.runtime.heap import share_one_heap
from bbs.runtime.tuning import allow_more_descriptors, tune_interpreter
from bbs.server import Server, running
from bbs.store import users as user_store
from bbs.store.database import check_sqlite
from bbs.sysop.commands import maintenance
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.output import caution
from bbs.sysop.logbook import start_logging

_PORT = click.IntRange(0, 65535)


@click.command(cls=Command)
@click.option("--host", help="The address to listen on. [default: 127.0.0.1]")
@click.option("--telnet-port", type=_PORT, help="0 picks a free one. [default: 2323]")
@click.option("--ssh-port", type=_PORT, help="0 picks a free one. [default: 2222]")
@click.option("--web-port", type=_PORT, help="For browsers. [default: 8023 on a new board]")
@click.option("--rlogin-port", type=_PORT, help="For other boards. 0 picks one. [default: off]")
@click.option("--nodes", type=click.IntRange(1, MAX_NODES), help="Callers at once. [default: 250]")
def serve(context: CommandContext, nodes: int | None, **listening: Any) -> None:
    """Run the board. These options override bbs.toml."""
    check_sqlite()
    caution(maintenance.signs_of_loss(context.data))
    context.data.furnish()
    given = {name: value for name, value in listening.items() if value is not None}
    config = replace(context.config, network=replace(context.config.network, **given))
    if nodes:
        config = replace(config, limits=replace(config.limits, nodes=nodes))
    start_logging(context.data)
    allow_more_descriptors()
    share_one_heap()
    asyncio.run(_serve(context, config, needs_web="web_port" in given))


async def _serve(context: CommandContext, config: Config, *, needs_web: bool) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in signal.SIGTERM, signal.SIGINT:
        loop.add_signal_handler(number, stop.set)
    loop.add_signal_handler(signal.SIGHUP, lambda: None)
    async with running(context.data, config, context.clock, needs_web=needs_web) as server:
        board = server.board
        reload_quietly = server.reloader.reload_quietly
        loop.add_signal_handler(signal.SIGHUP, lambda: board.tasks.spawn(reload_quietly()))
        tune_interpreter()
        click.echo(await _announcement(server))
        await stop.wait()
    with contextlib.suppress(OSError):
        click.echo("The board has stopped.")


async def _announcement(server: Server) -> str:
    board = server.board
    host = board.config.network.host
    lines = [f"{board.config.board.name} is taking calls."]
    for scheme, bound_port in board.ports.items():
        address = board.config.network.host_for(scheme)
        shown = f"[{address}]" if ":" in address else address
        lines.append(f"  {scheme}://{shown}:{bound_port}")
    if (port := board.config.network.web_port) and "http" not in board.ports:
        lines.append(f"Port {port} can't be used, so there is no site. --web-port picks another.")
    if host in ("127.0.0.1", "::1", "localhost"):
        lines.append("Only this machine can call. To open it to the world, add --host 0.0.0.0")
    if not await board.store.read(user_store.any_sysop):
        add = [*_own_command(), "users", "add", "HANDLE", "--sysop", "--data"]
        lines.append("There is no sysop yet. To make one, with a handle of your own:")
        lines.append(f"  {shlex.join([*add, str(board.data.folder)])}")
    return "\n".join(lines)


def _own_command() -> list[str]:
    """How to run this very installation from another terminal."""
    beside_python = Path(sys.executable).with_name("bbs")
    if shutil.which("bbs") == str(beside_python):
        return ["bbs"]
    return [str(beside_python)] if beside_python.exists() else [sys.executable, "-m", "bbs"]
