"""/call: a caller in a browser."""

import contextlib
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import msgspec
from aiohttp import web
from typing_extensions import override

from bbs.ansi import Box, Click, Held, Key, Pasted, Released, Sound
from bbs.ansi.keys import can_be_held
from bbs.ansi.screen import Row
from bbs.ansi.sound import SoundMode
from bbs.board.node.node import Node
from bbs.net.connection import Barred
from bbs.store import StoreError
from bbs.ui import Binding, Field, Medium
from bbs.ui.content import each_block
from bbs.web.http.context import Context
from bbs.web.lines import messages
from bbs.web.lines.close_ups import CloseUps
from bbs.web.lines.controls import controls_for
from bbs.web.lines.dropped_files import take_file
from bbs.web.lines.hello import answer_hello, introduction
from bbs.web.lines.messages import Away, Input, Mute, Paste, Point, Press, Release, Tap, View
from bbs.web.lines.pages import PageSender
from bbs.web.lines.sockets import Socket, check_origin
from bbs.web.lines.terminal import CellTerminal
from bbs.web.lines.tokens import Tokens
from bbs.web.lines.waiting import what_waits
from bbs.web.signin.proofs import Proofs, renew_cookies

log = logging.getLogger(__name__)

_FINGER_COLUMNS = 3
"""How far a tap may miss by. A row is two columns high."""
_PAGE_COST = 128
"""Bytes of the input budget, for a message that has a page made."""
_PASTED_CONTROLS = {"\n": "enter", "\r": "enter", "\t": "tab", "\xa0": " "}


class BrowserTerminal(CellTerminal):
    """Also tells the page its token, which keys work, what is being typed, and the sound."""

    def __init__(self, context: Context, tokens: Tokens) -> None:
        super().__init__(context)
        self.line.resumable = True
        self._tokens = tokens
        self._told_handle = ""
        self._told: object = None
        self._bindings: Sequence[Binding] = ()
        self._controls = controls_for(())
        self._board = context.board
        self._pages: PageSender | None = None
        self._close_ups = CloseUps()
        self._is_away = False

    @property
    def node(self) -> Node | None:
        """The node that this terminal is on, if it is on one."""
        return self.owner if isinstance(self.owner, Node) else None

    def choose_view(self, *, html: bool) -> None:
        """Cells are sent either way, since a page may show a part of them."""
        self.medium = Medium.HTML if html else Medium.CELLS
        self._pages = PageSender(self) if html else None

    @override
    def say(self, text: str) -> None:
        if self._pages:
            self._pages.say(text)

    @override
    def show(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None,
        sounds: Sequence[Sound] = (),
        mode: SoundMode = SoundMode.OFF,
    ) -> None:
        if not self.connection.congested and (node := self.node):
            if node.number and node.caller.handle != self._told_handle:
                self._told_handle = node.caller.handle
                self.tell("token", **introduction(node, self._tokens))
            if parts := self._close_ups.changes(node):
                self.tell("close_up", parts=parts)
            self._tell_state(node, is_typing=cursor is not None)
            if self._pages:
                self._pages.renew()
        super().show(rows, cursor, sounds, mode)

    def _tell_state(self, node: Node, *, is_typing: bool) -> None:
        bindings = () if node.bottom.talk else node.bindings
        if bindings is not self._bindings:
            self._bindings = bindings
            self._controls = controls_for(bindings, are_all=node.display.occupied)
        feed = node.display.feed
        # A close-up has a button of its own for this, which covers no part of the game.
        may_forbid = feed and feed.watchers and not self._close_ups.is_showing
        state = {
            "controls": self._controls,
            "offer": node.bottom.offered_key or ("ctrl+o" if may_forbid else ""),
            "secret": is_typing and _asks_for_a_secret(node),
            "waiting": what_waits(self._board, node) if self._is_away else None,
            "share": node.display.to_share,
            "releases": node.wants_releases,
            "sound": node.sound_mode is not SoundMode.OFF,
            "bell": node.sound_mode is SoundMode.BELL,
        }
        if state != self._told:
            self._told = state
            self.tell("state", **state)

    @override
    def hang_up(self, rows: Sequence[Row]) -> None:
        if self._pages and self.node:
            self._pages.finish(self.node)
        super().hang_up(rows)

    @override
    def end(self, reason: str) -> None:
        # They refer to the page, and so would keep its node in memory.
        self._bindings = ()
        self._pages = None
        super().end(reason)

    @override
    def save_file(self, name: str, text: str) -> None:
        self.tell("save", name=name, text=text)

    @override
    def ask_for_files(self) -> None:
        self.tell("choose")

    def take(self, message: Input) -> None:
        """Acts on one message from the page: a key, a paste, a click or a question."""
        if not (node := self.node):
            return
        match message:
            case Press(key, held) if key.isprintable():
                node.pressed([Held(key) if held and can_be_held(key) else Key(key)])
            case Release(key) if can_be_held(key):
                node.pressed([Released(key)])
            case Paste(text):
                node.pressed(list(filter(None, map(_pasted, text.replace("\r\n", "\n")))))
            case Point(x, y, right, finger):
                if finger:
                    (x, y) = _nearest_target(x, y, node.targets())
                node.pressed([Click(x, y, right)])
            case Tap() if self._pages and self.connection.charge(_PAGE_COST):
                self._pages.tap(message)
            case View(html) if self.connection.charge(_PAGE_COST):
                self.choose_view(html=html)
                node.show()
                node.wake()
            case Away(hidden):
                self._is_away = hidden
                node.show()
            case Mute():
                mode = SoundMode.SPEAKER if node.sound_mode is SoundMode.OFF else SoundMode.OFF
                node.prefer(replace(node.caller.preferences, sound=mode))
                node.show()
                node.wake()


def _asks_for_a_secret(node: Node) -> bool:
    page = node.display.page_in_view
    blocks = each_block(page.content()) if page else ()
    return any(isinstance(block, Field) and block.secret for block in blocks)


@lru_cache(maxsize=512)
def _pasted(char: str) -> Key | None:
    name = char if char.isprintable() else _PASTED_CONTROLS.get(char)
    return Pasted(name) if name else None


def _nearest_target(x: int, y: int, targets: Sequence[tuple[Box, str]]) -> tuple[int, int]:
    def miss(cell: tuple[int, int]) -> int:
        return abs(cell[0] - x) + 2 * abs(cell[1] - y)

    closest = (
        (max(left, min(x, left + width - 1)), max(top, min(y, top + height - 1)))
        for (left, top, width, height), _ in targets
    )
    best = min(closest, key=miss, default=(x, y))
    return best if miss(best) <= _FINGER_COLUMNS else (x, y)


async def call(tokens: Tokens, proofs: Proofs, context: Context) -> web.StreamResponse:
    """Runs a browser's WebSocket, from its hello until it closes."""
    check_origin(context)
    socket = Socket(context)
    renew_cookies(context, socket.response)
    terminal = BrowserTerminal(context, tokens)
    try:
        await socket.open()
        async with contextlib.aclosing(socket.messages()) as incoming:
            if first := await anext(incoming, None):
                hello = messages.HELLO.decode(first.data)
                terminal.choose_view(html=hello.html)
                await answer_hello(context, tokens, proofs, terminal, hello)
            async for message in incoming:
                if isinstance(message.data, str):
                    terminal.take(messages.INPUT.decode(message.data))
                elif node := terminal.node:
                    verdict = await take_file(context.board, node, message.data)
                    terminal.tell("say", text=verdict, of_file=True)
    except Barred as barred:
        terminal.end(str(barred))
    except StoreError as error:
        # No goodbye, so the page keeps its token and calls back.
        log.error("the database failed: %s", error)
        terminal.tell("say", text=f"Sorry: {error.trouble}.")
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        context.connection.cut("a malformed message")
    return await socket.finish()
