"""Accepts connections, and keeps descriptors back for the callers who are already on."""

import asyncio
import contextlib
import logging
import resource
import socket
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from bbs.net.connection import Connection

log = logging.getLogger(__name__)

SPARE_DESCRIPTORS = 16
"""For the database, replays, backups and outside doors."""

_BACKLOG = 512
_RETRY_SECONDS = 1
_MAX_SOCKET_PATH_LENGTH = 100


def listen(listener: socket.socket, connect: Callable[[], Connection]) -> asyncio.Task[NoReturn]:
    """In place of asyncio's server, which logs a traceback for each try at a full table."""
    listener.listen(_BACKLOG)
    listener.setblocking(False)
    return asyncio.create_task(_accept(listener, connect))


async def _accept(listener: socket.socket, connect: Callable[[], Connection]) -> NoReturn:
    loop = asyncio.get_running_loop()
    while True:
        try:
            accepted, _ = await loop.sock_accept(listener)
            if listener.family == socket.AF_UNIX or _has_room(accepted):
                await loop.connect_accepted_socket(connect, accepted)
                continue
            with accepted, contextlib.suppress(OSError):
                accepted.send(connect().refusal("The board is full. Call again soon."))
            await asyncio.sleep(0)
        except ConnectionError:
            pass
        except OSError as error:
            log.warning("no call can be taken just now: %s", error.strerror)
            await asyncio.sleep(_RETRY_SECONDS)


def _has_room(accepted: socket.socket) -> bool:
    # A new descriptor gets the lowest free number, so its number says how many are in use.
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit < 0 or accepted.fileno() < limit - SPARE_DESCRIPTORS:
        return True
    log.warning("calls are being turned away: raise the limit of %d open files", limit)
    return False


@contextlib.contextmanager
def short_name(path: Path) -> Iterator[str]:
    """A name for the socket at `path` that the system takes, which is only about 100 bytes."""
    if len(bytes(path)) <= _MAX_SOCKET_PATH_LENGTH:
        yield str(path)
        return
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        Path(scratch, "board").symlink_to(path.parent.absolute())
        yield f"{scratch}/board/{path.name}"
