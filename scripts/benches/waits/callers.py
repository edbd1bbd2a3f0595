"""A sysop in each of the three views. They read nothing, so all that is measured is the board's."""

import asyncio
import json
import time
from dataclasses import replace
from typing import ClassVar

from typing_extensions import override

from bbs.board.node.node import Node
from bbs.ui import Medium
from scripts.benches.client import PATIENCE, SYNCTERM
from scripts.benches.rig import PASSWORD
from scripts.benches.waits.meter import Cost, MeteredBoard

THROUGH_A_PROXY = (
    "Host: localhost\r\nOrigin: https://localhost\r\nAccept-Encoding: gzip\r\n"
    "X-Forwarded-For: 127.0.0.1\r\nX-Forwarded-Proto: https\r\n"
)
"""The headers of a request that came by TLS, without which the console is closed."""
UPGRADE = (
    "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
_FORTY_COLUMNS = b"\xff\xfb\x1f\xff\xfa\x1f\0\x28\0\x18\xff\xf0"
"""Telnet for the size of a window."""
_STEPS_TO_THE_PROMPT = 4
_SEQUENCES = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "backspace": "\b",
    "delete": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[K",
    "pgup": "\x1b[V",
    "pgdn": "\x1b[U",
    "f1": "\x1bOP",
    "ctrl+x": "\x18",
}


def can_press(key: str) -> bool:
    return len(key) == 1 or key in _SEQUENCES


class _Ear(asyncio.Protocol):
    """Notes the processor's time whenever something comes."""

    def __init__(self) -> None:
        self.times: list[float] = []

    @override
    def data_received(self, data: bytes) -> None:
        self.times.append(time.process_time())


class Caller:
    medium: ClassVar[Medium]
    scheme = "telnet"
    node: Node

    def __init__(self, board: MeteredBoard, number: int) -> None:
        self.board = board
        self._number = number

    async def connect(self) -> Cost:
        """Returns the cost from the terminal's greeting to the first prompt."""
        loop = asyncio.get_running_loop()
        arriving = self.board.inner.nodes.arriving
        others = set(arriving)
        port = self.board.inner.ports[self.scheme]
        self._line, self._ear = await loop.create_connection(_Ear, "127.0.0.1", port)
        await self._open()
        cost = await self.board.measure(self._greet)
        (self.node,) = arriving.keys() - others
        # A terminal that doesn't answer the board's questions is waited for.
        for _ in range(_STEPS_TO_THE_PROMPT):
            cost = max(cost, await self.board.measure_time())
        return cost

    async def hang_up(self) -> None:
        self._line.abort()
        await self.board.pass_time(5)

    async def write(self, text: str) -> Cost:
        """Fills in a field. Returns the cost of the Enter."""
        for key in text:
            self._type(key)
        await self.board.pass_time()
        return await self.board.measure(lambda: self._type("enter"))

    async def log_in(self) -> Cost:
        """Returns the cost from the password to the main menu."""
        await self.connect()
        await self.write(f"user{self._number}")
        cost = await self.write(PASSWORD)
        node = self.board.inner.nodes.of_member(self._number + 1)
        assert node, f"user{self._number} was not let in"
        assert node.medium is self.medium
        self.node = node
        self._preferences = node.caller.preferences
        return cost

    async def press(self, key: str) -> Cost:
        self._ear.times.clear()
        start = time.process_time()
        cost = await self.board.measure(lambda: self._press(key))
        return replace(cost, answer=min(self._ear.times, default=start) - start)

    async def go(self, path: tuple[str, ...]) -> None:
        """From the main menu, undoing whatever earlier keys did to the caller's settings."""
        if not self.node.terminal:
            await self.board.pass_time(5)
            await self.log_in()
        if self.node.caller.preferences != self._preferences:
            self.node.prefer(self._preferences)
        await self.press("ctrl+x")
        # A match asks first, and an outside door takes two.
        for key in "ctrl+x", "y", "ctrl+x":
            if self.node.display.door:
                await self.press(key)
        # An outside door's program takes real time to end.
        async with asyncio.timeout(PATIENCE):
            while self.node.display.door:
                await asyncio.sleep(0.01)
                await self.board.pass_time()
        # The Y reaches the menu if the door was already ending.
        await self.press("ctrl+x")
        for key in path:
            await self.press(key)

    async def _open(self) -> None:
        """Whatever comes before the greeting."""

    def _greet(self) -> None:
        raise NotImplementedError

    def _type(self, key: str) -> None:
        self._line.write(_SEQUENCES.get(key, key).encode())

    def _press(self, key: str) -> None:
        self._type(key)


class InCells(Caller):
    medium = Medium.CELLS

    @override
    def _greet(self) -> None:
        self._line.write(SYNCTERM)

    @override
    def _press(self, key: str) -> None:
        # A lone Esc is told from the start of a sequence only by waiting.
        self._type("\x1b\x1b" if key == "esc" else key)


class InANarrowWindow(InCells):
    medium = Medium.LINES

    @override
    def _greet(self) -> None:
        self._line.write(_FORTY_COLUMNS + SYNCTERM)


class InLines(Caller):
    medium = Medium.LINES

    @override
    def _greet(self) -> None:
        self._line.write(SYNCTERM.replace(b"syncterm", b"dumb"))

    @override
    def _press(self, key: str) -> None:
        word = {"ctrl+x": "menu", " ": "space"}.get(key, key)
        self._type(f"/{word}\r")


class InHtml(Caller):
    medium = Medium.HTML
    scheme = "http"

    @override
    async def _open(self) -> None:
        self._line.write(f"GET /call HTTP/1.1\r\n{THROUGH_A_PROXY}{UPGRADE}\r\n".encode())
        await self.board.settle()

    @override
    def _greet(self) -> None:
        self._say(type="hello", html=True)

    @override
    def _type(self, key: str) -> None:
        self._say(type="press", key=key)

    def _say(self, **message: object) -> None:
        payload = json.dumps(message).encode()
        self._line.write(bytes([0x81, 0x80 | len(payload), 0, 0, 0, 0]) + payload)
