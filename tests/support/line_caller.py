"""A caller in plain text on a real socket: a line client, 40 columns wide."""

import asyncio
import contextlib
import re

from bbs.doors.testing.line_client import LineClient
from tests.support.caller import PATIENCE


class LineCaller:
    """Every read fails if the board has sent an escape byte, or a line that is too long."""

    def __init__(self, board, **options):
        self._board = board
        self._options = options
        self.hung_up = False
        self.text = ""
        """What the last `read`, `enter` or `hears` returned."""

    async def dial(self):
        reader, self._writer = await asyncio.open_connection("127.0.0.1", self._board.telnet_port)
        self.client = LineClient(self._writer.write, **self._options)
        self._listener = asyncio.create_task(self._listen(reader))
        await self.hears(r"\S")
        return self

    @property
    def transcript(self):
        return self.client.transcript

    async def read(self):
        """What has come since the last read, as one line."""
        await self._board.settle()
        self.text = self.client.read()
        return self.text

    async def enter(self, *lines):
        """Send lines at once, and return the board's answer to them."""
        self.client.type(*lines)
        return await self.read()

    async def hears(self, pattern):
        """Read until `pattern` comes, for what takes real time. Returns all that was read."""
        heard = await self.read()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (re.search(pattern, heard) or self.hung_up):
                    await asyncio.sleep(0.01)
                    heard = f"{heard} {await self.read()}".strip()
        assert re.search(pattern, heard), f"the caller did not hear {pattern!r}:\n{self.transcript}"
        self.text = heard
        return heard

    def drop(self):
        self._writer.transport.abort()

    async def _listen(self, reader):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                self.client.feed(data)
        self.hung_up = True
        self._writer.close()
