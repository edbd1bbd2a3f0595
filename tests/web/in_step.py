"""Keeps a browser in step with a board whose clock the test moves.

The browser runs in real time. Left alone, a game's clock could pass many seconds while a tap was
still on its way, or before the page had been told of the first of them. So a mark is sent round
each socket, behind whatever is in flight, before and after the clock moves.
"""

import asyncio
import contextlib
import json

from playwright.async_api import Error

from bbs.doors.testing.settling import settle
from bbs.web.http.connection import TEXT, framed
from bbs.web.lines.sockets import Socket
from tests.support.caller import PATIENCE

_MARK = "in step?"

PAGE_SCRIPT = f"""{{
  const mark = {json.dumps(_MARK)};
  const sockets = [];
  window.WebSocket = class extends WebSocket {{
    constructor(...options) {{
      super(...options);
      sockets.push(this);
      this.addEventListener("message", (event) => {{
        if (event.data !== mark) return;
        event.stopImmediatePropagation();
        this.dispatchEvent(new Event("mark"));
      }});
    }}
  }};
  const roundTrip = (socket) => new Promise((resolve) => {{
    for (const kind of ["mark", "close"]) socket.addEventListener(kind, resolve, {{ once: true }});
    socket.send(mark);
  }});
  const isOpen = (socket) => socket.readyState === WebSocket.OPEN;
  window.catchUp = () => Promise.all(sockets.filter(isOpen).map(roundTrip));
}}"""

_messages = Socket.messages


async def messages_but_marks(socket):
    """Stands in for `Socket.messages`. A mark goes back once the board has nothing left to do."""
    async with contextlib.aclosing(_messages(socket)) as incoming:
        async for message in incoming:
            if message.data == _MARK:
                await settle(socket._context.board)
                socket.connection.send(framed(TEXT, _MARK.encode()))
            else:
                yield message


async def catch_up(context):
    """The board has then acted on all that these pages sent, and they on all of its answers."""
    async with asyncio.timeout(PATIENCE):
        for page in context.pages:
            # A page that is being left has no socket to wait for.
            with contextlib.suppress(Error):
                await page.evaluate("window.catchUp?.()")
