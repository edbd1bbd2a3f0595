"""The `bbs` command."""

import asyncio
import contextlib
import io
import shlex
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bbs import __version__
from bbs.board.catalog import installed_doors
from bbs.board.config import MOST_NODES, Config
from bbs.board.heap import share_one_heap
from bbs.doors.kit import Refused, UploadKind
from bbs.net.host_keys import BadHostKey
from bbs.server import Server, running
from bbs.store import users as user_store
from bbs.store.database import StoreError, check_sqlite
from bbs.sysop.commands import keeping, writings
from bbs.sysop.commands.bans import bans
from bbs.sysop.commands.bulletin import bulletin
from bbs.sysop.commands.console import console
from bbs.sysop.commands.donations import donations
from bbs.sysop.commands.doors import doors
from bbs.sysop.commands.output import plain
from bbs.sysop.commands.postcards import postcards
from bbs.sysop.commands.scores import scores
from bbs.sysop.commands.site import Site, data_option, with_site
from bbs.sysop.commands.uploads import upload_group
from bbs.sysop.commands.users import users
from bbs.sysop.logbook import start_logging
from bbs.sysop.tuning import allow_more_descriptors, tune_interpreter

_PORT = click.IntRange(0, 65535)


class _Bbs(click.Group):
    """Adds a command for each door's kind of upload, and turns a mistake into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *_upload_kinds()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        kind = _upload_kinds().get(cmd_name)
        return upload_group(kind) if kind else None

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name that this locale can't spell must not stop a list.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except StoreError as error:
            raise click.ClickException(f"the database can't be used: {error}") from None
        except UnicodeError:
            raise click.ClickException("an argument is not valid text") from None
        except (Refused, BadHostKey) as error:
            raise click.ClickException(plain(str(error))) from None
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(plain(cause)) from None


def _upload_kinds() -> dict[str, UploadKind]:
    return {kind.name: kind for door in installed_doors([]).values() for kind in door.uploads}


@click.group(
    cls=_Bbs,
    commands=[
        *(console, keeping.check, keeping.backup, keeping.restore),
        *(users, scores, postcards, donations, bans, doors, bulletin),
        *(writings.news, writings.comments, writings.wall, writings.audit),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Latchkey BBS")
@data_option
def main() -> None:
    """Latchkey BBS: ANSI door games over telnet and SSH."""


@main.command()
@click.option("--host", help="The address to listen on. [default: 127.0.0.1]")
@click.option("--telnet-port", type=_PORT, help="0 picks a free one. [default: 2323]")
@click.option("--ssh-port", type=_PORT, help="0 picks a free one. [default: 2222]")
@click.option("--nodes", type=click.IntRange(1, MOST_NODES), help="Callers at once. [default: 250]")
@with_site
def serve(site: Site, nodes: int | None, **listening: Any) -> None:
    """Run the board. These options override bbs.toml."""
    check_sqlite()
    keeping.caution(keeping.signs_of_loss(site.home))
    site.home.furnish()
    given = {name: value for name, value in listening.items() if value is not None}
    config = replace(site.config, network=replace(site.config.network, **given))
    if nodes:
        config = replace(config, limits=replace(config.limits, nodes=nodes))
    start_logging(site.home)
    allow_more_descriptors()
    share_one_heap()
    asyncio.run(_serve(site, config))


async def _serve(site: Site, config: Config) -> None:
    stop = asyncio.Event()
    for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        # Under nohup, a hang-up is to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(site.home, config, site.clock) as server:
        tune_interpreter()
        click.echo(await _announcement(server))
        await stop.wait()
    with contextlib.suppress(OSError):
        click.echo("The board has stopped.")


async def _announcement(server: Server) -> str:
    board = server.board
    host = board.config.network.host
    shown = f"[{host}]" if ":" in host else host
    lines = [
        f"{board.config.board.name} is taking calls.",
        f"  telnet://{shown}:{server.telnet_port}",
        f"  ssh://{shown}:{server.ssh_port}",
    ]
    if host in ("127.0.0.1", "::1", "localhost"):
        lines.append("Only this machine can call. To open it to the world, add --host 0.0.0.0")
    if not await board.store.read(user_store.any_sysop):
        add = [
            *_own_command(),
            "users",
            "add",
            "HANDLE",
            "--sysop",
            "--data",
            str(board.home.folder),
        ]
        lines += [
            "There is no sysop yet. To make one, with a handle of your own:",
            f"  {shlex.join(add)}",
        ]
    return "\n".join(lines)


def _own_command() -> list[str]:
    """How to run this very installation from another terminal."""
    beside_python = Path(sys.executable).with_name("bbs")
    if shutil.which("bbs") == str(beside_python):
        return ["bbs"]
    return [str(beside_python)] if beside_python.exists() else [sys.executable, "-m", "bbs"]
