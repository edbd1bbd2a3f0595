"""Speaks to the web port as the page's script does, without a browser."""

import asyncio
import contextlib
import html
import json
import re

from playwright.async_api import expect

from bbs.ansi import Screen
from bbs.board.replays.tape import MAGIC, Tape, encode_chunk
from bbs.store.community import postcards
from tests.support.board import MENU, PASSWORD
from tests.support.caller import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"width": 780, "height": 350}
MARKUP = '<script>alert("&")</script>'
WEB = "[network]\nweb_port = 0\n"
BEHIND_A_PROXY = WEB + 'web_proxies = ["127.0.0.1"]\n'


def forwarded(address, scheme="https"):
    return {"X-Forwarded-For": address, "X-Forwarded-Proto": scheme}


class Line:
    """One WebSocket. `told` has the latest message of each type."""

    def __init__(self, socket):
        self.socket = socket
        self.told = {}
        self.ended = False
        self._frames = b""
        self._changed = asyncio.Event()
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self._frames += message.data[2:]
            elif isinstance(message.data, str):
                fields = json.loads(message.data)
                self.told[fields["type"]] = fields
            self._changed.set()
        self.ended = True
        self._changed.set()

    @property
    def frames(self):
        return list(Tape(MAGIC + encode_chunk(self._frames, 0)).frames())

    @property
    def text(self):
        screen = Screen()
        for frame in self.frames:
            frame.draw(screen)
        said = (self.told[kind]["text"] for kind in ("say", "bye") if kind in self.told)
        return "\n".join([screen.text(), *said])

    @property
    def token(self):
        return self.told["token"]["token"]

    async def until(self, condition):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (condition() or self.ended):
                    self._changed.clear()
                    await self._changed.wait()
        assert condition(), self.text

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def hangs_up(self):
        await self.until(lambda: self.ended)

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def type(self, text):
        for char in text:
            await self.send("press", key="enter" if char == "\r" else char)


class Site:
    """A board, and a client of its web port."""

    def __init__(self, board, session):
        self.board = board
        self.session = session
        self.lines = []
        self.follow_board()

    def follow_board(self):
        """A restart gives it another port."""
        self.port = self.board.inner.ports["http"]
        self.url = f"http://127.0.0.1:{self.port}"

    async def get(self, path, status=200, **options):
        async with self.session.get(self.url + path, **options) as response:
            body = await response.read()
            assert response.status == status, (path, body)
            return body if path.endswith(".png") else body.decode()

    async def follow_every_link(self):
        """The addresses that the front page leads to. Each must answer, with no inline code."""
        found = set()
        waiting = {"/"}
        while waiting:
            found.add(path := waiting.pop())
            page = "" if path.endswith(".woff") else await self.get(path)
            if isinstance(page, str) and page.startswith("<!DOCTYPE"):
                assert "<script>" not in page
                assert not re.search(r"<style| style=| on\w+=", page)
                links = re.findall('(?:href|src)="(/[^"]*)', page)
                waiting |= set(map(html.unescape, links)) - found
        return found

    def origin(self, headers):
        """Of the page that a browser would have, behind the proxy that these headers tell of."""
        is_encrypted = (headers or {}).get("X-Forwarded-Proto") in ("https", "wss")
        return self.url.replace("http", "https") if is_encrypted else self.url

    async def open(self, path, headers=None):
        origin = self.origin(headers)
        socket = await self.session.ws_connect(self.url + path, origin=origin, headers=headers)
        self.lines.append(Line(socket))
        return self.lines[-1]

    async def dial(self, headers=None, **hello):
        line = await self.open("/call", headers)
        with contextlib.suppress(ConnectionError):
            await line.send("hello", **hello)
        return line

    async def guest(self, headers=None):
        line = await self.dial(headers, door="")
        await line.sees(MENU)
        return line

    async def member(
        self, handle, headers=None, sysop=False, lands_on=MENU, password=f"{PASSWORD}\r"
    ):
        await self.board.add_member(handle, sysop)
        line = await self.dial(headers)
        await line.type(f"{handle}\r{password}")
        await line.sees(lands_on)
        return line

    async def drop(self, line):
        before = len(self.board.server.gate.connections)
        await line.socket.close()
        await self.board.until(lambda: len(self.board.server.gate.connections) < before)


async def send_postcard(board, message, approved=True):
    writing = postcards.Writing("", MARKUP, 48.9, 2.3, message)
    card = await board.store.write(postcards.add, None, writing, board.inner.calendar.now())
    if approved:
        await board.store.write(postcards.approve, card, board.inner.calendar.now())
    return card


async def sees(page, text):
    """For a page in Chromium."""
    await expect(page.locator("#text")).to_contain_text(text)


async def sign_in(site, page, handle="ann", stay=False):
    """A member logs in by the front page's form, in Chromium, and lands on Today."""
    await site.board.add_member(handle)
    await page.goto("/")
    form = page.get_by_role("form", name="Log in")
    await form.get_by_label("Handle").fill(handle)
    await form.get_by_label("Password").fill(PASSWORD)
    await form.get_by_label("Stay signed in").set_checked(stay)
    await form.get_by_role("button", name="Log in").click()
    await expect(page.locator("#signed-in")).to_contain_text(f"as {handle}")


async def score(board, handle, points):
    """A member plays Counter by telnet, a point each second, and hangs up."""
    caller = await board.member(handle)
    caller.type("1\r")
    await caller.sees("count 0")
    for _ in range(points):
        caller.type("+")
        await board.advance(1)
    caller.type("f")
    await caller.sees("Your rank")
    await board.settle()
    return caller
