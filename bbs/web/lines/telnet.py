"""/telnet: a WebSocket that carries plain telnet, for a terminal on a sysop's own page."""

import asyncio

from aiohttp import web
from typing_extensions import override

from bbs.net.connection import Barred
from bbs.net.telnet import TelnetLine
from bbs.web.http.connection import BINARY, HttpConnection, framed
from bbs.web.http.context import Context
from bbs.web.lines.sockets import Socket


class _Messages(asyncio.Transport):
    """Sends each write as one binary message."""

    def __init__(self, connection: HttpConnection) -> None:
        super().__init__()
        self._connection = connection

    @override
    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._connection.send(framed(BINARY, bytes(data)))

    @override
    def is_closing(self) -> bool:
        return self._connection.closing


async def telnet(context: Context) -> web.StreamResponse:
    """Runs a telnet call over a WebSocket, until it closes."""
    socket = Socket(context, ["binary"])
    out = _Messages(context.connection)
    try:
        await socket.open()
    except Barred as barred:
        out.write(f"{barred}\r\n".encode("ascii", "replace"))
        return await socket.finish()
    line = TelnetLine(context.connection, context.visitor.credentials("websock"), out)
    context.connection.line = line
    context.gate.answer(line)
    async for message in socket.messages():
        line.feed(message.data.encode() if isinstance(message.data, str) else message.data)
    return await socket.finish()
