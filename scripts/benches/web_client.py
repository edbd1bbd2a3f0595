"""The benchmark's caller again, speaking as the browser's terminal does."""

import asyncio
import json
import struct

from typing_extensions import override

from bbs.ansi import Key
from bbs.ansi.glyphs import Charset
from bbs.ansi.input.decoder import KeyDecoder
from bbs.ansi.screen import HEIGHT, WIDTH
from bbs.board.replays.tape import _flip
from bbs.web.http.connection import BINARY, TEXT
from scripts.benches.client import Client

_HANDSHAKE = (
    b"GET /call HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nConnection: upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_PING = 0x89
_PONG = 0x8A
_KEY_DOWN_SECONDS = 0.08


class WebClient(Client):
    """It takes the same keys, and looks for its answers in the rows that have changed."""

    def __init__(self) -> None:
        super().__init__()
        self._unread = b""
        self._upgraded = asyncio.Event()
        self._rows = [b" \x07" * WIDTH] * HEIGHT
        self._keys = KeyDecoder(Charset.CP437, syncterm=True)
        self._releases = False

    @staticmethod
    async def call(port: int) -> "WebClient":
        loop = asyncio.get_running_loop()
        _, client = await loop.create_connection(WebClient, "127.0.0.1", port)
        client.transport.write(_HANDSHAKE)
        await client._upgraded.wait()
        client._say(type="hello")
        return client

    @override
    def send(self, keys: bytes) -> None:
        for key in self._keys.feed(keys):
            assert isinstance(key, Key)
            self._say(type="press", key=str(key), held=self._releases)
            if self._releases:
                asyncio.get_running_loop().call_later(_KEY_DOWN_SECONDS, self._release, str(key))

    @override
    def data_received(self, data: bytes, datatype: object = None) -> None:
        self._unread += data
        if not self._upgraded.is_set():
            self._unread = self._unread.partition(b"\r\n\r\n")[2]
            self._upgraded.set()
        while len(self._unread) >= 2:
            kind = self._unread[0]
            size = self._unread[1]
            start = 2
            if size == 126:
                size = int.from_bytes(self._unread[2:4])
                start = 4
            if len(self._unread) < start + size:
                return
            payload = self._unread[start : start + size]
            self._unread = self._unread[start + size :]
            before = self.received
            self._take(kind, payload)
            self.received = before + start + size

    def _take(self, kind: int, payload: bytes) -> None:
        if kind == _PING:
            self._write(_PONG, payload)
        elif kind == TEXT:
            self._releases = json.loads(payload).get("releases", self._releases)
        elif kind == BINARY:
            super().data_received(self._changed_text(payload))

    def _changed_text(self, frame: bytes) -> bytes:
        at = 2
        while at < len(frame):
            size, rows = struct.unpack_from("<HI", frame, at)
            at += 6 + size
            if not rows >> HEIGHT:
                changed = [y for y in range(HEIGHT) if rows >> y & 1]
                _flip(cells := bytearray().join(self._rows[y] for y in changed), frame, at)
                for index, y in enumerate(changed):
                    self._rows[y] = bytes(cells[index * 2 * WIDTH : (index + 1) * 2 * WIDTH])
                return bytes(cells[::2])
        return b""

    def _release(self, key: str) -> None:
        self._say(type="release", key=key)

    def _say(self, **message: object) -> None:
        self._write(TEXT, json.dumps(message).encode())

    def _write(self, kind: int, payload: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)
