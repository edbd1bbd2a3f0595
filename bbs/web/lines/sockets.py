"""Turns a request into a WebSocket that is counted, limited and timed like any call."""

from collections.abc import AsyncGenerator, Sequence

from aiohttp import WSMessage, WSMsgType, web

from bbs.net.connection import LOGIN_SECONDS, Barred
from bbs.web.http.context import Context

MAX_MESSAGE_BYTES = 272 * 1024
"""Room for a dropped file of 256 KiB, and its name."""
_MESSAGE_COST = 32
"""Bytes of the input budget. A message takes far longer to handle than its size suggests."""
_HEARTBEAT_SECONDS = 40
"""nginx closes a socket after a minute of silence."""


class Socket:
    """One WebSocket. Its handler opens it, reads its messages, and returns what `finish` does."""

    def __init__(self, context: Context, protocols: Sequence[str] = ()) -> None:
        self._context = context
        self.connection = context.connection
        self.response = web.WebSocketResponse(
            protocols=protocols,
            compress=False,
            autoping=False,
            heartbeat=_HEARTBEAT_SECONDS,
            max_msg_size=MAX_MESSAGE_BYTES,
        )

    async def open(self) -> None:
        """Raises Barred after the handshake, because a browser can't read a refused one."""
        context = self._context
        await self.response.prepare(context.request)
        if self.connection.closing:
            raise ConnectionResetError
        self.connection.upgraded = True
        if context.gate.closed:
            raise Barred("The board is shutting down.")
        self.connection.move_to(context.gate, context.visitor.address)
        self.connection.allow(LOGIN_SECONDS)

    async def messages(self) -> AsyncGenerator[WSMessage, None]:
        """The text and binary messages, for as long as the caller keeps to their budget."""
        async for message in self.response:
            if self.connection.closing or not self.connection.charge(_MESSAGE_COST):
                continue
            if message.type is WSMsgType.PING:
                await self.response.pong(message.data)
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                yield message

    async def finish(self) -> web.WebSocketResponse:
        """Hang up, and wait for the browser to read what it was last sent."""
        if not self.response.closed:
            self.connection.close()
        async for _ in self.messages():
            pass
        self.connection.transport.close()
        return self.response


def check_origin(context: Context) -> None:
    """Another site's page must not call in a visitor's name, or from their address."""
    if not context.is_from_own_page:
        raise web.HTTPForbidden(text="Only the board's own pages may open this. Others use /telnet")
