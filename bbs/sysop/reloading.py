"""Applies changed settings, art and doors to the running board, all at once or not at all."""

import asyncio
import contextlib
import json
import logging
import socket
from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial

from bbs.board.services.board import Board
from bbs.board.services.events import Reloaded
from bbs.board.setup import themes
from bbs.board.setup.catalog import Catalog, load_catalog
from bbs.board.setup.config import Config, load_config
from bbs.board.setup.pictures import Pictures
from bbs.sysop.feature import Features
from bbs.text import Refused

log = logging.getLogger(__name__)

_AT_START_ONLY = {
    "network": ("host", "telnet_port", "ssh_port", "ssh_legacy", "web_port", "rlogin_port"),
    "limits": ("signups_per_address", "replay_megabytes"),
}


@dataclass
class _Origin:
    """The file as it was at start. Where the running board differed, an option overrode it."""

    config: Config
    overridden: set[tuple[str, str]]
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def note_overrides(board: Board) -> None:
    written = load_config(board.data)
    board.parts[_Origin] = _Origin(written, set(_differences(written, board.config)))


def _differences(one: Config, other: Config) -> list[tuple[str, str]]:
    return [
        (table, name)
        for table in _AT_START_ONLY
        for name, value in asdict(getattr(one, table)).items()
        if value != getattr(getattr(other, table), name)
    ]


async def reload(board: Board) -> list[str]:
    """Returns what the sysop should know. Raises Refused, and changes nothing, for a mistake."""
    origin = board.parts[_Origin]
    async with origin.lock:
        config, catalog, pictures = await asyncio.to_thread(_read, board)
        changed = set(_differences(config, origin.config)) - origin.overridden
        waiting = sorted((table, name) for table, name in changed if name in _AT_START_ONLY[table])
        for table, name in *waiting, *origin.overridden:
            running = {name: getattr(getattr(board.config, table), name)}
            setattr(config, table, replace(getattr(config, table), **running))
        vars(board.config).update(vars(config))
        board.catalog.adopt(catalog)
        board.pictures.adopt(pictures)
        themes.apply(config.palette)
        await board.events.publish(Reloaded())
    for node in board.nodes:
        node.wake()
    notes = [f"{table}.{name} takes effect at the next start" for table, name in waiting]
    log.info("reloaded")
    for note in (notes := notes + catalog.complaints):
        log.warning("%s", note)
    return notes


def _read(board: Board) -> tuple[Config, Catalog, Pictures]:
    try:
        # An editor may be half way through saving it, and the defaults would drop every door.
        board.data.settings.stat()
        board.parts[Features].check(config := load_config(board.data))
        catalog = load_catalog(board.data, config, board.clock)
    except (Refused, OSError) as error:
        log.error("nothing was reloaded: %s", error)
        raise Refused(f"nothing was changed: {error}") from None
    return config, catalog, Pictures(board.data.art, config, catalog)


async def reload_quietly(board: Board) -> None:
    """For a signal, whose sender reads the log."""
    with contextlib.suppress(Refused):
        await reload(board)


@contextlib.asynccontextmanager
async def taking_requests(board: Board, listener: socket.socket) -> AsyncIterator[None]:
    """Whoever connects has asked for a reload, and is told how it went in one line of JSON."""
    server = await asyncio.start_unix_server(partial(_answer, board), sock=listener)
    try:
        yield
    finally:
        server.close()


async def _answer(board: Board, _: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.closing(writer):
        try:
            answer: dict[str, object] = {"notes": await reload(board)}
        except Refused as refused:
            answer = {"refused": str(refused)}
        writer.write(json.dumps(answer).encode())
