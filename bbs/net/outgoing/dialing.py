"""Opens a call by rlogin, telnet or SSH, and the first two through an SSH tunnel if asked."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import asyncssh
from typing_extensions import override

from bbs.net.outgoing.link import CallFailed, Link, Reader, RloginLink, Sender, Trouble
from bbs.net.outgoing.ssh import SshSecrets, log_in
from bbs.net.outgoing.telnet import TelnetLink
from bbs.net.rlogin import Hello

DEFAULT_PORTS = {"rlogin": 513, "telnet": 23, "ssh": 22}

# What a server may send ahead of our reading.
_WINDOW_BYTES = 128 * 1024


@dataclass(frozen=True)
class Endpoint:
    """A server. Only SSH has a user, and a command to run in place of a shell."""

    scheme: str
    host: str
    port: int
    user: str = ""
    command: str = ""

    @override
    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"


@dataclass(frozen=True)
class Route:
    """Where a call goes. With a tunnel, `server` is named as that machine would name it."""

    server: Endpoint
    tunnel: Endpoint | None
    secrets: SshSecrets

    @override
    def __str__(self) -> str:
        return f"{self.server} through {self.tunnel}" if self.tunnel else str(self.server)


@asynccontextmanager
async def dial(route: Route, hello: Hello, size: tuple[int, int]) -> AsyncIterator[Link]:
    """Telnet and SSH take only the terminal from `hello`. Raises CallFailed; has no deadline."""
    async with AsyncExitStack() as stack:
        try:
            link = await _open(stack, route, hello, size)
        except socket.gaierror:
            raise CallFailed(Trouble.DOWN, "its name can't be found") from None
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else "no address of it answers"
            raise CallFailed(Trouble.DOWN, cause) from None
        except asyncssh.ChannelOpenError as error:
            down = error.code == asyncssh.OPEN_CONNECT_FAILED
            trouble = Trouble.DOWN if down else Trouble.REFUSING
            raise CallFailed(trouble, f"SSH opened no channel: {error.reason[:200]!r}") from None
        except asyncssh.Error as error:
            trouble = (
                Trouble.DOWN if isinstance(error, asyncssh.ConnectionLost) else Trouble.REFUSING
            )
            raise CallFailed(trouble, f"SSH failed: {error.reason[:200]!r}") from None
        yield link


async def _open(stack: AsyncExitStack, route: Route, hello: Hello, size: tuple[int, int]) -> Link:
    server = route.server
    terminal = hello.terminal.partition(b"/")[0]
    if server.scheme == "ssh":
        ssh = await _log_in(stack, server, route.secrets)
        process = await ssh.create_process(
            server.command or None,
            term_type=terminal.decode("ascii", "replace"),
            term_size=size,
            encoding=None,
            stderr=asyncssh.STDOUT,
            window=_WINDOW_BYTES,
        )
        return Link(process.stdout, process.channel)
    reader, sender = await _connect(stack, route)
    if server.scheme == "telnet":
        return TelnetLink(reader, sender, terminal, size)
    link = RloginLink(reader, sender)
    link.send(hello.encode())
    return link


async def _connect(stack: AsyncExitStack, route: Route) -> tuple[Reader, Sender]:
    host = route.server.host
    port = route.server.port
    if route.tunnel:
        ssh = await _log_in(stack, route.tunnel, route.secrets)
        tunnelled, end = await ssh.open_connection(host, port, window=_WINDOW_BYTES)
        return tunnelled, end.channel
    reader, writer = await asyncio.open_connection(host, port)
    # Through the writer, which would close the socket if nothing held on to it.
    stack.callback(lambda: writer.transport.abort())
    return reader, writer.transport


async def _log_in(
    stack: AsyncExitStack, server: Endpoint, secrets: SshSecrets
) -> asyncssh.SSHClientConnection:
    ssh = await log_in(server.host, server.port, server.user, secrets)
    stack.callback(ssh.abort)
    return ssh
